/** Redraws a leaderboard as wins come in. */

import { Connection } from "../common/connection.js";
import { byId } from "../common/dom.js";

let outdated = false;
let connected = false;

async function refresh() {
  outdated = document.hidden;
  if (outdated) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [old, fresh] = [byId("ranking"), page.getElementById("ranking")];
  if (fresh && !fresh.isEqualNode(old)) old.replaceWith(fresh);
}

new Connection("/ws/leaderboards/", {
  message: refresh,
  opened() {
    if (connected) refresh();
    connected = true;
  },
});
document.addEventListener("visibilitychange", () => outdated && refresh());
// News is lost while Redis is down.
setInterval(refresh, 60_000);
