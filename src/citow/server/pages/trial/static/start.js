// Starting a trial, and this browser's list of the ones that it started.

import { post } from "/static/api.js";
import { prefer, preference } from "/static/storage.js";

const MOST_KEPT = 20;

/** The latest first. */
export const myTrials = () => preference("trials", []);

export async function startTrial(setUp) {
  const { id } = await post("/parts/trials", setUp);
  prefer("trials", [id, ...myTrials()].slice(0, MOST_KEPT));
  location.assign(`/workshop/test/${id}`);
}
