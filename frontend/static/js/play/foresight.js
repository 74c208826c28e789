/** A game as it stands once its waiting commands are applied, by the rules that the server uses. */
/** @import { Boot, Card, Command, Line, Pile, State, Words } from "../common/types.js" */
/** @import { SavedGame, Waiting } from "../device/games.js" */
import { gettext, ngettext } from "../common/gettext.js";
import * as games from "../device/games.js";
import { cardNoun } from "../table/cards.js";
import { cardsOf, positionAt, positionOf, withMove } from "../table/line.js";
import * as rules from "../table/rules.js";

/** @typedef {{ state: State, line: Line }} Progress `state` is right except about the cards. */

/** Each command's outcome is worked out once, however many follow it. */
/** @type {WeakMap<Waiting, { from: SavedGame, before: Waiting | undefined, progress: Progress }>} */
const outcomes = new WeakMap();

/**
 * @param {SavedGame} saved
 * @param {Waiting[]} waiting
 * @param {Words} words
 * @param {boolean} onShow A game that the server thinks deserted plays on while it is.
 * @returns {State}
 */
export function foresee(saved, waiting, words, onShow) {
  const { state, line } = saved;
  if (!line || !(waiting.length || saved.opening || (state.away && onShow))) return state;
  /** @type {Progress} */
  let progress = { line, state: state.away ? { ...state, status: "playing", away: false } : state };
  let reusable = true;
  waiting.forEach((each, index) => {
    const [outcome, before] = [outcomes.get(each), waiting[index - 1]];
    reusable &&= outcome?.from === saved && outcome.before === before;
    progress = reusable && outcome ? outcome.progress : after(progress, each, words);
    outcomes.set(each, { from: saved, before, progress });
  });
  return withCards(progress, saved.allowed);
}

/** @type {(state: State | null) => boolean} */
export const isUnfinished = (state) => state?.status === "playing" || state?.status === "paused";

/** @type {(state: State) => boolean} */
export const isOutOfMoves = ({ moves, puzzle }) => moves === puzzle?.moves;

/**
 * The game for the home page. The server chooses, unless this device knows of later play.
 * @param {Boot} boot
 */
export function gameToResume({ game, offline, words }) {
  const lastPlayed = (/** @type {SavedGame} */ { state }) => games.readingOf(state.id)?.at ?? 0;
  const latest = games.ownGames().sort((a, b) => lastPlayed(b) - lastPlayed(a));
  const whole = latest.filter((saved) => !saved.state.puzzle);
  const known = offline ? whole : whole.filter(games.isUnsent);
  const unfinished = known.find((saved) =>
    isUnfinished(foresee(saved, games.waitingIn(saved.state.id), words, false)),
  );
  return unfinished?.state.id ?? game;
}

/**
 * Why a card cannot go to a pile or, with no pile, why a click does not move it.
 * @param {State} state
 * @param {Words} words
 * @param {Card} card
 * @param {Pile} [to]
 */
export function explainRefusal(state, words, card, to) {
  if (isOutOfMoves(state)) return gettext("No moves are left. Undo, or retry.");
  const { reason, other, most } = rules.obstacle_to(positionOf(state), card, to);
  const [message, plural] = words.obstacles[reason];
  if (plural) return ngettext(message, plural, most);
  return gettext(message, { card: cardNoun(card), other: other ? cardNoun(other) : "" });
}

/**
 * @param {Progress} progress
 * @param {Waiting} waiting
 * @param {Words} words
 * @returns {Progress}
 */
function after(progress, { command, unchecked }, words) {
  const { state, line } = progress;
  const change =
    command.type === "hint" ? unchecked && guess(progress, words) : changeBy(command, progress);
  if (!change) return progress;
  const next = {
    ...state,
    version: state.version + 1,
    hint: null,
    advice: null,
    sent_home: [],
    ...change,
  };
  return { state: next, line: next.last?.type === "moved" ? withMove(line, next) : line };
}

/**
 * @param {Command} command
 * @param {Progress} progress
 * @returns {Partial<State> | false} False if it no longer applies.
 */
function changeBy({ type, card = "", to = "", moves = 0, on = false, successor }, { state, line }) {
  const playing = state.status === "playing";
  const position = positionAt(line, state.moves);
  /** @type {(event: string, change: Partial<State>) => Partial<State>} */
  const by = (event, change) => ({ last: { type: event }, ...change });
  if (type === "reopen")
    return state.status === "abandoned" && by("reopened", { status: "playing", replaced_by: null });
  if (!playing && state.status !== "paused") return false;
  switch (type) {
    case "move": {
      if (!playing || !rules.is_legal(position, [card, to])) return false;
      const [{ is_won }, sent_home] = rules.play(
        position,
        [card, to],
        state.autoplay,
        state.rules_version,
      );
      return {
        last: { type: "moved", card, to },
        moves: state.moves + 1,
        sent_home,
        status: is_won ? "won" : "playing",
      };
    }
    case "undo":
      return playing && state.moves > 0 && by("undone", { moves: state.moves - 1 });
    case "redo":
      return playing && state.moves < line.steps.length && by("redone", { moves: state.moves + 1 });
    case "rewind":
      return playing && moves < state.moves && by("rewound", { moves });
    case "finish": {
      const [{ is_won }, sent_home] = rules.send_safe_cards_home(position, state.rules_version);
      return playing && is_won && by("finished", { status: "won", sent_home });
    }
    case "autoplay":
      return by("autoplayset", { autoplay: on });
    case "pause":
      return by("paused", { status: "paused", hint: state.hint, advice: state.advice });
    case "resume":
      return by("resumed", { status: "playing", hint: state.hint, advice: state.advice });
    case "abandon":
      return by("abandoned", { status: "abandoned", replaced_by: successor });
    default:
      return by(type === "expire" ? "expired" : "resigned", { status: "lost" });
  }
}

/**
 * @param {Progress} progress
 * @param {Words} words
 * @returns {Partial<State> | false}
 */
function guess({ state, line }, words) {
  const move = state.status === "playing" && rules.sensible_move(positionAt(line, state.moves));
  if (!move) return false;
  return {
    last: { type: "hinted" },
    hint: { card: move[0], to: move[1] },
    advice: { verdict: "unchecked", text: words.unchecked, back_to: null },
    ranked: false,
    practice: state.practice ?? words.practice.helped,
  };
}

/**
 * @param {Progress} progress
 * @param {string[]} allowed
 * @returns {State}
 */
function withCards({ state, line }, allowed) {
  let position = positionAt(line, state.moves);
  if (state.status === "won")
    [position] = rules.send_safe_cards_home(position, state.rules_version);
  if (state.status !== "playing")
    return { ...state, ...cardsOf(position), legal: {}, drag_only: [], can: [], capacity: 0 };
  const options = rules.options(position);
  if (state.hint) options.favour(state.hint.card, state.hint.to);
  const able = {
    undo: state.moves > 0,
    redo: state.moves < line.steps.length,
    finish: rules.is_trivial(position, state.rules_version),
  };
  return {
    ...state,
    ...cardsOf(position),
    legal: isOutOfMoves(state) ? {} : options.legal,
    drag_only: options.drag_only,
    capacity: rules.capacity(position),
    can: [...Object.entries(able).flatMap(([name, is]) => (is ? [name] : [])), ...allowed],
  };
}
