/** A finished game or a pasted line, to step through, scrub, play back or practise from. */

/** @import { Card, Cards } from "../common/types.js" */
import { Refusal, request } from "../common/api.js";
import { byId, inputById, onActions, readBoot, setText } from "../common/dom.js";
import { manageShareLink, shareActions } from "../common/links.js";
import { announce, reporting, toast } from "../common/notices.js";
import { formatTime } from "../table/clock.js";
import { countMoves, dealTitle, describeReview } from "../table/narration.js";
import { pilesOf } from "../table/piles.js";
import { Table } from "../table/table.js";

/**
 * @typedef {Cards & { elapsed_ms: number, moves: number, label: string, sent_home: Card[] }} Frame
 * @typedef {{ deal: number, deal_name: string | null, player: string | null, status: string, frames: Frame[], fault: string | null }} Replay
 */

const LONGEST_LINK = 8000;

const boot = readBoot();
const table = new Table(byId("table"), false);
const scrubber = inputById("scrubber");
/** @type {Frame[]} */
let frames = [];
/** @type {object} What the server needs to find these frames again. */
let source = {};
let shown = 0;
let timer = 0;

/** @param {number} index */
function show(index) {
  const next = Math.max(0, Math.min(frames.length - 1, index));
  const frame = frames[next];
  table.show(pilesOf(frame), { sentHome: next === shown + 1 ? frame.sent_home : [] });
  shown = next;
  scrubber.value = String(next);
  scrubber.ariaValueText = `Move ${frame.moves} ${frame.label}`;
  setText(byId("elapsed"), formatTime(frame.elapsed_ms));
  setText(byId("moves"), String(frame.moves));
  setText(byId("written"), frame.label || "–");
  inputById("practise").disabled = Object.values(frame.foundations).every((rank) => rank === 13);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearTimeout(timer);
  timer = 0;
  const next = frames[shown + 1];
  if (playing && next) {
    timer = setTimeout(() => {
      show(shown + 1);
      setPlaying(true);
    }, next.elapsed_ms - frames[shown].elapsed_ms);
  }
  setText(byId("play-label"), timer ? "Pause" : "Play");
  byId("play").classList.toggle("paused", !timer);
}

/** @param {number} index */
function seek(index) {
  setPlaying(false);
  show(index);
  announce(scrubber.ariaValueText ?? "");
}

/** @param {Replay} replay */
function load(replay) {
  frames = replay.frames;
  document.body.dataset.screen = "game";
  scrubber.max = String(frames.length - 1);
  setText(byId("deal-link"), dealTitle(replay));
  byId("deal-link").setAttribute("href", `/deal/${replay.deal}/`);
  const ending = replay.status === "playing" ? "unfinished" : replay.status;
  const { elapsed_ms, moves } = frames[frames.length - 1];
  const time = replay.player && replay.status === "won" ? ` in ${formatTime(elapsed_ms)}` : "";
  const summary = `${replay.player ?? "Pasted line"}: ${ending}${time}, ${countMoves(moves)}`;
  setText(byId("summary"), summary);
  setText(byId("fault"), replay.fault ?? "");
  show(0);
}

/** @type {Record<string, () => unknown>} */
const actions = {
  first: () => seek(0),
  back: () => seek(shown - 1),
  forward: () => seek(shown + 1),
  last: () => seek(frames.length),
  play: () => {
    if (shown === frames.length - 1) show(0);
    setPlaying(!timer);
  },
  practise: async () => {
    const state = await reporting(
      request("POST", "games/", { midway: { ...source, frame: shown }, attended: true }),
    );
    if (state) location.assign(`/games/${state.id}/`);
  },
  edit: () => {
    setPlaying(false);
    document.body.dataset.screen = "start";
    byId("paste-moves").focus();
  },
  ...shareActions(() => boot.game ?? ""),
};
onActions(actions);
scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", p: "play" };
document.addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey }) => {
  const typing = target instanceof Element && target.closest("input, textarea");
  const watching = frames.length && document.body.dataset.screen === "game";
  if (watching && !(typing || altKey || ctrlKey || metaKey)) actions[KEYS[key]]?.();
});

byId("paste").addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = {
    deal: inputById("paste-deal").value.trim() || undefined,
    moves: inputById("paste-moves").value,
    partial: true,
  };
  source = { line };
  try {
    load(await request("POST", "replays/", line));
    byId("play").focus();
    setText(byId("paste-error"), "");
    const link = `?${new URLSearchParams({ deal: line.deal ?? "", moves: line.moves })}`;
    history.replaceState(null, "", link.length < LONGEST_LINK ? link : location.pathname);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(byId("paste-error"), error.message);
  }
});

const linked = new URLSearchParams(location.search);
if (!boot.game && linked.has("moves")) {
  inputById("paste-deal").value = linked.get("deal") ?? "";
  inputById("paste-moves").value = linked.get("moves") ?? "";
  /** @type {HTMLFormElement} */ (byId("paste")).requestSubmit();
}

if (boot.game) {
  source = { game: boot.game, key: boot.key };
  const replay = await reporting(
    request("GET", `games/${boot.game}/replay/?key=${boot.key ?? ""}`),
  );
  if (replay) load(replay);
  if (replay && boot.own) {
    manageShareLink("GET", boot.game);
    if (replay.status === "won") {
      const placing = await reporting(request("GET", `games/${boot.game}/placing/`));
      if (placing) toast.show(placing.text, { "New hand": () => location.assign("/") }, 6);
    }
    const review = await request("GET", `games/${boot.game}/review/`).catch(() => null);
    if (review) setText(byId("review"), describeReview(review, replay.status === "won"));
  }
}
