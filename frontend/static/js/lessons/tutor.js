/** Stands by the first whole deal: hides its clock, and asks before a move that loses it. */
/** @import { Command, State } from "../common/types.js" */
/** @import { GameScreen } from "../hud/screen.js" */

import { byId } from "../common/dom.js";
import { ask, toast } from "../common/notices.js";
import { keepPlace } from "./bookmark.js";

/** @param {string} name Of a sentence in the page's template. */
const words = (name) => byId(`tutor-${name}`).textContent ?? "";

export class Tutor {
  /** The game last drawn. */
  #shown = "";
  #isOverruled = false;
  #wasCutOff = false;

  /**
   * @param {GameScreen} screen
   * @param {string} gameId Any other game on this table is an ordinary one.
   */
  constructor(screen, gameId) {
    this.screen = screen;
    this.gameId = gameId;
    byId("outcome-score").after(byId("tutor-farewell"));
  }

  get isAtTable() {
    return this.screen.controller.gameId === this.gameId;
  }

  /**
   * @param {State} state Whatever game is being drawn.
   * @param {boolean} isCutOff
   */
  follow({ id, status, moves }, isCutOff) {
    const { isAtTable } = this;
    document.body.classList.toggle("tutored", isAtTable);
    const hasGraduated = isAtTable && status === "won";
    document.body.classList.toggle("graduated", hasGraduated);
    if (hasGraduated) keepPlace(null);
    if (isAtTable && isCutOff && !this.#wasCutOff) toast.show(words("offline"));
    this.#wasCutOff = isCutOff;
    if (id === this.#shown) return;
    this.#shown = id;
    if (!isAtTable) return;
    // The outlook brings the losing moves, and offers the way back from one made before it came.
    this.screen.coach.indicator.checked = true;
    if (!moves) toast.show(words("welcome"));
  }

  /**
   * @param {Command} command
   * @returns {boolean} Whether it is held back until the player answers.
   */
  holdsBack(command) {
    const { state, coach } = this.screen;
    const losing = (state && coach.outlookFor(state)?.losing) ?? [];
    const loses = losing.some(([card, to]) => card === command.card && to === command.to);
    if (!loses || this.#isOverruled) return false;
    ask(words("warning"), words("anyway"), () => {
      this.#isOverruled = true;
      this.screen.send(command);
      this.#isOverruled = false;
    });
    return true;
  }
}
