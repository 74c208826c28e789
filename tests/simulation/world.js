/** One sequence's player, with their devices and the server. */
import { perform } from "./actions.js";
import { Device } from "./browser/device.js";
import { Clock } from "./clock.js";
import { faultsIn } from "./invariants.js";
import { seeded } from "./random.js";
import { call } from "./server.js";
import { Witness } from "./witness.js";

// Most sequences are in order after the first wait. Only what is still wrong after the last counts.
const SETTLING_MS = [4000, 8000, 20_000, 45_000];
// IDs must differ between sequences, which share a database.
const entropy = seeded(0);

export class World {
  devices = new Map();
  /** Those that the server holds, by number. */
  sockets = new Map();
  /** @type {{ kind: string, detail: string }[]} */
  faults = [];
  jitter = seeded(1);
  entropy = entropy;
  isMended = false;
  #sessions;
  #serverTimer = null;
  #busyUntil = 0;

  constructor(script, tracing) {
    const { result, now, next } = call({ call: "begin", at: 0 });
    Object.assign(this, { script, tracing, beganAt: now, clock: new Clock(now) });
    this.witness = new Witness(this);
    this.#sessions = result;
    this.#wakeServerAt(next);
  }

  device(name) {
    if (!this.devices.has(name))
      this.devices.set(name, new Device(this, name, this.#sessions.pop()));
    return this.devices.get(name);
  }

  /** @param {string} actions Separated by commas. */
  async play(actions) {
    for (const action of actions.split(",").filter((each) => each.trim())) {
      this.trace({ name: "--" }, action.trim());
      await perform(this, action.trim());
    }
  }

  /** Mends everything, lets it settle, and checks the invariants. Gives what the server has. */
  async finish() {
    this.isMended = true;
    this.trace({ name: "--" }, "everything is mended");
    for (const device of this.devices.values()) {
      device.disk.fault = device.line.mishap = null;
      device.line.become("sound");
    }
    for (const device of this.devices.values()) {
      if (!device.front || device.hasUnreadDisk) await device.open("/");
      device.front.setHidden(false);
    }
    await this.clock.pass(Math.max(0, this.#busyUntil - this.clock.now));
    let [stored, faults] = [];
    for (const milliseconds of SETTLING_MS) {
      await this.clock.pass(milliseconds);
      stored = this.call("stored");
      faults = faultsIn(this, stored);
      if (!faults.length) break;
    }
    this.faults.push(...faults);
    if (this.tracing) this.#traceStored(stored);
    return stored;
  }

  call(name, fields) {
    const { result, frames, errors, next } = call({ call: name, at: this.clock.now, ...fields });
    for (const frame of frames) this.sockets.get(frame.socket)?.hear(frame);
    for (const detail of errors) this.faults.push({ kind: "the server logs an error", detail });
    this.#wakeServerAt(next);
    return result;
  }

  /** Something that reaches the server later, and which the end of a sequence waits for. */
  inTransit(milliseconds, deliver) {
    this.#busyUntil = Math.max(this.#busyUntil, this.clock.after(milliseconds, deliver).at);
  }

  crashed(error) {
    this.trace({ name: "!!" }, String(error));
    const detail = error?.stack?.split("\n").slice(0, 5).join("\n") ?? String(error);
    this.faults.push({ kind: `uncaught ${error?.name}`, detail });
  }

  trace({ name }, text, json = "") {
    if (!this.tracing) return;
    const brief = json.replace(
      /"(columns|legal|cells|foundations)":(\[\[.*?]]|\[.*?]|{.*?}),/g,
      "",
    );
    console.log(this.#time(this.clock.now), name.padEnd(3), text, brief.slice(0, 700));
  }

  #time(moment) {
    return ((moment - this.beganAt) / 1000).toFixed(3).padStart(8);
  }

  #traceStored({ games, streaks }) {
    for (const { log, ...game } of games) {
      console.log(JSON.stringify(game));
      for (const { at, ...event } of log) console.log(this.#time(at), JSON.stringify(event));
    }
    console.log("streaks", streaks);
  }

  #wakeServerAt(moment) {
    if (this.#serverTimer?.at === moment) return;
    this.clock.cancel(this.#serverTimer);
    this.#serverTimer = this.clock.after(moment - this.clock.now, () => this.call("advance"));
  }
}
