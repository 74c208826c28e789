/** Applies the server's state of a game, whether it came by socket or in a receipt. */
/** @import { Line, State } from "../common/types.js" */
/** @import { SavedGame, Waiting } from "./games.js" */
/** @import { Changes } from "./store.js" */
import { isUnfinished } from "../common/deals.js";
import { line_of, moves_cards } from "../common/engine.js";
import * as games from "./games.js";
import { happen, predict } from "./optimistic.js";

/**
 * @typedef {object} Word
 * @property {State} state
 * @property {Line | null} line Null where the device can work it out, or may not see it.
 * @property {Waiting[]} answered
 * @property {boolean} inStep Whether nobody else has touched the cards.
 */

/**
 * Moves that still wait were made on the saved cards. So that the server can tell whether they
 * fit, the saved game stays as it is until they have been reported.
 * @param {Word} word
 */
export function strandsMoves({ state, answered, inStep }) {
  const movesOn = unanswered(state.id, answered).some(({ command }) => moves_cards(command));
  return movesOn && !(inStep && isUnfinished(state));
}

/** @type {(id: string, answered: Waiting[]) => Waiting[]} */
export function unanswered(id, answered) {
  const ids = new Set(answered.map(({ command }) => command.id));
  return games.waitingIn(id).filter(({ command }) => !ids.has(command.id));
}

/**
 * @param {Word} word
 * @returns {Changes}
 */
export function hearing(word) {
  const { id, elapsed_ms, terms } = word.state;
  const saved = games.savedGame(id);
  // The device's clock is ahead if a stalled connection hid playing time from the server.
  const own = terms.pausable ? (games.readingOf(id)?.elapsed ?? 0) : 0;
  return [
    ...games.unqueueing(id, word.answered),
    ...games.saving(games.known(word.state, word.line ?? lineAfter(saved, word))),
    ...games.clocking(id, Math.max(own, elapsed_ms)),
  ];
}

/**
 * @param {SavedGame | undefined} saved
 * @param {Word} word
 */
function lineAfter(saved, { state, answered, inStep }) {
  if (!saved?.line) return null;
  const missed = state.version - saved.state.version;
  if (!missed) return saved.line;
  const base = predict(saved, []);
  const game = inStep
    ? predict(saved, answered)
    : missed === 1 && state.last && happen(base, state.last);
  return game && game.step.moves === state.moves ? line_of(game) : null;
}
