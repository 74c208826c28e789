/** @import { Preferences } from "../common/types.js" */
import { request } from "../common/api.js";
import { reporting } from "../common/notices.js";

/**
 * Keeps every `data-preference` control, the page and the server in step with `preferences`.
 * @param {Preferences} preferences
 * @param {(name: string) => void} changed
 * @returns {() => Promise<unknown>} Resolves once every change so far is saved.
 */
export function bindPreferences(preferences, changed) {
  /** @type {Record<string, string | boolean>} */
  const values = preferences;
  const controls = /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll("[data-preference]")
  );
  /** @type {Promise<unknown>} In turn, or a visitor's two requests would make two guests. */
  let saving = Promise.resolve();

  function show() {
    for (const control of controls) {
      const value = values[control.dataset.preference ?? ""];
      control.checked = value === true || value === control.value;
    }
    document.documentElement.dataset.theme = preferences.theme;
    document.body.classList.toggle("no-clock", preferences.hide_clock);
    const main = document.querySelector("main");
    main?.classList.toggle("large-index", preferences.large_index);
    main?.classList.toggle("four-colours", preferences.four_colours);
  }

  for (const control of controls) {
    control.addEventListener("change", () => {
      const name = control.dataset.preference ?? "";
      const value = control.type === "checkbox" ? control.checked : control.value;
      values[name] = value;
      show();
      saving = saving.then(() => reporting(request("PATCH", "me/preferences/", { [name]: value })));
      changed(name);
    });
  }
  show();
  return () => saving;
}
