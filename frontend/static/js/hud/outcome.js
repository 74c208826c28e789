/** The screen at a game's end. */

import { request } from "../common/api.js";
import { contestOf, levelLike } from "../common/deals.js";
import { byId, setText } from "../common/dom.js";
import { gettext } from "../common/gettext.js";
/** @import { State } from "../common/types.js" */
/** @import { Table } from "../table/table.js" */
import { reporting } from "../common/notices.js";
import { formatTime } from "../table/clock.js";
import { countMoves, describeProvedPar, describeReview } from "../table/narration.js";

/** @param {{ elapsed_ms: number, moves: number }} game */
export const describeScore = (game) => `${formatTime(game.elapsed_ms)} · ${countMoves(game.moves)}`;

let ownsEnter = false;

/** @param {KeyboardEvent} event A control that has the focus keeps Enter for itself. */
function pressMainButton(event) {
  if (event.key !== "Enter") return;
  if (!event.repeat)
    ownsEnter = !byId("outcome").hidden && !document.activeElement?.closest("a, button, dialog");
  if (!ownsEnter) return;
  // Or the same press would go on to play a card of the next hand.
  event.stopPropagation();
  event.preventDefault();
  if (event.repeat) return;
  const buttons = /** @type {HTMLElement[]} */ ([...byId("outcome").querySelectorAll(".primary")]);
  buttons.find((button) => button.offsetParent)?.click();
}

export class Outcome {
  /** @type {string | null} */
  #shownFor = null;
  #explained = false;
  #timer = 0;

  /** @param {Table} table */
  constructor(table) {
    addEventListener("keydown", pressMainButton, { capture: true });
    this.table = table;
  }

  hide() {
    if (!this.#shownFor) return;
    this.#shownFor = null;
    clearTimeout(this.#timer);
    byId("outcome").hidden = true;
  }

  /**
   * @param {State} state
   * @param {boolean} synced Whether the server has the game, and so can say how it did.
   */
  show(state, synced) {
    const won = state.status === "won";
    const lost =
      state.elapsed_ms === state.time_limit_ms ? gettext("Time’s up") : gettext("Game over");
    // A race writes its own title, which gives the place.
    if (!contestOf(state).raceId)
      setText(
        byId("outcome-title"),
        state.puzzle ? gettext("Solved!") : won ? gettext("You won!") : lost,
      );
    setText(byId("outcome-score"), describeScore(state));
    if (this.#shownFor !== state.id) this.#begin(state, won);
    for (const id of ["outcome-analysis", "outcome-links"]) byId(id).hidden = !synced;
    if (!synced || this.#explained || state.puzzle) return;
    this.#explained = true;
    this.#explain(state, won);
  }

  /**
   * @param {State} state
   * @param {boolean} won
   */
  #begin(state, won) {
    this.#shownFor = state.id;
    this.#explained = false;
    byId("outcome-analysis").setAttribute("href", `/games/${state.id}/`);
    const { isDaily } = contestOf(state);
    const scores = isDaily ? "/daily/" : `/leaderboards/${levelLike(state)}/`;
    byId("outcome-board").setAttribute("href", scores);
    byId("outcome-signup").setAttribute("href", `/accounts/signup/?next=${scores}`);
    byId("outcome-again").dataset.level = levelLike(state);
    byId("outcome-retry").hidden = won;
    setText(byId("outcome-retry"), isDaily ? gettext("Practise it") : gettext("Try again"));
    for (const id of ["outcome-signup", "outcome-challenge", "outcome-share", "daily-share"])
      byId(id).hidden = true;
    byId("outcome-perfect").hidden = true;
    for (const id of ["outcome-placing", "outcome-review"]) setText(byId(id), "");
    this.#timer = setTimeout(() => {
      byId("outcome").hidden = false;
      byId("outcome-title").focus();
    }, this.table.restsAt - performance.now());
  }

  /**
   * @param {State} state
   * @param {boolean} won
   */
  async #explain({ id, moves }, won) {
    const placing = won && (await reporting(request("GET", `games/${id}/placing/`)));
    if (placing && this.#shownFor === id) {
      setText(byId("outcome-placing"), placing.text);
      byId("outcome-signup").hidden = placing.standing !== "guest";
      byId("outcome-challenge").hidden = !placing.can_challenge;
      byId("outcome-share").hidden = !placing.share;
      byId("outcome-share").dataset.text = placing.share;
      byId("outcome-perfect").hidden = !placing.perfect;
      if (placing.proved_par && moves >= placing.proved_par)
        return setText(byId("outcome-review"), describeProvedPar(moves, placing));
    }
    const review = await reporting(request("GET", `games/${id}/review/`));
    if (review && this.#shownFor === id)
      setText(byId("outcome-review"), describeReview(review, won));
  }
}
