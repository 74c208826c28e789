/** Sends the server whatever has been waiting for it: preferences, games and moves. */
/** @import { Receipt, Report } from "../common/types.js" */
/** @import { SavedGame, Waiting } from "./games.js" */
/** @import { Changes } from "./store.js" */

import { Refusal, request } from "../common/api.js";
import { gettext } from "../common/gettext.js";
import * as games from "./games.js";
import { loaded, read, write } from "./store.js";

// The server's limits on one request.
const MOST_GAMES = 25;
const MOST_COMMANDS = 1500;
const LONGEST_AGE_MS = 3650 * 86_400_000;
const PATIENCE_MS = 10_000;
const RETRY_MS = 2500;

/** The game on this page's table: whether it is on show, and whether its socket carries its moves. */
export const table = { gameId: "", isOnShow: () => false, isOnline: () => false };

/** @type {Promise<void> | null} */
let sending = null;
let retry = 0;

/**
 * @template T
 * @param {Promise<T>} work A request, which a line that has gone silent would never end.
 * @param {number} milliseconds
 * @returns {Promise<T>}
 */
export function within(work, milliseconds) {
  const late = new Refusal(
    "offline",
    gettext("The server cannot be reached. Check your connection."),
  );
  return Promise.race([work, new Promise((_, reject) => setTimeout(reject, milliseconds, late))]);
}

/** Rejects with a Refusal if something is left, and then tries again by itself. */
export function sendWaiting() {
  clearTimeout(retry);
  sending ??= sendAll()
    .catch((error) => {
      if (error.code !== "forbidden")
        retry = setTimeout(sendQuietly, RETRY_MS * (0.5 + Math.random()));
      throw error;
    })
    .finally(() => {
      sending = null;
    });
  return sending;
}

/** @returns {Promise<boolean>} Whether all is sent. */
export const sendQuietly = () =>
  sendWaiting().then(
    () => true,
    (error) => {
      if (!(error instanceof Refusal)) throw error;
      return false;
    },
  );

async function sendAll() {
  await loaded;
  while ((await sendPreferences()) || (await sendGames()));
}

async function sendPreferences() {
  const changed = read("changed-preferences");
  if (!changed) return false;
  await within(request("PATCH", "me/preferences/", changed), PATIENCE_MS).catch((error) => {
    // A preference that a newer release has dropped must not hold up the games.
    if (error.code !== "malformed") throw error;
  });
  if (read("changed-preferences") === changed) write([["changed-preferences", undefined]]);
  return true;
}

async function sendGames() {
  /** @type {Map<SavedGame, Waiting[]>} */
  const parcels = new Map();
  let room = MOST_COMMANDS;
  for (const game of games.ownGames()) {
    const { id } = game.state;
    if (id === table.gameId && table.isOnline()) continue;
    // A hint that still wants the solver goes by socket.
    const waiting = games
      .waitingIn(id)
      .filter((each) => each.command.type !== "hint" || each.unchecked);
    // The game on the table reports its time as its socket opens.
    const hasRun = id !== table.gameId && games.readingOf(id)?.unreported;
    if (!game.opening && !waiting.length && !hasRun) continue;
    parcels.set(game, waiting.slice(0, room));
    room -= waiting.length;
    if (room <= 0 || parcels.size === MOST_GAMES) break;
  }
  if (!parcels.size) return false;
  const body = {
    account: games.account(),
    games: [...parcels].map(([game, sent]) => reportOf(game, sent)),
  };
  /** @type {Receipt[]} */
  const receipts = await within(
    request("POST", "offline/games/", body),
    PATIENCE_MS + 10 * (MOST_COMMANDS - room),
  );
  const sent = [...parcels.values()];
  await write(receipts.flatMap((receipt, index) => filing(receipt, sent[index])));
  return true;
}

/**
 * @param {SavedGame} game
 * @param {Waiting[]} sent
 * @returns {Report}
 */
function reportOf({ state: { id, version }, opening, savedAt }, sent) {
  const ageOf = (/** @type {number} */ moment) =>
    Math.min(LONGEST_AGE_MS, Math.max(0, Date.now() - moment));
  return {
    id,
    version,
    elapsed_ms: Math.round(games.readingOf(id)?.elapsed ?? 0),
    waiting: sent.map(({ command, elapsed, madeAt }) => ({
      command: { ...command, version },
      elapsed_ms: Math.round(elapsed),
      age_ms: ageOf(madeAt),
    })),
    opening: opening ? { ...opening, age_ms: ageOf(savedAt) } : null,
    attended: id === table.gameId && table.isOnShow(),
  };
}

/**
 * @param {Receipt} receipt
 * @param {Waiting[]} sent
 */
function filing({ id, game, fork, message }, sent) {
  const saved = games.savedGame(id);
  if (!saved) return [];
  if (!game) return [...rescuing(saved, message), ...games.forgetting(id)];
  const changes = games.unqueueing(id, sent);
  const reading = games.readingOf(id);
  if (reading?.unreported) changes.push([`clock:${id}`, { ...reading, unreported: false }]);
  if (message) changes.push(["notice", message]);
  // Another tab may have sent the same, and played on since.
  if (game.state.version < saved.state.version && !games.waitingIn(id).some(isIn(sent)))
    return changes;
  const unmoved = !fork && game.state.moves === saved.state.moves;
  changes.push(
    ...games.saving(games.known(game.state, game.line ?? (unmoved ? saved.line : null))),
  );
  const later = games.waitingIn(id).filter((each) => !isIn(sent)(each));
  if (fork && later.length) {
    changes.push(
      ...games.unqueueing(id, later),
      ...games.saving(games.known(fork.state, fork.line)),
      ...games.queueing(fork.state.id, later),
    );
  }
  return changes;
}

/**
 * The server has lost the game, as in a restore from a backup, so its moves go up as a new one.
 * @param {SavedGame} lost
 * @param {string | null} message
 * @returns {Changes}
 */
function rescuing(lost, message) {
  const { state, line } = lost;
  const waiting = games.waitingIn(state.id);
  if (!waiting.length) return [];
  if (lost.opening || !line || !state.deal) return [["notice", message]];
  const { deal, autoplay, time_limit_ms, rules_version } = state;
  const cells = state.cells.length;
  const opening = {
    deal: state.puzzle ? null : deal,
    puzzle: state.puzzle?.number ?? null,
    restarts: null,
    chosen: true,
    autoplay,
    time_limit_ms,
    cells,
    rules_version,
  };
  const moves = line.steps.map((step) => ({ type: "move", card: step.slice(0, 2), to: step[2] }));
  const earlier = [...moves, { type: "rewind", moves: state.moves }].map((command, index) => ({
    ...waiting[0],
    command: { ...command, id: games.newId() },
    order: index - moves.length - 1,
  }));
  const copy = { ...state, id: games.newId(), version: 0, moves: 0 };
  return [
    ...games.saving({ ...lost, state: copy, line: { ...line, steps: [] }, opening }),
    ...games.clocking(copy.id, games.readingOf(state.id)?.elapsed ?? 0),
    ...games.queueing(copy.id, [...earlier, ...waiting]),
    [
      "notice",
      gettext(
        "The server no longer had that game. Your moves are kept as a practice game in My games.",
      ),
    ],
  ];
}

/** @type {(some: Waiting[]) => (one: Waiting) => boolean} */
const isIn = (some) => (one) => some.some(({ command }) => command.id === one.command.id);
