/** Puzzles on the table: which one is dealt, what the toolbar says of it, and its answer. */
/** @import { State } from "../common/types.js" */
/** @import { GameScreen } from "../hud/screen.js" */

import { isUnfinished } from "../common/deals.js";
import { byId, inputById, setText } from "../common/dom.js";
import { gettext, ngettext, pgettext } from "../common/gettext.js";
import { announce, reporting } from "../common/notices.js";
import { find, noteResult, progress, solvedIn } from "../sync/puzzles.js";
import { Demonstration } from "./demonstration.js";

export class Puzzles {
  /** The game whose result has been counted. */
  #counted = "";

  /** @param {GameScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.answer = new Demonstration(screen.table);
  }

  /** @type {Record<string, (button: HTMLElement, event?: MouseEvent) => unknown>} */
  actions = {
    // The second half of a double click would give up the new puzzle.
    "next-puzzle": (_, event) => {
      if ((event?.detail ?? 0) > 1 || this.screen.controller.isDealing) return;
      this.#giveUp();
      this.deal();
    },
    answer: () => reporting(this.#showAnswer()),
  };

  /** @param {number} [number] From the page's address. A solved puzzle opens as it was left. */
  async open(number) {
    const solved = number && solvedIn(number);
    if (solved) this.screen.controller.open(solved, { fresh: true });
    else await this.deal(number);
  }

  /** @param {number} [number] Without it, the one that suits the player. */
  async deal(number) {
    if (!(await reporting(this.screen.controller.dealPuzzle(number)))) return;
    const puzzle = this.screen.state?.puzzle;
    if (!puzzle) return;
    this.screen.keyboard.cursor.update(true);
    announce(
      ngettext(
        "Puzzle %(number)s: win in %(count)s move.",
        "Puzzle %(number)s: win in %(count)s moves.",
        puzzle.moves,
        { number: puzzle.number },
      ),
    );
  }

  retry() {
    const { state } = this.screen;
    if (!isUnfinished(state)) this.deal(state?.puzzle?.number);
    else this.screen.send({ type: "rewind", moves: 0 });
  }

  /** @param {State} state Whatever game has just been drawn. */
  follow(state) {
    const { id, puzzle, status, moves } = state;
    document.body.classList.toggle("puzzling", Boolean(puzzle));
    if (!puzzle || status !== "lost") this.answer.stop();
    if (!puzzle) return;
    if (!isUnfinished(state) && this.#counted !== id) {
      this.#counted = id;
      noteResult(puzzle.number, status === "won");
    }
    setText(byId("puzzle-title"), gettext("Win in %(moves)s", { moves: puzzle.moves }));
    setText(byId("skip-label"), isUnfinished(state) ? gettext("Skip") : pgettext("puzzle", "Next"));
    inputById("answer").disabled = status === "won";
    const { solved, total } = progress() ?? {};
    setText(
      byId("solved"),
      total ? gettext("%(solved)d of %(total)d solved", { solved: solved ?? 0, total }) : "",
    );
    if (!this.answer.redraw()) showMovesLeft(puzzle.moves - moves);
  }

  #giveUp() {
    this.screen.send({ type: "resign" });
  }

  async #showAnswer() {
    const { id, puzzle } = this.screen.state ?? {};
    if (!puzzle) return;
    const { start, answer } = await find(puzzle.number);
    if (id !== this.screen.state?.id) return;
    this.#giveUp();
    this.answer.start(start, answer, showMovesLeft);
  }
}

/** @param {number} left */
const showMovesLeft = (left) => setText(byId("moves-left"), String(left));
