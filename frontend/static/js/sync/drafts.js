/** Games that this device deals by itself. They are practice, and are not yet saved. */
/** @import { Position } from "../common/engine.js" */
/** @import { Boot, Level, Opening, Puzzle, State, Terms } from "../common/types.js" */
/** @import { SavedGame } from "./games.js" */
import { Refusal } from "../common/api.js";
import * as engine from "../common/engine.js";
import { gettext } from "../common/gettext.js";
import * as games from "./games.js";
import { takeHand } from "./hands.js";

/** @typedef {{ difficulty?: Level, deal?: number | string, cells?: number }} Wish Empty, it is a restart. */

/**
 * @param {Boot} boot
 * @param {Wish} wish A level or a deal.
 * @param {string} id
 */
export function draftHand(boot, { difficulty, deal: typed, cells }, id) {
  const deal = difficulty ? spareAt(difficulty) : numberIn(typed);
  const position = engine.deal(deal, difficulty ? engine.CELLS_AT[difficulty] : cells);
  const unwinnable = engine.KNOWN_UNWINNABLE.includes(deal);
  const facts = { id, deal, difficulty: difficulty ?? null, unwinnable };
  return draft(boot, position, facts, { deal, chosen: !difficulty });
}

/**
 * @param {Boot} boot
 * @param {State} preview The server's view of a deal that a visitor has asked for.
 */
export const draftPreview = (boot, preview) =>
  draft(boot, engine.position_of(preview), dealOf(preview), { deal: preview.deal, chosen: true });

/**
 * @param {Boot} boot
 * @param {SavedGame | undefined} old
 * @returns {SavedGame | null} Null if its cards are not on this device.
 */
export function draftRestart(boot, old) {
  if (!old?.line) return null;
  const start = engine.position_of(old.line.start);
  const { id, puzzle, terms } = old.state;
  const facts = { ...dealOf(old.state), puzzle };
  return draft(boot, start, facts, { restarts: id }, puzzle ? terms : undefined);
}

/**
 * @param {Boot} boot
 * @param {Puzzle} puzzle
 */
export function draftPuzzle(boot, { number, moves, deal, start }) {
  const facts = { deal, midway: true, puzzle: { number, moves } };
  const terms = engine.terms_of_puzzle(moves);
  return draft(boot, engine.position_of(start), facts, { puzzle: number }, terms);
}

/** @param {State} state */
const dealOf = ({ deal, deal_name, difficulty, unwinnable, midway }) => ({
  deal,
  deal_name,
  difficulty,
  unwinnable,
  midway,
});

/**
 * @param {Boot} boot
 * @param {Position} position
 * @param {Partial<State>} facts
 * @param {Partial<Opening>} how
 * @param {Terms} terms
 * @returns {SavedGame}
 */
function draft(
  { preferences, words, time_limit_ms },
  position,
  facts,
  how,
  terms = engine.Terms(),
) {
  const now = Date.now();
  const game = engine.begin(
    position,
    now,
    { ...terms, time_limit_ms: preferences.time_limit ? time_limit_ms : null },
    preferences.autoplay,
    engine.practice_reason(Boolean(facts.midway), Boolean(how.restarts), Boolean(how.chosen)),
  );
  const view = engine.view_of(game, now);
  const practice = words.practice[game.practice];
  const state = { ...NO_FACTS, id: games.newId(), ...facts, ...view, practice };
  const opening = {
    ...how,
    autoplay: view.autoplay,
    time_limit_ms: view.time_limit_ms,
    cells: view.cells.length,
    rules_version: view.rules_version,
  };
  return { ...games.known(state, engine.line_of(game)), opening };
}

const NO_FACTS = {
  deal: null,
  deal_name: null,
  difficulty: null,
  unwinnable: false,
  midway: false,
  contest: null,
  puzzle: null,
  advice: null,
};

/** @param {Level} level */
function spareAt(level) {
  const deal = takeHand(level);
  if (deal) return deal;
  throw new Refusal(
    "offline",
    gettext("This device has no more hands at that level. Deal one by its number."),
  );
}

/** @param {Wish["deal"]} typed Offline, only a plain number is read. The server reads more. */
function numberIn(typed) {
  const plain = /^\s*#?\s*(\d+|\d{1,3}(,\d{3})+)\s*$/.test(String(typed));
  const number = Number(String(typed).replace(/\D/g, ""));
  if (plain && number >= 1 && number <= engine.LAST_DEAL) return number;
  throw new Refusal(
    "offline",
    gettext("Offline, type a deal’s number in digits, up to %(last)d.", { last: engine.LAST_DEAL }),
  );
}
