/** Keeps the keyboard's focus in the game when the focused element is hidden. */

/** @import { Cursor } from "./cursor.js" */
import { byId } from "../common/dom.js";

/**
 * Focuses what the player would use next.
 * @param {Cursor} cursor
 */
export function focusGame(cursor) {
  if (!byId("paused").hidden) byId("resume").focus();
  else if (!byId("outcome").hidden) byId("outcome-title").focus();
  else if (cursor.table.piles) cursor.update(true);
  else park(cursor.table.root);
}

/**
 * Call when the game has been drawn.
 * @param {Cursor} cursor
 * @param {Element | null} focused What had the focus before that.
 */
export function keepFocus(cursor, focused) {
  cursor.update(false);
  if (focused?.closest("#table, .game [hidden]")) focusGame(cursor);
  // Not the table, where one more Enter meant for Undo would play a card.
  else if (focused?.matches(":disabled") && focused.parentElement) park(focused.parentElement);
}

/** @param {HTMLElement} part Holds the focus for now, without becoming a place to click into. */
function park(part) {
  part.tabIndex = -1;
  part.focus({ preventScroll: true });
  part.addEventListener("blur", () => part.removeAttribute("tabindex"), { once: true });
}
