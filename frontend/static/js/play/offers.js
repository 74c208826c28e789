/** Chooses the one thing most worth saying about the game as it stands. */
/** @import { Coach } from "./coach.js" */
/** @import { Controller } from "../sync/controller.js" */
import { isIntercepted } from "../common/api.js";
import { gettext, ngettext } from "../common/gettext.js";
import { offer } from "../common/notices.js";
import * as games from "../sync/games.js";
import { dismiss } from "../sync/notices.js";
import { isSignedOut } from "../sync/player.js";

const signIn = () => location.assign(`/accounts/login/?next=${location.pathname}`);

/**
 * @param {Controller} controller
 * @param {Coach} coach
 * @param {(action: string) => void} act
 */
export function drawOffer(controller, coach, act) {
  const trouble = troubleAt(controller);
  if (trouble) offer.show(...trouble);
  else drawGamesOffer(controller, coach, act);
}

/**
 * What stands between the player's moves and the server.
 * @param {Controller} controller
 * @returns {Parameters<typeof offer.show> | undefined}
 */
function troubleAt({ session, notices: [notice], isStoring }) {
  if (isSignedOut()) {
    const { length } = games.ownGames().flatMap(({ state }) => games.waitingIn(state.id));
    const text = ngettext(
      "You are signed out. Sign in to send the %(count)s move that is waiting.",
      "You are signed out. Sign in to send the %(count)s moves that are waiting.",
      length,
    );
    return [length ? text : gettext("You are signed out."), { [gettext("Sign in")]: signIn }];
  }
  if (notice) {
    const myGames = notice.kept && { [gettext("My games")]: () => location.assign("/games/") };
    return [notice.text, { ...myGames, [gettext("Dismiss")]: () => dismiss(notice) }];
  }
  if (session?.isDenied) {
    const text = gettext("This game is another player’s, or is no longer on the server.");
    return [text, { [gettext("Sign in")]: signIn }];
  }
  if (session?.overdue && !isStoring)
    return [
      gettext("This device cannot store your moves. Keep the page open until they are sent."),
    ];
  if (session?.isCutOff && isIntercepted())
    return [
      gettext("Reload the page to reconnect."),
      { [gettext("Reload")]: () => location.reload() },
    ];
}

/**
 * @param {Controller} controller
 * @param {Coach} coach
 * @param {(action: string) => void} act
 */
function drawGamesOffer({ session, state, slip }, coach, act) {
  /** @type {(action: string) => () => void} */
  const doing = (action) => () => act(action);
  const outlook = state && coach.outlookFor(state);
  const advice = state?.advice ?? (outlook?.verdict === "unwinnable" ? outlook : null);
  /** @type {Record<string, () => void>} */
  const wayBack = advice?.back_to == null ? {} : { [gettext("Go back")]: doing("go-back") };
  if (!session) offer.clear();
  else if (slip)
    offer.show(state?.unwinnable ? gettext("This deal is known to be unwinnable.") : slip.news, {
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
