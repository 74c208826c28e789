/**
 * The games on this device. Moves may be waiting in these records through an upgrade, so a change
 * to them needs a step in `upgrade.js`.
 */
/** @import { Command, Line, Opening, State } from "../common/types.js" */
/** @import { Changes } from "./store.js" */
import { read, readAll } from "./store.js";

/**
 * A game as the server last told it, or as this device dealt it.
 * @typedef {object} SavedGame
 * @property {State} state
 * @property {Line | null} line Null if the cards were put away before this device saw them.
 * @property {number | null} account Whose it is. Null for a guest.
 * @property {number} savedAt When it was first saved, by the device's clock.
 * @property {Omit<Opening, "age_ms">} [opening] Until the server has heard of it.
 *
 * A command that the table has shown, and the server has not answered.
 * @typedef {object} Waiting
 * @property {Command & { id: string }} command
 * @property {number} order
 * @property {number} elapsed What the game's clock showed.
 * @property {number} madeAt
 *
 * @typedef {{ elapsed: number, at: number, unreported?: boolean }} Reading The game's clock, when last
 *   on show here. It is `unreported` if it ran while the device was cut off.
 */

const ID_LETTERS = "23456789abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ";

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => ID_LETTERS[byte % 56]).join("");

/** @returns {number | null} */
export const account = () => read("player")?.account ?? null;

/** @returns {SavedGame[]} Everyone's, oldest first. */
export const allGames = () =>
  readAll("game:")
    .map(([, game]) => game)
    .sort((a, b) => a.savedAt - b.savedAt);

export const ownGames = () => allGames().filter((game) => game.account === account());

/** @param {SavedGame[]} games */
export const latestFirst = (games) =>
  games.toSorted((a, b) => (readingOf(b.state.id)?.at ?? 0) - (readingOf(a.state.id)?.at ?? 0));

/**
 * @param {string} id
 * @returns {SavedGame | undefined}
 */
export function savedGame(id) {
  const game = read(`game:${id}`);
  return game?.account === account() ? game : undefined;
}

/**
 * @param {string} id
 * @returns {Waiting[]}
 */
export const waitingIn = (id) =>
  readAll(`waiting:${id}:`)
    .map(([, each]) => each)
    .sort((a, b) => a.order - b.order || a.madeAt - b.madeAt);

/** @type {(id: string) => Reading | undefined} */
export const readingOf = (id) => read(`clock:${id}`);

/** @param {SavedGame} game */
export const isUnsent = (game) =>
  Boolean(game.opening || readingOf(game.state.id)?.unreported) ||
  waitingIn(game.state.id).length > 0;

/**
 * @param {State} state
 * @param {Line | null} line
 * @returns {SavedGame}
 */
export function known(state, line) {
  // A restart must be sent after the game that it restarts, even if the clock has been set back.
  const savedAt =
    savedGame(state.id)?.savedAt ?? Math.max(Date.now(), (allGames().at(-1)?.savedAt ?? 0) + 1);
  return { state, line, account: account(), savedAt };
}

/** @type {(game: SavedGame) => Changes} */
export const saving = (game) => [[`game:${game.state.id}`, game]];

/** @type {(id: string, elapsed: number, unreported?: boolean) => Changes} */
export const clocking = (id, elapsed, unreported = false) => [
  [`clock:${id}`, { elapsed, at: Date.now(), unreported }],
];

/** @type {(id: string, waiting: Waiting[]) => Changes} */
export const queueing = (id, waiting) =>
  waiting.map((each) => [`waiting:${id}:${each.command.id}`, each]);

/** @type {(id: string, waiting: Waiting[]) => Changes} */
export const unqueueing = (id, waiting) => queueing(id, waiting).map(([key]) => [key, undefined]);

/**
 * A command made now, to follow those that wait in a game.
 * @param {string} id
 * @param {Command & { id?: string }} command
 * @param {number} elapsed
 * @returns {Waiting}
 */
export const made = (id, command, elapsed) => ({
  command: { id: newId(), ...command },
  order: (waitingIn(id).at(-1)?.order ?? 0) + 1,
  elapsed,
  madeAt: Date.now(),
});

/** @type {(id: string) => Changes} */
export const forgetting = (id) => [
  [`game:${id}`, undefined],
  [`clock:${id}`, undefined],
  ...unqueueing(id, waitingIn(id)),
];
