/** A finished game or a pasted line, to watch, analyse or practise from. */
/** @import { Analysis, Replay } from "../replay/types.js" */

import { Refusal, request } from "../common/api.js";
import { dealAddress } from "../common/deals.js";
import { byId, ignoreStrayClicks, inputById, onActions, readBoot, setText } from "../common/dom.js";
import { LAST_DEAL } from "../common/engine.js";
import { gettext } from "../common/gettext.js";
import { manageShareLink, shareActions } from "../common/links.js";
import { reporting, toast } from "../common/notices.js";
import { waitingForSolver } from "../common/solver.js";
import { ReplayScreen } from "../replay/screen.js";
import { formatTime } from "../table/clock.js";
import { countMoves, dealTitle, describeProof } from "../table/narration.js";
import { Table } from "../table/table.js";

const LONGEST_LINK = 8000;

const boot = readBoot();
const screen = new ReplayScreen(new Table(byId("table"), false, boot.preferences));
const { playback } = screen;
const keyed = new URLSearchParams({ key: boot.key ?? "" });

/**
 * @param {object} source
 * @param {Replay} replay
 */
function load(source, replay) {
  document.body.dataset.screen = "game";
  setText(byId("deal-link"), dealTitle(replay));
  const address = dealAddress({ deal: replay.deal, cells: replay.opening.cells });
  // A layout has no address until a game on it is stored.
  if (replay.deal <= LAST_DEAL || !("line" in source))
    byId("deal-link").setAttribute("href", address);
  else byId("deal-link").removeAttribute("href");
  setText(byId("summary"), summarise(replay));
  setText(byId("fault"), replay.fault ?? "");
  screen.open(source, replay);
  // For "Edit the line".
  if (replay.fault) showMore(true);
}

/** @param {boolean} shown */
function showMore(shown) {
  byId("more").hidden = !shown;
  byId("more-button").ariaExpanded = String(shown);
  byId("more").scrollIntoView({ block: "nearest" });
}

/** @param {Replay} replay */
function summarise({ player, status, changes }) {
  const [elapsed = 0, count = 0] = changes.at(-1) ?? [];
  const values = {
    player: player ?? gettext("Pasted line"),
    time: formatTime(elapsed),
    moves: countMoves(count),
  };
  if (status === "won" && player) return gettext("%(player)s: won in %(time)s, %(moves)s", values);
  if (status === "won") return gettext("%(player)s: won, %(moves)s", values);
  if (status === "lost") return gettext("%(player)s: lost, %(moves)s", values);
  if (status === "abandoned") return gettext("%(player)s: abandoned, %(moves)s", values);
  return gettext("%(player)s: unfinished, %(moves)s", values);
}

async function analyse() {
  const { source } = screen;
  const button = inputById("analyse");
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  const asked =
    "line" in source
      ? request("POST", "analyses/", Object(source.line))
      : request("GET", `games/${boot.game}/analysis/?${keyed}`);
  /** @type {Analysis | undefined} */
  const analysis = await reporting(waitingForSolver(asked));
  button.ariaBusy = null;
  if (!analysis || source !== screen.source) return;
  const hadFocus = document.activeElement === button;
  screen.annotate(analysis);
  if (hadFocus) byId("comment-title").focus();
}

/** @type {Record<string, () => unknown>} */
const actions = {
  first: () => playback.seek(0),
  back: () => playback.seek(playback.index - 1),
  forward: () => playback.seek(playback.index + 1),
  last: () => playback.seek(playback.frames.length),
  play: () => playback.toggle(),
  analyse,
  learn: () => screen.lesson.start(),
  "watch-par": async () => {
    const { source } = screen;
    const from = playback.frame.kept ? playback.frame.moves : 0;
    const par = await reporting(waitingForSolver(request("POST", "analyses/par/", source)));
    if (!par || source !== screen.source) return;
    const back = () => screen.goTo(from);
    screen.watch(gettext("Par"), 0, par.line, true, back, describeProof(par.proved));
    byId("comment-title").focus();
  },
  practise: async () => {
    const midway = { ...screen.source, frame: playback.frame.number };
    const state = await reporting(request("POST", "games/", { midway, attended: true }));
    if (state) location.assign(`/games/${state.id}/`);
  },
  more: () => showMore(Boolean(byId("more").hidden)),
  edit: () => {
    screen.goTo(0);
    document.body.dataset.screen = "start";
    byId("paste-moves").focus();
  },
  ...shareActions(() => boot.game ?? ""),
};
onActions(actions);
ignoreStrayClicks();

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", p: "play" };
/** @param {KeyboardEvent} event */
function onKey(event) {
  // The table's own keys work only while a lesson asks for a move.
  if (screen.lesson.retry.isAsking) return;
  event.stopPropagation();
  const { key, target, altKey, ctrlKey, metaKey } = event;
  const typing = target instanceof Element && target.closest("input, textarea, select");
  const watching = playback.frame && document.body.dataset.screen === "game";
  if (!watching || typing || altKey || ctrlKey || metaKey || !(key in KEYS)) return;
  event.preventDefault();
  actions[KEYS[key]]();
}
addEventListener("keydown", onKey, { capture: true });

/** @param {string} [spare] What the request must not cost. */
async function watchPasted(spare = "") {
  const start = inputById("paste-deal").value;
  const line = {
    layout: start.trim() ? start : undefined,
    moves: inputById("paste-moves").value,
    partial: true,
  };
  try {
    load({ line }, await request("POST", `replays/?frames=false&spare=${spare}`, line));
    byId("play").focus();
    setText(byId("paste-error"), "");
    const link = `?${new URLSearchParams({ deal: line.layout ?? "", moves: line.moves })}`;
    history.replaceState(null, "", link.length < LONGEST_LINK ? link : location.pathname);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(byId("paste-error"), error.message);
  }
}
byId("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  watchPasted();
});

const linked = new URLSearchParams(location.search);
if (!boot.game && linked.has("moves")) {
  inputById("paste-deal").value = linked.get("deal") ?? "";
  inputById("paste-moves").value = linked.get("moves") ?? "";
  // Whoever only followed a link has not agreed to lose a ranked game.
  watchPasted("ranking").then(() => linked.has("play") && playback.frame && playback.toggle());
}

if (boot.game) {
  const replay = await reporting(
    request("GET", `games/${boot.game}/replay/?frames=false&${keyed}`),
  );
  if (replay) load({ game: boot.game, key: boot.key }, replay);
  if (replay && boot.own) {
    // Analysis counts as help, and this game might still be taken back.
    if (replay.status !== "abandoned") analyse();
    manageShareLink("GET", boot.game);
    // A reload of the win screen comes here, and should not lose what that screen said.
    const [arrival] = performance.getEntriesByType("navigation");
    if (replay.status === "won" && Object(arrival).type === "reload") {
      const placing = await reporting(request("GET", `games/${boot.game}/placing/`));
      if (placing)
        toast.show(placing.text, { [gettext("New hand")]: () => location.assign("/") }, 6);
    }
  }
}
