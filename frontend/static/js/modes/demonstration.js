/** Plays a line on the table of a game that is over. Each move is pointed out, and then made. */
/** @import { Cards } from "../common/types.js" */
/** @import { Move, Position } from "../common/engine.js" */
/** @import { Table } from "../table/table.js" */

import { cards_of, play, position_of, RULES_VERSION } from "../common/engine.js";
import { gettext } from "../common/gettext.js";
import { announce } from "../common/notices.js";
import { cardNoun, pileNoun } from "../table/cards.js";
import { pilesOf } from "../table/piles.js";

const POINTED_OUT_MS = 1100;

export class Demonstration {
  /** @type {(() => void) | null} */
  #draw = null;
  #timer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /**
   * @param {Cards} start
   * @param {Move[]} line
   * @param {(left: number) => void} count
   */
  start(start, line, count) {
    const { table } = this;
    /** @type {(position: Position, rest: Move[], sentHome?: string[]) => void} */
    const show = (position, [move, ...rest], sentHome = []) => {
      const piles = pilesOf(cards_of(position));
      table.show(piles, { sentHome });
      this.#draw = () => {
        table.show(piles);
        table.pointOut(move);
        count(move ? rest.length + 1 : 0);
      };
      this.#draw();
      if (!move) return;
      announce(
        gettext("%(card)s to %(pile)s.", { card: cardNoun(move[0]), pile: pileNoun(move[1]) }),
      );
      const [next, sent] = play(position, move, true, RULES_VERSION);
      const flying = Math.max(0, table.restsAt - performance.now());
      this.#timer = setTimeout(() => show(next, rest, sent), flying + POINTED_OUT_MS);
    };
    this.stop();
    show(position_of(start), line);
  }

  /** @returns {boolean} Whether it is using the table. The game may have drawn over it. */
  redraw() {
    this.#draw?.();
    return Boolean(this.#draw);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#draw = null;
  }
}
