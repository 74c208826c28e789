/** One pass through the player's mistakes. Those put off in it wait for the next. */
/** @import { DealtMistake, Mistakes } from "./types.js" */
import { Refusal, request } from "../common/api.js";

export class Round {
  /** @type {Mistakes} As the server last gave them, which may be before the latest try. */
  known = { due: [], solved: 0, games: 0, games_left: 0 };
  /** @type {Set<number>} */
  #solved = new Set();
  /** @type {Set<number>} */
  #passed = new Set();
  /** @type {Map<number, Promise<DealtMistake>>} */
  #fetched = new Map();

  get counts() {
    const { due, solved } = this.known;
    const left = due.filter((id) => !this.#solved.has(id)).length;
    return { due: left, solved: solved + due.length - left };
  }

  /** @returns {Promise<DealtMistake | null>} */
  async next() {
    const [id, following] = this.known.due.filter(
      (each) => !this.#solved.has(each) && !this.#passed.has(each),
    );
    if (id === undefined) return null;
    const dealt = this.#fetch(id);
    // So that Skip and Next mistake need not wait for the server.
    if (following !== undefined) this.#fetch(following);
    try {
      return await dealt;
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "not_found")) throw error;
      this.known.due = this.known.due.filter((each) => each !== id);
      return this.next();
    }
  }

  /** @param {number} id */
  solve(id) {
    this.#solved.add(id);
  }

  /** @param {number} id */
  putOff(id) {
    this.#passed.add(id);
    // If this is lost, the mistake only comes back sooner.
    request("POST", `me/mistakes/${id}/skip/`).catch(() => {});
  }

  restart() {
    this.#passed.clear();
  }

  /** @param {number} id */
  #fetch(id) {
    const dealt = this.#fetched.get(id) ?? request("GET", `me/mistakes/${id}/`);
    this.#fetched.set(id, dealt);
    dealt.catch(() => this.#fetched.delete(id));
    return dealt;
  }
}
