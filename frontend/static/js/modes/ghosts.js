/** Plays an earlier win back beside the player's own game: a ghost's, or the time to beat. */

/** @import { Room } from "./standings.js" */

/**
 * The room as it would be if that win had begun when the player's game did.
 * @param {Room} room
 * @param {number} elapsed The time on the player's clock.
 * @returns {Room}
 */
export function playedBack(room, elapsed) {
  const earlier = room.standings.find(({ progress }) => progress);
  if (!earlier) return room;
  const cards_home = earlier.progress?.findLast(([at]) => at <= elapsed)?.[1] ?? 0;
  const shown =
    cards_home === 52
      ? { ...earlier, place: earlier.place ?? 1 }
      : { ...earlier, cards_home, status: "playing", place: null };
  // It comes first, so that a narrow screen has room for its bar.
  return { ...room, standings: [shown, ...room.standings.filter((other) => other !== earlier)] };
}
