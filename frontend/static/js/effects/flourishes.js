/**
 * What the cards do after a win. Only their transforms change, so the compositor draws it all.
 * They stay under the result, and come to rest around it. Higher ranks lie on top, so kings lead.
 */

/** @import { Table } from "../table/table.js" */

/**
 * @typedef {[x: number, y: number, turns: number]} Pose Of a card's centre.
 * @typedef {{ width: number, height: number, wide: number, tall: number }} Stage
 *   The table's size, and a card's.
 * @typedef {{ index: number, rank: number, suit: number, home: Pose }} Dancer Each counts from 0.
 * @typedef {{ delay: number, duration: number, at: (time: number) => Pose }} Path
 *   Its time runs from 0 to 1.
 */

const { cos, max, min, PI, sin } = Math;
const TURN = 2 * PI;
const KEYFRAMES = 70;
const LAST_PLAYED = "flourish";

/** @type {(time: number, from: number, to: number) => number} From 0 to 1 over that span, softly. */
const phase = (time, from, to) => (1 - cos(PI * max(0, min(1, (time - from) / (to - from))))) / 2;

/** @type {(from: Pose, to: Pose, share: number) => Pose} */
const between = (from, to, share) =>
  /** @type {Pose} */ (from.map((value, axis) => value + (to[axis] - value) * share));

/** @type {(x: number, y: number, radius: number, turns: number) => Pose} Its foot points at x, y. */
const spoke = (x, y, radius, turns) => [
  x + radius * sin(TURN * turns),
  y - radius * cos(TURN * turns),
  turns,
];

/** @type {Record<string, (stage: Stage, dancer: Dancer) => Path>} */
export const FLOURISHES = {
  /** The pack runs round the table and closes into a ring. */
  wreath({ width, height, wide, tall }, { index, home }) {
    const down = (height - tall) / 2 - wide * 0.15;
    const across = min((width - tall) / 2 - 4, down * 1.7);
    return {
      delay: (51 - index) * 22,
      duration: 2200,
      at(time) {
        const turns = 0.1 + (0.4 + index / 52) * phase(time, 0.05, 1);
        const [x, y] = spoke(0, 0, 1, turns);
        const onRing = /** @type {Pose} */ ([width / 2 + across * x, height / 2 + down * y, turns]);
        return between(home, onRing, phase(time, 0, 0.25));
      },
    };
  },

  /** Each suit takes a corner and opens like a fan. */
  fans({ width, height, tall }, { rank, suit, home }) {
    const side = max(width * 0.18, min(width / 4, tall * 1.4));
    const radius = min(tall * 1.6, 1.8 * (side - tall * 0.65));
    // Beside the result there is room, and above and below it there is little.
    const inset = width > height ? height / 4 : tall * 0.6;
    const x = suit === 1 || suit === 2 ? width - side : side;
    const y = radius + (suit > 1 ? height - inset - radius * 0.15 : inset);
    return {
      delay: suit * 200 + (12 - rank) * 12,
      duration: 2000,
      at(time) {
        const open = phase(time, 0.4, 0.8) * 1.2 - phase(time, 0.8, 1) * 0.2;
        return between(home, spoke(x, y, radius, (open * (rank - 6)) / 64), phase(time, 0, 0.4));
      },
    };
  },

  /** Card after card leaps off, bounces across the table, and settles in a row at its foot. */
  cascade({ width, height, wide, tall }, { index, home }) {
    const floor = height - tall * 0.6;
    const rest = wide * 0.7 + ((width - wide * 1.4) * index) / 51;
    const far = home[0] > width / 2 ? wide / 2 : width - wide / 2;
    const drop = floor - tall / 2;
    return {
      delay: (51 - index) * 45,
      duration: 2400,
      at(time) {
        // Half an arc down, and then three whole ones, each lower.
        const arcs = 0.5 + 3.5 * time;
        const peak = arcs < 1 ? floor - home[1] : drop * 0.8 * 0.5 ** (Math.floor(arcs) - 1);
        const x = home[0] + (far - home[0]) * sin((PI / 2) * min(1, time / 0.6));
        const lift = 1 - (2 * (arcs % 1) - 1) ** 2;
        return [x + (rest - far) * phase(time, 0.5, 1), floor - peak * lift, 0];
      },
    };
  },

  /** The red cards and the black are spread in two ribbons, and a wave runs along each. */
  ribbons({ width, height, wide, tall }, { rank, suit, home }) {
    const along = (2 * rank + (suit >> 1)) / 25;
    const swing = min(tall * 0.4, height / 14);
    const edge = tall * 0.62 + swing;
    const y = suit === 1 || suit === 2 ? edge : height - edge;
    const x = wide * 0.8 + (width - wide * 1.6) * along;
    return {
      delay: 0,
      duration: 4200,
      at(time) {
        const wave = TURN * (1.5 * along - 2 * phase(time, 0, 1)) + (y === edge ? 0 : PI);
        const leaves = 0.2 * (1 - along);
        const pose = /** @type {Pose} */ ([x, y - swing * sin(wave), -0.04 * cos(wave)]);
        return between(home, pose, phase(time, leaves, leaves + 0.18));
      },
    };
  },

  /** Each suit dives, goes up like a rocket, and bursts into a turning wheel. */
  fireworks({ width, height, tall }, { rank, suit, home }) {
    const radius = min(tall * 0.62, max(0, min(width, height) / 4 - tall * 0.6));
    const inset = radius + tall * 0.6;
    const side = max(inset, width * 0.17);
    const [x, y] = [suit % 2 ? width - side : side, suit % 3 ? height - inset : inset];
    return {
      delay: suit * 380,
      duration: 3000,
      at(time) {
        const burst = 1 - (1 - max(0, time - 0.4) / 0.6) ** 4;
        const lag = (12 - rank) * 0.005;
        const pad = between(home, [width / 2, height + tall, 0], phase(time, lag, 0.17 + lag));
        const wheel = spoke(x, y, radius * burst, burst * (1 + (rank - 12) / 13));
        return between(pad, wheel, phase(time, 0.18 + lag, 0.36 + lag));
      },
    };
  },
};

let last = "";

/** Any but the one that this device played last. */
export function choose() {
  try {
    last = localStorage.getItem(LAST_PLAYED) ?? last;
  } catch {
    // Where storage is blocked, only this page remembers.
  }
  const others = Object.keys(FLOURISHES).filter((name) => name !== last);
  last = others[Math.floor(Math.random() * others.length)];
  try {
    localStorage.setItem(LAST_PLAYED, last);
  } catch {}
  return last;
}

/** @type {(name: string, table: Table) => Animation[]} */
export function perform(name, { root, geometry, cards, places }) {
  const { width: wide, height: tall } = geometry;
  const stage = { width: root.clientWidth, height: root.clientHeight, wide, tall };
  return Object.entries(cards).map(([card, face], index) => {
    const { x = 0, y = 0 } = places.get(card) ?? {};
    /** @type {Pose} */
    const home = [x + wide / 2, y + tall / 2, 0];
    const dancer = { index, rank: index >> 2, suit: index % 4, home };
    const { at, ...timing } = FLOURISHES[name](stage, dancer);
    const transform = Array.from({ length: KEYFRAMES + 1 }, (_, frame) => {
      const [x, y, turns] = at(frame / KEYFRAMES);
      return `translate(${x - wide / 2}px, ${y - tall / 2}px) rotate(${turns}turn)`;
    });
    return face.animate({ transform }, { ...timing, fill: "forwards" });
  });
}
