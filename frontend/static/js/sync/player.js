/** Whose device this is. It keeps nothing of a player who has left, except moves not yet sent. */
/** @import { SavedGame } from "./games.js" */
/** @import { Changes } from "./store.js" */
import { request } from "../common/api.js";
import { gettext } from "../common/gettext.js";
import * as games from "./games.js";
import { dismiss, notify } from "./notices.js";
import { read, readAll, watch, write } from "./store.js";

/** @typedef {{ account: number | null, guest: boolean }} Player */

const GAMES_KEPT = 8;
export const STRANDED = {
  text: gettext("Moves are waiting on this device. Sign in to their account to send them."),
  kept: false,
};

/** @type {number | null} The account that this page is showing. */
let shownFor = null;
let isRefused = false;

/** According to the server or another tab. */
export const isSignedOut = () => isRefused || shownFor !== games.account();

watch((changes) => {
  if (!changes.some(([key]) => key === "player")) return;
  // Another tab may have signed in.
  isRefused = false;
  shownFor ??= games.account();
});

/** @param {Player} player As the server knew them when it sent this page. */
export function recognise(player) {
  shownFor = player.account;
  /** @type {Player} */
  const earlier = read("player") ?? player;
  const same = earlier.account === player.account && earlier.guest === player.guest;
  // A visitor becomes a guest, and a guest's games pass to the account that they sign in to.
  const grew = earlier.account === null && (player.account !== null || player.guest);
  const all = games.allGames();
  const synced = all.filter((game) => !games.isUnsent(game));
  const old = games.latestFirst(synced).slice(GAMES_KEPT);
  const dropped = same || grew ? old.filter(({ state }) => state.id !== read("slip")?.id) : synced;
  const adopted = all.filter((game) => game.account === null && !dropped.includes(game));
  write([
    ...(same || grew ? [] : forgettingPersonal()),
    ["player", player],
    ...forgetting(dropped),
    ...(player.account === null ? [] : adopted).flatMap((game) =>
      games.saving({ ...game, account: player.account }),
    ),
  ]);
  const isStranded = games.allGames().some((game) => game.account !== player.account);
  if (!isStranded) dismiss(STRANDED);
  else if (!same) notify(STRANDED);
}

/**
 * Call with any refusal of a request that named the account.
 * @param {{ code?: string }} refusal
 */
export function heedRefusal({ code }) {
  if (code !== "forbidden" && code !== "account_deleted") return;
  isRefused = true;
  const own = games.ownGames();
  if (code === "account_deleted") write([...forgetting(own), ...forgettingPersonal()]);
  else write(forgetting(own.filter((game) => !games.isUnsent(game))));
}

/** Moves wait for an account that is signed out here, but not for one that has been deleted. */
export async function forgetDeletedAccounts() {
  const others = games.allGames().filter((game) => game.account !== games.account());
  for (const account of new Set(others.map((game) => game.account))) {
    const refusal = await request("POST", "offline/games/", { account, games: [] }).catch((e) => e);
    if (refusal.code !== "account_deleted") continue;
    write(forgetting(others.filter((game) => game.account === account)));
    dismiss(STRANDED);
  }
}

export const forgetPlayer = () =>
  write([...forgetting(games.ownGames()), ...forgettingPersonal(), ["player", undefined]]);

/** @param {SavedGame[]} some */
const forgetting = (some) => some.flatMap(({ state }) => games.forgetting(state.id));

/** @returns {Changes} All but the games, which have keys with a colon. */
const forgettingPersonal = () =>
  readAll("").flatMap(([key]) => (key.includes(":") || key === "player" ? [] : [[key, undefined]]));
