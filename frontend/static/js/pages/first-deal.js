/** The deal that ends Learn: the table's own page, with a tutor. */

import { request } from "../common/api.js";
import { isUnfinished } from "../common/deals.js";
import { reporting } from "../common/notices.js";
import { Tutor } from "../lessons/tutor.js";
import { actions, screen } from "./play.js";

const tutor = new Tutor(screen, screen.controller.boot.game ?? "");
const restartAsUsual = actions.restart;

// The usual Restart begins an ordinary game, which would have a clock and no tutor.
actions.restart = async (button, event) => {
  if (!tutor.isAtTable) return restartAsUsual(button, event);
  if (isUnfinished(screen.state)) return screen.send({ type: "rewind", moves: 0 });
  const game = await reporting(request("POST", "lessons/deal/"));
  if (game) location.assign(`/games/${game.id}/`);
};
screen.coach.tutor = tutor;
screen.draw();
