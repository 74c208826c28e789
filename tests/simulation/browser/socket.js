/** A WebSocket over a device's line. */
import { Target } from "./events.js";
import { SERVER_NOTICES_MS } from "./line.js";

let count = 0;

export class Socket extends Target {
  static CONNECTING = 0;
  static OPEN = 1;
  static CLOSING = 2;
  static CLOSED = 3;
  readyState = Socket.CONNECTING;
  #number = ++count;
  /** Once a frame is lost, none passes. */
  #isBroken = false;
  #stallTimer = null;
  /** The mishap that will take the answer to a command. */
  #doom = null;

  constructor(tab, url) {
    super();
    const { pathname, search } = new URL(url);
    Object.assign(this, { tab, world: tab.world, line: tab.device.line });
    this.line.sockets.add(this);
    this.world.sockets.set(this.#number, this);
    tab.socketsOpened++;
    const handshake = { address: pathname + search, headers: this.line.headers() };
    this.#carry(() => this.#call("open", handshake));
  }

  send(text) {
    if (this.readyState === Socket.CONNECTING)
      throw new DOMException("Still connecting.", "InvalidStateError");
    if (this.readyState !== Socket.OPEN) return;
    const isCommand = !this.#isBroken && JSON.parse(text).type !== "ping";
    // A frame cannot be late without those behind it, which is a stall.
    const mishap = isCommand && this.line.mishap?.kind !== "late" && this.line.takeMishap();
    if (mishap?.kind === "request") return this.#strike(mishap);
    this.#carry(() => {
      this.#doom ||= mishap;
      this.#call("send", { text });
    });
  }

  close() {
    if (this.readyState >= Socket.CLOSING) return;
    this.readyState = Socket.CLOSING;
    this.#carry(() => {
      this.#endAtServer();
      this.line.carry(() => this.#endAtDevice(1000));
    });
  }

  /** The server has sent this. */
  hear({ type, text, code }) {
    if (this.#doom) return this.#strike(this.#doom);
    if (type === "websocket.close") this.world.clock.after(0, () => this.#endAtServer());
    this.#carry(() => {
      if (type === "websocket.close") return this.#endAtDevice(code ?? 1006);
      if (this.readyState >= Socket.CLOSING) return;
      this.readyState = Socket.OPEN;
      if (text && !text.includes('"pong"')) this.world.trace(this.tab, "hears", text);
      this.tab.run(() => this.emit(text ? "message" : "open", { data: text }));
    });
  }

  /** The line has changed its state. */
  follow(state) {
    const { clock } = this.world;
    if (state === "stalled") {
      this.#stallTimer ??= clock.after(SERVER_NOTICES_MS, () => {
        this.#isBroken = true;
        this.#endAtServer();
      });
      return;
    }
    clock.cancel(this.#stallTimer);
    this.#stallTimer = null;
    if (state === "cut" && !this.#isBroken) this.#endAtServer();
    if (state !== "sound") this.#break();
    if (!this.line.isOnline) clock.after(0, () => this.#endAtDevice(1006));
  }

  #carry(deliver) {
    const lose = () => {
      this.#break();
      // The other end answers with a reset, if the line lets it.
      if (this.line.state !== "silent") this.#endAtDevice(1006);
    };
    this.line.carry(() => (this.#isBroken ? lose() : deliver()), lose);
  }

  #strike({ kind, leaves }) {
    this.world.trace(this.tab, `loses the ${kind} of a command`);
    this.#doom = null;
    this.#break();
    this.world.clock.after(0, () =>
      leaves ? this.line.suffer({ leaves }) : this.#endAtDevice(1006),
    );
  }

  #break() {
    if (this.#isBroken) return;
    this.#isBroken = true;
    if (this.world.sockets.has(this.#number))
      this.world.inTransit(SERVER_NOTICES_MS, () => this.#endAtServer());
  }

  #endAtServer() {
    if (this.world.sockets.delete(this.#number)) this.#call("close");
  }

  #endAtDevice(code) {
    if (this.readyState === Socket.CLOSED) return;
    this.readyState = Socket.CLOSED;
    this.line.sockets.delete(this);
    this.tab.run(() => this.emit("close", { code }));
  }

  #call(name, fields = {}) {
    if (!fields.text?.includes('"ping"') || fields.text.includes("false"))
      this.world.trace(this.tab, `socket ${name} ${fields.address ?? fields.text ?? ""}`);
    this.world.call(name, { socket: this.#number, ...fields });
  }
}
