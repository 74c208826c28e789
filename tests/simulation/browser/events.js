/** An EventTarget that also calls its `on…` properties, and lets exceptions out. */
export class Target {
  #listeners = [];

  addEventListener(type, listener, options) {
    this.#listeners.push({ type, listener, once: options?.once });
    options?.signal?.addEventListener("abort", () => this.removeEventListener(type, listener));
  }

  removeEventListener(type, listener) {
    this.#listeners = this.#listeners.filter(
      (each) => each.type !== type || each.listener !== listener,
    );
  }

  emit(type, fields) {
    const event = { type, target: this, preventDefault() {}, ...fields };
    this[`on${type}`]?.(event);
    for (const { listener, once } of this.#listeners.filter((each) => each.type === type)) {
      if (once) this.removeEventListener(type, listener);
      listener(event);
    }
  }
}
