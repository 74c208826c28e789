/** One game on this page: what to show of it now, whether or not the server can be reached. */
/** @import { Game } from "../common/engine.js" */
/** @import { Command, State, Words } from "../common/types.js" */
/** @import { Reading, SavedGame } from "./games.js" */
import * as engine from "../common/engine.js";
import * as games from "./games.js";
import { happen, predict, stateOf } from "./optimistic.js";
import { isSignedOut } from "./player.js";
import { GameSocket } from "./socket.js";
import { Stopwatch } from "./stopwatch.js";
import { watch, write } from "./store.js";

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {() => void} ticked
 * @property {(message: string) => void} refused
 */

// How long the server has to answer before the device's own copy is shown, or said to be waiting.
const PATIENCE_MS = 1500;
const TICK_MS = 500;
const NOTE_EVERY_MS = 5000;

export class Session {
  /** @type {GameSocket | null} Null while a visitor is only looking at a deal. */
  socket = null;
  /** A new hand has been asked for, so this one's time can no longer run out here. */
  isBeingReplaced = false;
  #stopwatch = new Stopwatch();
  /** @type {Reading | undefined} The last that the stopwatch was set from. */
  #reading;
  /** @type {SavedGame | undefined} */
  #saved;
  #ranUnreported = false;
  /** Whether the saved copy may be shown. At first another device may have played since. */
  #trusted;
  #openedAt = performance.now();
  #ticker = setInterval(() => this.#tick(), TICK_MS);
  #unwatch = watch((changes, reread) => {
    if (reread && this.socket?.status === "online") this.socket.restart();
    if (changes.length && changes.every(([key]) => key.startsWith("clock:"))) this.#followClock();
    else this.#update();
  });

  /**
   * @param {string} gameId
   * @param {Words} words
   * @param {Listener} listener
   * @param {{ fresh?: boolean, draft?: SavedGame }} options A `fresh` game was saved just now. A
   *   `draft` is on show to a visitor, and becomes a game at their first input.
   */
  constructor(gameId, words, listener, { fresh = false, draft }) {
    this.gameId = gameId;
    this.words = words;
    this.listener = listener;
    this.#saved = draft ?? games.savedGame(gameId);
    this.#ranUnreported = Boolean(games.readingOf(gameId)?.unreported);
    this.#trusted = fresh || Boolean(this.#saved && games.isUnsent(this.#saved));
    if (!draft) this.#connect();
    this.#followClock();
  }

  close() {
    this.#unwatch();
    this.noteTime();
    clearInterval(this.#ticker);
    this.socket?.close();
  }

  /** @returns {Game | null} */
  get game() {
    const saved = this.#saved;
    if (!saved || !this.#trusted || this.isDenied) return null;
    const game = predict(saved);
    if (!saved.line) return game.status === "playing" ? happen(game, engine.Left()) : game;
    // The server saw no device and paused it, but it plays on while it is on show here.
    return game.away && !document.hidden ? happen(game, engine.Returned()) : game;
  }

  /** @returns {State | null} */
  get state() {
    const { game } = this;
    if (!game || !this.#saved) return null;
    const state = stateOf(this.#saved, game, this.words);
    if (game.is_over) return state;
    const limit = game.terms.time_limit_ms ?? Number.POSITIVE_INFINITY;
    return { ...state, elapsed_ms: Math.min(this.#stopwatch.elapsed, limit) };
  }

  /** Whether the server has the game as it is shown. */
  get isSynced() {
    return !this.#saved || !games.isUnsent(this.#saved);
  }

  get isCutOff() {
    return this.socket?.status === "cut off";
  }

  get isDenied() {
    return this.socket?.status === "gone" || isSignedOut();
  }

  /** How many commands have waited long enough to be worth a mention. */
  get overdue() {
    const waiting = games.waitingIn(this.gameId);
    const slow = this.isCutOff || Date.now() - (waiting[0]?.madeAt ?? Number.NaN) > PATIENCE_MS;
    return slow ? waiting.length : 0;
  }

  get awaitsHint() {
    return Boolean(this.socket?.hint);
  }

  /** @param {Command} command */
  allows(command) {
    const { game } = this;
    return Boolean(game) && !engine.objection_to(/** @type {Game} */ (game), command);
  }

  /** @param {Command & { id?: string }} command One that the referee refuses changes nothing. */
  send(command) {
    if (this.#overrun >= 0) this.#queue({ type: "expire" });
    const { game } = this;
    const objection = game && engine.objection_to(game, command);
    if (!game || objection) {
      const message = objection && this.words.objections[objection];
      return message ? this.listener.refused(message) : undefined;
    }
    if (command.type === "hint" && !this.isCutOff) return this.#askForHint();
    const { to } = engine.action_for(game, command);
    this.#queue(to ? { ...command, to } : command);
  }

  /** Call when the table has gone on or off show, or the network has come back. */
  wake() {
    this.noteTime();
    this.#reading = undefined;
    this.#update();
    this.socket?.connection.wake();
  }

  /** So that a reload, or another tab, carries on from the same time. */
  noteTime() {
    const { elapsed } = this.#stopwatch;
    const reading = games.readingOf(this.gameId);
    const isSaved = games.savedGame(this.gameId)?.state.terms.pausable;
    if (isSaved && elapsed > (reading?.elapsed ?? 0))
      write(games.clocking(this.gameId, elapsed, this.socket?.status !== "online"));
  }

  /** A dead connection takes a while to notice, and the page may be killed meanwhile. */
  get #isNoteDue() {
    return this.#stopwatch.elapsed - (this.#reading?.elapsed ?? 0) > NOTE_EVERY_MS;
  }

  /** How far the clock of a game in play is past its limit. */
  get #overrun() {
    const { game } = this;
    const isInPlay = game?.status === "playing" && this.socket && !this.isBeingReplaced;
    const limit = isInPlay ? game.terms.time_limit_ms : null;
    return this.#stopwatch.elapsed - (limit ?? Number.POSITIVE_INFINITY);
  }

  /** @param {Command & { id?: string }} command */
  #queue(command) {
    const { gameId, socket } = this;
    const { elapsed } = this.#stopwatch;
    // The command overtakes any hint.
    if (socket) socket.hint = null;
    write([
      ...this.#begun(),
      ...games.queueing(gameId, [games.made(gameId, command, elapsed)]),
      ...games.clocking(gameId, elapsed),
    ]);
    if (!socket) this.#connect();
  }

  #askForHint() {
    write(this.#begun());
    (this.socket ?? this.#connect()).hint ??= games.newId();
    this.#update();
  }

  /** A draft is saved at its first command, and so is a game that another tab has cleared away. */
  #begun() {
    const saved = this.#saved;
    if (!saved || games.savedGame(this.gameId)) return [];
    return games.saving({ ...saved, savedAt: games.known(saved.state, saved.line).savedAt });
  }

  #connect() {
    this.socket = new GameSocket(this.gameId, {
      changed: () => this.#update(),
      refused: this.listener.refused,
      elapsed: () => this.#stopwatch.elapsed,
      hasRunUnreported: () => this.#ranUnreported,
    });
    this.#followClock();
    return this.socket;
  }

  #update() {
    const { socket, gameId } = this;
    const kept = this.#saved?.account === games.account() && !this.isDenied;
    if (socket) this.#saved = games.savedGame(gameId) ?? (kept ? this.#saved : undefined);
    if (socket && socket.status !== "connecting") this.#trusted = true;
    if (socket?.status === "online") this.#ranUnreported = false;
    if (socket?.hint && this.isCutOff) {
      // Under the same ID, since the server may have heard the question.
      const id = socket.hint;
      socket.hint = null;
      this.send({ type: "hint", id });
    }
    this.#followClock();
    socket?.transmit();
    this.listener.changed();
  }

  #followClock() {
    const { game, socket } = this;
    const reading = games.readingOf(this.gameId);
    const stoppable = this.#saved?.state.terms.pausable ?? true;
    const playing = Boolean(socket) && game?.status === "playing";
    if (reading && reading !== this.#reading && game) {
      // A daily deal's or a race's clock ran on while the page was closed.
      const ranOn = playing ? Math.max(0, Date.now() - reading.at) : 0;
      this.#stopwatch.elapsed = stoppable
        ? Math.max(this.#stopwatch.elapsed, reading.elapsed)
        : reading.elapsed + ranOn;
      this.#reading = reading;
    }
    const running = playing && !(stoppable && document.hidden);
    this.#stopwatch.running = running;
    if (running && socket?.status !== "online") this.#ranUnreported = true;
  }

  #tick() {
    if (!this.#trusted && performance.now() - this.#openedAt > PATIENCE_MS) {
      this.#trusted = true;
      this.#update();
    }
    this.listener.ticked();
    // When online, the server reports this first.
    if (this.#overrun >= (this.isCutOff ? 0 : PATIENCE_MS)) this.#queue({ type: "expire" });
    else if (this.socket?.status !== "online" || !this.isSynced || this.#isNoteDue) this.noteTime();
  }
}
