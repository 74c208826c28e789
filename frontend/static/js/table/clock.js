/** @import { State } from "../common/types.js" */
import { byId, setText } from "../common/dom.js";

/** @param {number} milliseconds */
export function formatTime(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const pad = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds)}`;
}

/** Shows the server's time, carried forward by a timer that the system clock cannot skew. */
export class Clock {
  /** @type {State | null} */
  #state = null;
  #elapsed = 0;
  /** @type {number | null} */
  #since = null;
  #timer = 0;

  /**
   * @param {State} state
   * @param {boolean} running
   */
  follow(state, running) {
    this.#elapsed = state === this.#state ? this.now() : state.elapsed_ms;
    this.#state = state;
    this.#since = running && state.status === "playing" ? performance.now() : null;
    this.#draw();
  }

  stop() {
    if (this.#state) this.follow(this.#state, false);
  }

  now() {
    return this.#elapsed + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  #draw() {
    const limit = this.#state?.time_limit_ms;
    const elapsed = Math.min(this.now(), limit ?? Number.POSITIVE_INFINITY);
    setText(byId("elapsed"), formatTime(elapsed));
    byId("limit").hidden = !limit;
    if (limit) {
      setText(byId("left"), formatTime(limit - elapsed + 999));
      byId("limit").classList.toggle("urgent", limit - elapsed < 30_000);
    }
    clearTimeout(this.#timer);
    if (this.#since !== null) this.#timer = setTimeout(() => this.#draw(), 1005 - (elapsed % 1000));
  }
}
