// It is read twice a second, so a longer silence means that the device slept.
const LONGEST_SILENCE_MS = 5000;

/** A game's playing time on this device, by a timer that the system clock cannot skew. */
export class Stopwatch {
  #elapsed = 0;
  /** @type {number | null} */
  #since = null;

  get elapsed() {
    const now = performance.now();
    if (this.#since === null) return this.#elapsed;
    if (now - this.#since < LONGEST_SILENCE_MS) this.#elapsed += now - this.#since;
    this.#since = now;
    return this.#elapsed;
  }

  set elapsed(elapsed) {
    this.#elapsed = elapsed;
    if (this.#since !== null) this.#since = performance.now();
  }

  /** @param {boolean} running */
  set running(running) {
    this.#elapsed = this.elapsed;
    this.#since = running ? performance.now() : null;
  }
}
