/** Reads a key press alike on every keyboard layout. */

const NOT_LATIN = /^(?!\p{Script=Latin})[\p{L}\p{M}]+$/u;

/**
 * The key's own character in lower case, or else the digit or Latin letter at its place.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key = "", code, shiftKey }) {
  const [, digit, letter] = /^(?:Digit(\d)|Key([A-Z]))$/.exec(code) ?? [];
  // French and Czech shift their digits, where others shift signs such as `/` and `?`.
  if (digit && !shiftKey) return digit;
  // Greek has its question mark in the place of Q.
  const byPlace = letter && (NOT_LATIN.test(key) || (letter === "Q" && key === ";"));
  return (byPlace ? letter : key).toLowerCase();
}
