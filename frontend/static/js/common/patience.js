/**
 * Adds a timeout, since the network or a browser's storage may never answer.
 * @template T
 * @param {Promise<T>} work
 * @param {number} milliseconds
 * @param {Error} late What it is rejected with after that long.
 * @returns {Promise<T>}
 */
export function within(work, milliseconds, late = new Error("No answer came.")) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, milliseconds, late);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
