/**
 * The socket of the game on the table. It brings the server's state, and is a short cut for waiting
 * commands while the two agree. At the first doubt it closes, and the outbox reports them instead.
 */
/** @import { Reply } from "../common/types.js" */
import { Connection } from "../common/connection.js";
import { MOST_UNANSWERED } from "../common/engine.js";
import * as games from "./games.js";
import { hearing, strandsMoves } from "./hearing.js";
import * as outbox from "./outbox.js";
import { isSignedOut } from "./player.js";
import { write } from "./store.js";

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(message: string) => void} refused
 * @property {() => number} elapsed What the game's clock shows.
 * @property {() => boolean} hasRunUnreported Whether it ran while the device was cut off.
 */

// A hint among the waiting commands is one that the device worked out itself.
const ONLY_REPORTED = ["abandon", "reopen", "expire", "hint"];

export class GameSocket {
  /** @type {"connecting" | "online" | "cut off" | "gone"} */
  status = "connecting";
  /** @type {string | null} The ID of a hint that the player is waiting for. */
  hint = null;
  /** @type {Set<string>} The commands in flight. */
  #sent = new Set();
  #restartedAt = Number.NEGATIVE_INFINITY;

  /**
   * @param {string} gameId
   * @param {Listener} listener
   */
  constructor(gameId, listener) {
    this.gameId = gameId;
    this.listener = listener;
    Object.assign(outbox.table, {
      gameId,
      isOnShow: () => !document.hidden,
      isOnline: () => this.status === "online",
      gone: () => {
        this.connection.close();
        this.#become("gone");
      },
    });
    this.connection = new Connection(`/ws/games/${gameId}/`, {
      visible: () => !document.hidden,
      elapsed: listener.elapsed,
      prepare: () => this.#prepare(),
      message: (reply) => this.#hear(reply),
      lost: () => this.#become("cut off"),
      doubted: () => outbox.askAfter(gameId),
    });
  }

  close() {
    this.connection.close();
    outbox.table.gameId = "";
    // Report any commands that the socket left unanswered.
    outbox.sendQuietly();
  }

  /** Commands go at once, each naming those it follows, so several share one round trip. */
  transmit() {
    if (this.status !== "online") return;
    const waiting = games.waitingIn(this.gameId);
    if (waiting.some(({ command }) => ONLY_REPORTED.includes(command.type))) return this.restart();
    const version = games.savedGame(this.gameId)?.state.version;
    const hint = this.hint && { command: { id: this.hint, type: "hint" }, elapsed: 0 };
    for (const { command, elapsed } of hint ? [...waiting, hint] : waiting) {
      if (this.#sent.has(command.id)) continue;
      if (this.#sent.size === MOST_UNANSWERED) return;
      const message = { ...command, version, after: [...this.#sent] };
      this.#sent.add(command.id);
      // On a new server, the first hint waits for the solver to compile.
      this.connection.send(
        { ...message, elapsed_ms: Math.round(elapsed) },
        command.id === this.hint,
      );
    }
  }

  restart() {
    this.status = "connecting";
    const isRepeat = performance.now() - this.#restartedAt < 1000;
    this.#restartedAt = performance.now();
    if (isRepeat) this.connection.drop();
    else this.connection.reopen();
  }

  /** What waits goes first, with its times, so that the server can judge the gap. */
  async #prepare() {
    if (isSignedOut() || !(await outbox.sendQuietly())) return null;
    this.#sent.clear();
    const since = String(games.savedGame(this.gameId)?.state.version ?? 0);
    const elapsed_ms = String(Math.round(this.listener.elapsed()));
    return { since, in_order: "true", ...(this.listener.hasRunUnreported() && { elapsed_ms }) };
  }

  /** @param {Reply} reply */
  #hear({ type, code, reply_to, game: state, applied = [], line = null, message = "" }) {
    const [saved, waiting] = [games.savedGame(this.gameId), games.waitingIn(this.gameId)];
    const isOwn = (/** @type {string} */ id) =>
      this.#sent.has(id) || waiting.some(({ command }) => command.id === id);
    const missed = state.version - (saved?.state.version ?? 0);
    const answered = waiting.filter(
      ({ command }) => command.id === reply_to || applied.includes(command.id),
    );
    const word = { state, line, answered, inStep: applied.slice(0, missed).every(isOwn) };
    const answersHint = reply_to !== null && reply_to === this.hint;
    if (answersHint) this.hint = null;
    if (reply_to) this.#sent.delete(reply_to);
    if (type === "error") {
      if (answered.length) return this.restart();
      if (answersHint && code !== "stale") this.listener.refused(message);
      return this.listener.changed();
    }
    if (missed < 0) {
      // Another tab has heard more, or else the server has gone back to a backup.
      if (this.status === "online") return write(games.unqueueing(this.gameId, answered));
      outbox.askAfter(this.gameId);
      return this.restart();
    }
    if (strandsMoves(word)) return this.restart();
    this.status = "online";
    write(hearing(word));
    // A new socket's first message has the line.
    if (state.status === "playing" && !games.savedGame(this.gameId)?.line) this.restart();
  }

  /** @param {GameSocket["status"]} status */
  #become(status) {
    this.status = status;
    this.listener.changed();
  }
}
