/** Whose device this is. It keeps nothing of a player who has left, except moves not yet sent. */
/** @import { Changes } from "./store.js" */
import { gettext } from "../common/gettext.js";
import * as games from "./games.js";
import { sendQuietly } from "./outbox.js";
import { read, readAll, write } from "./store.js";

/** @typedef {{ account: number | null, guest: boolean }} Player */

const GAMES_KEPT = 8;
const PERSONAL = [
  "hands",
  "puzzles",
  "preferences",
  "changed-preferences",
  "notice",
  "stake",
  "hint-explained",
];

/** @param {Player} player As the server knew them when it sent this page. */
export function recognise(player) {
  /** @type {Player} */
  const earlier = read("player") ?? player;
  const same = earlier.account === player.account && earlier.guest === player.guest;
  // A visitor becomes a guest, and a guest's games pass to the account that they sign in to.
  const grew = earlier.account === null && (player.account !== null || player.guest);
  const all = games.allGames();
  const settled = all.filter((game) => !games.isUnsent(game));
  const lastPlayed = (/** @type {games.SavedGame} */ game) =>
    games.readingOf(game.state.id)?.at ?? 0;
  const dropped =
    same || grew
      ? settled.sort((a, b) => lastPlayed(b) - lastPlayed(a)).slice(GAMES_KEPT)
      : settled;
  /** @type {Changes} */
  const changes = [["player", player]];
  for (const game of all) {
    if (dropped.includes(game)) changes.push(...games.forgetting(game.state.id));
    else if (game.account === null && player.account !== null)
      changes.push(...games.saving({ ...game, account: player.account }));
  }
  if (!same && !grew) changes.push(...PERSONAL.map(deleting));
  write(changes);
}

/**
 * Sends what waits first. If it cannot, the player chooses between staying and losing it.
 * @param {HTMLFormElement} form
 */
export async function signOut(form) {
  const lost = gettext(
    "Some of your moves have not reached the server. Sign out anyway, and lose them?",
  );
  if (!(await sendQuietly()) && games.ownGames().some(games.isUnsent) && !confirm(lost)) return;
  const body = new FormData(form);
  const answer = await fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(
    () => null,
  );
  if (answer?.type !== "opaqueredirect")
    return alert(
      gettext("You are still signed in, since the server could not sign you out. Try again later."),
    );
  const own = games.ownGames().flatMap((game) => games.forgetting(game.state.id));
  const personal = readAll("").flatMap(([key]) => (key.includes(":") ? [] : [deleting(key)]));
  await write([...own, ...personal]);
  location.assign("/");
}

/** @type {(key: string) => Changes[number]} */
const deleting = (key) => [key, undefined];
