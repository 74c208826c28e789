/** The graph of moves still needed. Pointing at it goes to that move. */
/** @import { Analysis } from "./types.js" */
import { byId, element, setText } from "../common/dom.js";
import { badgeOf } from "./commentary.js";
import { shape } from "./drawing.js";

const BADGE_WIDTH_REM = 2.1;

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
    this.#highest = 1.45 * Math.max(1, ...this.#needed.map(Number));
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
    const marks = moves.flatMap((move, index) =>
      move.mark ? { move, number: index + 1, at: move.mark === "lost" ? index : index + 1 } : [],
    );
    const dots = marks.map(({ move, at }) =>
      this.#place(element("span", { className: `dot ${move.mark}` }), at),
    );
    const lefts = spread(marks.map(({ at }) => this.#across(at)));
    const badges = marks.map(({ move, number, at }, index) => {
      const badge = this.#place(badgeOf(move), at);
      badge.dataset.number = String(number);
      badge.style.left = lefts[index];
      return badge;
    });
    this.#root.replaceChildren(picture, lost, this.#cursor, ...dots, ...badges);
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

/**
 * CSS lengths near these places, and at least a badge apart however wide the graph is.
 * @param {number[]} percents In rising order.
 */
function spread(percents) {
  const widths = (/** @type {number} */ count) => `${count * BADGE_WIDTH_REM}rem`;
  return percents.map((_, index) => {
    // Where each badge would push this one. The mean of both sides centres a cluster.
    const pushed = percents.map((percent, other) => `${percent}% + ${widths(index - other)}`);
    const mean = `(max(${pushed.slice(0, index + 1)}) + min(${pushed.slice(index)})) / 2`;
    const [before, after] = [index + 0.25, percents.length - 0.75 - index];
    return `clamp(${widths(before)}, ${mean}, 100% - ${widths(after)})`;
  });
}
