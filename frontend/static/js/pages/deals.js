/** Keeps the open map true to what is won in other tabs, and on other devices. */

import { byId } from "../common/dom.js";
import { redraw } from "../common/redraw.js";

async function refresh() {
  if (document.hidden) return;
  const text = await fetch(location.href)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const part of page.querySelectorAll("[data-live]"))
    redraw(byId(part.id), [...part.childNodes]);
}

document.addEventListener("visibilitychange", refresh);
addEventListener("focus", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
