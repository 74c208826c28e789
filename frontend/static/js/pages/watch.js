/** Someone else's game, live and read-only. */

import { Connection } from "../common/connection.js";
import { byId, readBoot, setText } from "../common/dom.js";
/** @import { Reply } from "../common/types.js" */
import { gettext } from "../common/gettext.js";
import { ONCE_REVOKED } from "../common/links.js";
import { announce, offer, trouble } from "../common/notices.js";
import { Clock } from "../table/clock.js";
import { dealTitle, describeLastEvent } from "../table/narration.js";
import { pilesOf } from "../table/piles.js";
import { Table } from "../table/table.js";

const ENDINGS = {
  won: gettext("The game is won."),
  lost: gettext("The game is lost."),
  abandoned: gettext("The game was abandoned."),
};

// A restart abandons the game a moment before the link follows it.
const RESTART_ARRIVES_WITHIN_MS = 2000;

const table = new Table(byId("table"), false, readBoot().preferences);
const clock = new Clock();
let ending = 0;

new Connection(`/ws/watch/${readBoot().key}/`, {
  /** @param {Reply} message */
  message({ game }) {
    trouble.clear();
    table.show(game.status === "paused" ? null : pilesOf(game), { sentHome: game.sent_home });
    clock.follow(game, true);
    setText(byId("moves"), String(game.moves));
    setText(byId("deal-title"), dealTitle(game));
    announce(describeLastEvent(game));
    clearTimeout(ending);
    if (game.status === "playing") offer.clear();
    else if (game.status === "paused") offer.show(gettext("The player has paused."));
    else {
      const text = ENDINGS[game.status];
      ending = setTimeout(
        () => offer.show(text, { [gettext("Watch the replay")]: () => location.reload() }),
        game.status === "abandoned" ? RESTART_ARRIVES_WITHIN_MS : 0,
      );
    }
  },
  lost() {
    trouble.show(gettext("Offline. Reconnecting…"));
  },
  doubted: ONCE_REVOKED,
});
