/** The player's best on the deal in play, and after one chosen by number, the next to win. */
/** @import { OwnDeal, State, Words } from "../common/types.js" */
import { request } from "../common/api.js";
import { byId, element, setText } from "../common/dom.js";
import { KNOWN_UNWINNABLE, LAST_DEAL, STANDARD_CELLS } from "../common/engine.js";
import { gettext } from "../common/gettext.js";
import { collection, fetchCollection, LAST_ON_MAP, nextAfter, noteWin } from "../sync/deals.js";
import { ownGames } from "../sync/games.js";
import { describeScore } from "./outcome.js";

/** @param {number} number */
const nextLabel = (number) => gettext("Next: deal %(number)s", { number });

/** @type {(id: string, text: string | false | 0 | null | undefined) => void} */
function showText(id, text) {
  setText(byId(id), text || "");
  byId(id).hidden = !text;
}

export class Deals {
  /** @type {{ id?: string, asked?: boolean, told?: OwnDeal, helped?: boolean, noted?: boolean, uncounted?: boolean }} */
  #game = {};

  /**
   * @param {Words} words
   * @param {() => void} changed
   */
  constructor(words, changed) {
    this.words = words;
    this.changed = changed;
  }

  /**
   * @param {State} state
   * @param {{ synced: boolean, helped: boolean }} how As for a `Streak`.
   */
  update(state, { synced, helped }) {
    if (this.#game.id !== state.id) this.#game = { id: state.id };
    const game = this.#game;
    const deal = state.midway ? null : state.deal;
    game.helped ||= helped;
    const best = game.told?.best;
    showText("best", best && gettext("Your best: %(score)s", { score: describeScore(best) }));

    const isStandard = state.cells.length === STANDARD_CELLS && Number(deal) <= LAST_DEAL;
    const won = state.status === "won" && isStandard && deal;
    const chosen = Boolean(won && !state.contest && this.#wasChosen(won));
    if (won && !game.noted) {
      game.noted = true;
      game.asked = false;
      noteWin(won, { helped: game.helped, chosen });
    }
    drawNext(chosen ? deal : null);
    byId("outcome-uncounted").hidden = !(chosen && game.uncounted);
    // A ranked game is a first look at its deal.
    if (deal && synced && !state.ranked && !game.asked) this.#ask(deal, state.cells.length);
  }

  /** @param {number} deal A restart has another reason to be practice, so any game on it tells. */
  #wasChosen(deal) {
    const { chosen } = this.words.practice;
    return (
      this.#game.told?.chosen ||
      ownGames().some(({ state }) => state.deal === deal && state.practice === chosen)
    );
  }

  /**
   * @param {number} deal
   * @param {number} cells
   */
  async #ask(deal, cells) {
    const game = this.#game;
    const wasWon = game.noted;
    game.asked = true;
    const told = await request("GET", `me/deals/${deal}/?cells=${cells}`).catch(() => null);
    game.told = told ?? game.told;
    game.uncounted ||= wasWon && told && !told.best && deal <= LAST_ON_MAP;
    this.changed();
    if (game.told?.chosen) await fetchCollection();
    this.changed();
  }
}

/** @param {number | null} won The deal just won, if it was chosen by number. */
function drawNext(won) {
  const next = won && nextAfter(won);
  const passed = won && next && KNOWN_UNWINNABLE.find((each) => won < each && each < next);
  showText("outcome-next", next && nextLabel(next));
  showText(
    "outcome-passed",
    passed && gettext("Deal %(number)s cannot be won, so it is passed over.", { number: passed }),
  );
  byId("outcome-next").dataset.deal = String(next);
  byId("outcome-again").classList.toggle("primary", !next);
  byId("outcome-map").hidden = !won;
}

/** For a home page that the server did not write. */
export function offerNextDeal() {
  const { last_chosen } = collection();
  const next = last_chosen && nextAfter(last_chosen);
  if (!next) return;
  const label = element("strong", {}, nextLabel(next));
  byId("next-steps").append(element("a", { href: `/deal/${next}/` }, label));
}
