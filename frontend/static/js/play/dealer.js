/** New hands and restarts: from the server where it answers, and otherwise dealt here. */
/** @import { Boot, Level, Line, Opening, Puzzle, State } from "../common/types.js" */
/** @import { SavedGame } from "../device/games.js" */
/** @import { Session } from "./session.js" */

import { Refusal, request } from "../common/api.js";
import { LEVELS } from "../common/deals.js";
import { gettext } from "../common/gettext.js";
import * as games from "../device/games.js";
import { restock, takeHand } from "../device/hands.js";
import { sendWaiting, within } from "../device/outbox.js";
import { watch, write } from "../device/store.js";
import { cardsOf, lineFrom } from "../table/line.js";
import * as rules from "../table/rules.js";

/** @typedef {{ difficulty?: Level, deal?: number | string, cells?: number }} Wish Empty, it is a restart. */

const PATIENCE_MS = 4000;

export class Dealer {
  /** @param {Boot} boot */
  constructor(boot) {
    this.boot = boot;
  }

  /**
   * @param {Wish} wish
   * @param {Session | null} session The game to replace.
   * @returns {Promise<string>} The ID of the new game, which is saved.
   */
  async deal(wish, session) {
    const old = session?.relay && !session.isDenied ? session : null;
    const state = await askServer(old, () => this.#request(wish, old?.gameId));
    if (!state) return this.#dealHere(wish, old);
    save(games.known(state, lineFrom(state)));
    restock();
    return state.id;
  }

  /**
   * Reopens a game that the one on the table replaced.
   * @param {string} id
   * @param {Session} session
   */
  async takeBack(id, session) {
    const state = await askServer(session, () => request("POST", `games/${id}/take-back/`));
    const saved = games.savedGame(id);
    if (state) return save(games.known(state, saved?.line ?? null));
    if (!saved) throw new Refusal("offline", gettext("That game is not on this device."));
    write(games.commanding(id, { type: "reopen" }, games.readingOf(id)?.elapsed ?? 0));
    session.send({ type: "abandon", successor: id });
  }

  /**
   * A game that this device deals. It is practice, and is not yet saved.
   * @param {Wish} wish
   * @param {{ state: State, line: Line | null }} [like] A game on the same deal: the one that is
   *   restarted, or the server's preview of the one wished for.
   * @returns {SavedGame}
   */
  draft({ difficulty, deal, cells }, like) {
    const { preferences, words } = this.boot;
    const restarted = like && deal === undefined;
    const number = like
      ? like.state.deal
      : deal === undefined
        ? takeHand(difficulty ?? "")
        : numberIn(deal);
    const start =
      like?.line?.start ?? this.#cardsOf(number, difficulty ? LEVELS[difficulty].cells : cells);
    const terms = {
      autoplay: preferences.autoplay,
      time_limit_ms: preferences.time_limit ? this.boot.time_limit_ms : null,
      rules_version: rules.RULES_VERSION,
    };
    /** @type {State} */
    const state = {
      ...UNPLAYED,
      ...start,
      ...terms,
      id: games.newId(),
      deal: number ?? null,
      deal_name: like?.state.deal_name ?? null,
      difficulty: difficulty ?? like?.state.difficulty ?? null,
      practice: words.practice[restarted ? "seen" : deal ? "chosen" : "offline"],
      unwinnable: rules.KNOWN_UNWINNABLE.includes(number ?? 0),
    };
    /** @type {Omit<Opening, "age_ms">} */
    const opening = {
      ...terms,
      deal: restarted ? null : state.deal,
      puzzle: null,
      restarts: restarted ? like.state.id : null,
      chosen: Boolean(deal),
      cells: start.cells.length,
    };
    return { ...games.known(state, { start, steps: [] }), opening };
  }

  /**
   * @param {Puzzle} puzzle
   * @returns {SavedGame}
   */
  draftPuzzle({ number, moves, deal, start }) {
    const game = this.draft({ deal });
    const puzzle = { number, moves };
    const state = { ...game.state, ...start, puzzle, autoplay: true, time_limit_ms: null, can: [] };
    const opening = game.opening && { ...game.opening, deal: null, puzzle: number };
    return { ...games.known(state, lineFrom(start)), opening };
  }

  /**
   * @param {number | null | undefined} number
   * @param {number} [cells]
   */
  #cardsOf(number, cells) {
    if (number === undefined || number === null)
      throw new Refusal(
        "offline",
        gettext("This device has no more hands at that level. Deal one by its number."),
      );
    if (!(number >= 1 && number <= rules.LAST_DEAL))
      throw new Refusal(
        "offline",
        gettext("Offline, type a deal’s number in digits, up to %(last)d.", {
          last: rules.LAST_DEAL,
        }),
      );
    return cardsOf(rules.deal(number, cells));
  }

  /**
   * @param {Wish} wish
   * @param {Session | null} old
   */
  #dealHere(wish, old) {
    const restarts = !wish.difficulty && wish.deal === undefined;
    const game = this.draft(wish, restarts ? games.savedGame(old?.gameId ?? "") : undefined);
    const state = old?.state;
    // A daily deal or a race has one try, which a new hand leaves open.
    if (state && !state.contest && ["playing", "paused"].includes(state.status))
      old.send({ type: "abandon", successor: game.state.id });
    save(game);
    return game.state.id;
  }

  /**
   * @param {Wish} wish
   * @param {string} [replaces]
   * @returns {Promise<State>}
   */
  async #request(wish, replaces) {
    const { time_limit, autoplay } = this.boot.preferences;
    const body = { ...wish, time_limit, autoplay, replaces, attended: true };
    return request("POST", "games/", body).catch((error) => {
      // The game on the table may be someone else's by now, or lost in a restore.
      if (error.code !== "not_found" || !replaces || !Object.keys(wish).length) throw error;
      return this.#request(wish);
    });
  }
}

/**
 * @template T
 * @param {Session | null} session Its moves must reach the server first.
 * @param {() => Promise<T>} ask
 * @returns {Promise<T | null>} Null if the server cannot be reached.
 */
export async function askServer(session, ask) {
  if (session?.isCutOff || !navigator.onLine) return null;
  try {
    await within(
      sendWaiting().then(() => session && whenSettled(session)),
      PATIENCE_MS,
    );
    return await within(ask(), PATIENCE_MS);
  } catch (error) {
    if (error instanceof Refusal && ["offline", "unavailable"].includes(error.code)) return null;
    throw error;
  }
}

/** @param {Session} session */
function whenSettled(session) {
  return new Promise((resolve) => {
    const check = () => (session.isSettled || session.awaitsHint) && resolve(unwatch());
    const unwatch = watch(check);
    check();
  });
}

/** @param {number | string} typed Offline, only a plain number is read. The server reads more. */
function numberIn(typed) {
  const plain = /^\s*#?\s*(\d+|\d{1,3}(,\d{3})+)\s*$/.test(String(typed));
  return plain ? Number(String(typed).replace(/\D/g, "")) : Number.NaN;
}

/** @param {SavedGame} game */
function save(game) {
  write([...games.saving(game), ...games.clocking(game.state.id, game.state.elapsed_ms)]);
}

const UNPLAYED = {
  version: 0,
  status: /** @type {const} */ ("playing"),
  legal: {},
  drag_only: [],
  hint: null,
  advice: null,
  moves: 0,
  elapsed_ms: 0,
  ranked: false,
  capacity: 0,
  last: null,
  sent_home: [],
  can: ["hint", "pause"],
  away: false,
  contest: null,
  replaced_by: null,
  puzzle: null,
};
