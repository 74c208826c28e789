/** The player's progress at puzzles, with some to play offline. */
/** @import { Puzzle, PuzzleProgress } from "../common/types.js" */
import { request } from "../common/api.js";
import { ownGames } from "./games.js";
import { predict } from "./optimistic.js";
import { read, write } from "./store.js";

/** @returns {PuzzleProgress | undefined} */
export const progress = () => read("puzzles");

/** @param {PuzzleProgress | null} told By the server, if it answered. */
export const keep = (told) => told && write([["puzzles", told]]);

export async function restockPuzzles() {
  if (!progress()?.spares.length) keep(await request("GET", "puzzles/").catch(() => null));
}

/**
 * The ID of this device's latest try at a puzzle, if that solved it.
 * @param {number} number
 */
export function solvedIn(number) {
  const saved = ownGames().findLast(({ state }) => state.puzzle?.number === number);
  const game = saved && predict(saved);
  // The table would go on to the game that followed it.
  return game?.status === "won" && !game.followed_by ? saved?.state.id : undefined;
}

function stock() {
  const { next, spares = [] } = progress() ?? {};
  return [...spares, ...(next ? [next] : [])].sort((a, b) => a.number - b.number);
}

/** @type {Puzzle | undefined} The last one that was looked up. */
let found;

/** @param {number | undefined} number */
const kept = (number) => stock().find((each) => each.number === number);

/** @param {number | undefined} number */
export const onDevice = (number) => (found?.number === number ? found : kept(number));

/**
 * @param {number} number
 * @returns {Promise<Puzzle>}
 */
export async function find(number) {
  /** @type {Puzzle} */
  const puzzle = onDevice(number) ?? (await request("GET", `puzzles/${number}/`));
  found = puzzle;
  return puzzle;
}

/**
 * Counts a finished puzzle, and chooses the next, until the server can.
 * @param {number} number
 * @param {boolean} won
 */
export function noteResult(number, won) {
  const before = progress();
  if (!before) return;
  // Progress that an earlier release stored has no numbers.
  const { solved, solved_numbers: numbers = [] } = before;
  const isNew = won && !numbers.includes(number);
  keep({
    ...before,
    ...(isNew && { solved: solved + 1, solved_numbers: [...numbers, number] }),
    ...(kept(number) && stockAfter(number, won)),
  });
}

/**
 * @param {number} number
 * @param {boolean} won
 */
function stockAfter(number, won) {
  const harder = stock().find((each) => each.number > number);
  const easier = stock().findLast((each) => each.number < number);
  const next = (won ? (harder ?? easier) : (easier ?? harder)) ?? null;
  const spares = stock().filter((each) => each !== next && each.number !== number);
  return { game: null, next, spares };
}
