/** Chooses the one thing most worth saying about the game as it stands. */

/** @import { State } from "../common/types.js" */
/** @import { Coach } from "./coach.js" */
/** @import { Session } from "./session.js" */
import { offer } from "../common/notices.js";

/**
 * @param {State} state
 * @param {Session} session
 * @param {Coach} coach
 * @param {(action: string) => void} act
 */
export function drawOffer(state, session, coach, act) {
  /** @type {(action: string) => () => void} */
  const doing = (action) => () => act(action);
  const outlook = coach.outlookFor(state);
  const advice = state.advice ?? (outlook?.verdict === "unwinnable" ? outlook : null);
  /** @type {Record<string, () => void>} */
  const wayBack = advice?.back_to == null ? {} : { "Go back": doing("go-back") };

  if (session.signedOut) {
    offer.show("You are signed out.", { "Sign in": () => location.assign("/accounts/login/") });
  } else if (coach.showing) offer.show("Playing it out.", { Stop: doing("stop-showing") });
  else if (session.awaits("hint")) offer.show("Thinking…");
  else if (state.status !== "playing" || !session.isSettled) offer.clear();
  else if (Object.keys(state.legal).length === 0) {
    offer.show("No moves left.", { Undo: doing("undo"), Restart: doing("restart"), ...wayBack });
  } else if (advice) offer.show(advice.text, wayBack);
  else if (state.can.includes("finish"))
    offer.show("The rest is easy.", { Finish: doing("finish") });
  else if (state.unwinnable) offer.show("This deal is known to be unwinnable.");
  else offer.clear();
}
