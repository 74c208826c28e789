/** Updates the open start screen as games change elsewhere, others play, or a new day begins. */

import { byId } from "../common/dom.js";
import { redraw } from "../common/redraw.js";
import { isUnsent, ownGames } from "../sync/games.js";
import { sendQuietly } from "../sync/outbox.js";

const OTHERS_EVERY_MS = 10_000;

let midnight = 0;

export function keepHomeFresh() {
  awaitMidnight(document);
  // The page was written before the server had these games.
  if (isOnShow() && ownGames().some(isUnsent)) sendQuietly().then(refresh);
  document.addEventListener("visibilitychange", refresh);
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  setInterval(refreshOthers, OTHERS_EVERY_MS);
}

const isOnShow = () => !document.hidden && document.body.dataset.screen === "start";

/**
 * An empty page if the server gives none in time.
 * @param {string} address
 */
async function read(address) {
  const text = await fetch(address, { signal: AbortSignal.timeout(OTHERS_EVERY_MS) })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  return new DOMParser().parseFromString(text, "text/html");
}

/** The strip goes while the server is out of reach, since none of it could be joined. */
async function refreshOthers() {
  if (!isOnShow()) return;
  const strip = (await read("/home/others/")).getElementById("others");
  redraw(byId("others"), [...(strip?.childNodes ?? [])]);
}

async function refresh() {
  if (!isOnShow()) return;
  const page = await read("/home/");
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
