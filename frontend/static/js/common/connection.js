import { news } from "./notices.js";

const ANSWER_WITHIN_MS = 6000;
const SLOW_ANSWER_WITHIN_MS = 30_000;
const LONGEST_WAIT_MS = 3000;

/**
 * @typedef {object} Listener
 * @property {(message: any) => void} message
 * @property {() => Promise<Record<string, string> | null>} [prepare] Runs before each handshake,
 *   and gives its query. Null if the server cannot be reached.
 * @property {() => void} [opened]
 * @property {() => void} [lost]
 * @property {(connection: Connection) => unknown} [doubted] A refused handshake looks like a lost
 *   network. This is called now and then, to ask which it is.
 * @property {() => boolean} [visible]
 * @property {() => number} [elapsed] The game's clock, for each ping to carry.
 */

/**
 * For `doubted`.
 * @param {string} probe An address that is refused whenever the socket is.
 * @param {() => void} act
 */
export const onceDenied = (probe, act) => async (/** @type {Connection} */ connection) => {
  const response = await fetch(probe).catch(() => null);
  if (connection.isClosed || ![403, 404].includes(response?.status ?? 0)) return;
  connection.close();
  act();
};

/** A socket that notices when it has gone quiet, and opens itself again. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #watchdog = 0;
  isClosed = false;
  #preparing = false;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.url = `${location.origin.replace("http", "ws")}${path}`;
    this.listener = listener;
    this.#open();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /**
   * @param {object} message Dropped while offline: the sender repeats what matters.
   * @param {boolean} [slow] Whether its answer may be long in coming.
   */
  send(message, slow = false) {
    if (!this.isOpen) return;
    this.#socket?.send(JSON.stringify(message));
    this.#expectAnswer(slow ? SLOW_ANSWER_WITHIN_MS : ANSWER_WITHIN_MS);
  }

  /** Check the connection now, as when the tab or the network has come back. */
  wake() {
    if (this.isClosed) return;
    if (this.isOpen) this.#ping();
    else if (!this.#socket) this.#open();
  }

  /** Give up on the present socket, and start trying for another. */
  drop() {
    if (!this.#socket && !this.#preparing) return;
    const wasRefused = Boolean(this.#socket);
    this.#discard();
    const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.#failures++);
    // Jitter, so that a restart is not met by every device at once.
    this.#timer = setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
    this.listener.lost?.();
    if (!wasRefused) return;
    if (this.#failures % 4 === 2) this.listener.doubted?.(this);
    this.#checkProxy();
  }

  /** Start again with a new socket, though the connection is sound. */
  reopen() {
    this.#discard();
    this.#open();
  }

  close() {
    this.isClosed = true;
    this.#discard();
  }

  get #visible() {
    return this.listener.visible?.() ?? true;
  }

  async #open() {
    if (this.#preparing) return;
    clearTimeout(this.#timer);
    this.#preparing = true;
    const asked = this.listener.prepare ? await this.listener.prepare() : {};
    if (!asked && !this.isClosed) this.drop();
    this.#preparing = false;
    if (!asked || this.isClosed) return;
    clearTimeout(this.#timer);
    const visible = this.#visible;
    const query = new URLSearchParams({ ...asked, ...(!visible && { hidden: "" }) });
    const socket = new WebSocket(`${this.url}?${query}`);
    this.#socket = socket;
    this.#expectAnswer(SLOW_ANSWER_WITHIN_MS);
    socket.onopen = () => {
      this.#heard();
      if (visible !== this.#visible) this.#ping();
      this.listener.opened?.();
    };
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#heard();
      const message = JSON.parse(data);
      if (message.type !== "pong") this.listener.message(message);
    };
    socket.onclose = () => this.drop();
  }

  /** The server knows when a proxy has spoiled the handshake. */
  async #checkProxy() {
    if (this.#failures % 4 !== 3 || !document.getElementById("message")) return;
    const answer = await fetch(this.url.replace("ws", "http"))
      .then((response) => response.json())
      .catch(() => null);
    if (answer?.code === "misconfigured") news.show(answer.message, {}, 30);
  }

  #heard() {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ping(), 6000 + Math.random() * 4000);
  }

  #ping() {
    const elapsed_ms = Math.round(this.listener.elapsed?.() ?? 0);
    this.send({ type: "ping", visible: this.#visible, elapsed_ms });
  }

  /** @param {number} milliseconds */
  #expectAnswer(milliseconds) {
    this.#watchdog ||= setTimeout(() => this.drop(), milliseconds);
  }

  #discard() {
    clearTimeout(this.#timer);
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
