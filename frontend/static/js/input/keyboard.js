/** Sends each key to the cursor, to typed notation, or to a toolbar action. */

import { PILES } from "../common/engine.js";
/** @import { Carry } from "./carry.js" */
import { gettext } from "../common/gettext.js";
import { moveOn, toast } from "../common/notices.js";
import { Cursor } from "./cursor.js";
import { keyOf } from "./layouts.js";
import { cardsWith, lightUp, nextHome } from "./lights.js";
import { Typing } from "./typing.js";

/** @type {Record<string, string>} */
const SHORTCUTS = {
  u: "undo",
  z: "undo",
  r: "redo",
  y: "redo",
  i: "hint",
  p: "pause",
  f: "finish",
  m: "menu",
  n: "new-hand",
  f2: "new-hand",
  "+": "next-deal",
  "?": "keys",
};
// A key that is held down would deal one hand after another.
const NOT_REPEATED = ["new-hand", "next-deal"];

export class Keyboard {
  /** @type {"cursor" | "typing" | "finding"} */
  #mode = "cursor";

  /**
   * @param {Carry} carry
   * @param {(action: string) => void} act
   */
  constructor(carry, act) {
    const { table, mover } = carry;
    this.carry = carry;
    this.table = table;
    this.mover = mover;
    this.act = act;
    this.cursor = new Cursor(table);
    this.typing = new Typing(table, mover);
    document.addEventListener("pointerdown", () => table.root.classList.remove("steered"));
    document.addEventListener("keydown", (event) => {
      if (/^(arrow.*|tab|enter|[ 1-8a-d])$/.test(keyOf(event))) table.root.classList.add("steered");
      // A dialog that has just closed keeps the focus until the next frame.
      const busy =
        event.target instanceof Element && event.target.closest("input, select, dialog[open]");
      if (!busy && table.root.offsetParent && this.#handle(event)) event.preventDefault();
    });
  }

  cancel() {
    this.carry.cancel();
    this.#mode = "cursor";
    this.typing.cancel();
    lightUp(this.table, []);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was used.
   */
  #handle(event) {
    const key = keyOf(event);
    const onTable = this.table.root.contains(document.activeElement);
    if (event.altKey || key === "shift") return false;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return false;
      this.act(event.shiftKey ? "redo" : SHORTCUTS[key]);
    } else if (key === "escape") {
      this.cancel();
      moveOn();
    } else if (this.#mode === "finding") this.#find(key);
    else if (event.repeat && NOT_REPEATED.includes(SHORTCUTS[key])) return true;
    else if (key in SHORTCUTS) this.act(SHORTCUTS[key]);
    else if (!this.table.piles) return false;
    else if (key === "g") lightUp(this.table, nextHome(this.table));
    else if (key === "/") {
      this.#mode = "finding";
      toast.show(gettext("Type a rank (A, 2 to 9, T, J, Q, K) or a suit (C, D, H, S)."), {}, 4);
    } else if (key.startsWith("arrow")) {
      this.#mode = "cursor";
      if (onTable) this.cursor.step(event.key);
      else this.cursor.update(true);
    } else if (key === "enter" || key === " ") {
      if (!onTable) return false;
      // A space between two typed moves is only a space.
      if (this.typing.isMidMove || (key === " " && this.#mode === "typing")) this.typing.press(key);
      else if (key === "enter" && event.shiftKey) this.#sendToCell();
      else this.#pickOrDrop(key === "enter");
    } else if (this.carry.card && PILES.includes(key)) this.carry.drop(key);
    else if (/^[1-9a-dhv]$/.test(key)) {
      this.#mode = "typing";
      if (!onTable) this.cursor.update(true);
      this.typing.press(key);
    } else return false;
    return true;
  }

  /** @param {boolean} atOnce Whether to play the card as a click would. */
  #pickOrDrop(atOnce) {
    const { carry, cursor } = this;
    if (carry.card) carry.drop(cursor.pile);
    else if (cursor.card && atOnce) this.mover.move(cursor.card);
    else if (cursor.card) carry.pickUp(cursor.card);
  }

  #sendToCell() {
    const card = this.carry.card ?? this.cursor.card;
    if (card) this.carry.sendToCell(card);
  }

  /** @param {string} key */
  #find(key) {
    this.#mode = "cursor";
    toast.clear();
    lightUp(this.table, cardsWith("01".includes(key) ? "T" : key.toUpperCase()));
  }
}
