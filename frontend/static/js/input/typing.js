/** Moves typed in standard notation, such as `3a`, or `48v3` for a run into an empty column. */

import { HOME, PILES } from "../common/engine.js";
/** @import { Card, Pile } from "../common/types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Mover } from "./pointer.js" */
import { gettext } from "../common/gettext.js";
import { announce, toast } from "../common/notices.js";
import { pileNoun } from "../table/cards.js";

export class Typing {
  #typed = "";
  /** Where the cards lay at the first key. */
  #among = "";

  /**
   * @param {Table} table
   * @param {Mover} mover
   */
  constructor(table, mover) {
    this.table = table;
    this.mover = mover;
    table.root.addEventListener("pointerdown", () => this.isMidMove && this.cancel());
  }

  get isMidMove() {
    return this.#typed !== "";
  }

  /** Call when the table is drawn. If any card has moved, a half-typed move is dropped. */
  check() {
    if (this.isMidMove && JSON.stringify(this.table.piles) !== this.#among) this.cancel();
  }

  cancel() {
    if (this.#typed.length > 1) toast.clear();
    this.#typed = "";
    this.#select([]);
  }

  /** @param {Card[]} cards */
  #select(cards) {
    this.table.mark("selected", this.table.facesOf(cards));
  }

  /** @param {string} key */
  press(key) {
    const { piles } = this.table;
    if (!piles) return;
    const [from, to, askedLength] = this.#typed;
    if (!from) {
      if (key === HOME || !(key in piles)) return;
      if (!piles[key].length)
        return toast.show(gettext("Nothing is in %(pile)s.", { pile: pileNoun(key) }), {}, 3);
      this.#typed = key;
      this.#among = JSON.stringify(piles);
      this.#select(piles[key].slice(-1));
      return announce(gettext("From %(pile)s.", { pile: pileNoun(key) }));
    }
    const cards = piles[from];
    const able = cards.filter((card) => this.mover.destinations(card).includes(to ?? key));
    /** @type {(card: Card | undefined, pile: Pile) => void} */
    const finish = (card, pile) => {
      this.cancel();
      if (card && pile !== from) this.mover.move(card, pile);
    };
    if (!to) {
      if (!PILES.includes(key)) return;
      if (able.length < 2) return finish(able[0] ?? cards.at(-1), key);
      this.#typed += key;
      this.#select(able);
      toast.show(
        gettext("Enter moves all %(count)s, Space moves one, or type v and a length.", {
          count: able.length,
        }),
      );
    } else if (askedLength) {
      const card = cards[cards.length - Number.parseInt(key, 16)];
      finish(card, to);
      if (!card)
        toast.show(
          gettext("There is no run of that length in %(pile)s.", { pile: pileNoun(from) }),
          {},
          3,
        );
    } else if (key === "v") {
      this.#typed += key;
    } else {
      finish(key === "enter" ? able[0] : cards.at(-1), to);
      this.press(key);
    }
  }
}
