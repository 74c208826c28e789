/**
 * What this device keeps. Reads come from memory. Writes also go to IndexedDB, which outlives a
 * killed browser, and to the other tabs.
 */

/** @typedef {[key: string, value: unknown][]} Changes An undefined value deletes its key. */

const NAME = "freecell";
/** @type {Map<string, any>} */
const values = new Map();
/** @type {Set<(changes: Changes) => void>} */
const watchers = new Set();
const tabs = new BroadcastChannel(NAME);
/** @type {IDBDatabase | null} */
let database = null;

/** A browser that keeps nothing, as in some private windows, still plays from memory. */
export const loaded = load().catch(() => {});

tabs.onmessage = ({ data }) => loaded.then(() => apply(data));

/** @param {string} key */
export const read = (key) => values.get(key);

/** @param {string} prefix */
export const readAll = (prefix) => [...values].filter(([key]) => key.startsWith(prefix));

/**
 * All the changes are kept, or none.
 * @param {Changes} changes
 * @returns {Promise<unknown>} Resolves once they are on disk.
 */
export function write(changes) {
  const transaction = database?.transaction(NAME, "readwrite");
  for (const [key, value] of changes) {
    if (value === undefined) transaction?.objectStore(NAME).delete(key);
    else transaction?.objectStore(NAME).put(value, key);
  }
  // At once, since the tab may be about to close.
  transaction?.commit();
  tabs.postMessage(changes);
  apply(changes);
  return new Promise((resolve) => {
    if (transaction) transaction.oncomplete = transaction.onabort = resolve;
    else resolve(null);
  });
}

/**
 * @param {(changes: Changes) => void} watcher Called after each write, by any tab.
 * @returns {() => void} Stops watching.
 */
export function watch(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** @param {Changes} changes */
function apply(changes) {
  for (const [key, value] of changes) {
    if (value === undefined) values.delete(key);
    else values.set(key, value);
  }
  for (const watcher of [...watchers]) watcher(changes);
}

async function load() {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
  const opened = await resultOf(opening);
  const table = opened.transaction(NAME).objectStore(NAME);
  const [keys, stored] = await Promise.all([
    resultOf(table.getAllKeys()),
    resultOf(table.getAll()),
  ]);
  for (const [index, key] of keys.entries()) values.set(String(key), stored[index]);
  database = opened;
  // The browser closes it when the player clears the site's data.
  opened.onclose = () => {
    database = null;
  };
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
