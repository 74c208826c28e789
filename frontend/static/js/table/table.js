/** The table's 52 cards and its piles. State changes at once, and the animation catches up. */

import { element, prefersStillness } from "../common/dom.js";
import { CELLS, COLUMNS, DECK, HOME, PILES, SUITS } from "../common/engine.js";
/** @import { Card, Pile } from "../common/types.js" */
/** @import { Arrangement, Place, Point } from "./geometry.js" */
/** @import { Piles } from "./piles.js" */
import { gettext } from "../common/gettext.js";
import { cardName, foundationName, pileName } from "./cards.js";
import { drawCard, drawSlot } from "./faces.js";
import { covers, measure, placeCards } from "./geometry.js";
import { runOf } from "./piles.js";

/**
 * @typedef {object} Flourish
 * @property {Card[]} [sentHome] These leave one after another.
 * @property {boolean} [dealt]
 */

// As in cards.css.
const FLIGHT_MS = 170;
const ABOVE_THE_TABLE = 100;

const READING_ORDER = [...CELLS, HOME, ...COLUMNS];

export class Table {
  /** @type {Piles | null} */
  piles = null;
  /** @type {Map<Card, Place>} */
  places = new Map();
  /** @type {Card[]} The pointer positions these cards, so the table does not. */
  dragged = [];
  /** When the last card now in the air lands. */
  restsAt = 0;
  /** @type {Map<Card, { leavesAt: number, landsAt: number, from?: Point }>} */
  #flights = new Map();
  #landing = 0;

