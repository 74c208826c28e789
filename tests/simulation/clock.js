/** Virtual time. Timers run in order, and every promise that can settle does so between two. */
import { setImmediate as promisesSettled } from "node:timers/promises";

const MOST_TIMERS_IN_A_WAIT = 20_000;

export class Clock {
  #timers = [];

  constructor(now) {
    this.now = now;
  }

  after(milliseconds, work) {
    const timer = { at: this.now + Math.max(0, Math.ceil(milliseconds || 0)), work };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return timer;
  }

  cancel(timer) {
    const place = this.#timers.indexOf(timer);
    if (place >= 0) this.#timers.splice(place, 1);
  }

  /** Stops early once `isDone`. */
  async pass(milliseconds, isDone = () => false) {
    const end = this.now + milliseconds;
    await promisesSettled();
    for (let count = 0; !isDone(); count++) {
      if (count > MOST_TIMERS_IN_A_WAIT) throw new Error("Timers are running in a tight loop.");
      if (!(this.#timers[0]?.at <= end)) {
        this.now = end;
        return;
      }
      const { at, work } = this.#timers.shift();
      this.now = at;
      work();
      await promisesSettled();
    }
  }
}
