/** My mistakes: deals each in turn, while the server searches the recent games for more. */
/** @import { Move } from "../common/engine.js" */
/** @import { Frame } from "../replay/frames.js" */
/** @import { DealtMistake } from "../replay/types.js" */

import { Refusal, request } from "../common/api.js";
import { byId, ignoreStrayClicks, onActions, readBoot, setText } from "../common/dom.js";
import { cards_of, position_of } from "../common/engine.js";
import { gettext } from "../common/gettext.js";
import { waitingForSolver } from "../common/solver.js";
import { Arrows } from "../replay/arrows.js";
import { correction, say } from "../replay/commentary.js";
import { startingAt } from "../replay/frames.js";
import { Retry } from "../replay/retry.js";
import { Round } from "../replay/round.js";
import { pilesOf } from "../table/piles.js";
import { Table } from "../table/table.js";

const { lang, dataset } = document.documentElement;
const table = new Table(byId("table"), false, readBoot().preferences);
const arrows = new Arrows(table);
const retry = new Retry(table);
const round = new Round();

/** @type {DealtMistake | null} */
let current = null;
let isSearching = false;
/** Why the search stopped short, if it did. */
let failure = "";

/** @type {(selector: string) => HTMLElement[]} */
const all = (selector) => [
  .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector)),
];

async function refresh() {
  if (isSearching) return;
  isSearching = true;
  failure = "";
  try {
    round.known = await request("GET", "me/mistakes/");
    while (round.known.games_left) {
      follow();
      round.known = await waitingForSolver(request("POST", "me/mistakes/collect/"));
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    failure = error.message;
  } finally {
    isSearching = false;
  }
  follow();
}

/** Brings the page in line with what the server has said. */
function follow() {
  drawCounts();
  // Another device may have got it right, or begun a game on its deal.
  if (!current || (retry.isAsking && !round.known.due.includes(current.id))) dealNext();
}

function drawCounts() {
  const { counts, known } = round;
  for (const [name, count] of Object.entries(counts))
    for (const figure of all(`[data-count="${name}"]`)) setText(figure, count.toLocaleString(lang));
  for (const tally of all(".tally")) tally.hidden = !counts.due && !counts.solved;
  for (const bar of document.querySelectorAll("progress"))
    Object.assign(bar, { max: known.games || 1, value: known.games - known.games_left });
  byId("searching").hidden = !isSearching;
}

async function dealNext() {
  current = null;
  retry.interrupt();
  try {
    const mistake = await round.next();
    if (current) return;
    if (mistake) ask(mistake);
    else showNote(failure);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!current) showNote(error.message);
  }
  drawCounts();
}

/** @param {string} trouble */
function showNote(trouble) {
  const name = trouble ? "failed" : whyNothingIsDealt();
  const hadFocus = document.activeElement?.closest(".game");
  document.body.dataset.screen = "note";
  setText(byId("failure"), trouble);
  for (const note of all("[data-note]")) note.hidden = note.dataset.note !== name;
  if (hadFocus) byId("notes").focus();
}

function whyNothingIsDealt() {
  if (isSearching) return "searching";
  if (round.counts.due) return "put-off";
  return round.known.games || round.counts.solved ? "none-left" : "no-games";
}

/** @param {DealtMistake} mistake */
function ask(mistake) {
  const { id, number, played, analysed } = mistake;
  const frame = startingAt(position_of(mistake.cards), number - 1);
  const hadFocus = byId("notes").contains(document.activeElement);
  const onward = { [gettext("Next mistake")]: dealNext };
  current = mistake;
  document.body.dataset.screen = "game";
  table.fit();
  setText(byId("source"), mistake.title);
  byId("source").setAttribute("href", `/games/${mistake.game}/`);
  setText(
    byId("date"),
    new Date(mistake.ended_at).toLocaleDateString(lang, { dateStyle: "medium" }),
  );
  retry.ask({
    number,
    played,
    analysed,
    frame,
    show: () => show(frame, { played }),
    showTry: ([, after]) => show(after, {}),
    judge: ([card, to]) => request("POST", `me/mistakes/${id}/tries/`, { card, to }),
    reveal: () => {
      round.putOff(id);
      show(frame, { played, better: analysed.advice?.move });
      say({ ...correction(number, played, analysed), choices: onward });
    },
    skip: () => {
      round.putOff(id);
      dealNext();
    },
    solved: (praise) => {
      round.solve(id);
      drawCounts();
      say({ ...praise, choices: onward });
      byId("comment-choices").querySelector("button")?.focus({ preventScroll: true });
    },
  });
  if (hadFocus) byId("comment-title").focus();
}

/**
 * @param {Frame} frame
 * @param {{ played?: Move, better?: Move }} moves
 */
function show({ position, sentHome }, moves) {
  retry.interrupt();
  table.show(pilesOf(cards_of(position)), { sentHome });
  arrows.show(moves);
}

onActions({
  refresh,
  again: () => {
    round.restart();
    dealNext();
  },
});
ignoreStrayClicks();

if (dataset.player) {
  refresh();
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}
