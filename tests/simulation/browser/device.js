/** A browser: its cookies, disk, line and tabs. Only the last tab can be on show. */
import { Disk } from "./disk.js";
import { Line } from "./line.js";
import { Tab } from "./tab.js";

// As in the service worker.
const PATIENCE_MS = 4000;
let offlineTable;

export class Device {
  tabs = [];
  tabsOpened = 0;
  local = new Map();
  /** Switches that the player has set here. */
  preferences = {};
  isPersistent = false;
  hasUnreadDisk = false;

  constructor(world, name, session) {
    Object.assign(this, { world, name, cookies: new Map([["sessionid", session]]) });
    this.disk = new Disk(world.clock);
    this.line = new Line(this);
  }

  get front() {
    return this.tabs.at(-1);
  }

  cookieHeader(except = []) {
    const cookies = [...this.cookies].filter(([name]) => !except.includes(name));
    return cookies.map((cookie) => cookie.join("=")).join("; ");
  }

  keepCookies(headers) {
    for (const [name, value] of headers)
      if (name === "set-cookie") this.cookies.set(...value.trim().split(";")[0].split("="));
  }

  /** Gives the response, or null if none has come in time. */
  async ask(request) {
    let response;
    this.line.request(request, (answer) => {
      response = answer;
    });
    await this.world.clock.pass(PATIENCE_MS, () => response !== undefined);
    return response ?? null;
  }

  /** Opens a page in front. A finished game's page is a replay, from which the player goes home. */
  async open(path, session) {
    this.front?.setHidden(true);
    const response = await this.ask({ address: path });
    const page = pageIn(response?.body ?? this.#offlineTable(), path);
    if (!page.isTable && path.startsWith("/games/")) return this.open("/", session);
    if (page.isTable) Object.assign(page.boot.preferences, this.preferences);
    // What other tabs hold only in memory, a new one cannot know.
    if (this.tabs.some((other) => other.isFailingToStore)) this.world.witness.wasBlind = true;
    const tab = new Tab(this, session);
    this.tabs.push(tab);
    tab.start(page);
    return tab;
  }

  /** Leaves the page in front for another, in the same tab. */
  async go(path) {
    const { front } = this;
    front?.close();
    await this.open(path, front?.session);
  }

  #offlineTable() {
    if (!offlineTable) {
      const asked = { method: "GET", address: "/service-worker.js", body: "" };
      const { body } = this.world.call("request", { ...asked, headers: this.line.headers() });
      offlineTable = JSON.parse(body.match(/^self\.release = (.*);$/m)[1]).pages.table;
    }
    return offlineTable;
  }
}

const pageIn = (html, path) => ({
  path,
  player: html.match(/<html[^>]* data-player="(\w*)"/)?.[1],
  boot: JSON.parse(html.match(/<script id="boot"[^>]*>(.*?)<\/script>/s)?.[1] ?? "null"),
  isTable: html.includes("js/pages/play.js"),
});