  /**
   * @param {HTMLElement} root
   * @param {boolean} interactive
   * @param {Arrangement} arrangement Call `fit` when it changes.
   */
  constructor(root, interactive, arrangement) {
    this.arrangement = arrangement;
    this.root = root;
    this.cards = Object.fromEntries(DECK.map((card) => [card, drawCard(card)]));
    /** By pile, and for a foundation by suit. */
    this.slots = Object.fromEntries([
      ...PILES.filter((pile) => pile !== HOME).map(
        (pile) => /** @type {const} */ ([pile, drawSlot()]),
      ),
      ...[...SUITS].map((suit) => /** @type {const} */ ([suit, drawSlot(suit)])),
    ]);
    this.groups = Object.fromEntries(READING_ORDER.map((pile) => [pile, this.#drawPile(pile)]));
    this.setInteractive(interactive);
    root.append(...Object.values(this.groups), ...Object.values(this.cards));
    this.geometry = measure(0, 0);
    new ResizeObserver(() => this.fit()).observe(root);
  }

  /** @param {boolean} interactive Whether its cards are there to be played. */
  setInteractive(interactive) {
    this.root.classList.toggle("interactive", interactive);
    for (const spot of [...Object.values(this.cards), ...Object.values(this.slots)]) {
      spot.role = interactive ? "button" : "img";
      if (interactive) spot.tabIndex = -1;
      else spot.removeAttribute("tabindex");
    }
  }

  /**
   * @param {Piles | null} piles Null hides every card.
   * @param {Flourish} [flourish]
   */
  show(piles, { sentHome = [], dealt = false } = {}) {
    if (!this.geometry.width) this.fit();
    const before = dealt ? new Map() : this.places;
    this.piles = piles;
    for (const cell of CELLS) if (piles) this.groups[cell].hidden = !(cell in piles);
    this.places = piles ? placeCards(this.geometry, piles) : new Map();
    const still = prefersStillness();
    if (dealt && !still) this.#gather();
    const spacing = Math.min(75, 1500 / sentHome.length);
    for (const card of DECK) {
      const [from, place] = [before.get(card), this.places.get(card)];
      this.cards[card].hidden = !place;
      if (!place || still) continue;
      const order = sentHome.indexOf(card);
      if (dealt) this.#fly(card, 8 * (8 * (place.z - 1) + COLUMNS.indexOf(place.pile)));
      else if (from && from.pile !== place.pile)
        this.#fly(card, order < 0 ? 0 : 110 + order * spacing, from);
    }
    this.#placeAll();
    this.#name();
  }

  /** Lets go of the dragged cards, which slide to wherever they now belong. */
  release() {
    for (const card of this.dragged.splice(0)) this.#fly(card, 0);
    this.#placeAll();
  }

  /**
   * The card that a pointer means: by where cards are going, not where they happen to be.
   * @param {Point} point
   * @param {EventTarget | null} target
   */
  cardAt(point, target) {
    const now = performance.now();
    let top;
    for (const [card, place] of this.places) {
      const flight = this.#flights.get(card);
      // A card waiting its turn to go home still shields the one beneath.
      if (flight?.from && now < flight.leavesAt && covers(this.geometry, flight.from, point))
        return;
      if (covers(this.geometry, place, point)) top = card;
    }
    // A screen reader aims at a card's centre, which another card may cover.
    const aimed = cardOf(target);
    const place = aimed && this.places.get(aimed);
    const landed = top && !this.#flights.has(top);
    return landed && place && covers(this.geometry, place, point) ? aimed : top;
  }

  /**
   * The card or the empty slot that a card would land on.
   * @param {Pile} pile
   * @param {Card} card
   */
  landingOf(pile, card) {
    const cards = this.piles?.[pile] ?? [];
    const top = pile === HOME ? cards.findLast((each) => each[1] === card[1]) : cards.at(-1);
    return top ? this.cards[top] : this.slots[pile === HOME ? card[1] : pile];
  }

  /**
   * Gives these elements a class, and takes it from all others.
   * @param {string} name
   * @param {HTMLElement[]} elements
   */
  mark(name, elements) {
    for (const marked of this.root.querySelectorAll(`.${name}`)) {
      if (!elements.some((each) => each === marked)) marked.classList.remove(name);
    }
    for (const each of elements) each.classList.add(name);
  }

  /** @param {[Card, Pile] | null} [move] Tints its cards and outlines where they go, as a hint. */
  pointOut(move) {
    const run = this.facesOf(this.piles && move ? runOf(this.piles, move[0]) : []);
    this.mark("hinted", run.slice(0, 1));
    this.mark("hinted-run", run.slice(1));
    this.mark("hint-target", this.piles && move ? [this.landingOf(move[1], move[0])] : []);
  }

  /** @param {Card[]} cards */
  facesOf = (cards) => cards.map((card) => this.cards[card]);

  /** @param {Card[]} cards */
  shake(cards) {
    if (prefersStillness()) return;
    for (const face of this.facesOf(cards)) {
      face.animate({ translate: ["-5px", "5px", "-3px", "0"] }, 220);
    }
  }

  /** @param {Pile} pile */
  #drawPile(pile) {
    const keys = pile === HOME ? [...SUITS] : [pile];
    const group = element("div", { className: "pile", role: "group", ariaLabel: pileName(pile) });
    group.dataset.pile = pile;
    for (const key of keys) {
      const name = pile === HOME ? foundationName(key) : pileName(pile);
      group.appendChild(this.slots[key]).ariaLabel = gettext("%(pile)s, empty", { pile: name });
    }
    return group;
  }

  fit() {
    const { root } = this;
    if (!root.clientWidth) return;
    const geometry = measure(root.clientWidth, root.clientHeight, this.arrangement);
    this.geometry = geometry;
    root.style.setProperty("--width", `${geometry.width}px`);
    root.style.setProperty("--height", `${geometry.height}px`);
    for (const [side, length] of Object.entries(geometry.nook ?? {}))
      document.body.style.setProperty(`--nook-${side}`, `${length}px`);
    for (const pile of PILES) {
      const { x, y, width, height } = geometry.piles[pile];
      const box = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
      Object.assign(this.groups[pile].style, box);
    }
    for (const [suit, { x, y }] of Object.entries(geometry.foundations)) {
      const home = geometry.piles[HOME];
      this.slots[suit].style.translate = `${x - home.x}px ${y - home.y}px`;
    }
    if (this.piles) this.places = placeCards(geometry, this.piles);
    this.#withoutMotion(() => this.#placeAll());
    root.dispatchEvent(new Event("refit"));
  }

  #gather() {
    const x = (this.root.clientWidth - this.geometry.width) / 2;
    this.#withoutMotion(() => {
      for (const face of Object.values(this.cards)) {
        face.hidden = false;
        face.style.transform = `translate(${x}px, ${this.root.clientHeight}px)`;
      }
    });
  }

  /** @param {() => void} change */
  #withoutMotion(change) {
    this.root.classList.add("still");
    change();
    this.root.getBoundingClientRect();
    this.root.classList.remove("still");
  }

  /**
   * @param {Card} card
   * @param {number} delay
   * @param {Point} [from]
   */
  #fly(card, delay, from) {
    const leavesAt = performance.now() + delay;
    this.#flights.set(card, { leavesAt, landsAt: leavesAt + FLIGHT_MS, from });
    this.restsAt = Math.max(this.restsAt, leavesAt + FLIGHT_MS);
  }

  #placeAll() {
    const now = performance.now();
    let nextLanding = Number.POSITIVE_INFINITY;
    for (const [card, place] of this.places) {
      if (this.dragged.includes(card)) continue;
      if ((this.#flights.get(card)?.landsAt ?? now) <= now) this.#flights.delete(card);
      const flight = this.#flights.get(card);
      nextLanding = Math.min(nextLanding, flight?.landsAt ?? nextLanding);
      const { style, dataset } = this.cards[card];
      style.transitionDelay = flight ? `${Math.max(0, flight.leavesAt - now)}ms` : "";
      style.transform = `translate(${place.x}px, ${place.y}px)`;
      style.zIndex = String(place.z + (flight ? ABOVE_THE_TABLE : 0));
      style.fontSize = `${Math.floor(place.strip)}px`;
      dataset.in = place.pile;
    }
    clearTimeout(this.#landing);
    if (this.#flights.size && Number.isFinite(nextLanding)) {
      this.#landing = setTimeout(() => this.#placeAll(), nextLanding - now + 1);
    }
  }

  /** Cards are not in their piles in the document, so screen readers are told where they are. */
  #name() {
    for (const pile of PILES) {
      const cards = this.piles?.[pile] ?? [];
      const shown =
        pile === HOME
          ? [...SUITS].flatMap((suit) => cards.findLast((c) => c[1] === suit) ?? [])
          : cards;
      this.groups[pile].setAttribute("aria-owns", shown.map((card) => `card-${card}`).join(" "));
      cards.forEach((card, index) => {
        const depth = COLUMNS.includes(pile) ? cards.length - 1 - index : 0;
        const face = this.cards[card];
        const where = { card: cardName(card), pile: pileName(pile), depth };
        face.ariaLabel = depth
          ? gettext("%(card)s, %(pile)s, under %(depth)s", where)
          : `${where.card}, ${where.pile}`;
        face.classList.toggle("buried", !shown.includes(card));
        face.classList.toggle("covered", depth > 0);
        face.inert = !shown.includes(card);
      });
      for (const key of pile === HOME ? SUITS : [pile]) {
        this.slots[key].inert =
          !this.piles || shown.some((card) => pile !== HOME || card[1] === key);
      }
    }
  }
}

/** @param {EventTarget | null} target */
export function cardOf(target) {
  const face = target instanceof Element && target.closest("[data-card]");
  return face instanceof HTMLElement ? face.dataset.card : undefined;
}
