/** "Learn from your mistakes": at each marked move, the player tries again. */
/** @import { Card, Pile } from "../common/types.js" */
/** @import { Move } from "../common/engine.js" */
/** @import { Comment } from "./commentary.js" */
/** @import { ReplayScreen } from "./screen.js" */
/** @import { Judgement } from "./types.js" */

import { request } from "../common/api.js";
import { readBoot } from "../common/dom.js";
import { destination, options } from "../common/engine.js";
import { gettext, ngettext, pgettext } from "../common/gettext.js";
import { reporting } from "../common/notices.js";
import { waitingForSolver } from "../common/solver.js";
import { Carry } from "../input/carry.js";
import { Keyboard } from "../input/keyboard.js";
import { Pointer } from "../input/pointer.js";
import { describePlayed, headline, say } from "./commentary.js";
import { sideLine } from "./frames.js";

const WRONG_MOVE_SHOWN_MS = 900;

export class Lesson {
  /** Whether the table is waiting for the player's move. */
  isAsking = false;
  #place = 0;
  #found = 0;

  /** @param {ReplayScreen} screen */
  constructor(screen) {
    this.screen = screen;
    const mover = {
      move: (/** @type {Card} */ card, /** @type {Pile | undefined} */ to) => this.#try(card, to),
      destinations: (/** @type {Card} */ card) => this.#options.legal[card] ?? [],
    };
    const carry = new Carry(screen.table, mover);
    this.inputs = [new Pointer(carry, readBoot().preferences), new Keyboard(carry, () => {})];
  }

  start() {
    this.#place = this.#found = 0;
    this.#ask();
  }

  /** Call whenever the table shows another frame. */
  interrupt() {
    if (!this.isAsking) return;
    this.#setAsking(false);
    for (const input of this.inputs) input.cancel();
  }

  get #number() {
    return this.screen.marks[this.#place];
  }

  get #options() {
    return options(this.screen.playback.frame.position);
  }

  /** @param {boolean} asking */
  #setAsking(asking) {
    this.isAsking = asking;
    this.screen.table.setInteractive(asking);
  }

  /** @param {string} [feedback] On the last try. */
  #ask(feedback) {
    const { screen } = this;
    const number = this.#number;
    const { played, analysed } = screen.moveAt(number);
    const task =
      analysed.mark === "lost"
        ? gettext("Find a move that can still win.")
        : gettext("Find a better move.");
    screen.showBefore(number, { played });
    this.#setAsking(true);
    say({
      title: headline(number, analysed),
      tone: analysed.mark,
      text: feedback ?? task,
      played: describePlayed(played),
      choices: {
        [gettext("Show the answer")]: () => this.#reveal(),
        [gettext("Skip")]: () => this.#next(),
      },
    });
  }

  /**
   * @param {Card} card
   * @param {Pile} [to]
   */
  async #try(card, to) {
    if (!this.isAsking) return;
    const { screen } = this;
    const pile = destination(this.#options, card, to);
    if (!pile) return screen.table.shake([card]);
    /** @type {Move} */
    const move = [card, pile];
    const { autoplay } = screen.moveAt(this.#number).analysed;
    const frames = sideLine(screen.playback.frame, [move], autoplay);
    const isCurrent = () => screen.playback.frame === frames[1];
    screen.showSideLine(frames, 1, { title: gettext("Checking…") });
    const tried = { ...screen.source, number: this.#number, card, to: pile };
    /** @type {Judgement | undefined} */
    const judgement = await reporting(waitingForSolver(request("POST", "analyses/tries/", tried)));
    if (!isCurrent()) return;
    if (!judgement) return this.#ask();
    if (judgement.good) {
      this.#found++;
      const text = judgement.cost ? gettext("The game can still be won.") : null;
      return say({ title: gettext("Good move"), tone: "good", text, choices: this.#onward });
    }
    const text = shortfall(judgement);
    say({ title: gettext("Not that one"), tone: "lost", text });
    setTimeout(() => isCurrent() && this.#ask(text), WRONG_MOVE_SHOWN_MS);
  }

  /** @returns {Comment["choices"]} */
  get #onward() {
    const isLast = this.#place === this.screen.marks.length - 1;
    return {
      [isLast ? pgettext("lesson", "Finish") : gettext("Next mistake")]: () => this.#next(),
    };
  }

  #reveal() {
    this.screen.review(this.#number, this.#onward);
  }

  #next() {
    const { screen } = this;
    if (++this.#place < screen.marks.length) return this.#ask();
    screen.goTo(screen.playback.frame.moves);
    say({
      tone: "good",
      title: gettext("You found a better move for %(found)s of %(count)s.", {
        found: this.#found,
        count: screen.marks.length,
      }),
      choices: { [gettext("Go through them again")]: () => this.start() },
    });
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
