/**
 * The twelve court figures. The upper half of each stands about x = 0, from y = 8 down to the
 * middle of the card at y = 70. The rank gives the build, and the suit the dress.
 */

/** @import { Drawing } from "./shapes.js" */
import { drawRegalia } from "./regalia.js";
import { around, at, disc, flipped, mirrored, path, pip, placed, shapesOf } from "./shapes.js";

/** @type {(y: number) => Drawing} The left one. */
const eye = (y) =>
  placed(
    at(-4.9, y),
    path("white flat", "M-2.8 0q2.8-2.8 5.4.2-2.6 2-5.4-.2"),
    disc("dark flat", 0, -0.1, 1.3),
    path("line", "M-3 0q3-2.8 5.6 0"),
  );

/** @type {Record<string, { hair: string, crown: Drawing, beard: string }>} */
const KINGS = {
  S: {
    hair: "silver",
    crown: path("gold", "M-14 22-19 10l8 6 2-7 5 6 4-7 4 7 5-6 2 7 8-6-5 12z"),
    beard: "C12 50 5 55 0 62-5 55-12 50-12 35",
  },
  H: {
    hair: "white",
    crown: [
      path("robe", "M-13 21C-18 7 18 7 13 21z"),
      path("gold", "M-14 22-19 11q9 10 14 4l5-7 5 7q5 6 14-4l-5 11z"),
    ],
    beard: "C17 50 9 58 0 58S-17 50-12 35",
  },
  D: {
    hair: "auburn",
    crown: [
      path("gold", "M-14 22-17 12l8.5 6L0 11l8.5 7 8.5-6-3 10z"),
      mirrored(pip("D", -17, 11.5, 8, "robe flat")),
      pip("D", 0, 11.5, 9, "robe flat"),
    ],
    beard: "C14 46 12 54 7 60L0 54l-7 6C-12 54-14 46-12 35",
  },
  C: {
    hair: "brown",
    crown: [
      path("trim", "M-13 21C-16 8 16 8 13 21z"),
      path("gold", "M-14 22-18 10h7l1.5 7h5L-5 9H5l-.5 8h5l1.5-7h7l-4 12z"),
    ],
    beard: "L13 53a4.3 4 0 0 1-8.6 1 4.4 4 0 0 1-8.8 0 4.3 4 0 0 1-8.6-1L-12 35",
  },
};

/** @param {string} suit */
function king(suit) {
  const { hair, crown, beard } = KINGS[suit];
  return [
    path("robe", "M-40 70v-8q0-14 16-16h48q16 2 16 16v8"),
    path("trim", "M-11 70V46h22v24"),
    path("gold", "M-7 70l7-7 7 7"),
    path("robe", "M-3 70l3-3 3 3"),
    mirrored(
      path("gold", "M-23 70q0-14-6-23l8-2v25"),
      path("white", "M-20 70q0-15-6-24l15-3v27"),
      path("dark flat", "M-19 48l1.2 3.6h-2.4zM-15 55l1.2 3.6h-2.4zM-15.5 64l1.2 3.6h-2.4z"),
      path(hair, "M0 23h-13l-3 14a5 5 0 1 0 6 6"),
      path("line fine", "M-16 37q3.5 1 2.5 4t-4 1"),
    ),
    pip(suit, -31.5, 62, 10, "gold flat"),
    path("skin", "M-11 23h22v22h-22z"),
    path(hair, `M-12 35q3 5 12 4 9 1 12-4${beard}`),
    path("line fine", "M0 48v5M-5 47l.5 4.5M5 47l-.5 4.5"),
    path("skin fine", "M-3.4 41h6.8v2q-3.4 2.4-6.8 0z"),
    mirrored(path(hair, "M0 38.5c-4-2.5-6 3-11 2 2 5 9 4 11 .5z"), eye(31.5)),
    path("line", "M-8.5 28l6.3-.3M8.5 28l-6.3-.3M-1.3 31-2.4 36.2q2.4 1 4.6 0"),
    crown,
    path("gold", "M-14.5 20.5h29v4.5h-29z"),
    mirrored(disc("trim flat", -8.5, 22.75, 1.3)),
    disc("robe flat", 0, 22.75, 1.5),
  ];
}

/** @type {Record<string, { hair: string, tiara: Drawing, collar: string }>} */
const QUEENS = {
  S: {
    hair: "dark",
    tiara: path("gold", "M-10 23-14 13l7 4 7-9 7 9 7-4-4 10q-10-4-20 0z"),
    collar: "M0 62-24 50l3-7-4-8 7-3-1-8H0",
  },
  H: {
    hair: "blond",
    tiara: [
      path("robe", "M-10 23-13 14q6 5 7-1 3 4 6-1 3 5 6 1 1 6 7 1l-3 9q-10-4-20 0z"),
      mirrored(disc("white", -13, 13.5, 1.7), disc("white", -6.3, 11.5, 1.7)),
      disc("white", 0, 10.2, 1.9),
    ],
    collar: "M0 62-20 52a5 5 0 0 1-3-9 5 5 0 0 1 0-9 5 5 0 0 1 6-7H0",
  },
  D: {
    hair: "auburn",
    tiara: path("gold", "M-10 23-15 16l6 1-1-6 6 4 4-7 4 7 6-4-1 6 6-1-5 7q-10-4-20 0z"),
    collar: "M0 62-20 52l-6-25 20 6",
  },
  C: {
    hair: "brown",
    tiara: [
      path("gold", "M-10 23-14 16C-8 7 8 7 14 16l-4 7q-10-4-20 0z"),
      mirrored(disc("trim flat", -7.5, 16.5, 1.5)),
    ],
    collar: "M0 62-18 53C-29 44-27 29-16 24H0",
  },
};

