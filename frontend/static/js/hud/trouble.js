/** Tells the player what keeps their moves from the server, or what became of them. */
/** @import { Controller } from "../sync/controller.js" */
import { isIntercepted } from "../common/api.js";
import { gettext } from "../common/gettext.js";
import { trouble } from "../common/notices.js";
import * as games from "../sync/games.js";
import { dismiss } from "../sync/notices.js";
import { isSignedOut, STRANDED } from "../sync/player.js";

/** @param {Controller} controller */
export function drawTrouble({ session, notices: [notice], isStoring }) {
  if (notice) {
    const toMyGames = () => dismiss(notice).then(() => location.assign("/games/"));
    trouble.show(notice.text, {
      ...(notice.kept && { [gettext("My games")]: toMyGames }),
      [gettext("Dismiss")]: () => dismiss(notice),
    });
  } else if (isSignedOut() && games.ownGames().some(games.isUnsent)) trouble.show(STRANDED.text);
  else if (session?.overdue && !isStoring)
    trouble.show(
      gettext("This device cannot store your moves. Keep the page open until they are sent."),
    );
  else if (session?.isCutOff && isIntercepted())
    trouble.show(gettext("Reload the page to reconnect."), {
      [gettext("Reload")]: () => location.reload(),
    });
  else trouble.clear();
}
