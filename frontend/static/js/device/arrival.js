/** What every page does as it opens: see who is here, send what waits, and get ready for offline. */
import { byId, element } from "../common/dom.js";
import { language } from "../common/gettext.js";
import * as games from "./games.js";
import { restock } from "./hands.js";
import { sendQuietly } from "./outbox.js";
import { recognise, signOut } from "./player.js";
import { restockPuzzles } from "./puzzles.js";
import { loaded, read, write } from "./store.js";

const { player } = document.documentElement.dataset;
/** Whether this page came from the server, rather than from the service worker. */
const isFresh = player !== undefined;

/** Resolves once the store can be used. */
export const arrived = loaded.then(() => {
  if (isFresh) recognise({ account: Number(player) || null, guest: player === "guest" });
});

arrived.then(catchUp);
addEventListener("online", catchUp);
// It needs https or localhost. Without it, an open table still plays on.
navigator.serviceWorker?.register(`/service-worker.js?language=${language}`).catch(() => {});

for (const form of document.querySelectorAll('form[action$="/logout/"]')) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    event.stopPropagation();
    await arrived;
    await signOut(/** @type {HTMLFormElement} */ (form));
  });
}

const picker = /** @type {HTMLSelectElement | null} */ (document.getElementById("language"));
picker?.addEventListener("change", async () => {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https.
  document.cookie = `language=${picker.value}; path=/; max-age=31536000; samesite=lax`;
  const here = location.pathname + location.search;
  const reached = await fetch(here, { method: "HEAD" }).catch(() => null);
  if (reached && reached.status < 500) location.replace(here);
  else byId("language-waits").hidden = false;
});

async function catchUp() {
  const hadUnsent = games.ownGames().some(games.isUnsent);
  if (!(await sendQuietly())) return;
  if (isFresh || hadUnsent) restock().then(restockPuzzles);
  if (document.getElementById("table")) return;
  // These pages were drawn before the server had the games.
  const outdated = hadUnsent && !games.ownGames().some(games.isUnsent);
  if (outdated && /^\/(games|statistics)\//.test(location.pathname)) return location.reload();
  const notice = read("notice");
  if (!notice) return;
  document
    .querySelector("main")
    ?.prepend(element("p", { className: "message", role: "status" }, notice));
  write([["notice", undefined]]);
}
