/** @import { Level } from "./types.js" */

import { gettext } from "./gettext.js";

export const STANDARD_CELLS = 4;

/** @type {Record<Level, { name: string, race: string, cells: number }>} */
export const LEVELS = {
  easy: { name: gettext("Easy"), race: gettext("Easy race"), cells: STANDARD_CELLS },
  normal: { name: gettext("Normal"), race: gettext("Normal race"), cells: STANDARD_CELLS },
  hard: { name: gettext("Hard"), race: gettext("Hard race"), cells: STANDARD_CELLS },
  "3cells": { name: gettext("Three cells"), race: gettext("Race with three cells"), cells: 3 },
  "2cells": { name: gettext("Two cells"), race: gettext("Race with two cells"), cells: 2 },
  "1cell": { name: gettext("One cell"), race: gettext("Race with one cell"), cells: 1 },
};

/** @param {{ difficulty: Level | null, cells: unknown[] }} game Its level, or the nearest. */
export function levelLike({ difficulty, cells }) {
  const levels = /** @type {Level[]} */ (["normal", ...Object.keys(LEVELS)]);
  return difficulty ?? levels.find((level) => LEVELS[level].cells === cells.length);
}

/** @param {{ deal: number | null, cells: unknown[], puzzle?: { number: number } | null }} game */
export const dealAddress = ({ deal, cells, puzzle }) =>
  puzzle
    ? `/puzzles/${puzzle.number}/`
    : `/deal/${deal}/${cells.length === STANDARD_CELLS ? "" : `?cells=${cells.length}`}`;

/** @param {{ contest?: string | null }} game */
export function contestOf({ contest }) {
  const [kind, id] = contest?.split(":") ?? [];
  return { raceId: kind === "race" || kind === "challenge" ? id : null, isDaily: kind === "daily" };
}

/** @param {string} query Of an address that `dealAddress` made. */
export const cellsIn = (query) => Number(/[?&]cells=([1-4])\b/.exec(query)?.[1] ?? STANDARD_CELLS);
