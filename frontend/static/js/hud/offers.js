/** Chooses the one thing most worth saying about the game as it stands. */
/** @import { State, Words } from "../common/types.js" */
/** @import { GameScreen } from "./screen.js" */
import { gettext } from "../common/gettext.js";
import { offer, wayBack } from "../common/notices.js";
import { isSignedOut } from "../sync/player.js";
import { beforeHelp, costOfMove } from "./warnings.js";

/** @param {GameScreen} screen */
export function drawWayBack({ controller, streak, page }) {
  const { session, state, slip, boot } = controller;
  const [cost, { unfinished }] = [costOfMove(streak), streak];
  if (!state || session?.isDenied || isSignedOut()) wayBack.clear();
  else if (slip && !(slip.staysOpen && cost && unfinished))
    wayBack.show(besideTakeBack(slip.news, state, boot.words), {
      [slip.staysOpen ? gettext("Go back to it") : gettext("Take back")]: () =>
        page.act("take-back"),
    });
  else if (cost && unfinished)
    wayBack.show(cost, { [gettext("Go back to it")]: () => controller.open(unfinished) });
  else wayBack.clear();
}

/** @param {GameScreen} screen */
export function drawOffer(screen) {
  const { controller, coach, streak, page } = screen;
  const { session, state } = controller;
  /** @type {(action: string) => () => void} */
  const doing = (action) => () => page.act(action);
  const outlook = state && coach.outlookFor(state);
  const advice = state?.advice ?? (outlook?.verdict === "unwinnable" ? outlook : null);
  /** @type {Record<string, () => void>} */
  const goBack = advice?.back_to == null ? {} : { [gettext("Go back")]: doing("go-back") };
  if (!session) offer.clear();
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
  else if (Object.keys(state.legal).length === 0 && advice?.verdict !== "unwinnable") {
    // A hint in a lost position says where the last win was.
    const askWhere = () =>
      beforeHelp(screen, gettext("Show me"), () => screen.send({ type: "hint" }));
    const canAsk = state.can.includes("hint") && !session.isCutOff;
    offer.show(gettext("No moves left."), {
      [gettext("Undo")]: doing("undo"),
      [gettext("Restart")]: doing("restart"),
      ...(canAsk && { [gettext("Where did I go wrong?")]: askWhere }),
    });
  } else if (advice) offer.show(advice.text, goBack);
  else if (state.can.includes("finish"))
    offer.show(gettext("The rest is easy."), { [gettext("Finish")]: doing("finish") });
  else if (streak.wordOnLostHand) offer.show(streak.wordOnLostHand);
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
