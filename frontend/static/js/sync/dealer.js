/** New hands and puzzles: from the server where it answers in time, and otherwise from here. */
/** @import { Boot, Puzzle, Stake, State } from "../common/types.js" */
/** @import { Wish } from "./drafts.js" */
/** @import { SavedGame } from "./games.js" */
/** @import { Session } from "./session.js" */

import { isUnreachable, Refusal, request, unreachable } from "../common/api.js";
import { gettext } from "../common/gettext.js";
import { within } from "../common/patience.js";
import { draftHand, draftPuzzle, draftRestart } from "./drafts.js";
import * as games from "./games.js";
import { restock } from "./hands.js";
import { predict, stateOf } from "./optimistic.js";
import { sendWaiting } from "./outbox.js";
import { heedRefusal } from "./player.js";
import * as puzzles from "./puzzles.js";
import { watch, write } from "./store.js";

// The timeout for all of a deal's requests. A page from the service worker has waited already.
const PATIENCE_MS = 2600;
const PATIENCE_OFFLINE_MS = 600;
// Where the device cannot deal by itself.
const LONG_PATIENCE_MS = 10_000;

/**
 * @param {Boot} boot
 * @param {Wish} wish
 * @param {Session | null} old The game to replace.
 * @returns {Promise<string>} The ID of the new game, which is saved.
 */
export async function dealHand(boot, wish, old) {
  const restarts = !wish.difficulty && wish.deal === undefined;
  const restart = restarts && draftRestart(boot, games.savedGame(old?.gameId ?? ""));
  if (restart) return replaceHere(old, restart);
  // The server withdraws its own hand if it hears of one with this ID.
  const standIn = games.newId();
  const { time_limit, autoplay } = boot.preferences;
  const body = { ...wish, time_limit, autoplay, attended: true, stand_in: standIn };
  const fromServer = async () => {
    const { stake, ...state } = await askForHand(body, old?.gameId);
    return () => {
      if (stake) write([["stake", { ...stake, id: state.id, deal: state.deal }]]);
      return keepDealt(boot, state, old, standIn);
    };
  };
  const fromHere = () => {
    if (restarts) throw unreachable();
    return replaceHere(old, draftHand(boot, wish, standIn), standIn);
  };
  return fromServerOrHere(old, fromServer, fromHere, patienceOn(boot, wish.difficulty));
}

/**
 * @param {Boot} boot
 * @param {number | undefined} wanted Without it, the one that suits the player.
 * @param {Session | null} old
 * @returns {Promise<string | SavedGame>} The ID of a game at that puzzle, or a draft of one.
 */
export function dealPuzzle(boot, wanted, old) {
  /** @type {(number: number | undefined, puzzle?: Puzzle) => string | SavedGame} */
  const open = (number, puzzle) => {
    const { next, game } = puzzles.progress() ?? {};
    const begun = (number === next?.number && game) || begunHere(number);
    if (begun || puzzle) return begun || draftPuzzle(boot, /** @type {Puzzle} */ (puzzle));
    throw new Refusal("offline", gettext("This device has no more puzzles until it is online."));
  };
  const fromServer = async () => {
    const progress = await request("GET", "puzzles/");
    const puzzle = wanted ? await puzzles.find(wanted) : progress.next;
    return () => {
      puzzles.keep(progress);
      return open(puzzle.number, puzzle);
    };
  };
  const fromHere = () => {
    // If the wanted puzzle is not on the device, deal one that is.
    const canBeHad = wanted && (puzzles.onDevice(wanted) || begunHere(wanted));
    const number = canBeHad ? wanted : puzzles.progress()?.next?.number;
    return open(number, puzzles.onDevice(number));
  };
  return fromServerOrHere(old, fromServer, fromHere, patienceOn(boot));
}

/** @type {(boot: Boot, ranked?: unknown) => number} */
const patienceOn = (boot, ranked) => (boot.offline && !ranked ? PATIENCE_OFFLINE_MS : PATIENCE_MS);

/**
 * @template T
 * @param {Session | null} old Its commands must reach the server first.
 * @param {() => Promise<() => T>} fromServer Gives what to do with the answer, if it is in time.
 * @param {() => T} fromHere Throws a Refusal if the device cannot.
 * @param {number} patience
 * @returns {Promise<T>}
 */
async function fromServerOrHere(old, fromServer, fromHere, patience) {
  if (old?.isCutOff || !navigator.onLine) return fromHere();
  let isOver = false;
  const answer = whenSent(old).then(() => (isOver ? Promise.reject(unreachable()) : fromServer()));
  try {
    return (await within(answer, patience, unreachable()))();
  } catch (error) {
    if (!isUnreachable(error)) throw error;
    try {
      return fromHere();
    } catch (cannot) {
      const late = within(answer, LONG_PATIENCE_MS, unreachable());
      return (await late.catch((error) => Promise.reject(isUnreachable(error) ? cannot : error)))();
    }
  } finally {
    isOver = true;
  }
}

/** @param {Session | null} session */
async function whenSent(session) {
  await sendWaiting();
  await new Promise((resolve) => {
    const check = () => games.waitingIn(session?.gameId ?? "").length || resolve(unwatch());
    const unwatch = watch(check);
    check();
  });
}

/**
 * @param {Wish} wish
 * @param {string} [replaces]
 * @returns {Promise<State & { stake?: Stake }>}
 */
function askForHand(wish, replaces) {
  const body = { ...wish, replaces, account: games.account() };
  return request("POST", "games/", body).catch((error) => {
    // The game on the table may be someone else's by now, or lost in a restore.
    if (error.code === "not_found" && replaces && (wish.difficulty || wish.deal))
      return askForHand(wish);
    heedRefusal(error);
    throw error;
  });
}

/**
 * @param {Boot} boot
 * @param {State} state The server's new hand.
 * @param {Session | null} old The server has replaced it, and its socket may not have said so yet.
 * @param {string} commandId
 */
function keepDealt({ words }, state, old, commandId) {
  const saved = games.savedGame(old?.gameId ?? "");
  const abandon = { id: commandId, type: "abandon", successor: state.id };
  if (saved && old?.allows(abandon)) {
    const done = games.made(old.gameId, abandon, old.state?.elapsed_ms ?? 0);
    const { version } = saved.state;
    const replaced = { ...stateOf(saved, predict(saved, [done]), words), version };
    write(games.saving(games.known(replaced, saved.line)));
  }
  // Another tab may have opened it already.
  if (!games.savedGame(state.id)) {
    const { columns, cells, foundations } = state;
    save(games.known(state, { start: { columns, cells, foundations }, steps: [] }));
  }
  restock();
  return state.id;
}

/**
 * @param {Session | null} old
 * @param {SavedGame} game
 * @param {string} [commandId]
 */
function replaceHere(old, game, commandId = games.newId()) {
  const abandon = { id: commandId, type: "abandon", successor: game.state.id };
  save(game);
  if (old?.allows(abandon)) old.send(abandon);
  return game.state.id;
}

/** @param {SavedGame} game */
function save(game) {
  write([...games.saving(game), ...games.clocking(game.state.id, game.state.elapsed_ms)]);
}

/** @param {number | undefined} number */
const begunHere = (number) =>
  games
    .ownGames()
    .findLast((saved) => number && saved.state.puzzle?.number === number && !predict(saved).is_over)
    ?.state.id;
