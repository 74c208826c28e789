/** Moves typed in standard notation, such as `3a`, or `48v3` for a run into an empty column. */

/** @import { Card, Pile } from "../common/types.js" */
/** @import { View } from "./forecast.js" */
import { announce, toast } from "../common/notices.js";
import { HOME, PILES, pileName } from "../table/cards.js";

export class Typing {
  /** @type {(string | (() => void))[]} A pile's cards depend on autoplay, so keys wait here for replies. */
  #keys = [];
  #typed = "";
  #reading = false;

  /**
   * @param {() => View | null} view
   * @param {(card: Card, to: Pile) => void} move
   * @param {(cards: Card[]) => void} select
   */
  constructor(view, move, select) {
    this.view = view;
    this.move = move;
    this.select = select;
  }

  get isMidMove() {
    return this.#typed !== "" || this.#keys.length > 0;
  }

  /**
   * Runs an action once the moves typed before it have been sent.
   * @param {() => void} action
   */
  inTurn(action) {
    if (this.#keys.length) this.#keys.push(action);
    else action();
  }

  /** @param {string} key */
  press(key) {
    this.#keys.push(key);
    this.resume();
  }

  /** Call when the table has changed. */
  resume() {
    if (this.#reading) return;
    this.#reading = true;
    for (let view = this.view(); view?.known && this.#keys.length; view = this.view()) {
      const next = this.#keys.shift() ?? "";
      if (typeof next === "string") this.#read(next, view);
      else next();
    }
    this.#reading = false;
  }

  cancel() {
    this.#keys = [];
    this.#reset();
  }

  #reset() {
    if (this.#typed.length > 1) toast.clear();
    this.#typed = "";
    this.select([]);
  }

  /**
   * @param {string} key
   * @param {View} view
   */
  #read(key, { piles, known }) {
    const [from, to, askedLength] = this.#typed;
    if (!from) {
      if (key === HOME || !PILES.includes(key)) return;
      if (!piles[key].length) return toast.show(`Nothing is in ${pileName(key)}.`, {}, 3);
      this.#typed = key;
      this.select(piles[key].slice(-1));
      return announce(`From ${pileName(key)}.`);
    }
    const cards = piles[from];
    const able = cards.filter((card) => known?.legal[card]?.includes(to ?? key));
    /** @type {(card: Card | undefined, pile: Pile) => void} */
    const finish = (card, pile) => {
      this.#reset();
      if (card && pile !== from) this.move(card, pile);
    };
    if (!to) {
      if (!PILES.includes(key)) return;
      if (able.length < 2) return finish(able[0] ?? cards.at(-1), key);
      this.#typed += key;
      this.select(able);
      toast.show(`Enter moves all ${able.length}, Space moves one, or type v and a length.`);
    } else if (askedLength) {
      const card = cards[cards.length - Number.parseInt(key, 16)];
      finish(card, to);
      if (!card) toast.show(`There is no run of that length in ${pileName(from)}.`, {}, 3);
    } else if (key === "v") {
      this.#typed += key;
    } else {
      finish(key === "enter" ? able[0] : cards.at(-1), to);
      this.#keys.unshift(key);
    }
  }
}