/** @param {string} suit */
function queen(suit) {
  const { hair, tiara, collar } = QUEENS[suit];
  return [
    mirrored(path("white", collar), path("line fine", "M-21 43l9 2M-22 35l9 5")),
    path("robe", "M-38 70q0-18 24-20h28q24 2 24 20"),
    path("trim", "M-11 70l-7-18h36l-7 18"),
    mirrored(path("gold", "M-11 70l-7-18-3.5 0L-14.5 70"), pip(suit, -25, 63, 9, "gold flat")),
    path(
      hair,
      "M0 17c-12 0-15 9-15 18 0 6-4 9-3 14s5 8 10 8H8c5 0 9-3 10-8s-3-8-3-14c0-9-3-18-15-18z",
    ),
    path("gold", "M-13 52c2 14 24 14 26 0z"),
    path("skin", "M-4 42v5q0 3-6 4.5c2 11 18 11 20 0Q4 50 4 47v-5z"),
    mirrored(disc("white fine", -4.6, 51.6, 1.2), disc("white fine", -2.5, 53.3, 1.2)),
    disc("robe fine", 0, 54.4, 1.6),
    path("skin", "M0 23.5q-3 5-10 7C-11 40-5 46 0 46s11-6 10-15.5q-7-2-10-7z"),
    mirrored(eye(33.3), disc("blush flat", -6, 38.3, 2.1), disc("gold fine", -10.8, 40, 1.5)),
    path("line fine", "M-7.5 30.3q3-1.5 5.3-.2M7.5 30.3q-3-1.5-5.3-.2M-1.2 38.3q1.2.8 2.4 0"),
    path("lips flat", "M-3 41.3q1.8-1.6 3-.6 1.2-1 3 .6-3 3.6-6 0"),
    tiara,
    disc(suit === "H" ? "gold flat" : "robe flat", 0, 17, 1.8),
    path("gold", "M-6 70a6 6 0 0 1 12 0"),
    path("robe", "M-3 70a3 3 0 0 1 6 0"),
  ];
}

/** @type {Record<string, { hair: string, cap: string, faces: string }>} */
const JACKS = {
  S: { hair: "brown", cap: "M-10 24C-14 8 13 7 13 25z", faces: "left" },
  H: { hair: "blond", cap: "M-10 24C-26 17-10 11 2 12s22 9 11 13z", faces: "right" },
  D: { hair: "auburn", cap: "M-10 24-15 13l29 1-1 11z", faces: "left" },
  C: { hair: "dark", cap: "M-19 24 5 10q8 5 8 15z", faces: "right" },
};

/** @param {string} suit */
function jack(suit) {
  const { hair, cap, faces } = JACKS[suit];
  const head = [
    path("skin", "M-9 24v7l-3.6 6.2 3.4 1.2c-.4 5 0 7.6 5.2 7.2V52H6V24z"),
    path(hair, "M-2 25q0 6 4 8v8c0 7 15 7 15 0 0-4-4-5-4-16z"),
    path("line fine", "M6 29v11c0 4 6 4 6 1M9.5 29q0 6 2 8"),
    disc("blush flat", -3, 38, 2.2),
    eye(32),
    path("line", "M-8 28.6q2.5-1 5 0M-9 41.2q2 .5 3.4-.4"),
    path("robe", cap),
    path("white", "M5 22C5 10 16 6 25 10q-1 4-5 4l2 2q-3 3-7 2l1 2q-5 3-11 2z"),
    path("line fine", "M6 21q5-8 13-10"),
    path("gold", "M-11 22l25 1v4l-25-1z"),
    disc("trim", 6, 24, 2.6),
  ];
  return [
    path("trim", "M-38 70C-38 56-32 51-22 51h44c10 0 16 5 16 19"),
    mirrored(path("gold", "M-34 70q0-14 7-18.4l3-.5Q-30 57-30 70M-26 70q0-12 4-18l3 2q-3 6-3 16")),
    path("robe", "M-19 70q0-12-5-19l17-3H7l17 3q-5 7-5 19"),
    path("gold", "M4.5 70 23.5 51l-7.6-1.4L-4.5 70"),
    pip(suit, -9.5, 63, 10, "gold flat"),
    faces === "left" ? head : flipped(head),
    mirrored(path("white", "M0 51-7 47l-5 3 6 7z")),
  ];
}

/** @type {Record<string, (suit: string) => Drawing>} */
const FIGURES = { K: king, Q: queen, J: jack };

/** @param {string} rank */
export const isCourt = (rank) => rank in FIGURES;

/** @type {(drawing: Drawing) => Drawing} */
const inked = (drawing) =>
  shapesOf(drawing).map((shape) => ({ ...shape, paint: `inked ${shape.paint}` }));

/** @param {string} card */
export const drawBust = ([rank, suit]) => inked(FIGURES[rank](suit));

/** @param {string} card Drawn double-ended, about 0, 0. */
export const drawFigure = (card) =>
  // The halves overlap a little, shape by shape, or a seam would show between them.
  shapesOf([drawBust(card), inked(drawRegalia(card))]).map((shape) =>
    around(2, placed(at(0, -69.6), shape)),
  );
