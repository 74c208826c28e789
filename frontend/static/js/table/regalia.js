/** What the court figures hold, in the units of courts.js. */

/** @import { Drawing } from "./shapes.js" */
import { around, at, disc, path, pip, placed } from "./shapes.js";

const shaft = path("gold", "M-1.2 22h2.4v42h-2.4z");
const stem = [path("line", "M0 62V30"), path("leaf", "M0 47q-7-2-6-9 6 2 6 9 0-9 6-11 1 8-6 11")];

/** @type {Record<string, Drawing>} What each holds, upright about x = 0. */
const REGALIA = {
  KS: [
    path("silver", "M-2.8 48V16L0 10l2.8 6v32z"),
    path("line fine", "M0 17v31"),
    path("gold", "M-1.5 50h3v12h-3zM-6.5 48h13v3h-13z"),
  ],
  KH: [
    shaft,
    path("gold", "M-4 26h8v3h-8z"),
    disc("gold", 0, 19, 6.8),
    pip("H", 0, 19.5, 8.5, "robe flat"),
  ],
  KD: [
    path("silver", "M4 17-2 17-6 12q-6 10 0 20l4-5h6l3-5z"),
    path("gold", "M-1.2 64V14L0 10l1.2 4v50z"),
  ],
  KC: [
    shaft,
    path("gold", "M-1.2 20v-4H-4v-2.4h2.8V11h2.4v2.6H4V16H1.2v4"),
    disc("trim", 0, 25, 6),
    path("gold", "M-6 23.8H6v2.4H-6z"),
  ],
  QS: [
    stem,
    path("trim", "M0 16q6 6 0 14-6-8 0-14"),
    path("gold", "M0 32c-7 0-6-8-6-13q6 3 6 9 0-6 6-9c0 5 1 13-6 13z"),
  ],
  QH: [stem, placed(at(0, 25), around(5, disc("robe", 0, -3.8, 3.2)), disc("gold", 0, 0, 2.4))],
  QD: [
    stem,
    placed(at(0, 25), around(8, path("gold", "M0 0q-4-4 0-7.5Q4-4 0 0")), disc("robe", 0, 0, 2.4)),
  ],
  QC: [stem, placed(at(0, 26), around(3, disc("white", 0, -3.6, 3.7)), disc("gold", 0, 0, 2.2))],
  JS: [shaft, path("silver", "M0 10l4.5 12L0 29l-4.5-7z"), path("trim", "M-3.5 29h7v3h-7z")],
  JH: [
    path("leaf", "M0 12c9 11 8 24 0 32-8-8-9-21 0-32z"),
    path("line", "M0 62V20m0 17 3.5-4M0 37l-3.5-4M0 30l3-4M0 30l-3-4"),
  ],
  JD: [
    shaft,
    path("silver", "M0 29c-5 0-7-4-6.5-10q2 4 4 4L0 10l2.5 13q2 0 4-4C7 25 5 29 0 29z"),
    path("robe", "M-2 29h4l2 7h-8z"),
  ],
  JC: [
    path("trim", "M0 16l5.5-5v14L0 30l-5.5-5V11z"),
    path("line fine", "M-5.5 15.7l5.5 5 5.5-5m-11 4.6 5.5 5 5.5-5"),
    path("gold", "M-1 14h2v50h-2z"),
  ],
};

/** @param {string} card */
export const drawRegalia = (card) =>
  placed(
    at(33, 0),
    REGALIA[card],
    path("skin", "M-2 52.5h4q2 0 2 2v3q0 2-2 2h-4q-2-1-2-3.5t2-3.5z"),
    path("line fine", "M.5 54.8H4M.5 57.2H4"),
  );
