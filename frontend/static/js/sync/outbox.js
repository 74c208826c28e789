/**
 * Reports to the server whatever waits: preferences, games begun here, commands and time on show.
 * The server resolves every disagreement, and its receipts say how.
 */
/** @import { Copy, Receipt, Report } from "../common/types.js" */
/** @import { SavedGame, Waiting } from "./games.js" */

import { Refusal, request } from "../common/api.js";
import * as engine from "../common/engine.js";
import * as games from "./games.js";
import { hearing, strandsMoves, unanswered } from "./hearing.js";
import { notify } from "./notices.js";
import { heedRefusal, isSignedOut } from "./player.js";
import { loaded, read, write } from "./store.js";

/** @typedef {{ report: Report, sent: Waiting[], isWhole: boolean }} Parcel */

const PATIENCE_MS = 10_000;
const RETRY_MS = 2500;
// A command takes as many bytes as this many steps of a line.
const STEPS_A_COMMAND = 10;

/** The game on this page's table: whether it is on show, and whether its socket carries its moves. */
export const table = { gameId: "", isOnShow: () => false, isOnline: () => false, gone: () => {} };

/** @type {Promise<void> | null} */
let sending = null;
let retry = 0;
let hasAskedToPersist = false;

/** Rejects with a Refusal if something is left, and then tries again by itself. */
export function sendWaiting() {
  clearTimeout(retry);
  sending ??= sendAll()
    .catch((error) => {
      if (!isSignedOut()) retry = setTimeout(sendQuietly, RETRY_MS * (0.5 + Math.random()));
      askToPersist();
      throw error;
    })
    .finally(() => {
      sending = null;
    });
  return sending;
}

/** @returns {Promise<boolean>} Whether all is sent. */
export const sendQuietly = () => succeeds(sendWaiting());

/**
 * Reports on a game even if nothing waits in it, to learn what has become of it.
 * @param {string} id
 */
export const askAfter = (id) =>
  succeeds(sendWaiting().then(() => post([parcelOf(id, engine.MOST_REPORTED_COMMANDS)])));

/** @param {Promise<unknown>} work */
const succeeds = (work) =>
  work.then(
    () => true,
    (error) => {
      if (!(error instanceof Refusal)) throw error;
      return false;
    },
  );

/** Safari clears a site's storage after a week without a visit, unless it has agreed to this. */
function askToPersist() {
  if (hasAskedToPersist || !games.ownGames().some(({ state }) => games.waitingIn(state.id).length))
    return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

async function sendAll() {
  await loaded;
  while ((await sendGames()) || (await sendPreferences()));
}

async function sendPreferences() {
  const changed = read("changed-preferences");
  if (!changed || isSignedOut()) return false;
  await request("PATCH", "me/preferences/", changed, PATIENCE_MS).catch((error) => {
    // A preference that a newer release has dropped would wait for ever.
    if (error.code !== "malformed") throw error;
  });
  if (read("changed-preferences") === changed) write([["changed-preferences", undefined]]);
  return true;
}

async function sendGames() {
  /** @type {Parcel[]} */
  const parcels = [];
  let room = engine.MOST_REPORTED_COMMANDS;
  for (const game of games.ownGames().filter(needsReport).slice(0, engine.MOST_REPORTS)) {
    parcels.push(parcelOf(game.state.id, room));
    room -= games.waitingIn(game.state.id).length;
    room -= Math.ceil((game.line?.steps.length ?? 0) / STEPS_A_COMMAND);
    if (room <= 0) break;
  }
  if (parcels.length) await post(parcels);
  return parcels.length > 0;
}

/** @param {SavedGame} game */
function needsReport(game) {
  const { id } = game.state;
  if (id !== table.gameId) return games.isUnsent(game);
  // The game on the table reports its time as its socket opens.
  return !table.isOnline() && Boolean(game.opening || games.waitingIn(id).length);
}

/** @param {Parcel[]} parcels */
async function post(parcels) {
  const body = { account: games.account(), games: parcels.map(({ report }) => report) };
  const patience = PATIENCE_MS + 10 * parcels.flatMap(({ sent }) => sent).length;
  /** @type {Receipt[]} */
  const receipts = await request("POST", "offline/games/", body, patience).catch((error) => {
    if (body.account === games.account()) heedRefusal(error);
    throw error;
  });
  if (body.account !== games.account()) return;
  for (const [index, receipt] of receipts.entries()) file(receipt, parcels[index]);
}

/**
 * @param {string} id
 * @param {number} room
 * @returns {Parcel}
 */
function parcelOf(id, room) {
  const [saved, waiting] = [games.savedGame(id), games.waitingIn(id)];
  const sent = waiting.slice(0, room);
  const isWhole = sent.length === waiting.length;
  const version = saved?.state.version ?? 0;
  const clock = isWhole ? games.readingOf(id) : sent.at(-1);
  const report = {
    id,
    version,
    elapsed_ms: Math.round(clock?.elapsed ?? 0),
    waiting: sent.map(({ command, elapsed, madeAt }) => ({
      command: { ...command, version },
      elapsed_ms: Math.round(elapsed),
      age_ms: ageOf(madeAt),
    })),
    opening: saved?.opening ? { ...saved.opening, age_ms: ageOf(saved.savedAt) } : null,
    copy: saved && sent.length ? copyOf(saved) : null,
    attended: id === table.gameId && table.isOnShow(),
  };
  return { report, sent, isWhole };
}

/** @param {number} moment */
const ageOf = (moment) => Math.min(engine.LONGEST_TIME_MS, Math.max(0, Date.now() - moment));

/**
 * @param {SavedGame} saved
 * @returns {Copy | null}
 */
function copyOf({ state, line, savedAt }) {
  if (!line || line.steps.length > engine.MOST_COPIED_STEPS) return null;
  const { deal, puzzle, autoplay, moves, rules_version } = state;
  const opening = {
    age_ms: Math.min(engine.LONGEST_TIME_MS, ageOf(savedAt) + state.elapsed_ms),
    ...(puzzle ? { puzzle: puzzle.number } : { deal }),
    cells: state.cells.length,
    rules_version,
  };
  return { opening: deal ? opening : null, steps: line.steps, moves, autoplay };
}

/**
 * @param {Receipt} receipt
 * @param {Parcel} parcel
 */
function file({ id, game, fork, message, in_step: inStep }, { report, sent, isWhole }) {
  if (message) notify({ text: message, kept: Boolean(fork) });
  // Commands made since the report was sent follow it into its fork.
  const later = fork ? unanswered(id, sent) : [];
  const moving =
    fork && later.length
      ? [
          ...games.unqueueing(id, later),
          ...games.saving(games.known(fork.state, fork.line)),
          ...games.clocking(fork.state.id, later[later.length - 1].elapsed),
          ...games.queueing(fork.state.id, later),
        ]
      : [];
  if (!game) {
    if (id === table.gameId) table.gone();
    return write([...games.forgetting(id), ...moving]);
  }
  const word = { ...game, answered: sent, inStep };
  const heard = games.savedGame(id)?.state.version ?? 0;
  // Another tab has heard more since. Otherwise, a lower version is that of a restored backup.
  if (heard > game.state.version && heard !== report.version)
    return write(games.unqueueing(id, sent));
  // The next report then carries all the commands.
  if (!fork && isWhole && strandsMoves(word)) return;
  write([...hearing(word), ...moving]);
}
