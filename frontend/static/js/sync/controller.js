/** Which game is on this page's table, and all that a player can do to it. Nothing here draws. */
/** @import { Game } from "../common/engine.js" */
/** @import { Boot, Command } from "../common/types.js" */
/** @import { Wish } from "./drafts.js" */
/** @import { SavedGame } from "./games.js" */
/** @import { Listener as SessionListener } from "./session.js" */
import { restarts_in_place, STANDARD_CELLS } from "../common/engine.js";
import { dealHand, dealPuzzle } from "./dealer.js";
import * as games from "./games.js";
import { notices } from "./notices.js";
import { predict } from "./optimistic.js";
import { isSignedOut } from "./player.js";
import { Session } from "./session.js";
import { isStoring, read, watch, write } from "./store.js";

/**
 * @typedef {object} PageListener
 * @property {() => void} opened Another game is on the table.
 * @property {(restarts: boolean) => string} [replacing] What a new hand will do, for beside Take back.
 *
 * The game that a new hand has replaced, and that Take back returns to. It outlasts a reload.
 * @typedef {{ id: string, successor: string, news: string, restarts: boolean, staysOpen: boolean, elapsed: number }} Slip
 *   `elapsed` is its time, with that of any hands passed through since.
 */

export class Controller {
  /** @type {Session | null} */
  session = null;
  /** While a new hand is on its way, the old one takes no more commands. */
  isDealing = false;
  /** @type {Set<string>} Replaced games just passed through, in case saved copies form a ring. */
  #passed = new Set();

  /**
   * @param {Boot} boot
   * @param {SessionListener & PageListener} listener
   */
  constructor(boot, listener) {
    this.boot = boot;
    this.listener = listener;
    document.addEventListener("visibilitychange", () => this.session?.wake());
    addEventListener("online", () => this.session?.wake());
    addEventListener("offline", () => this.session?.socket?.connection.drop());
    addEventListener("pagehide", () => this.session?.noteTime());
    watch(() => this.session || listener.changed());
  }

  get state() {
    return this.session?.state ?? null;
  }

  /** Empty while a visitor is only looking at a deal. */
  get gameId() {
    return this.session?.socket ? this.session.gameId : "";
  }

  get notices() {
    return notices();
  }

  get isStoring() {
    return isStoring();
  }

  /** @returns {Slip | null} */
  get slip() {
    /** @type {Slip | undefined} */
    const slip = read("slip");
    const game = this.session?.game;
    if (!slip || !game || slip.successor !== this.gameId || game.is_played || game.is_over)
      return null;
    const old = games.savedGame(slip.id);
    return old && (slip.staysOpen ? !predict(old).is_over : predict(old).successor) ? slip : null;
  }

  /**
   * @param {string} gameId
   * @param {{ fresh?: boolean, draft?: SavedGame }} options As for a `Session`.
   */
  open(gameId, options = {}) {
    this.session?.close();
    const listener = { ...this.listener, changed: () => this.#changed() };
    this.session = new Session(gameId, this.boot.words, listener, options);
    this.listener.opened();
    this.#changed();
  }

  /** Opens the home page's game. The server chooses, unless this device knows of later play. */
  resume() {
    const { game, offline } = this.boot;
    const latest = games
      .latestFirst(games.ownGames())
      .find(
        (saved) =>
          !saved.state.puzzle && (offline || games.isUnsent(saved)) && !predict(saved).is_over,
      );
    const gameId = latest?.state.id ?? game;
    if (gameId) this.open(gameId, { fresh: offline });
  }

  /** @param {Command} command */
  send(command) {
    if (this.isDealing) return;
    // Even one that is never shown may have reached the server.
    if (command.type === "hint" && this.slip && this.session?.allows(command))
      write([["slip", undefined]]);
    this.session?.send(command);
  }

  /**
   * Rejects with a Refusal if no hand can be had.
   * @param {Wish} wish
   * @returns {Promise<boolean>} Whether another game is on the table.
   */
  async deal(wish) {
    // A game whose cards have not come yet is left as it is.
    const old = this.gameId && this.session?.game ? this.session : null;
    const [game, state] = [old?.game, old?.state];
    const leaves = game && !game.is_over && !state?.puzzle;
    const isSameDeal =
      leaves &&
      String(wish.deal) === String(state?.deal) &&
      (wish.cells ?? STANDARD_CELLS) === state?.cells.length &&
      !state.midway;
    const restarts = !wish.difficulty && (wish.deal === undefined || Boolean(isSameDeal));
    if (restarts && game && restarts_in_place(game)) {
      this.send({ type: "rewind", moves: 0 });
      return false;
    }
    if (restarts && !old) return false;
    const slip = leaves && this.#slipFrom(game, restarts);
    return this.#change(async () => {
      const successor = await dealHand(this.boot, restarts ? {} : wish, old);
      const elapsed = (slip ? slip.elapsed : 0) + (old?.state?.elapsed_ms ?? 0);
      if (slip) write([["slip", { ...slip, successor, elapsed }]]);
      this.open(successor, { fresh: true });
    });
  }

  /** @param {number} [number] Without it, the one that suits the player. */
  dealPuzzle(number) {
    return this.#change(async () => {
      const game = await dealPuzzle(this.boot, number, this.gameId ? this.session : null);
      if (typeof game === "string") this.open(game);
      else this.open(game.state.id, { draft: game, fresh: true });
    });
  }

  takeBack() {
    const { slip, session } = this;
    const old = slip && games.savedGame(slip.id);
    if (!old || !session || this.isDealing) return;
    if (!slip.staysOpen) {
      const { elapsed_ms = 0 } = session.state ?? {};
      const elapsed = slip.elapsed + elapsed_ms;
      const reopen = games.made(slip.id, { type: "reopen" }, elapsed);
      write([...games.queueing(slip.id, [reopen]), ...games.clocking(slip.id, elapsed)]);
      session.send({ type: "abandon", successor: slip.id });
    }
    write([["slip", undefined]]);
    this.open(slip.id, { fresh: true });
  }

  /**
   * After two new hands in a row, Take back still returns to the first game.
   * @param {Game} game The one on the table, which is about to be replaced.
   * @param {boolean} restarts
   */
  #slipFrom(game, restarts) {
    const first = this.slip ?? { id: this.gameId, staysOpen: restarts_in_place(game), elapsed: 0 };
    if (this.slip && !this.slip.restarts) return this.slip;
    return { ...first, restarts, news: this.listener.replacing?.(restarts) ?? "" };
  }

  /** @param {() => Promise<void>} change */
  async #change(change) {
    if (this.isDealing || isSignedOut()) return false;
    const old = this.session;
    this.isDealing = true;
    if (old) old.isBeingReplaced = true;
    try {
      await change();
      return true;
    } catch (error) {
      // The page then asks the player to sign in.
      if (isSignedOut()) return false;
      throw error;
    } finally {
      this.isDealing = false;
      if (old) old.isBeingReplaced = false;
      this.#changed();
    }
  }

  #changed() {
    this.listener.changed();
    queueMicrotask(() => this.#follow());
  }

  /** Another device or tab has gone on to another game. */
  #follow() {
    const { state } = this;
    const next = state?.replaced_by ?? state?.followed_by;
    if (state && !next) this.#passed.clear();
    if (!next || this.isDealing || this.#passed.has(this.gameId + state?.version)) return;
    this.#passed.add(this.gameId + state?.version);
    this.open(next);
  }
}
