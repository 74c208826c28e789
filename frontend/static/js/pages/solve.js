/** Can this be won? The field holds the question, and the table writes its cards there. */

/** @import { Cards } from "../common/types.js" */
import { Refusal, request } from "../common/api.js";
import { byId, ignoreStrayClicks, inputById, onActions, readBoot, setText } from "../common/dom.js";
import { DECK, STANDARD_CELLS } from "../common/engine.js";
import { copyLink } from "../common/links.js";
import { reporting } from "../common/notices.js";
import { waitingForSolver } from "../common/solver.js";
import { Editor } from "../entry/editor.js";
import { blank, layoutOf, sheetOf, unused, withCells } from "../entry/sheet.js";
import { pilesOf } from "../table/piles.js";
import { Table } from "../table/table.js";

/**
 * @typedef {object} Answer
 * @property {string} verdict
 * @property {string} text
 * @property {string} moves
 * @property {number | null} deal
 * @property {string} layout
 * @property {Cards} position
 * @property {boolean} unranked
 */

const [field, cellsField] = [inputById("layout"), inputById("cells")];
const form = /** @type {HTMLFormElement} */ (byId("question"));
const table = new Table(byId("table"), false, readBoot().preferences);
const editor = new Editor(table, { changed: writeField, done: () => form.requestSubmit() });
const cells = () => Number(cellsField.value);
const isBlank = () => unused(editor.sheet).length === DECK.length;

/** @type {Answer | null} */
let answer = null;
/** Counts questions and edits, so that an answer to an earlier one is dropped. */
let turn = 0;
/** Until the player sets the cells, a layout's title may name them. */
let cellsAreSet = false;

function writeField() {
  const { sheet } = editor;
  field.value = isBlank() ? "" : layoutOf(sheet);
  cellsField.value = String(Object.keys(sheet.piles).length - Object.keys(blank(0).piles).length);
  forgetAnswer();
  // For a reload.
  history.replaceState({ sheet }, "", location.pathname);
}

function forgetAnswer() {
  turn += 1;
  show(null);
}

/**
 * @param {Answer | null} given
 * @param {{ waiting?: boolean, refusal?: Refusal }} [instead]
 */
function show(given, { waiting, refusal } = {}) {
  answer = given;
  const verdict = byId("verdict");
  setText(verdict, given?.text ?? (waiting ? (verdict.dataset.waiting ?? "") : ""));
  setText(byId("fault"), refusal?.message ?? "");
  verdict.dataset.verdict = given?.verdict ?? "";
  const shown = {
    answer: given || waiting || refusal,
    verdict: !refusal,
    fault: refusal,
    anyway: refusal?.code === "at_stake",
    unranked: given?.unranked,
    watch: given?.moves,
    play: given && (given.moves || given.verdict !== "winnable"),
    link: given,
    ready: !(given || waiting || refusal || unused(editor.sheet).length),
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  byId("ask").classList.toggle("primary", !given);
}

/** @param {Answer} given */
function accept(given) {
  const count = given.position.cells.length;
  const layout = String(given.deal ?? given.layout.trim());
  const isStandard = count === STANDARD_CELLS;
  const query = new URLSearchParams({ layout, ...(!isStandard && { cells: String(count) }) });
  history.replaceState(null, "", `?${query}`);
  inputById("address").value = location.href;
  cellsField.value = String(count);
  cellsAreSet ||= !isStandard;
  const moves = isStandard ? given.moves : `cells=${count}\n${given.moves}`;
  const watching = byId("watch");
  /** @type {HTMLAnchorElement} */ (watching).search =
    `${new URLSearchParams({ deal: layout, moves, play: "" })}`;
  editor.open(sheetOf(pilesOf(given.position)));
  show(given);
  byId("verdict").focus();
}

/** @param {"streak" | "ranking"} [spare] What to ask about before it is lost. */
async function ask(spare) {
  const asked = ++turn;
  show(null, { waiting: true });
  const question = { layout: field.value, cells: cellsAreSet ? cells() : undefined, spare };
  try {
    const given = await waitingForSolver(request("POST", "positions/", question));
    if (asked === turn) accept(given);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (asked !== turn) return;
    show(null, { refusal: error });
    byId("answer").scrollIntoView({ block: "nearest" });
  }
}

async function play() {
  if (!answer) return;
  const { deal, layout, position } = answer;
  const wish = { ...(deal ? { deal } : { layout }), cells: position.cells.length, attended: true };
  const state = await reporting(request("POST", "games/", wish));
  if (state) location.assign(`/games/${state.id}/`);
}

onActions({
  undo: () => editor.undo(),
  remove: () => editor.remove(),
  clear: () => editor.change(blank(cells())),
  anyway: () => ask(),
  copy: () => copyLink(inputById("address")),
  play,
});
ignoreStrayClicks();

form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask("streak");
});
field.addEventListener("input", () => {
  editor.open(blank(cells()));
  forgetAnswer();
  history.replaceState(null, "", location.pathname);
});
field.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !/^#?[\d,. ]+$/.test(field.value)) return;
  event.preventDefault();
  form.requestSubmit();
});
cellsField.addEventListener("change", () => {
  cellsAreSet = true;
  const sheet = withCells(editor.sheet, cells());
  if (field.value === layoutOf(editor.sheet)) return editor.change(sheet);
  // The field holds the player's own text, which stays.
  const wasAnswered = Boolean(answer);
  editor.open(blank(cells()));
  if (wasAnswered) ask("streak");
  else forgetAnswer();
});

const linked = new URLSearchParams(location.search);
editor.open(history.state?.sheet ?? blank(STANDARD_CELLS));
if (linked.has("layout")) {
  field.value = linked.get("layout") ?? "";
  cellsAreSet = /^[1-4]$/.test(linked.get("cells") ?? "");
  if (cellsAreSet) cellsField.value = linked.get("cells") ?? "";
  // Whoever only followed a link has not agreed to lose a ranked game.
  ask("ranking");
} else {
  writeField();
  cellsAreSet = cells() !== STANDARD_CELLS;
}
