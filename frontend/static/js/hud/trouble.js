/** Tells the player what keeps their moves from the server, or what became of them. */
/** @import { Controller } from "../sync/controller.js" */
import { isIntercepted } from "../common/api.js";
import { gettext } from "../common/gettext.js";
import { trouble } from "../common/notices.js";
import * as games from "../sync/games.js";
import { dismiss } from "../sync/notices.js";
import { isSignedOut, STRANDED } from "../sync/player.js";

const signIn = () => location.assign(`/accounts/login/?next=${location.pathname}`);

/** Once read, this gives way to the game's own messages. */
let knowsOfStorage = false;

/** @param {Controller} controller */
export function drawTrouble(controller) {
  const { session, notices, isStoring } = controller;
  const [notice] = notices;
  const toSignIn = { [gettext("Sign in")]: signIn };
  if (notice) {
    const toMyGames = () => dismiss(notice).then(() => location.assign("/games/"));
    trouble.show(notice.text, {
      ...(notice.kept && { [gettext("My games")]: toMyGames }),
      [gettext("Dismiss")]: () => dismiss(notice),
    });
  } else if (isSignedOut()) {
    const isStranded = games.ownGames().some(games.isUnsent);
    trouble.show(isStranded ? STRANDED.text : gettext("You are signed out."), toSignIn);
  } else if (session?.isDenied)
    trouble.show(
      gettext("This game is another player’s, or is no longer on the server."),
      toSignIn,
    );
  else if (session?.overdue && !isStoring && !knowsOfStorage)
    trouble.show(
      gettext("This device cannot store your moves. Keep the page open until they are sent."),
      {
        [gettext("Dismiss")]() {
          knowsOfStorage = true;
          drawTrouble(controller);
        },
      },
    );
  else if (session?.isCutOff && isIntercepted())
    trouble.show(gettext("Reload the page to reconnect."), {
      [gettext("Reload")]: () => location.reload(),
    });
  else trouble.clear();
}
