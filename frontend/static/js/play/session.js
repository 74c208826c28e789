/** One game on this page: what to show of it now, whether or not the server can be reached. */
/** @import { Command, State, Words } from "../common/types.js" */
/** @import { Reading, SavedGame } from "../device/games.js" */
import * as games from "../device/games.js";
import { watch, write } from "../device/store.js";
import { foresee } from "./foresight.js";
import { Relay } from "./relay.js";
import { Stopwatch } from "./stopwatch.js";

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {() => void} ticked
 * @property {(message: string) => void} refused
 */

// How long the server has to answer before the device's own copy is shown, or said to be waiting.
const PATIENCE_MS = 1500;

export class Session {
  /** @type {Relay | null} */
  relay = null;
  #stopwatch = new Stopwatch();
  /** @type {Reading | undefined} The last that the stopwatch was set from. */
  #reading;
  /** @type {SavedGame | undefined} */
  #saved;
  #ranUnreported = false;
  /** Whether the saved copy may be shown. At first another device may have played since. */
  #trusted;
  #openedAt = performance.now();
  #ticker = setInterval(() => this.#tick(), 500);
  #unwatch = watch((changes) =>
    changes.every(([key]) => key.startsWith("clock:")) ? this.#followClock() : this.#update(),
  );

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
    this.#noteTime();
    clearInterval(this.#ticker);
    this.relay?.close();
  }

  /** @returns {State | null} */
  get state() {
    const status = this.relay?.status;
    if (!this.#saved || (!this.#trusted && status === "connecting")) return null;
    const state = foresee(this.#saved, games.waitingIn(this.gameId), this.words, !document.hidden);
    const limit = state.time_limit_ms ?? Number.POSITIVE_INFINITY;
    const isFinal = this.isSettled && !["playing", "paused"].includes(state.status);
    return isFinal ? state : { ...state, elapsed_ms: Math.min(this.#stopwatch.elapsed, limit) };
  }

  /** Whether the server has the game as it is shown. */
  get isSettled() {
    return !this.#saved || !games.isUnsent(this.#saved);
  }

  get isCutOff() {
    return this.relay?.status === "cut off";
  }

  get isDenied() {
    return this.relay?.status === "signed out" || this.relay?.status === "gone";
  }

  /** How many commands have waited long enough to be worth a mention. */
  get overdue() {
    const waiting = games.waitingIn(this.gameId).filter(({ command }) => command.type !== "hint");
    const slow = this.isCutOff || Date.now() - (waiting[0]?.madeAt ?? Number.NaN) > PATIENCE_MS;
    return slow ? waiting.length : 0;
  }

  get awaitsHint() {
    return games
      .waitingIn(this.gameId)
      .some((each) => each.command.type === "hint" && !each.unchecked);
  }

  /** @param {Command} command */
  send(command) {
    // A draft is saved now, and so is a game that another tab has cleared away as an old one.
    const unsaved = this.#saved?.account === games.account() && !games.savedGame(this.gameId);
    const begun =
      unsaved && this.#saved ? games.saving({ ...this.#saved, savedAt: Date.now() }) : [];
    const limit = this.#saved?.state.time_limit_ms;
    const { elapsed } = this.#stopwatch;
    const inTime = !limit || elapsed < limit || this.state?.status !== "playing";
    const unchecked = command.type === "hint" && this.isCutOff;
    write([
      ...begun,
      ...games.commanding(this.gameId, inTime ? command : { type: "expire" }, elapsed, unchecked),
    ]);
    if (!this.relay) this.#connect();
  }

  /** Call when the table has gone on or off show, or the network has come back. */
  wake() {
    this.#noteTime();
    this.#reading = undefined;
    this.#update();
    this.relay?.connection.wake();
  }

  #connect() {
    this.relay = new Relay(this.gameId, {
      changed: () => this.#update(),
      refused: this.listener.refused,
      unreportedTime: () => (this.#ranUnreported ? this.#stopwatch.elapsed : null),
    });
  }

  #update() {
    const { relay, gameId } = this;
    if (relay) this.#saved = games.savedGame(gameId) ?? (this.isDenied ? undefined : this.#saved);
    if (relay && relay.status !== "connecting") this.#trusted = true;
    if (relay?.status === "online") this.#ranUnreported = false;
    if (this.isCutOff && this.awaitsHint) {
      const hints = games.waitingIn(gameId).filter(({ command }) => command.type === "hint");
      write(
        games.queueing(
          gameId,
          hints.map((hint) => ({ ...hint, unchecked: true })),
        ),
      );
      return;
    }
    this.#followClock();
    relay?.transmit();
    this.listener.changed();
  }

  #followClock() {
    const reading = games.readingOf(this.gameId);
    const stoppable = this.#saved?.allowed.includes("pause") ?? true;
    const playing = Boolean(this.relay) && this.state?.status === "playing";
    if (reading && reading !== this.#reading) {
      // A daily deal's or a race's clock ran on while the page was closed.
      const ranOn = !stoppable && playing ? Math.max(0, Date.now() - reading.at) : 0;
      this.#stopwatch.elapsed = reading.elapsed + ranOn;
      this.#reading = reading;
    }
    const running = playing && !(stoppable && document.hidden);
    this.#stopwatch.running = running;
    if (running && this.relay?.status !== "online") this.#ranUnreported = true;
  }

  #tick() {
    const { state, relay } = this;
    if (!this.#trusted && performance.now() - this.#openedAt > PATIENCE_MS) {
      this.#trusted = true;
      this.#update();
    }
    this.listener.ticked();
    if (state?.status !== "playing" || !relay) return;
    // Online, the server says so first.
    const limit = (state.time_limit_ms ?? Number.NaN) + (this.isCutOff ? 0 : PATIENCE_MS);
    if (this.#stopwatch.elapsed >= limit) this.send({ type: "expire" });
    else if (relay.status !== "online") this.#noteTime();
  }

  /** So that a reload, or another tab, carries on from the same time. */
  #noteTime() {
    const hasRun = this.#stopwatch.elapsed > (this.#reading?.elapsed ?? 0);
    const stoppable = this.#saved?.allowed.includes("pause");
    if (hasRun && stoppable && games.savedGame(this.gameId))
      write(
        games.clocking(
          this.gameId,
          this.#stopwatch.elapsed,
          this.relay?.status !== "online" && (this.isCutOff || this.#reading?.unreported),
        ),
      );
  }
}
