/** A device's IndexedDB, with one object store, and the ways in which it fails. */
import { Target } from "./events.js";

const DELAY_MS = 2;

export class Disk {
  values = new Map();
  /** @type {null | "hung-open" | "hung-read" | "full"} */
  fault = null;
  #connections = [];
  #exists = false;

  constructor(clock) {
    this.clock = clock;
  }

  /** `indexedDB`, for one tab. */
  factory(tab) {
    return { open: () => this.#open(tab) };
  }

  /** As Safari does in the background, where it does not always say so. */
  closeConnections(tells) {
    for (const connection of this.#connections.splice(0)) {
      connection.isClosed = true;
      if (tells) connection.tab.run(() => connection.emit("close"));
    }
  }

  #open(tab) {
    const request = new Target();
    if (this.fault === "hung-open") {
      tab.missedDisk();
      return request;
    }
    const connection = Object.assign(new Target(), {
      tab,
      createObjectStore() {},
      close: () => Object.assign(connection, { isClosed: true }),
      transaction: () => {
        if (!connection.isClosed) return this.#transaction(tab);
        throw new DOMException("The database connection is closing.", "InvalidStateError");
      },
    });
    tab.after(DELAY_MS, () => {
      this.#connections.push(connection);
      request.result = connection;
      if (!this.#exists) request.emit("upgradeneeded");
      this.#exists = true;
      request.emit("success");
    });
    return request;
  }

  #transaction(tab) {
    const steps = [];
    let [writes, aborted] = [false, false];
    const ask = (work, isWrite = false) => {
      const request = new Target();
      steps.push([request, work]);
      writes ||= isWrite;
      return request;
    };
    const keys = () => [...this.values.keys()].sort();
    const store = {
      put: (value, key) => {
        const copy = structuredClone(value);
        return ask(() => this.values.set(key, copy) && key, true);
      },
      delete: (key) => ask(() => void this.values.delete(key), true),
      clear: () => ask(() => this.values.clear(), true),
      get: (key) => ask(() => structuredClone(this.values.get(key))),
      getAll: () => ask(() => keys().map((key) => structuredClone(this.values.get(key)))),
      getAllKeys: () => ask(keys),
    };
    const transaction = Object.assign(new Target(), {
      error: null,
      objectStore: () => store,
      commit() {},
      abort() {
        aborted = true;
      },
    });
    // By the device's clock, since a commit outlives its tab.
    this.clock.after(DELAY_MS, () => {
      if (!writes && this.fault === "hung-read") return tab.missedDisk();
      if (writes && this.fault === "full")
        transaction.error = new DOMException("The quota is used up.", "QuotaExceededError");
      if (aborted || transaction.error) return tab.run(() => transaction.emit("abort"));
      for (const [request, work] of steps) request.result = work();
      tab.run(() => {
        for (const [request] of steps) request.emit("success");
        transaction.emit("complete");
      });
    });
    return transaction;
  }
}
