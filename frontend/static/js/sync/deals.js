/** Which of the 32,000 are won, kept on the device so that the next is known offline. */
import { request } from "../common/api.js";
import { KNOWN_UNWINNABLE, LAST_DEAL } from "../common/engine.js";
import { account, isUnsent, ownGames } from "./games.js";
import { read, write } from "./store.js";

export const LAST_ON_MAP = 32000;

/** @returns {{ won_bits?: string, last_chosen?: number, since?: number[] }} `since` were won here. */
export const collection = () => read("deals") ?? {};

export async function fetchCollection() {
  const told = await request("GET", "me/deals/").catch(() => null);
  if (!told) return;
  const { since, last_chosen } = collection();
  const isBehind = since && ownGames().some(isUnsent);
  write([["deals", { ...told, ...(isBehind && { since, last_chosen }) }]]);
}

export function stockCollection() {
  const isPlayer = account() || read("player")?.guest;
  if (isPlayer && !collection().won_bits) fetchCollection();
}

/** @type {(deal: number, how: { helped: boolean, chosen: boolean }) => void} */
export function noteWin(deal, { helped, chosen }) {
  const kept = collection();
  const since = helped ? (kept.since ?? []) : [...new Set(kept.since).add(deal)];
  write([["deals", { ...kept, since, ...(chosen && { last_chosen: deal }) }]]);
}

/**
 * The next deal to win, going round from 32,000 to 1. `collection/marks.py` does the same.
 * @param {number} deal
 */
export function nextAfter(deal) {
  const { won_bits = "", since = [] } = collection();
  for (let next = deal; next < LAST_DEAL; ) {
    next = next === LAST_ON_MAP ? 1 : next + 1;
    if (next === deal) break;
    const isWon = (Number.parseInt(won_bits.at(-1 - next / 4) ?? "0", 16) >> (next % 4)) & 1;
    if (!isWon && !since.includes(next) && !KNOWN_UNWINNABLE.includes(next)) return next;
  }
  return null;
}
