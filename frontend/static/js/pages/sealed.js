/** A game that is not open to the viewer yet. The page becomes the game as soon as it is. */

import { byId, setText } from "../common/dom.js";

setInterval(async () => {
  const response = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (!response || response.status >= 500) return;
  if (response.status !== 403) return location.reload();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  setText(byId("reason"), page.getElementById("reason")?.textContent ?? "");
}, 5000);
