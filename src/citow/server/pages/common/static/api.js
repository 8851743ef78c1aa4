// Requests to the server. A failure throws a Refusal whose message can be shown as it is.

import { words } from "./page.js";

export class Refusal extends Error {
  /** `status` is 0 when the server could not be reached; `code` is the server's own. */
  constructor(message, status, code) {
    super(message);
    this.code = code;
    this.status = status;
  }

  get isTemporary() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

const PATIENCE_MS = 30_000;

/** `minimal` tells the server that the answer's body will not be read. */
export async function request(method, path, { token, json, file, minimal, patience } = {}) {
  const body = file ?? (json && JSON.stringify(json));
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  if (minimal) headers.Prefer = "return=minimal";
  if (body) headers["Content-Type"] = "application/json";

  let response;
  let answer;
  try {
    const signal = AbortSignal.timeout(patience ?? PATIENCE_MS);
    response = await fetch(path, { method, headers, body, signal });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    answer = await (isJson && response.status !== 204 ? response.json() : response.text());
  } catch {
    throw new Refusal(words.unreachable, 0);
  }
  if (response.ok) return answer;
  const reason = typeof answer.detail === "string" ? answer.detail : words.failed;
  throw new Refusal(reason, response.status, answer.code);
}

export const get = (path, token) => request("GET", path, { token });
export const post = (path, json, token) => request("POST", path, { token, json });
