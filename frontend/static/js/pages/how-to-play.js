/** Draws each rule's picture with the table's own cards. */

import { element } from "../common/dom.js";
import { drawFace, drawSlot } from "../table/faces.js";

/** @param {string} written Its cards, deepest first, or `>` for an arrow. */
function drawPile(written) {
  if (written === ">") return element("div", { className: "arrow" }, "→");
  const faces = written ? written.split(" ").map(drawFace) : [drawSlot()];
  for (const face of faces.slice(0, -1)) face.classList.add("covered");
  return element("div", {}, ...faces);
}

for (const rule of document.querySelectorAll("[data-picture]")) {
  const piles = (rule.getAttribute("data-picture") ?? "").split(", ").map(drawPile);
  rule.prepend(element("div", { className: "picture", ariaHidden: "true" }, ...piles));
}
