/** Updates the open start screen when a game changes elsewhere, or a new day begins. */

import { byId } from "../common/dom.js";
import { redraw } from "../common/redraw.js";

let midnight = 0;

export function keepHomeFresh() {
  awaitMidnight(document);
  document.addEventListener("visibilitychange", refresh);
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
}

async function refresh() {
  if (document.hidden || document.body.dataset.screen !== "start") return;
  const text = await fetch("/home/")
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const part of page.querySelectorAll(".start [data-live]")) {
    redraw(byId(part.id), [...part.childNodes]);
  }
  awaitMidnight(page);
}

/** @param {Document} page */
function awaitMidnight(page) {
  const left = Number(page.getElementById("next-steps")?.dataset.dayEndsIn);
  if (!left) return;
  clearTimeout(midnight);
  midnight = setTimeout(refresh, left + 100);
}
