/** A tournament's game on the table. At its end: the player's place, and the next deal. */
/** @import { State } from "../common/types.js" */
/** @import { Controller } from "../sync/controller.js" */
import { request } from "../common/api.js";
import { contestOf, isUnfinished } from "../common/deals.js";
import { byId, setText } from "../common/dom.js";
import { gettext } from "../common/gettext.js";
import { reporting } from "../common/notices.js";

export class Tournament {
  #id = "";
  /** The finished game whose standing is on show. */
  #shownFor = "";

  /** @param {Controller} controller */
  constructor(controller) {
    this.controller = controller;
    this.actions = { "next-round": () => this.#next() };
  }

  /** @param {State} state */
  follow(state) {
    this.#id = contestOf(state).tournamentId ?? "";
    document.body.classList.toggle("in-tournament", Boolean(this.#id));
    if (!this.#id || this.#shownFor === state.id) return;
    byId("standings-link").setAttribute("href", `/tournaments/${this.#id}/`);
    byId("next-round").hidden = true;
    setText(byId("outcome-standing"), "");
    if (!isUnfinished(state) && this.controller.session?.isSynced) this.#showStanding(state.id);
  }

  /** @param {string} gameId */
  async #showStanding(gameId) {
    this.#shownFor = gameId;
    const page = await request("GET", `tournaments/${this.#id}/`).catch(() => null);
    if (!page) this.#shownFor = "";
    if (this.#shownFor !== gameId) return;
    const { next_deal: number, deals } = page;
    setText(byId("outcome-standing"), standingIn(page));
    byId("outcome-signup").setAttribute("href", `/accounts/signup/?next=/tournaments/${this.#id}/`);
    if (number)
      setText(byId("next-round"), gettext("Play deal %(number)s of %(deals)s", { number, deals }));
    byId("next-round").hidden = !number;
  }

  async #next() {
    const state = await reporting(request("POST", `tournaments/${this.#id}/next/`));
    if (state && state.id !== this.controller.gameId) this.controller.open(state.id);
  }
}

/** @param {{ me: { rank: number } | null, players: number, removed: boolean, status: string }} page */
function standingIn({ me, players, removed, status }) {
  if (removed) return gettext("The organiser has removed you from this tournament.");
  if (status === "cancelled") return gettext("This tournament was cancelled.");
  return me ? gettext("You are number %(rank)s of %(players)s.", { rank: me.rank, players }) : "";
}
