/** One game over its socket: the server's last state, and the commands it has yet to answer. */

/** @import { Command, Reply, State } from "../common/types.js" */
import { Connection } from "../common/connection.js";
import { forecast } from "./forecast.js";

/**
 * @typedef {object} Listener
 * @property {(arrived?: State) => void} changed
 * @property {(reply: Reply, command: Command) => void} refused
 * @property {() => boolean} visible
 *
 * @typedef {{ id: string, command: Command, message?: object }} Pending
 */

const MOST_IN_FLIGHT = 32;

export class Session {
  /** @type {Pending[]} */
  #pending = [];
  /** @type {Map<number, State>} */
  #line = new Map();
  /** @type {Connection | null} */
  connection = null;
  gameId = "";
  /** @type {number | null} */
  offlineSince = null;
  signedOut = false;

  /**
   * @param {State | null} state Null until the socket sends the first.
   * @param {Listener} listener
   */
  constructor(state, listener) {
    this.state = state;
    this.listener = listener;
    if (state) this.#remember(state);
  }

  /** @param {string} gameId */
  connect(gameId) {
    this.gameId = gameId;
    this.connection = new Connection(`/ws/games/${gameId}/`, {
      visible: this.listener.visible,
      message: (reply) => this.#hear(reply),
      // The server applies an id once, however often it comes.
      opened: () => {
        for (const { message } of this.#pending) if (message) this.connection?.send(message);
      },
      lost: () => {
        this.offlineSince ??= performance.now();
        this.listener.changed();
      },
      denied: {
        probe: `/api/v1/games/${gameId}/share/`,
        act: () => {
          this.signedOut = true;
          this.listener.changed();
        },
      },
    });
  }

  get view() {
    const commands = this.#pending.map(({ command }) => command);
    return this.state && forecast(this.state, commands, this.#line);
  }

  get isSettled() {
    return this.#pending.length === 0;
  }

  /** @param {string} type */
  awaits = (type) => this.#pending.some(({ command }) => command.type === type);

  /** @param {Command} command */
  send(command) {
    const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    this.#pending.push({ id, command });
    this.#transmit();
    this.listener.changed();
  }

  /** Commands go at once, each naming those it follows, so several share one round trip. */
  #transmit() {
    this.#pending.slice(0, MOST_IN_FLIGHT).forEach((pending, index, all) => {
      if (pending.message) return;
      const after = all.slice(0, index).map(({ id }) => id);
      pending.message = { ...pending.command, id: pending.id, version: this.state?.version, after };
      // On a new server, the first hint waits for the solver to compile.
      this.connection?.send(pending.message, pending.command.type === "hint");
    });
  }

  /** @param {Reply} reply */
  #hear(reply) {
    this.offlineSince = null;
    const answered = this.#pending.find(({ id }) => id === reply.reply_to);
    // A pushed state may already hold a pending move. The reply, which follows, will say.
    if (!answered && !this.isSettled) return;
    this.#pending = this.#pending.filter((pending) => pending !== answered);
    this.#remember(reply.game);
    this.state = reply.game;
    this.#transmit();
    if (answered && reply.type === "error") this.listener.refused(reply, answered.command);
    this.listener.changed(reply.game);
  }

  /** @param {State} state */
  #remember(state) {
    const events = state.version - (this.state?.version ?? 0);
    for (const moves of this.#line.keys()) {
      const overwritten = events === 1 && state.last?.type === "moved" && moves >= state.moves;
      if (overwritten || events > 1) this.#line.delete(moves);
    }
    // A hint reorders the legal moves for as long as it shows.
    if (state.status === "playing" && !state.hint) this.#line.set(state.moves, state);
  }
}
