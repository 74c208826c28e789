/** Sends each key to the cursor, to typed notation, or to a toolbar action. */

/** @import { Card } from "../common/types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Hand } from "./pointer.js" */
import { announce, toast } from "../common/notices.js";
import { cardName, DECK, PILES, pileName, wordFor } from "../table/cards.js";
import { pileOf, runOf } from "../table/piles.js";
import { Cursor } from "./cursor.js";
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
  "?": "keys",
};

export class Keyboard {
  /** @type {Card | undefined} Picked up with Space. */
  #carried;
  /** @type {"cursor" | "typing" | "finding"} */
  #mode = "cursor";

  /**
   * @param {Table} table
   * @param {Hand} hand
   * @param {(action: string) => void} act
   */
  constructor(table, hand, act) {
    this.table = table;
    this.hand = hand;
    this.act = act;
    this.cursor = new Cursor(table);
    this.typing = new Typing(table, hand);
    document.addEventListener("pointerdown", () => table.root.classList.remove("steered"));
    document.addEventListener("keydown", (event) => {
      if (/^(Arrow.*|Tab|Enter|[ 1-8a-d])$/.test(event.key)) table.root.classList.add("steered");
      const busy = event.target instanceof Element && event.target.closest("input, select, dialog");
      if (!busy && table.root.offsetParent && this.#handle(event)) event.preventDefault();
    });
  }

  cancel() {
    this.#carried = undefined;
    this.#mode = "cursor";
    this.typing.cancel();
    for (const name of ["found", "takes"]) this.table.mark(name, []);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was used.
   */
  #handle(event) {
    const key = event.key.toLowerCase();
    const onTable = this.table.root.contains(document.activeElement);
    if (event.altKey || key === "shift") return false;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return false;
      this.act(event.shiftKey ? "redo" : SHORTCUTS[key]);
    } else if (key === "escape") this.cancel();
    else if (this.#mode === "finding") this.#find(key);
    else if (key in SHORTCUTS) this.act(SHORTCUTS[key]);
    else if (!this.table.piles) return false;
    else if (key === "/") {
      this.#mode = "finding";
      toast.show("Type a rank (A, 2 to 9, T, J, Q, K) or a suit (C, D, H, S).", {}, 4);
    } else if (key.startsWith("arrow")) {
      this.#mode = "cursor";
      if (onTable) this.cursor.step(event.key);
      else this.cursor.update(true);
    } else if (key === "enter" || key === " ") {
      if (!onTable) return false;
      // A space between two typed moves is only a space.
      if (this.typing.isMidMove || (key === " " && this.#mode === "typing")) this.typing.press(key);
      else this.#pickOrDrop(key === "enter");
    } else if (this.#carried && PILES.includes(key)) this.#drop(key);
    else if (/^[1-9a-dhv]$/.test(key)) {
      this.#mode = "typing";
      if (!onTable) this.cursor.update(true);
      this.typing.press(key);
    } else return false;
    return true;
  }

  /** @param {boolean} atOnce Whether to play the card as a click would. */
  #pickOrDrop(atOnce) {
    const { table, cursor } = this;
    const { card } = cursor;
    if (this.#carried) return this.#drop(cursor.pile);
    if (!card || !table.piles) return;
    if (atOnce) return this.hand.move(card);
    const piles = this.hand.destinations(card);
    this.#carried = card;
    table.mark("selected", table.facesOf(runOf(table.piles, card)));
    table.mark(
      "takes",
      piles.map((pile) => table.landingOf(pile, card)),
    );
    announce(
      `Holding the ${cardName(card)}. It can go to: ${piles.map(pileName).join(", ") || "nowhere"}.`,
    );
  }

  /** @param {string} pile */
  #drop(pile) {
    const card = this.#carried;
    const { piles } = this.table;
    this.cancel();
    if (card && piles && pile !== pileOf(piles, card)) this.hand.move(card, pile);
    else announce("Put back.");
  }

  /** @param {string} key */
  #find(key) {
    const { table } = this;
    const letter = "01".includes(key) ? "T" : key.toUpperCase();
    const found = DECK.filter((card) => letter.length === 1 && card.includes(letter));
    this.#mode = "cursor";
    toast.clear();
    table.mark("found", table.facesOf(found));
    if (found.length)
      announce(
        `${wordFor(letter)}: ${table
          .facesOf(found)
          .map((face) => face.ariaLabel)
          .join("; ")}.`,
      );
  }
}
