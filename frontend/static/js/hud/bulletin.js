/** Shows what admins have told the player, one at a time, when the table has nothing to say. */
import { gettext } from "../common/gettext.js";
import { bulletin } from "../common/notices.js";
import { followBulletin } from "../sync/bulletin.js";

export const showBulletin = () =>
  followBulletin(([first]) =>
    first ? bulletin.show(first.text, { [gettext("Dismiss")]: first.dismiss }) : bulletin.clear(),
  );
