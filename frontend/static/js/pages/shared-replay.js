/** A replay that a share link opened goes when the link is revoked, as a live game does. */

import { Connection } from "../common/connection.js";
import { readBoot } from "../common/dom.js";
import { ONCE_REVOKED } from "../common/links.js";

new Connection(`/ws/watch/${readBoot().key}/`, { message() {}, doubted: ONCE_REVOKED });
