/** @import { Level, State } from "./types.js" */

import { CELLS_AT, STANDARD_CELLS } from "./engine.js";
import { gettext } from "./gettext.js";

/** @type {Record<Level, { name: string, race: string }>} */
export const LEVEL_NAMES = {
  easy: { name: gettext("Easy"), race: gettext("Easy race") },
  normal: { name: gettext("Normal"), race: gettext("Normal race") },
  hard: { name: gettext("Hard"), race: gettext("Hard race") },
  "3cells": { name: gettext("Three cells"), race: gettext("Race with three cells") },
  "2cells": { name: gettext("Two cells"), race: gettext("Race with two cells") },
  "1cell": { name: gettext("One cell"), race: gettext("Race with one cell") },
};

/** @type {(state: State | null) => boolean} */
export const isUnfinished = (state) => state?.status === "playing" || state?.status === "paused";

/** @param {{ difficulty: Level | null, cells: unknown[] }} game Its level, or the nearest. */
export function levelLike({ difficulty, cells }) {
  const levels = /** @type {Level[]} */ (["normal", ...Object.keys(CELLS_AT)]);
  return difficulty ?? levels.find((level) => CELLS_AT[level] === cells.length);
}

/** @param {{ deal: number | null, cells: unknown[], puzzle?: { number: number } | null }} game */
export const dealAddress = ({ deal, cells, puzzle }) =>
  puzzle
    ? `/puzzles/${puzzle.number}/`
    : `/deal/${deal}/${cells.length === STANDARD_CELLS ? "" : `?cells=${cells.length}`}`;

/** @param {{ contest?: string | null }} game */
export function contestOf({ contest }) {
  const [kind, id] = contest?.split(":") ?? [];
  return {
    raceId: kind === "race" || kind === "challenge" ? id : null,
    tournamentId: kind === "tournament" ? id : null,
    isDaily: kind === "daily",
  };
}

/** @param {string} query Of an address that `dealAddress` made. */
export function cellsIn(query) {
  const cells = Number(new URLSearchParams(query).get("cells"));
  return Object.values(CELLS_AT).includes(cells) ? cells : STANDARD_CELLS;
}
