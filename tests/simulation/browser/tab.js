/** One page in a browser's tab, with its own copy of the client. */
import { Target } from "./events.js";
import { globalsFor } from "./globals.js";

export class Tab {
  window = new Target();
  document = new Target();
  channels = new Set();
  isHidden = false;
  socketsOpened = 0;
  /** What `adapter.js` gives, once a table has loaded. */
  client = null;
  /** The state that was last drawn. */
  screen = null;
  /** The page that Back returns to, from the browser's page cache. */
  previous = null;
  /** Work that waits while the page is in that cache. */
  #deferred = null;
  #isClosed = false;

  constructor(device, session = new Map()) {
    Object.assign(this, { device, session, world: device.world });
    this.name = `${device.name}${++device.tabsOpened}`;
  }

  /** What a reload asks for. */
  get address() {
    const { id, puzzle } = this.screen ?? {};
    return puzzle ? `/puzzles/${puzzle.number}/` : id ? `/games/${id}/` : (this.path ?? "/");
  }

  get isFailingToStore() {
    return Boolean(this.device.disk.fault) || this.client?.isStoring === false;
  }

  start(page) {
    const { world } = this;
    this.path = page.path;
    this.boot = page.isTable ? page.boot : null;
    const globals = globalsFor(this, page);
    this.run(() => {
      world.script.run(globals);
      if (!page.isTable) return;
      const drawn = () => this.draw();
      globals.simulation.start(page.boot, page.path, drawn, (client) => {
        this.client = client;
      });
    });
  }

  draw() {
    if (this.#isClosed || this.#deferred || !this.client) return;
    this.world.witness.see(this, this.client.state);
  }

  run(work) {
    if (this.#isClosed) return;
    if (this.#deferred) return void this.#deferred.push(work);
    try {
      work();
    } catch (error) {
      this.world.crashed(error);
    }
  }

  after(milliseconds, work) {
    return this.world.clock.after(milliseconds, () => this.run(work));
  }

  tell(type, fields) {
    this.run(() => this.window.emit(type, fields));
  }

  setHidden(isHidden) {
    if (this.isHidden === isHidden) return;
    this.world.witness.countTime();
    this.isHidden = isHidden;
    this.run(() => this.document.emit("visibilitychange"));
    this.draw();
  }

  /** A read of the disk will never be answered. */
  missedDisk() {
    this.device.hasUnreadDisk = true;
    this.world.witness.wasBlind = true;
  }

  close() {
    this.#leave(false);
    this.#isClosed = true;
  }

  freeze() {
    this.#leave(true);
    this.#deferred = [];
  }

  thaw() {
    const deferred = this.#deferred;
    this.#deferred = null;
    this.device.tabs.push(this);
    this.setHidden(false);
    this.tell("pageshow", { persisted: true });
    for (const work of deferred) this.after(0, work);
  }

  #leave(persisted) {
    const { device } = this;
    this.tell("pagehide", { persisted });
    this.setHidden(true);
    this.world.witness.leave(this);
    for (const socket of device.line.sockets) if (socket.tab === this) socket.close();
    device.tabs.splice(device.tabs.indexOf(this), 1);
  }
}
