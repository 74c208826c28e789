/** The game that a new hand has just replaced, which can be taken back. It outlasts a reload. */

const KEY = "slip";
const LASTS_MS = 15_000;

/** @typedef {{ id: string, successor: string, news: string, oneTry: boolean, until: number }} Slip */

/**
 * @param {string} gameId The game on the table.
 * @returns {Slip | null}
 */
export function slipBefore(gameId) {
  /** @type {Slip | null} */
  const slip = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  return slip?.successor === gameId && Date.now() < slip.until ? slip : null;
}

/**
 * @param {{ id: string, contest: string | null }} old
 * @param {string} successor
 * @param {string} news
 */
export function noteSlip({ id, contest }, successor, news) {
  // After a second slip, the game to go back to is still the one that was played.
  const slip = slipBefore(id) ?? {
    id,
    news,
    oneTry: Boolean(contest),
    until: Date.now() + LASTS_MS,
  };
  sessionStorage.setItem(KEY, JSON.stringify({ ...slip, successor }));
}

/** @param {string} gameId The game on the table, which has been played. */
export function forgetSlip(gameId) {
  if (slipBefore(gameId)) sessionStorage.removeItem(KEY);
}
