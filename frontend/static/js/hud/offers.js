/** Chooses the one thing most worth saying about the game as it stands. */
/** @import { Coach } from "./coach.js" */
/** @import { State, Words } from "../common/types.js" */
/** @import { Controller } from "../sync/controller.js" */
import { gettext } from "../common/gettext.js";
import { offer } from "../common/notices.js";
import { isSignedOut } from "../sync/player.js";

const signIn = () => location.assign(`/accounts/login/?next=${location.pathname}`);

/**
 * @param {Controller} controller
 * @param {Coach} coach
 * @param {(action: string) => void} act
 */
export function drawOffer({ session, state, slip, boot }, coach, act) {
  /** @type {(action: string) => () => void} */
  const doing = (action) => () => act(action);
  const outlook = state && coach.outlookFor(state);
  const advice = state?.advice ?? (outlook?.verdict === "unwinnable" ? outlook : null);
  /** @type {Record<string, () => void>} */
  const wayBack = advice?.back_to == null ? {} : { [gettext("Go back")]: doing("go-back") };
  if (isSignedOut()) offer.show(gettext("You are signed out."), { [gettext("Sign in")]: signIn });
  else if (!session) offer.clear();
  else if (session.isDenied)
    offer.show(gettext("This game is another player’s, or is no longer on the server."), {
      [gettext("Sign in")]: signIn,
    });
  else if (slip && state)
    offer.show(besideTakeBack(slip.news, state, boot.words), {
      [slip.staysOpen ? gettext("Go back to it") : gettext("Take back")]: doing("take-back"),
    });
  else if (session.isCutOff && (!state || state.away))
    offer.show(gettext("This game’s cards are not on this device. You can deal a new hand."));
  else if (state?.status !== "playing") offer.clear();
  else if (coach.showing)
    offer.show(gettext("Playing it out."), { [gettext("Stop")]: doing("stop-showing") });
  else if (session.awaitsHint) offer.show(gettext("Thinking…"));
  else if (session.game?.is_out_of_moves)
    offer.show(gettext("Not quite: that was the last move."), {
      [gettext("Try again")]: doing("restart"),
    });
  else if (Object.keys(state.legal).length === 0) {
    offer.show(gettext("No moves left."), {
      [gettext("Undo")]: doing("undo"),
      [gettext("Restart")]: doing("restart"),
      ...wayBack,
    });
  } else if (advice) offer.show(advice.text, wayBack);
  else if (state.can.includes("finish"))
    offer.show(gettext("The rest is easy."), { [gettext("Finish")]: doing("finish") });
  else if (state.unwinnable) offer.show(gettext("This deal is known to be unwinnable."));
  else offer.clear();
}

/**
 * On a phone this covers the status line, so it says what the player would miss there.
 * @param {string} notice
 * @param {State} state
 * @param {Words} words
 */
function besideTakeBack(notice, { unwinnable, practice }, words) {
  if (unwinnable) return gettext("This deal is known to be unwinnable.");
  if (practice !== words.practice.offline) return notice;
  return `${notice} ${gettext("Practice. %(reason)s", { reason: practice })}`;
}
