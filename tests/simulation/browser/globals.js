/** The globals that the client sees in one tab. */
import { Target } from "./events.js";
import { fetchFor, HOST, ORIGIN } from "./line.js";
import { Socket } from "./socket.js";

export function globalsFor(tab, page) {
  const { world, device } = tab;
  const openedAt = world.clock.now;
  const globals = {
    ...timersFor(tab),
    document: documentFor(tab, page),
    addEventListener: (...given) => tab.window.addEventListener(...given),
    removeEventListener: (...given) => tab.window.removeEventListener(...given),
    dispatchEvent: (event) => tab.window.emit(event.type),
    Element: class {},
    Date: class extends Date {
      static now = () => world.clock.now;
      constructor(...given) {
        super(...(given.length ? given : [world.clock.now]));
      }
    },
    performance: { now: () => world.clock.now - openedAt },
    Math: Object.create(Math, { random: { value: world.jitter } }),
    crypto: {
      getRandomValues: (array) => array.map(() => world.entropy() * 2 ** 32).reduce(fill, array),
    },
    navigator: {
      get onLine() {
        return device.line.isOnline;
      },
      storage: {
        persisted: async () => device.isPersistent,
        persist: async () => Object.assign(device, { isPersistent: true }).isPersistent,
      },
    },
    location: { origin: ORIGIN, host: HOST, pathname: page.path, search: "", reload() {} },
    history: { replaceState() {} },
    sessionStorage: storageOn(tab.session),
    localStorage: storageOn(device.local),
    indexedDB: device.disk.factory(tab),
    BroadcastChannel: channelFor(tab),
    fetch: fetchFor(tab),
    WebSocket: class extends Socket {
      constructor(url) {
        super(tab, url);
      }
    },
    AbortSignal: {
      any: (signals) => AbortSignal.any(signals),
      timeout(milliseconds) {
        const controller = new AbortController();
        const late = new DOMException("The signal timed out.", "TimeoutError");
        tab.after(milliseconds, () => controller.abort(late));
        return controller.signal;
      },
    },
    // The adapter hands over the client through this.
    simulation: {},
  };
  return Object.assign(globals, { globalThis: globals, window: globals, self: globals });
}

const fill = (array, value, index) => array.fill(value, index, index + 1);

function timersFor(tab) {
  const timers = new Map();
  let count = 0;
  const start = (repeats) => {
    return (work, milliseconds, ...given) => {
      const id = ++count;
      const ring = () => {
        if (!timers.delete(id)) return;
        if (repeats) timers.set(id, tab.after(milliseconds, ring));
        work(...given);
      };
      timers.set(id, tab.after(milliseconds, ring));
      return id;
    };
  };
  const clear = (id) => {
    tab.world.clock.cancel(timers.get(id));
    timers.delete(id);
  };
  return {
    setTimeout: start(false),
    setInterval: start(true),
    clearTimeout: clear,
    clearInterval: clear,
  };
}

function documentFor(tab, { player, boot, isTable }) {
  const elements = { table: isTable ? {} : null, boot: { textContent: JSON.stringify(boot) } };
  Object.defineProperties(tab.document, {
    hidden: { get: () => tab.isHidden },
    visibilityState: { get: () => (tab.isHidden ? "hidden" : "visible") },
    cookie: { get: () => tab.device.cookieHeader(["sessionid"]) },
  });
  return Object.assign(tab.document, {
    documentElement: { lang: "en", dataset: { player } },
    getElementById: (id) => elements[id] ?? null,
    querySelector: () => null,
    querySelectorAll: () => [],
  });
}

const storageOn = (values) => ({
  getItem: (key) => values.get(key) ?? null,
  setItem: (key, value) => void values.set(key, String(value)),
  removeItem: (key) => void values.delete(key),
});

const channelFor = (tab) =>
  class extends Target {
    constructor(name) {
      super();
      this.name = name;
      tab.channels.add(this);
    }

    postMessage(message) {
      for (const other of tab.device.tabs.filter((each) => each !== tab)) {
        const data = structuredClone(message);
        for (const channel of other.channels)
          if (channel.name === this.name) other.after(1, () => channel.emit("message", { data }));
      }
    }

    close() {
      tab.channels.delete(this);
    }
  };
