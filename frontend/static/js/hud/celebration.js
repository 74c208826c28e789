/** Plays a flourish over a won game. They arrive after the page, and a win can do without them. */

/** @import { Table } from "../table/table.js" */
import { prefersStillness } from "../common/dom.js";

const flourishes = import("../effects/flourishes.js").catch(() => null);

export class Celebration {
  /** @type {string | null} */
  #game = null;
  #timer = 0;
  #name = "";
  /** @type {Animation[]} */
  #animations = [];

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    table.root.addEventListener("refit", async () => {
      if (!this.#name) return;
      await this.#perform();
      for (const animation of this.#animations) animation.finish();
    });
  }

  /** @param {string | null} game The won game on the table, if there is one. */
  follow(game) {
    if (game === this.#game) return;
    this.#game = game;
    this.#name = "";
    clearTimeout(this.#timer);
    this.#clear();
    if (game && !prefersStillness())
      this.#timer = setTimeout(() => this.#perform(), this.table.restsAt - performance.now());
  }

  async #perform() {
    const game = this.#game;
    const loaded = await flourishes;
    if (!loaded || game !== this.#game) return;
    this.#clear();
    this.#name ||= loaded.choose();
    this.table.root.classList.add("celebrating");
    this.#animations = loaded.perform(this.#name, this.table);
  }

  #clear() {
    this.table.root.classList.remove("celebrating");
    for (const animation of this.#animations.splice(0)) animation.cancel();
  }
}
