/** The lesson that this browser has reached. Where storage is refused, each visit begins afresh. */

const KEY = "lesson";

/** @param {number | null} index Null once the course is done, so that it begins again. */
export function keepPlace(index) {
  try {
    if (index === null) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, String(index));
  } catch {}
}

/** @param {number[]} places Whatever else is stored is ignored. */
export function keptPlace(places) {
  try {
    return places.find((index) => String(index) === localStorage.getItem(KEY));
  } catch {}
}
