/** Another try at a marked move: the table takes a move, and the server judges it. */
/** @import { Card, Pile } from "../common/types.js" */
/** @import { Move } from "../common/engine.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Comment } from "./commentary.js" */
/** @import { Frame } from "./frames.js" */
/** @import { AnalysedMove, Judgement } from "./types.js" */

import { readBoot } from "../common/dom.js";
import { destination, options } from "../common/engine.js";
import { gettext, ngettext } from "../common/gettext.js";
import { reporting } from "../common/notices.js";
import { waitingForSolver } from "../common/solver.js";
import { Carry } from "../input/carry.js";
import { Keyboard } from "../input/keyboard.js";
import { Pointer } from "../input/pointer.js";
import { describePlayed, headline, say } from "./commentary.js";
import { sideLine } from "./frames.js";

/**
 * @typedef {object} Question
 * @property {number} number
 * @property {Move} played
 * @property {AnalysedMove} analysed
 * @property {Frame} frame The one before the move.
 * @property {() => void} show Puts that frame on the table.
 * @property {(frames: Frame[]) => void} showTry Given that frame and the one after the try.
 * @property {(move: Move) => Promise<Judgement>} judge
 * @property {() => void} reveal
 * @property {() => void} skip
 * @property {(praise: Comment) => void} solved
 */

const WRONG_MOVE_SHOWN_MS = 900;

export class Retry {
  /** @type {Question | null} Set while the table waits for the player's move. */
  #question = null;
  /** Rises whenever the table moves on, which makes an awaited judgement out of date. */
  #turn = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const mover = {
      move: (/** @type {Card} */ card, /** @type {Pile | undefined} */ to) => this.#try(card, to),
      destinations: (/** @type {Card} */ card) =>
        (this.#question && options(this.#question.frame.position).legal[card]) ?? [],
    };
    const carry = new Carry(table, mover);
    this.inputs = [new Pointer(carry, readBoot().preferences), new Keyboard(carry, () => {})];
  }

  get isAsking() {
    return this.#question !== null;
  }

  /**
   * @param {Question} question
   * @param {string} [feedback] On the last try.
   */
  ask(question, feedback) {
    const { number, played, analysed } = question;
    const task =
      analysed.mark === "lost"
        ? gettext("Find a move that can still win.")
        : gettext("Find a better move.");
    question.show();
    this.#question = question;
    this.table.setInteractive(true);
    say({
      title: headline(number, analysed),
      tone: analysed.mark,
      text: feedback ?? task,
      played: describePlayed(played),
      choices: { [gettext("Show the answer")]: question.reveal, [gettext("Skip")]: question.skip },
    });
  }

  /** Call whenever the table shows another frame. */
  interrupt() {
    this.#turn++;
    if (!this.#question) return;
    this.#question = null;
    this.table.setInteractive(false);
    for (const input of this.inputs) input.cancel();
  }

  /**
   * @param {Card} card
   * @param {Pile} [to]
   */
  async #try(card, to) {
    const question = this.#question;
    if (!question) return;
    const pile = destination(options(question.frame.position), card, to);
    if (!pile) return this.table.shake([card]);
    /** @type {Move} */
    const move = [card, pile];
    question.showTry(sideLine(question.frame, [move], question.analysed.autoplay));
    say({ title: gettext("Checking…") });
    const turn = this.#turn;
    const judgement = await reporting(waitingForSolver(question.judge(move)));
    if (turn !== this.#turn) return;
    if (!judgement) return this.ask(question);
    if (judgement.good) {
      const text = judgement.cost ? gettext("The game can still be won.") : null;
      return question.solved({ title: gettext("Good move"), tone: "good", text });
    }
    const text = [judgement.drawback, shortfall(judgement)].filter(Boolean).join(" ");
    say({ title: gettext("Not that one"), tone: "lost", text });
    setTimeout(() => turn === this.#turn && this.ask(question, text), WRONG_MOVE_SHOWN_MS);
  }
}

/** @param {Judgement} judgement */
function shortfall({ verdict, cost }) {
  if (verdict === "unwinnable") return gettext("That move leaves no win. Try another.");
  if (cost === null) return gettext("The solver found no win after that move. Try another.");
  return ngettext(
    "Close: there is a way %(count)s move shorter. Try another.",
    "There is a way %(count)s moves shorter. Try another.",
    cost,
  );
}
