/** Moves drawn on the cards: the one played as a dotted arrow, and the better one as a solid. */
/** @import { Move } from "../common/engine.js" */
/** @import { Table } from "../table/table.js" */
import { HOME } from "../common/engine.js";
import { runOf } from "../table/piles.js";
import { shape } from "./drawing.js";

export class Arrows {
  /** @type {{ played?: Move | null, better?: Move | null }} */
  #shown = {};
  #canvas = shape("svg", { class: "arrows", "aria-hidden": "true" });

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    table.root.after(this.#canvas);
    table.root.addEventListener("refit", () => this.show(this.#shown));
  }

  /** @param {{ played?: Move | null, better?: Move | null }} moves */
  show(moves) {
    this.#shown = moves;
    this.table.pointOut(moves.better);
    this.#canvas.replaceChildren(
      ...Object.entries(moves).flatMap(([kind, move]) => (move ? this.#arrow(kind, move) : [])),
    );
  }

  /**
   * @param {string} kind
   * @param {Move} move
   */
  #arrow(kind, [card, to]) {
    const { geometry, places, piles } = this.table;
    const landing =
      to === HOME
        ? geometry.foundations[card[1]]
        : (places.get(piles?.[to].at(-1) ?? "") ?? geometry.piles[to]);
    const place = places.get(card);
    if (!place || !piles) return [];
    const depth = runOf(piles, card).length > 1 ? place.strip / 2 : geometry.height * 0.6;
    const from = { x: place.x + geometry.width * 0.6, y: place.y + depth };
    const tip = { x: landing.x + geometry.width / 2, y: landing.y + geometry.height * 0.6 };
    const size = Math.max(11, geometry.width * 0.24);
    const length = Math.hypot(tip.x - from.x, tip.y - from.y);
    const turn = (Math.atan2(tip.y - from.y, tip.x - from.x) * 180) / Math.PI;
    const shaft = `M0 0H${length - size}`;
    const head = `M${length} 0l${-size} ${size * 0.6}v${-size * 1.2}z`;
    return shape(
      "g",
      { class: kind, transform: `translate(${from.x} ${from.y}) rotate(${turn})` },
      shape("path", {
        class: "edge",
        d: shaft,
        "stroke-width": size * 0.36 + 3,
        ...dots(kind, size),
      }),
      shape("path", { class: "shaft", d: shaft, "stroke-width": size * 0.36, ...dots(kind, size) }),
      shape("path", { class: "head", d: head }),
    );
  }
}

/** @type {(kind: string, size: number) => Record<string, string>} */
const dots = (kind, size) => ({
  "stroke-dasharray": kind === "played" ? `0 ${size * 0.66}` : "none",
});
