/** Deals to begin offline, a stock for each level. */
import { request } from "../common/api.js";
import { CELLS_AT } from "../common/engine.js";
import { read, write } from "./store.js";

const FEWEST = 60;

/** @returns {Record<string, number[]> | undefined} */
const stock = () => read("hands");

export async function restock() {
  if (Object.keys(CELLS_AT).every((level) => (stock()?.[level]?.length ?? 0) >= FEWEST)) return;
  const hands = await request("GET", "offline/hands/").catch(() => null);
  if (hands) write([["hands", hands]]);
}

/**
 * @param {string} level
 * @returns {number | undefined}
 */
export function takeHand(level) {
  const [deal, ...rest] = stock()?.[level] ?? [];
  if (deal) write([["hands", { ...stock(), [level]: rest }]]);
  return deal;
}
