/** The toolbar, the status line and the menu's facts about the game. */

import { contestOf, dealAddress } from "../common/deals.js";
import { byId, inputById, setText } from "../common/dom.js";
import { LAST_DEAL } from "../common/engine.js";
import { gettext, ngettext } from "../common/gettext.js";
/** @import { State } from "../common/types.js" */
/** @import { Controller } from "../sync/controller.js" */
/** @import { Session } from "../sync/session.js" */
import { dealTitle } from "../table/narration.js";

/** @param {State} state A hidden or custom deal has no next. */
export const nextDeal = ({ deal }) => (deal && deal < LAST_DEAL ? deal + 1 : null);

/** @param {Controller} controller */
export function drawWaiting({ session }) {
  const [isCutOff, overdue] = [session?.isCutOff && !session.isDenied, session?.overdue ?? 0];
  const waiting = isCutOff
    ? ngettext("Offline, %(count)s move waiting", "Offline, %(count)s moves waiting", overdue)
    : ngettext("%(count)s move waiting", "%(count)s moves waiting", overdue);
  const text = overdue ? waiting : isCutOff ? gettext("Offline") : "";
  setText(byId("waiting"), text);
  byId("waiting").hidden = !text;
}

/**
 * @param {State} state
 * @param {Session} session
 */
export function drawToolbar(state, session) {
  const paused = state.status === "paused";
  const playing = state.status === "playing";
  const can = (/** @type {string} */ ability) => state.can.includes(ability);
  const available = {
    hint: can("hint"),
    undo: can("undo"),
    redo: can("redo"),
    pause: can("pause") || paused,
    "show-me": can("hint"),
    "outlook-switch": can("hint"),
    resign: session.allows({ type: "resign" }),
    autoplay: !state.terms.most_moves,
  };
  for (const [id, enabled] of Object.entries(available)) inputById(id).disabled = !enabled;
  setText(byId("pause-label"), paused && !state.away ? gettext("Resume") : gettext("Pause"));
  byId("pause").classList.toggle("paused", paused && !state.away);
  for (const button of document.querySelectorAll("#levels button")) {
    button.ariaCurrent = String(button.getAttribute("data-level") === state.difficulty);
  }
  setText(byId("moves"), String(state.moves));

  if (playing || paused) inputById("autoplay").checked = state.autoplay;
  const link = byId("deal-link");
  setText(link, dealTitle(state));
  const { raceId, tournamentId, isDaily } = contestOf(state);
  const secretPage = tournamentId ? `/tournaments/${tournamentId}/` : isDaily && "/daily/";
  // A link to the number would cost a friend their ranked try.
  link.setAttribute("href", secretPage || (state.deal ? dealAddress(state) : `/races/${raceId}/`));
  byId("export").setAttribute("href", `/api/v1/games/${state.id}/export/`);
  byId("export").hidden = !state.deal;
  byId("next-deal").hidden = !nextDeal(state);
  setText(
    byId("next-deal"),
    gettext("Next in order: deal %(number)s", { number: nextDeal(state) ?? "" }),
  );
  const ranked = can("hint") ? gettext("Ranked, until you take a hint") : gettext("Ranked");
  setText(
    byId("ranking"),
    state.ranked ? ranked : gettext("Practice. %(reason)s", { reason: state.practice ?? "" }),
  );
  byId("ranking").classList.toggle("ranked", state.ranked);
  byId("help-warning").hidden = !state.ranked;
  byId("share-warning").hidden = !state.contest;
  setText(
    byId("capacity"),
    playing ? gettext("Can move %(count)s at once", { count: Math.min(13, state.capacity) }) : "",
  );
}
