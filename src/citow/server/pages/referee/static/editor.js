// The position and its history. They live in this browser; the server only changes and shows them.

import { post, request } from "/static/api.js";

const MOST_UNDONE = 100;

export class Editor {
  #work = Promise.resolve();
  #waiting = 0;
  #edits = [];

  /**
   * `show(html)` draws an answer, and `onBusy(isBusy)` is told when requests start and end.
   * `query` names a set or a game. Trying those leaves the usual position as it was.
   */
  constructor({ mostEdits, query, show, onBusy }) {
    this.key = query ? "citow.referee.set" : "citow.referee";
    Object.assign(this, { mostEdits, query, show, onBusy, position: null, focus: {}, history: [] });
    Object.assign(this, JSON.parse(localStorage.getItem(this.key)));
  }

  /** Clicks that come faster than answers travel together, in order. */
  edit(edit) {
    this.#edits.push(edit);
    return this.#queued(() => {
      const edits = this.#edits.splice(0, this.mostEdits);
      return edits.length ? this.#send({ edits }) : null;
    });
  }

  look(changes = {}) {
    return this.#queued(() => this.#send({ focus: { ...this.focus, ...changes } }));
  }

  clear() {
    return this.#queued(() => this.#send({ position: null, focus: {} }));
  }

  undo() {
    return this.#queued(async () => {
      const last = this.history.at(-1);
      if (last) this.#keep(await post(this.#path(""), last), this.history.slice(0, -1));
    });
  }

  open(file) {
    const path = this.#path("/file", { name: file.name });
    return this.#queued(async () => this.#advance(await request("POST", path, { file })));
  }

  tryCard(card) {
    return this.#queued(async () => this.#advance(await post(this.#path("/card", { card }))));
  }

  asToml() {
    return this.#queued(() => {
      const { position, focus } = this;
      return post(this.#path("/saved"), { position, focus });
    });
  }

  #path(part, more = {}) {
    const query = [...new URLSearchParams(this.query), ...Object.entries(more)];
    return `/parts/referee${part}?${new URLSearchParams(query)}`;
  }

  async #send(changes) {
    const { position, focus } = this;
    this.#advance(await post(this.#path(""), { position, focus, ...changes }));
  }

  #advance(answer) {
    const { position, focus, history } = this;
    const isNew = position !== null && answer.position !== position;
    this.#keep(answer, isNew ? [...history, { position, focus }].slice(-MOST_UNDONE) : history);
  }

  #keep({ position, focus, html }, history) {
    Object.assign(this, { position, focus, history });
    this.show(html);
    // Only the latest history is stored, since a hundred long positions could fill the storage.
    localStorage.setItem(this.key, JSON.stringify({ position, focus, history: history.slice(-3) }));
  }

  #queued(task) {
    this.#waiting += 1;
    this.onBusy(true);
    const done = this.#work.then(task).finally(() => {
      this.#waiting -= 1;
      this.onBusy(this.#waiting > 0);
    });
    this.#work = done.catch(() => {});
    return done;
  }
}
