/** One table of keys and values in IndexedDB, by promises. */

const NAME = "freecell";

/** @returns {Promise<IDBDatabase>} */
export async function open() {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
  return resultOf(opening);
}

/**
 * @param {IDBDatabase} database
 * @returns {Promise<[string, unknown][]>}
 */
export async function readAll(database) {
  const table = database.transaction(NAME).objectStore(NAME);
  const [keys, values] = await Promise.all([
    resultOf(table.getAllKeys()),
    resultOf(table.getAll()),
  ]);
  return keys.map((key, index) => [String(key), values[index]]);
}

/**
 * All the changes are kept, or none. An undefined value deletes its key.
 * @param {IDBDatabase} database
 * @param {[string, unknown][]} changes
 */
export function write(database, changes) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(NAME, "readwrite");
    transaction.oncomplete = resolve;
    transaction.onabort = reject;
    for (const [key, value] of changes) {
      if (value === undefined) transaction.objectStore(NAME).delete(key);
      else transaction.objectStore(NAME).put(value, key);
    }
    // At once, since the tab may be about to close.
    transaction.commit();
  });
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
