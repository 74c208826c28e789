/** Runs as each page opens: identifies the player, sends waiting commands, prepares for offline. */
import { language } from "../common/gettext.js";
import { stockCollection } from "./deals.js";
import { restock } from "./hands.js";
import { sendQuietly } from "./outbox.js";
import { forgetDeletedAccounts, recognise } from "./player.js";
import { restockPuzzles } from "./puzzles.js";
import { loaded, read, reread, watch } from "./store.js";

const { player } = document.documentElement.dataset;
/** Whether this page came from the server, rather than from the service worker. */
const isFresh = player !== undefined;
const greet = () =>
  isFresh && recognise({ account: Number(player) || null, guest: player === "guest" });
let isReturning = false;

/** Resolves once the store can be used. */
export const arrived = loaded.then(() => {
  greet();
  // Storage that was slow to answer has answered after all.
  watch((_, wasReread) => wasReread && !isReturning && queueMicrotask(arriveLate));
});

arrived.then(catchUp);
addEventListener("online", catchUp);
addEventListener("pageshow", ({ persisted }) => persisted && comeBack());
// It needs https or localhost. Without it, an open table still plays on.
navigator.serviceWorker?.register(`/service-worker.js?language=${language}`).catch(() => {});

function arriveLate() {
  greet();
  catchUp();
}

/** From the browser's page cache, where the page heard nothing of other tabs or a sign-out. */
async function comeBack() {
  const before = JSON.stringify(read("player"));
  isReturning = true;
  await reread();
  isReturning = false;
  if (JSON.stringify(read("player")) === before) catchUp();
  else location.reload();
}

async function catchUp() {
  if (!(await sendQuietly())) return;
  restock().then(restockPuzzles).then(stockCollection);
  if (isFresh) forgetDeletedAccounts();
}
