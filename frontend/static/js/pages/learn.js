/** Learn: which lesson is open, and the way on to the whole deal. */
/** @import { Boot } from "../common/types.js" */
/** @import { Lesson } from "../lessons/exercise.js" */

import { request } from "../common/api.js";
import { byId, ignoreStrayClicks, inputById, onActions, readBoot } from "../common/dom.js";
import { reporting } from "../common/notices.js";
import { keepPlace, keptPlace } from "../lessons/bookmark.js";
import { Classroom } from "../lessons/classroom.js";

const boot = /** @type {Boot & { lessons: Lesson[], has_begun_deal: boolean }} */ (readBoot());
const { lessons } = boot;
const dots = [...byId("course").children];
const keys = /** @type {HTMLDialogElement} */ (byId("keys"));
/** The open lesson's index. The one after the last is the whole deal. */
let place = 0;

/** @type {Record<string, () => unknown>} */
const actions = {
  previous: () => open(place - 1),
  next: () => open(place + 1),
  hint: () => classroom.hint(),
  keys: () => keys.showModal(),
  deal: async () => {
    const game = await reporting(request("POST", "lessons/deal/"));
    if (game) location.assign(`/games/${game.id}/`);
  },
};
const classroom = new Classroom(
  boot,
  (action) => actions[action]?.(),
  () => {
    keepPlace(place + 1);
    byId("next").focus();
  },
);

/** @param {number} index */
function open(index) {
  place = index;
  keepPlace(place);
  for (const [each, dot] of dots.entries()) dot.classList.toggle("reached", each <= place);
  Object.assign(byId("course"), { ariaValueNow: place + 1, ariaValueMax: dots.length });
  inputById("previous").disabled = place === 0;
  inputById("skip").disabled = place === lessons.length;
  classroom.open(lessons[place]);
  byId("last-lesson").hidden = place < lessons.length;
  if (place < lessons.length) classroom.keyboard.cursor.update(true);
  else byId("deal").focus();
}

onActions(actions);
ignoreStrayClicks();
keys.addEventListener("click", ({ target }) => target === keys && keys.close());
open(keptPlace([...dots.keys()]) ?? (boot.has_begun_deal ? lessons.length : 0));
