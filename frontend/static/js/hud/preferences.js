/** @import { Preferences } from "../common/types.js" */
import { byId } from "../common/dom.js";
import { sendQuietly } from "../sync/outbox.js";
import { read, write } from "../sync/store.js";
import { drawFace } from "../table/faces.js";
import { playSound } from "./sound.js";

const SAMPLE_CARDS = ["KS", "QD", "JC", "TH"];

const controls = /** @type {NodeListOf<HTMLInputElement>} */ (
  document.querySelectorAll("[data-preference]")
);

/**
 * Keeps every `data-preference` control, the page and the server in step with `preferences`.
 * @param {Preferences} preferences
 * @param {(name: string) => void} [changed]
 */
export function bindPreferences(preferences, changed) {
  for (const control of controls) {
    control.addEventListener("change", () => {
      const name = control.dataset.preference ?? "";
      const change = { [name]: control.type === "checkbox" ? control.checked : control.value };
      show(Object.assign(preferences, change));
      write([
        ["preferences", { ...preferences }],
        ["changed-preferences", { ...read("changed-preferences"), ...change }],
      ]);
      sendQuietly();
      if (change.sound) playSound("home");
      changed?.(name);
    });
  }
  show(preferences);
}

/**
 * Applies preferences stored on this device that the page does not have yet.
 * @param {Preferences} preferences
 * @param {boolean} offline Whether the page came without the player's own.
 */
export function recallPreferences(preferences, offline) {
  show(Object.assign(preferences, offline && read("preferences"), read("changed-preferences")));
  write([["preferences", { ...preferences }]]);
}

export function showSampleCards() {
  byId("sample-cards").replaceChildren(...SAMPLE_CARDS.map(drawFace));
}

/** @param {Preferences} preferences */
function show(preferences) {
  /** @type {Record<string, string | boolean>} */
  const values = preferences;
  for (const control of controls) {
    const value = values[control.dataset.preference ?? ""];
    control.checked = value === true || value === control.value;
  }
  document.documentElement.dataset.theme = preferences.theme;
  document.body.classList.toggle("no-clock", preferences.hide_clock);
  const main = document.querySelector("main");
  main?.classList.toggle("large-index", preferences.large_index);
  main?.classList.toggle("local-index", preferences.local_index);
  main?.classList.toggle("four-colours", preferences.four_colours);
}
