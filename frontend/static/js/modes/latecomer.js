/** Someone who opens a race's link too late waits there for its rematch. */

import { gettext, language } from "../common/gettext.js";
/** @import { Room } from "./standings.js" */
import { ownIn } from "./standings.js";

const MINUTE_MS = 60_000;

/**
 * The room that a latecomer can join in place of this one.
 * @param {Room} room
 */
export const nextRoom = (room) => (ownIn(room) || room.status === "waiting" ? null : room.rematch);

/** @param {Room} room */
export function whenToJoin({ rematch, ends_in_ms }) {
  if (rematch) return gettext("A rematch is open.");
  if (ends_in_ms === null)
    return gettext("This race is over. If a rematch opens, you can join it here.");
  // A time of day stays true, where a count of minutes would have to tick.
  const end = new Date(Math.ceil((Date.now() + ends_in_ms) / MINUTE_MS) * MINUTE_MS);
  return gettext(
    "This race has started, and ends by %(time)s. You can join the next here, as soon as a finisher asks for a rematch.",
    { time: end.toLocaleTimeString(language, { timeStyle: "short" }) },
  );
}
