/** Plays the cards' sounds, which arrive after the page. Until then, or if they fail, it is silent. */

/** @import * as Sounds from "../effects/sounds.js" */
/** @import { Pile } from "../common/types.js" */
import { CELLS, HOME } from "../common/engine.js";

/** @type {typeof Sounds | undefined} */
let sounds;
/** @type {AudioContext | undefined} */
let audio;

import("../effects/sounds.js").then(
  (module) => {
    sounds = module;
  },
  () => {},
);

// Safari suspends sound, also after a call or a sleep, and lets only a gesture resume it.
for (const gesture of ["touchend", "click", "keydown"])
  addEventListener(gesture, () => audio?.state !== "running" && audio?.resume());

/** Opening the speaker takes a moment, which the first sound should not wait for. */
export function prepareSound() {
  audio ??= new AudioContext();
  return audio;
}

/**
 * @param {keyof typeof Sounds.SOUNDS} name
 * @param {number} [cards] How many move.
 * @param {number} [delayMs]
 */
export function playSound(name, cards = 1, delayMs = 0) {
  // Before the first gesture, a browser would hold the sound back and play it late.
  if (navigator.userActivation?.hasBeenActive === false) return;
  sounds?.play(prepareSound(), name, cards, delayMs / 1000);
}

/**
 * @param {Pile} to
 * @param {number} cards
 */
export function soundOfMove(to, cards) {
  if (to === HOME) return "home";
  if (CELLS.includes(to)) return "flick";
  return cards > 1 ? "run" : "slide";
}
