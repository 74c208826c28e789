/** A card that is picked up by one click or key, and put down by the next. */

/** @import { Card, Pile } from "../common/types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Mover } from "./pointer.js" */
import { CELLS } from "../common/engine.js";
import { gettext } from "../common/gettext.js";
import { announce } from "../common/notices.js";
import { cardNoun, pileName } from "../table/cards.js";
import { pileOf, runOf } from "../table/piles.js";

export class Carry {
  /** @type {Card | undefined} */
  card;
  /** Where the cards lay when it was picked up. */
  #among = "";

  /**
   * @param {Table} table
   * @param {Mover} mover
   */
  constructor(table, mover) {
    this.table = table;
    this.mover = mover;
  }

  /** @param {Card} card */
  pickUp(card) {
    const { table } = this;
    if (!table.piles) return;
    const piles = this.mover.destinations(card);
    this.card = card;
    this.#among = JSON.stringify(table.piles);
    table.mark("selected", table.facesOf(runOf(table.piles, card)));
    table.mark(
      "takes",
      piles.map((pile) => table.landingOf(pile, card)),
    );
    announce(
      gettext("Holding the %(card)s. It can go to: %(piles)s.", {
        card: cardNoun(card),
        piles: piles.map(pileName).join(", ") || gettext("nowhere"),
      }),
    );
  }

  /** @param {Pile | undefined} pile */
  drop(pile) {
    const { card, mover } = this;
    const { piles } = this.table;
    this.cancel();
    if (!card || !piles) return;
    const from = pileOf(piles, card);
    if (!pile || pile === from) return announce(gettext("Put back."));
    // Picking up the end of a column also offers the run that it ends.
    const offered = piles[from].slice(0, piles[from].indexOf(card) + 1);
    mover.move(offered.findLast((each) => mover.destinations(each).includes(pile)) ?? card, pile);
  }

  /** @param {Card} card It goes to the first free cell, or the mover is left to say why not. */
  sendToCell(card) {
    const { piles } = this.table;
    this.cancel();
    if (!piles) return;
    const own = CELLS.find((cell) => piles[cell]?.includes(card));
    this.mover.move(card, own ?? CELLS.find((cell) => piles[cell]?.length === 0) ?? CELLS[0]);
  }

  /** Call when the table is drawn. If any card has moved, this one is put back. */
  check() {
    if (this.card && JSON.stringify(this.table.piles) !== this.#among) this.cancel();
  }

  cancel() {
    if (!this.card) return;
    this.card = undefined;
    for (const name of ["selected", "takes"]) this.table.mark(name, []);
  }
}
