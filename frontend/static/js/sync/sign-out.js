import { csrfToken } from "../common/api.js";
import { gettext } from "../common/gettext.js";
import * as games from "./games.js";
import { sendQuietly } from "./outbox.js";
import { forgetPlayer } from "./player.js";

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
  // Signing in changes the token, and this page may be from before that.
  body.set("csrfmiddlewaretoken", csrfToken());
  const answer = await fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(
    () => null,
  );
  if (answer?.type !== "opaqueredirect")
    return alert(
      gettext("You are still signed in, since the server could not sign you out. Try again later."),
    );
  await forgetPlayer();
  location.assign("/");
}
