/** The player's streak, on the table and at a game's end, and what would end it. */

import { request } from "../common/api.js";
import { contestOf, isUnfinished } from "../common/deals.js";
import { byId, setText } from "../common/dom.js";
import { gettext } from "../common/gettext.js";
/** @import { Stake, State } from "../common/types.js" */
import { read, write } from "../sync/store.js";

/** @typedef {Stake & { id: string, deal: number | null }} KeptStake */

const REFRESH_MS = 4000;

export class Streak {
  /** @type {State | null} */
  #state = null;
  /** The game and circumstances that the server was last asked about. */
  #asked = "";
  #isOnline = false;
  /** @type {KeptStake | null} */
  #latest = null;
  /** The game in which the player has agreed to lose the streak, so that a move does not ask again. */
  #givenUpIn = "";
  /** The latest question to the server. */
  asking = Promise.resolve();

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    document.addEventListener("visibilitychange", () => {
      this.#asked = "";
    });
    // A hand begun on another device changes what a first move here would cost.
    setInterval(() => {
      if (!document.hidden && this.lostByHelp && !this.#stake?.played) this.refresh();
    }, REFRESH_MS);
  }

  /** Asks the server again, since another device may have played meanwhile. */
  refresh() {
    if (this.#state && this.#isOnline) this.asking = this.#ask(this.#state, this.#asked);
  }

  /**
   * Kept by deal, not by game, so that it survives a restart made offline.
   * @returns {KeptStake | null}
   */
  get #stake() {
    const state = this.#state;
    /** @param {KeptStake | null | undefined} kept */
    const holds = (kept) =>
      kept && (kept.id === state?.id || (kept.deal && kept.deal === state?.deal));
    return [this.#latest, read("stake")].find(holds) ?? null;
  }

  /** What the table should say of a hand that was lost by a move in a newer one. */
  get wordOnLostHand() {
    const [stake, state] = [this.#stake, this.#state];
    return state?.ranked && stake?.id === state.id ? stake.text : "";
  }

  /** The streak that help would end, or 0. */
  get lostByHelp() {
    return this.#lostIf(this.#stake?.at_stake);
  }

  /** The streak that giving up or a new hand would end, or 0. */
  get lostByLeaving() {
    return this.#stake?.counts && this.#stake.played ? this.lostByHelp : 0;
  }

  /** The streak that a first move would end, or 0. */
  get lostByMove() {
    return this.#lostIf(this.#stake?.move_ends_it && this.#state?.id !== this.#givenUpIn);
  }

  /** The game that a first move would give up. */
  get unfinished() {
    return this.#stake?.unfinished ?? null;
  }

  giveUp() {
    this.#givenUpIn = this.#state?.id ?? "";
  }

  /** @param {boolean | undefined} applies */
  #lostIf(applies) {
    return applies && isUnfinished(this.#state) ? (this.#stake?.streak ?? 0) : 0;
  }

  /**
   * @param {State} state
   * @param {{ synced: boolean, helped: boolean }} how Whether the server has every command, and
   *   whether the solver's help is on show.
   */
  update(state, { synced, helped }) {
    this.#state = state;
    this.#isOnline = synced;
    const stake = this.#stake;
    if (stake) this.#predict(stake, state.moves > 0, helped);
    const about = `${state.id} ${isUnfinished(state)} ${state.ranked}`;
    if (synced && state.difficulty && this.#asked !== about) this.asking = this.#ask(state, about);
    this.#draw(state);
  }

  /**
   * Follows help and the first move at once, with or without the server.
   * @param {KeptStake} stake
   * @param {boolean} moved
   * @param {boolean} helped
   */
  #predict(stake, moved, helped) {
    const begins = moved && stake.counts && !stake.played;
    const isHelped = helped && stake.at_stake;
    if (!begins && !isHelped) return;
    const played = stake.played || begins;
    const ends = played && (isHelped || stake.move_ends_it);
    this.#keep({
      ...stake,
      played,
      streak: ends ? 0 : stake.streak,
      at_stake: stake.at_stake && !isHelped && !ends,
      move_ends_it: !played,
    });
  }

  /**
   * @param {State} state
   * @param {string} about
   */
  async #ask({ id, deal }, about) {
    this.#asked = about;
    const stake = await request("GET", `games/${id}/streak/`).catch(() => null);
    if (this.#asked !== about) return;
    if (!stake) {
      // The next time that the table is drawn, it asks again.
      this.#asked = "";
      return;
    }
    this.#keep({ ...stake, id, deal });
    this.changed();
  }

  /** @param {KeptStake} stake Also on the device, for a page that opens offline. */
  #keep(stake) {
    this.#latest = stake;
    write([["stake", stake]]);
  }

  /** @param {State} state */
  #draw(state) {
    const stake = state.contest && !contestOf(state).isDaily ? null : this.#stake;
    const streak = stake?.streak ?? 0;
    const label = state.contest
      ? gettext("Daily streak %(streak)s", { streak })
      : gettext("Streak %(streak)s", { streak });
    setText(byId("streak"), label);
    byId("streak").hidden = !streak;
    if (this.lostByLeaving && !state.ranked && !state.contest)
      setText(byId("ranking"), gettext("Time not ranked. A win keeps your streak."));
    const own = stake?.id === state.id ? stake : null;
    setText(byId("outcome-streak"), `${own?.text ?? ""} ${nextDaily(state)}`.trim());
    byId("outcome-streak").classList.toggle("record", Boolean(own?.record));
    setText(byId("outcome-form"), own?.form_text ?? "");
  }
}

/** @param {State} state */
function nextDaily({ terms: { ranked_until: dayEnds } }) {
  if (!dayEnds || dayEnds < Date.now()) return "";
  const time = new Date(dayEnds).toLocaleTimeString(document.documentElement.lang, {
    timeStyle: "short",
  });
  return gettext("The next daily deal comes at %(time)s.", { time });
}
