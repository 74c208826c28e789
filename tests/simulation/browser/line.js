/**
 * A device's line to the server.
 *
 *   sound    delivers
 *   stalled  holds everything, and delivers it when mended
 *   silent   loses everything, and neither end is told
 *   cut      both ends know at once
 *   dropped  the device knows at once, and the server when its pings go unanswered
 */

export const HOST = "127.0.0.1:8000";
export const ORIGIN = `http://${HOST}`;
export const SERVER_NOTICES_MS = 25_000;
const LATENCY_MS = 30;
const BROWSER_GIVES_UP_MS = 30_000;

export class Line {
  state = "sound";
  /**
   * What befalls the next POST or command, and the state in which that leaves the line.
   * @type {{ kind: "request" | "answer" | "late", leaves?: string, delay?: number } | null}
   */
  mishap = null;
  sockets = new Set();
  #held = [];

  constructor(device) {
    this.device = device;
    this.world = device.world;
  }

  get isOnline() {
    return this.state !== "cut" && this.state !== "dropped";
  }

  become(state) {
    const wasOnline = this.isOnline;
    this.state = state;
    for (const socket of [...this.sockets]) socket.follow(state);
    for (const arrive of this.#held.splice(0)) arrive();
    if (wasOnline === this.isOnline) return;
    for (const tab of this.device.tabs) tab.tell(wasOnline ? "offline" : "online");
  }

  /** In either direction. */
  carry(deliver, lose = () => {}) {
    const arrive = () => {
      if (this.state === "stalled") this.#held.push(arrive);
      else if (this.state === "sound") deliver();
      else lose();
    };
    this.world.clock.after(LATENCY_MS, arrive);
  }

  takeMishap() {
    const { mishap } = this;
    if (this.state !== "sound") return null;
    this.mishap = null;
    return mishap;
  }

  suffer({ leaves }) {
    if (leaves && !this.world.isMended) this.become(leaves);
  }

  headers() {
    return { host: HOST, origin: ORIGIN, cookie: this.device.cookieHeader() };
  }

  /** Calls `answered` with the response, or with null if the browser gives up. */
  request({ method = "GET", address, headers, body = "" }, answered) {
    const { world, device } = this;
    const mishap = method === "GET" ? null : this.takeMishap();
    const asked = { method, address, body, headers: { ...headers, ...this.headers() } };
    const lose = () =>
      world.clock.after(this.state === "silent" ? BROWSER_GIVES_UP_MS : 0, () => answered(null));
    const strike = () => {
      world.trace(device, `loses the ${mishap.kind} of ${method} ${address}`);
      this.suffer(mishap);
      lose();
    };
    const deliver = () => {
      const response = world.call("request", asked);
      const said = address.startsWith("/api/") ? response.body : "";
      world.trace(device, `${method} ${address} ${body} → ${response.status}`, said);
      if (mishap?.kind === "answer") return strike();
      this.carry(() => {
        device.keepCookies(response.headers);
        answered(response);
      }, lose);
    };
    if (mishap?.kind === "late") {
      world.inTransit(mishap.delay, deliver);
      this.suffer(mishap);
    } else this.carry(mishap?.kind === "request" ? strike : deliver, lose);
  }
}

/** `fetch`, for one tab. */
export const fetchFor = (tab) => (url, options) =>
  new Promise((resolve, reject) => {
    const { signal, headers, ...rest } = options ?? {};
    if (signal?.aborted) return reject(signal.reason);
    signal?.addEventListener("abort", () => reject(signal.reason));
    const { pathname, search } = new URL(url, ORIGIN);
    const asked = { ...rest, address: pathname + search, headers };
    tab.device.line.request(asked, (answer) =>
      tab.run(() => (answer ? resolve(responseOf(answer)) : reject(new TypeError("Load failed")))),
    );
  });

const responseOf = ({ status, headers, body }) => ({
  status,
  ok: status >= 200 && status < 300,
  type: "basic",
  redirected: false,
  headers: { get: (name) => headers.find(([each]) => each === name.toLowerCase())?.[1] ?? null },
  text: async () => body,
  json: async () => JSON.parse(body),
});
