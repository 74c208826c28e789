/** The graph of moves still needed. Pointing at it goes to that move. */
/** @import { Analysis } from "./types.js" */
import { byId, element, setText } from "../common/dom.js";
import { badgeOf } from "./commentary.js";
import { shape } from "./drawing.js";

const BADGE_WIDTH_PERCENT = 7;

export class Graph {
  #root = byId("graph");
  #cursor = element("span", { className: "cursor" });
  /** @type {(number | null)[]} */
  #needed = [];
  #highest = 1;

  /** @param {(number: number, isMark: boolean) => void} choose */
  constructor(choose) {
    const root = this.#root;
    /** @param {PointerEvent} event */
    const point = ({ clientX }) => {
      const { x, width } = root.getBoundingClientRect();
      const share = Math.max(0, Math.min(1, (clientX - x) / width));
      choose(Math.round(share * (this.#needed.length - 1)), false);
    };
    root.addEventListener("pointerdown", (event) => {
      const marked = event.target instanceof HTMLElement && event.target.dataset.number;
      if (marked) return choose(Number(marked), true);
      root.setPointerCapture(event.pointerId);
      point(event);
    });
    root.addEventListener("pointermove", (event) => {
      if (root.hasPointerCapture(event.pointerId)) point(event);
    });
  }

  /** @param {Analysis} analysis */
  draw({ opening, moves }) {
    const prospects = [opening, ...moves];
    this.#needed = prospects.map((each) => each.to_win);
    this.#highest = 1.25 * Math.max(1, ...this.#needed.map(Number));
    const known = this.#needed.flatMap((needed, number) => (needed === null ? [] : [number]));
    const points = known.map((number) => this.#pointAt(number).join(",")).join(" ");
    const start = opening.to_win ?? 0;
    const picture = shape(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      shape("polygon", { points: `0,100 ${points} ${this.#across(known.at(-1) ?? 0)},100` }),
      // What the graph would be if no move were wasted.
      shape("path", { d: `M${this.#pointAt(0)}L${this.#across(start)},100` }),
      shape("polyline", { points }),
    );
    const lostFrom = prospects.findIndex((each) => each.verdict === "unwinnable");
    const lost = element("span", { className: "no-win", hidden: lostFrom < 0 });
    lost.style.left = `${this.#across(Math.max(0, lostFrom - 1))}%`;
    let lastAbove = Number.NEGATIVE_INFINITY;
    const badges = moves.flatMap((move, index) => {
      if (!move.mark) return [];
      const badge = badgeOf(move);
      badge.dataset.number = String(index + 1);
      if (this.#across(index) - lastAbove < BADGE_WIDTH_PERCENT) badge.classList.add("beneath");
      else lastAbove = this.#across(index);
      return this.#place(badge, move.mark === "lost" ? index : index + 1);
    });
    this.#root.replaceChildren(picture, lost, this.#cursor, ...badges);
  }

  /** @param {number | null} number Null while the table shows a position off the line. */
  follow(number) {
    const needed = number === null ? null : this.#needed[number];
    this.#cursor.hidden = number === null;
    this.#place(this.#cursor, number ?? 0);
    setText(byId("needed"), String(needed ?? "–"));
  }

  /**
   * @param {HTMLElement} marker
   * @param {number} number
   */
  #place(marker, number) {
    const [x, y] = this.#pointAt(number);
    marker.style.left = `${x}%`;
    marker.style.setProperty("--top", `${y}%`);
    return marker;
  }

  /** @param {number} number */
  #across(number) {
    return (100 * number) / Math.max(1, this.#needed.length - 1);
  }

  /** @param {number} number */
  #pointAt(number) {
    return [this.#across(number), 100 - (100 * (this.#needed[number] ?? 0)) / this.#highest];
  }
}
