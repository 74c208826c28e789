/** Keeps one saved game and the server in step, over the game's socket. */
/** @import { Reply } from "../common/types.js" */
/** @import { Waiting } from "../device/games.js" */
import { Connection } from "../common/connection.js";
import * as games from "../device/games.js";
import * as outbox from "../device/outbox.js";
import { write } from "../device/store.js";
import { withMove } from "../table/line.js";

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(message: string) => void} refused
 * @property {() => number | null} unreportedTime The clock, if it ran while the device was cut off.
 */

const MOST_IN_FLIGHT = 32;
const NOT_FOR_SOCKETS = ["abandon", "reopen", "expire"];

export class Relay {
  /** @type {"connecting" | "online" | "cut off" | "signed out" | "gone"} */
  status = "connecting";
  /** @type {Set<string>} */
  #sent = new Set();
  #startedAt = Number.NEGATIVE_INFINITY;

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
    });
    this.connection = new Connection(`/ws/games/${gameId}/`, {
      visible: () => !document.hidden,
      prepare: () => this.#prepare(),
      message: (reply) => this.#hear(reply),
      lost: () => this.#become("cut off"),
      denied: {
        probe: `/api/v1/games/${gameId}/share/`,
        act: (status) => this.#become(status === 403 ? "signed out" : "gone"),
      },
    });
  }

  close() {
    this.connection.close();
    outbox.table.gameId = "";
    // Whatever the socket had not finished with.
    outbox.sendQuietly();
  }

  /** Commands go at once, each naming those it follows, so several share one round trip. */
  transmit() {
    if (this.status !== "online") return;
    const waiting = games.waitingIn(this.gameId);
    if (waiting.some(needsOutbox)) return this.#startAfresh();
    const version = games.savedGame(this.gameId)?.state.version;
    waiting.slice(0, MOST_IN_FLIGHT).forEach(({ command }, index) => {
      if (this.#sent.has(command.id)) return;
      this.#sent.add(command.id);
      const after = waiting.slice(0, index).map((each) => each.command.id);
      // On a new server, the first hint waits for the solver to compile.
      this.connection.send({ ...command, version, after }, command.type === "hint");
    });
  }

  /** What waits goes first, with its times, so that the server can judge the gap. */
  async #prepare() {
    try {
      await outbox.sendWaiting();
    } catch (error) {
      if (/** @type {{ code?: string }} */ (error).code === "forbidden") {
        this.connection.close();
        this.#become("signed out");
      }
      return null;
    }
    this.#sent.clear();
    const elapsed = this.listener.unreportedTime();
    const since = String(games.savedGame(this.gameId)?.state.version ?? 0);
    return { since, ...(elapsed !== null && { elapsed_ms: String(Math.round(elapsed)) }) };
  }

  /** The outbox settles every disagreement: it applies what fits, and keeps the rest as a fork. */
  #startAfresh() {
    this.status = "connecting";
    const isRepeat = performance.now() - this.#startedAt < 1000;
    this.#startedAt = performance.now();
    if (isRepeat) this.connection.drop();
    else this.connection.reopen();
  }

  /** @param {Reply} reply */
  #hear({ type, code, reply_to, game: state, applied = [], line = null, message = "" }) {
    const id = this.gameId;
    const [saved, waiting] = [games.savedGame(id), games.waitingIn(id)];
    const answered = waiting.filter(
      ({ command }) => command.id === reply_to || applied.includes(command.id),
    );
    if (type === "error") {
      if (!answered.length) return;
      if (answered[0].command.type !== "hint") return this.#startAfresh();
      write(games.unqueueing(id, answered));
      // A stale hint was overtaken by a move.
      return code === "stale" || this.listener.refused(message);
    }
    const isFirst = this.status !== "online";
    const missed = state.version - (saved?.state.version ?? 0);
    const overtaken = waiting.filter(
      (each) => each.command.type === "hint" && each.order < (answered.at(-1)?.order ?? 0),
    );
    const changes = games.unqueueing(id, [...answered, ...overtaken]);
    // Another tab may have heard this, and more, already.
    if (missed >= 0 || isFirst) {
      const remain = waiting.some(
        (each) => !answered.includes(each) && each.command.type !== "hint",
      );
      const byOthers = applied
        .slice(0, missed)
        .some((each) => !waiting.some(({ command }) => command.id === each));
      const ended = !["playing", "paused"].includes(state.status) && missed > 0;
      if (remain && (byOthers || ended)) return this.#startAfresh();
      let followed = saved?.line ?? null;
      if (missed === 1 && state.last?.type === "moved") followed &&= withMove(followed, state);
      else if (missed < 0 || (missed > 1 && applied.length)) followed = null;
      changes.push(...games.saving(games.known(state, line ?? followed)));
      if (!remain) changes.push(...games.clocking(id, state.elapsed_ms));
    }
    if (reply_to) this.#sent.delete(reply_to);
    this.status = "online";
    write(changes);
  }

  /** @param {Relay["status"]} status */
  #become(status) {
    this.status = status;
    this.listener.changed();
  }
}

/** @param {Waiting} waiting */
const needsOutbox = ({ command, unchecked }) => unchecked || NOT_FOR_SOCKETS.includes(command.type);
