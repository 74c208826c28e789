/** Redraws a page's live parts as wins come in, and when the day turns. */

import { Connection } from "../common/connection.js";
import { byId } from "../common/dom.js";
import { redraw } from "../common/redraw.js";

let connected = false;
let [asked, drawn] = [0, 0];
let midnight = 0;

async function refresh() {
  if (document.hidden) return;
  const turn = ++asked;
  const text = await fetch(location.href)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  // On a slow connection, an older answer can arrive after a newer one.
  if (!text || turn < drawn) return;
  drawn = turn;
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const part of page.querySelectorAll("[data-live]")) {
    redraw(byId(part.id), [...part.childNodes]);
  }
  awaitMidnight(page);
}

/** @param {Document} page */
function awaitMidnight(page) {
  clearTimeout(midnight);
  midnight = setTimeout(refresh, Number(page.getElementById("ranking")?.dataset.dayEndsIn) + 100);
}

new Connection(byId("ranking").dataset.socket ?? "/ws/leaderboards/", {
  message: refresh,
  opened() {
    if (connected) refresh();
    connected = true;
  },
});
awaitMidnight(document);
document.addEventListener("visibilitychange", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
// Pub/sub messages are lost while Redis is down.
setInterval(refresh, 60_000);
