/** A saved game as it stands once its waiting commands are applied, by the server's own referee. */
/** @import { Action, Game, Step } from "../common/engine.js" */
/** @import { Line, State, Words } from "../common/types.js" */
/** @import { SavedGame, Waiting } from "./games.js" */
import * as engine from "../common/engine.js";
import { waitingIn } from "./games.js";

/** @type {WeakMap<SavedGame, Game>} */
const bases = new WeakMap();
/** @type {WeakMap<Waiting, { before: Game, after: Game }>} Each command is worked out once. */
const outcomes = new WeakMap();
/** @type {WeakMap<Game, State>} */
const states = new WeakMap();
/** The line read last. The next one nearly always begins the same way. */
let lastRead = { start: "", written: [""], steps: /** @type {Step[]} */ ([]) };

/**
 * @param {SavedGame} saved
 * @param {Waiting[]} waiting
 * @returns {Game}
 */
export function predict(saved, waiting = waitingIn(saved.state.id)) {
  return waiting.reduce((before, each) => {
    const known = outcomes.get(each);
    const after = known?.before === before ? known.after : applied(before, each);
    outcomes.set(each, { before, after });
    return after;
  }, baseOf(saved));
}

/** @type {(game: Game, action: Action, at?: number) => Game} */
export const happen = (game, action, at = Date.now()) => game.after({ at, action });

/**
 * @param {SavedGame} saved
 * @param {Game} game Predicted from it.
 * @param {Words} words
 * @returns {State}
 */
export function stateOf(saved, game, words) {
  if (game === baseOf(saved)) return saved.state;
  const guessed = { verdict: "unchecked", text: words.unchecked, back_to: null };
  const hint = game.status === "playing" ? game.hint : null;
  const state = states.get(game) ?? {
    ...saved.state,
    ...engine.view_of(game, Date.now()),
    practice: saved.state.practice ?? words.practice[game.practice] ?? null,
    advice: hint && (hint.verdict === "unchecked" ? guessed : saved.state.advice),
  };
  states.set(game, state);
  return state;
}

/** @param {SavedGame} saved */
function baseOf(saved) {
  const { state, line, savedAt } = saved;
  const base =
    bases.get(saved) ??
    engine.game_from(
      state,
      line ? stepsOf(line) : Array(state.moves + 1).fill(engine.Step(engine.position_of(state))),
      savedAt,
    );
  bases.set(saved, base);
  return base;
}

/**
 * @param {Game} game
 * @param {Waiting} waiting
 */
function applied(game, { command, elapsed, madeAt }) {
  const ready = engine.ends_pause(game, command) ? happen(game, engine.Resumed(), madeAt) : game;
  if (engine.objection_to(ready, command)) return game;
  const timed = ready.is_over ? ready : happen(ready, engine.Charged(elapsed), madeAt);
  return happen(timed, engine.action_for(timed, command), madeAt);
}

/** @param {Line} line */
function stepsOf(line) {
  const start = JSON.stringify(line.start);
  if (start !== lastRead.start)
    lastRead = { start, written: [], steps: [engine.Step(engine.position_of(line.start))] };
  const { written, steps } = lastRead;
  for (const [index, step] of line.steps.entries()) {
    // A game that Finish has won may still list moves for Redo.
    if (steps[index].position.is_won) return steps.slice(0, index + 1);
    if (step === written[index]) continue;
    written.splice(index, written.length, step);
    steps.splice(index + 1, steps.length, engine.read_step(steps[index], step));
  }
  return steps.slice(0, line.steps.length + 1);
}
