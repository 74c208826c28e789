/** Puzzles on the table: which one is dealt, what the toolbar says of it, and its answer. */
/** @import { Puzzle, State } from "../common/types.js" */
/** @import { Dealer } from "./dealer.js" */
/** @import { GameScreen } from "./screen.js" */

import { Refusal, request } from "../common/api.js";
import { byId, inputById, setText } from "../common/dom.js";
import { gettext, ngettext, pgettext } from "../common/gettext.js";
import { announce, reporting } from "../common/notices.js";
import * as games from "../device/games.js";
import { keep, kept, noteResult, progress } from "../device/puzzles.js";
import { askServer } from "./dealer.js";
import { Demonstration } from "./demonstration.js";
import { foresee, isUnfinished } from "./foresight.js";

export class Puzzles {
  /** @type {Puzzle | undefined} The last one that was looked up. */
  #known;
  /** The game whose result has been counted. */
  #counted = "";
  #dealing = false;

  /**
   * @param {GameScreen} screen
   * @param {Dealer} dealer
   * @param {GameScreen["open"]} open
   */
  constructor(screen, dealer, open) {
    this.screen = screen;
    this.dealer = dealer;
    this.open = open;
    this.answer = new Demonstration(screen.table);
  }

  /** @type {Record<string, (button: HTMLElement, event?: MouseEvent) => unknown>} */
  actions = {
    // The second half of a double click would give up the new puzzle.
    "next-puzzle": (_, event) => {
      if ((event?.detail ?? 0) > 1 || this.#dealing) return;
      this.#giveUp();
      this.deal();
    },
    answer: () => reporting(this.#showAnswer()),
  };

  /** @param {number} [number] Without it, the one that suits the player. */
  async deal(number) {
    if (this.#dealing) return;
    this.#dealing = true;
    await reporting(this.#deal(number)).finally(() => {
      this.#dealing = false;
    });
  }

  retry() {
    const { state } = this.screen;
    if (!isUnfinished(state)) this.deal(state?.puzzle?.number);
    else if (state?.moves) this.screen.send({ type: "rewind", moves: 0 });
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

  /** @param {number} [wanted] */
  async #deal(wanted) {
    const { session } = this.screen;
    const told = await askServer(session?.relay ? session : null, () => request("GET", "puzzles/"));
    keep(told);
    // Offline, one that is not on the device gives way to one that is.
    const canBeHad = wanted && (told || this.#atHand(wanted) || this.#begunHere(wanted));
    const number = canBeHad ? wanted : progress()?.next?.number;
    if (!number)
      throw new Refusal("offline", gettext("This device has no more puzzles until it is online."));
    const begun = number === progress()?.next?.number && progress()?.game;
    const gameId = begun || this.#begunHere(number);
    if (gameId) return this.open(gameId);
    const draft = this.dealer.draftPuzzle(await this.#find(number));
    this.open(draft.state.id, { draft, fresh: true });
    this.screen.keyboard.cursor.update(true);
    announce(
      ngettext(
        "Puzzle %(number)s: win in %(count)s move.",
        "Puzzle %(number)s: win in %(count)s moves.",
        draft.state.puzzle?.moves ?? 0,
        { number },
      ),
    );
  }

  /** @param {number} number */
  #begunHere(number) {
    const { words } = this.dealer.boot;
    return games.ownGames().findLast((saved) => {
      const { id, puzzle } = saved.state;
      return (
        puzzle?.number === number && isUnfinished(foresee(saved, games.waitingIn(id), words, true))
      );
    })?.state.id;
  }

  /**
   * @param {number} number
   * @returns {Promise<Puzzle>}
   */
  async #find(number) {
    /** @type {Puzzle} */
    const puzzle = this.#atHand(number) ?? (await request("GET", `puzzles/${number}/`));
    this.#known = puzzle;
    return puzzle;
  }

  /** @param {number} number */
  #atHand(number) {
    return this.#known?.number === number ? this.#known : kept(number);
  }

  #giveUp() {
    if (isUnfinished(this.screen.state)) this.screen.send({ type: "resign" });
  }

  async #showAnswer() {
    const { id, puzzle } = this.screen.state ?? {};
    if (!puzzle) return;
    const { start, answer } = await this.#find(puzzle.number);
    if (id !== this.screen.state?.id) return;
    this.#giveUp();
    this.answer.start(start, answer, showMovesLeft);
  }
}

/** @param {number} left */
const showMovesLeft = (left) => setText(byId("moves-left"), String(left));
