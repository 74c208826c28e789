/**
 * What this device keeps. Reads come from memory. Writes also go to the other tabs, and to
 * IndexedDB, which outlives a killed browser. While that fails, the game goes on from memory.
 */
import { within } from "../common/patience.js";
import * as idb from "./database.js";
import { upgraded } from "./upgrade.js";

/** @typedef {[key: string, value: unknown][]} Changes An undefined value deletes its key. */

const READ_WITHIN_MS = 1500;
const WRITE_WITHIN_MS = 3000;
const RETRY_MS = 3000;

/** @type {Map<string, any>} */
const values = new Map();
/** @type {Map<string, number>} The keys that may not be on disk, and the write that changed each. */
const unsaved = new Map();
/** @type {Set<(changes: Changes, reread: boolean) => void>} */
const watchers = new Set();
const tabs = new BroadcastChannel("freecell");
/** @type {IDBDatabase | null} */
let database = null;
let writes = 0;
let failures = 0;
let hasRead = false;
let isReopening = false;

export const loaded = within(connect(), READ_WITHIN_MS).catch(() => {});

tabs.onmessage = ({ data }) =>
  loaded.then(() => apply(data.map(upgraded).filter(isCurrent), false));

/** @param {string} key */
export const read = (key) => values.get(key);

/** @param {string} prefix */
export const readAll = (prefix) => [...values].filter(([key]) => key.startsWith(prefix));

/** A single failure is retried at once, so the player is not told of it. */
export const isStoring = () => failures < 2;

/**
 * @param {Changes} changes
 * @returns {Promise<void>} Resolves once they are on disk, or that has failed for now.
 */
export function write(changes) {
  writes++;
  for (const [key] of changes) unsaved.set(key, writes);
  tabs.postMessage(changes);
  change(changes);
  const saving = save();
  tell(changes, false);
  return saving;
}

/**
 * @param {(changes: Changes, reread: boolean) => void} watcher Called after each write, by any tab,
 *   and when the disk turns out to hold what this page had not heard of.
 * @returns {() => void} Stops watching.
 */
export function watch(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** A page that comes back from the browser's page cache has heard nothing from the other tabs. */
export function reread() {
  disconnect();
  return within(connect(true), READ_WITHIN_MS).catch(() => {});
}

/** @type {(changes: Changes, reread: boolean) => void} */
function apply(changes, reread) {
  change(changes);
  tell(changes, reread);
}

/** @param {Changes} changes */
function change(changes) {
  for (const [key, value] of changes) {
    if (value === undefined) values.delete(key);
    else values.set(key, value);
  }
}

/** @type {(changes: Changes, reread: boolean) => void} */
function tell(changes, reread) {
  for (const watcher of [...watchers]) watcher(changes, reread);
}

/**
 * Two tabs hear of a game from the server at their own pace, so the later write may be the older.
 * @param {[string, any]} change
 */
const isCurrent = ([key, value]) => !(value?.state?.version < values.get(key)?.state?.version);

/** Each write repeats those not yet known to be on disk, so that none is stored without them. */
async function save() {
  const upTo = writes;
  if (!unsaved.size) return;
  try {
    if (!database) throw new Error("The database is closed.");
    /** @type {Changes} */
    const changes = [...unsaved.keys()].map((key) => [key, values.get(key)]);
    await within(idb.write(database, changes), WRITE_WITHIN_MS);
    for (const [key, write] of unsaved) if (write <= upTo) unsaved.delete(key);
    failures = 0;
  } catch {
    reopen();
  }
}

async function reopen() {
  if (isReopening) return;
  isReopening = true;
  disconnect();
  if (failures++) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  await within(connect(), READ_WITHIN_MS).catch(() => {});
  isReopening = false;
  save();
}

function disconnect() {
  database?.close();
  database = null;
}

async function connect(again = false) {
  const opened = await idb.open();
  try {
    const stored = again || !hasRead ? (await idb.readAll(opened)).map(upgraded) : null;
    if (stored && again && hasRead) replaceWith(stored);
    else if (stored && !hasRead) mergeWith(stored);
  } catch (error) {
    opened.close();
    throw error;
  }
  disconnect();
  database = opened;
  // As when the player clears the site's data. The next write then has everything to store.
  opened.onclose = () => {
    for (const key of values.keys()) unsaved.set(key, writes);
  };
}

/** @param {Changes} stored */
function replaceWith(stored) {
  /** @type {Changes} */
  const cleared = [...values.keys()].map((key) => [key, undefined]);
  apply(
    [...cleared, ...stored].filter(([key]) => !unsaved.has(key)),
    true,
  );
}

/**
 * The first read may come after the page has given up waiting for it. What the page has learnt
 * since stands, except that commands on disk need the game that they were made in.
 * @param {Changes} stored
 */
function mergeWith(stored) {
  const gameOf = (/** @type {string} */ key) => key.split(":")[1];
  const waitIn = (/** @type {string[]} */ keys) =>
    keys.filter((key) => key.startsWith("waiting:")).map(gameOf);
  const onDisk = waitIn(stored.map(([key]) => key));
  if (waitIn([...values.keys()]).some((id) => onDisk.includes(id)))
    throw new Error("This page's own commands must be sent first.");
  hasRead = true;
  const isStale = (/** @type {string} */ key) =>
    (values.has(key) || unsaved.has(key)) && key !== "player" && !onDisk.includes(gameOf(key));
  apply(
    stored.filter(([key]) => !isStale(key)),
    true,
  );
}
