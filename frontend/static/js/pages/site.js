/** For pages with no game of the player's: sends waiting commands, and shows notices. */
/** @import { Item } from "../sync/bulletin.js" */
import { element, ignoreStrayClicks } from "../common/dom.js";
import { gettext } from "../common/gettext.js";
import { redraw } from "../common/redraw.js";
import { arrived } from "../sync/arrival.js";
import { followBulletin } from "../sync/bulletin.js";
import * as games from "../sync/games.js";
import { dismiss, notices } from "../sync/notices.js";
import { watch, write } from "../sync/store.js";
import { bindMasthead } from "./masthead.js";

const shelf = document.getElementById("kept-notices");
const hasUnsent = () => games.ownGames().some(games.isUnsent);

/** @type {Item[]} */
let bulletin = [];

/** @param {Item} notice */
const drawNotice = (notice) =>
  element(
    "p",
    { className: "message row" },
    element("span", {}, notice.text),
    element("button", { type: "button", onclick: notice.dismiss }, gettext("Dismiss")),
  );

function draw() {
  const own = notices().map((notice) => ({ text: notice.text, dismiss: () => dismiss(notice) }));
  if (shelf) redraw(shelf, [...own, ...bulletin].map(drawNotice));
  if (!isOutdated || hasUnsent()) return;
  isOutdated = false;
  write([]).then(() => location.reload());
}

bindMasthead();
await arrived;
// These pages were drawn before the server had the games.
let isOutdated = hasUnsent() && /^\/(deals|games|statistics)\//.test(location.pathname);
watch(draw);
draw();
if (shelf) {
  ignoreStrayClicks();
  followBulletin((items) => {
    bulletin = items;
    draw();
  });
}
