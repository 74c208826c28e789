/** What admins have told this player. A dismissal is kept here, and sent when it can be. */
import { request } from "../common/api.js";
import { arrived } from "./arrival.js";
import { read, watch, write } from "./store.js";

/** @typedef {{ id: string, text: string, ends_in_ms: number | null }} Sent */
/** @typedef {{ text: string, dismiss: () => unknown }} Item */

const REFRESH_MS = 300_000;
const DISMISSALS_KEPT = 50;

/** @returns {string[]} */
const dismissed = () => read("dismissed") ?? [];

/** @param {(items: Item[]) => void} draw Called at once, and after each change. */
export async function followBulletin(draw) {
  // A closed site gives a visitor none.
  const embedded = document.getElementById("bulletin")?.textContent;
  if (!embedded) return;
  await arrived;
  /** @type {Sent[]} */
  let current = [];
  /** @type {number[]} */
  let timers = [];

  function show() {
    const waiting = current.filter(({ id }) => !dismissed().includes(id));
    draw(waiting.map(({ id, text }) => ({ text, dismiss: () => dismiss(id) })));
  }

  /** @param {string} id */
  function dismiss(id) {
    write([["dismissed", [...dismissed(), id].slice(-DISMISSALS_KEPT)]]);
    send(id);
  }

  /** @param {Sent[]} sent */
  function take(sent) {
    current = sent;
    timers.forEach(clearTimeout);
    timers = [];
    for (const notice of sent) {
      if (dismissed().includes(notice.id)) send(notice.id);
      const end = () => {
        current = current.filter((other) => other !== notice);
        show();
      };
      // A longer delay would overflow, and fire at once.
      if (notice.ends_in_ms) timers.push(setTimeout(end, Math.min(notice.ends_in_ms, 2e9)));
    }
    show();
  }

  const refresh = () =>
    document.hidden || request("GET", "notices/").then(({ notices }) => take(notices), ignore);

  // The service worker's pages name no player, and so embed no list.
  take(JSON.parse(embedded) || []);
  watch((changes, wasReread) => {
    if (wasReread || changes.some(([key]) => key === "dismissed")) show();
  });
  setInterval(refresh, REFRESH_MS);
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", refresh);
}

/** The next refresh tries again. */
const ignore = () => {};

/** @param {string} id */
const send = (id) => request("POST", `notices/${id}/dismiss/`).catch(ignore);
