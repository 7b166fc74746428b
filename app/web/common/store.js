/**
 * An observable value, with the same `state` and `subscribe` interface as the client's `Interview`.
 * @template State
 */
export class Store {
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /** @param {State} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {State} state */
  setState(state) {
    this.state = state;
    for (const listener of this.#listeners) listener();
  }

  /** @param {() => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}
