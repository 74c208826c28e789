/** What the player must be told of their waiting moves. A notice stays until it is dismissed. */
import { read, write } from "./store.js";

/** @typedef {{ text: string, kept: boolean }} Notice `kept` if it speaks of a game in My games. */

/** @returns {Notice[]} */
export const notices = () => read("notice") ?? [];

/** @param {Notice} notice */
export const notify = (notice) => write([["notice", [...others(notice), notice]]]);

/** @param {Notice} notice */
export const dismiss = (notice) => write([["notice", others(notice)]]);

/** @param {Notice} notice */
const others = (notice) => notices().filter(({ text }) => text !== notice.text);
