/** The moves of the final line, each a button that goes to it. */
/** @import { Frame } from "./frames.js" */
/** @import { Analysis } from "./types.js" */
import { byId, element } from "../common/dom.js";
import { localRank } from "../table/ranks.js";
import { badgeOf, describeMove, hasBadge, headline } from "./commentary.js";
import { shape } from "./drawing.js";

// As many as can be analysed.
const MOST_LISTED = 2000;

export class MoveList {
  #root = byId("move-list");
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {HTMLButtonElement | undefined} */
  #current;

  /** @param {(number: number) => void} choose */
  constructor(choose) {
    this.choose = choose;
  }

  /**
   * @param {Frame[]} line
   * @param {Analysis | null} analysis
   */
  draw(line, analysis) {
    const isLocal = this.#root.closest(".local-index");
    this.#buttons = line.slice(1, MOST_LISTED + 1).flatMap(({ move, moves, label }) => {
      if (!move) return [];
      const [[rank, suit]] = move;
      const analysed = analysis?.moves[moves - 1];
      const badged = analysed && hasBadge(analysed) ? analysed : null;
      const said = [describeMove(moves, move), badged && headline(moves, badged)];
      return element(
        "button",
        {
          type: "button",
          tabIndex: -1,
          className: analysed?.mark ?? "",
          onclick: () => this.choose(moves),
        },
        element("small", {}, String(moves)),
        element(
          "b",
          { className: "DH".includes(suit) ? "red" : "" },
          rank === "T" ? "10" : isLocal ? localRank(rank) : rank,
          shape("svg", {}, shape("use", { href: `#suit-${suit}` })),
        ),
        element("code", {}, label),
        badged ? badgeOf(badged) : "",
        element("span", { className: "unseen" }, said.filter(Boolean).join(". ")),
      );
    });
    this.#root.replaceChildren(...this.#buttons.map((button) => element("li", {}, button)));
  }

  /** @param {number | null} number */
  follow(number) {
    const root = this.#root;
    const hadFocus = root.contains(document.activeElement);
    const button = this.#buttons[(number ?? 0) - 1];
    if (this.#current) Object.assign(this.#current, { tabIndex: -1, ariaCurrent: null });
    // The list is one stop for Tab, and the arrow keys do the rest.
    this.#current = button ?? this.#buttons[0];
    if (!this.#current) return;
    Object.assign(this.#current, { tabIndex: 0, ariaCurrent: button ? "step" : null });
    if (hadFocus) this.#current.focus({ preventScroll: true });
    if (number === null) return;
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.#current;
    root.scrollTo(
      offsetLeft - (root.clientWidth - offsetWidth) / 2,
      offsetTop - (root.clientHeight - offsetHeight) / 2,
    );
  }
}
