/** "Learn from your mistakes": at each marked move, the player tries again. */
/** @import { Comment } from "./commentary.js" */
/** @import { ReplayScreen } from "./screen.js" */

import { request } from "../common/api.js";
import { gettext, pgettext } from "../common/gettext.js";
import { say } from "./commentary.js";
import { Retry } from "./retry.js";

export class Lesson {
  #place = 0;
  #found = 0;

  /** @param {ReplayScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.retry = new Retry(screen.table);
  }

  start() {
    this.#place = this.#found = 0;
    this.#ask();
  }

  get #number() {
    return this.screen.marks[this.#place];
  }

  #ask() {
    const { screen } = this;
    const number = this.#number;
    const { played, analysed } = screen.moveAt(number);
    this.retry.ask({
      number,
      played,
      analysed,
      frame: screen.frames.line[number - 1],
      show: () => screen.showBefore(number, { played }),
      showTry: (frames) => screen.showSideLine(frames, 1, { title: "" }),
      judge: ([card, to]) =>
        request("POST", "analyses/tries/", { ...screen.source, number, card, to }),
      reveal: () => screen.review(number, this.#onward),
      skip: () => this.#next(),
      solved: (comment) => {
        this.#found++;
        say({ ...comment, choices: this.#onward });
      },
    });
  }

  /** @returns {Comment["choices"]} */
  get #onward() {
    const isLast = this.#place === this.screen.marks.length - 1;
    return {
      [isLast ? pgettext("lesson", "Finish") : gettext("Next mistake")]: () => this.#next(),
    };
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
