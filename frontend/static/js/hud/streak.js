/** The player's streak, on the table and at a game's end, and what would end it. */

import { request } from "../common/api.js";
import { isUnfinished } from "../common/deals.js";
import { byId, setText } from "../common/dom.js";
import { gettext } from "../common/gettext.js";
/** @import { Stake, State } from "../common/types.js" */
/** @import { Clock } from "../table/clock.js" */
import { read, write } from "../sync/store.js";

/** @typedef {Stake & { id: string, deal: number | null }} KeptStake */

/** The warning comes this much before the free look ends, since a click takes time to arrive. */
const EARLY_MS = 2000;

export class Streak {
  /** @type {State | null} */
  #state = null;
  /** The game and circumstances that the server was last asked about. */
  #asked = "";
  #timer = 0;
  /** @type {KeptStake | null} */
  #latest = null;
  /** The latest question to the server. */
  asking = Promise.resolve();

  /** @param {Clock} clock */
  constructor(clock) {
    this.clock = clock;
    // Another device may have played meanwhile.
    document.addEventListener("visibilitychange", () => {
      this.#asked = "";
    });
  }

  /**
   * Kept by deal, not by game, so that it survives a restart made offline.
   * @returns {KeptStake | null}
   */
  get #stake() {
    const [kept, state] = [this.#latest ?? read("stake"), this.#state];
    const holds = state && (kept?.id === state.id || (state.deal && kept?.deal === state.deal));
    return holds ? kept : null;
  }

  /** The streak that help or giving up would end, or 0. */
  get atStake() {
    return this.#stake?.at_stake && isUnfinished(this.#state) ? this.#stake.streak : 0;
  }

  /** The streak that a new hand would end, or 0. A daily deal or a race would be left open. */
  get lostByNewHand() {
    return !this.#state?.terms.one_try && this.#freeLookLeft() <= 0 ? this.atStake : 0;
  }

  /**
   * @param {State} state
   * @param {{ synced: boolean, helped: boolean }} how Whether the server has every command, and
   *   whether the solver's help is on show.
   */
  update(state, { synced, helped }) {
    this.#state = state;
    if (helped && this.#stake && this.atStake) {
      this.#asked = "";
      this.#keep({ ...this.#stake, at_stake: false, streak: 0 });
    }
    const about = `${state.id} ${isUnfinished(state)} ${state.ranked}`;
    if (synced && state.difficulty && this.#asked !== about) this.asking = this.#ask(state, about);
    this.#draw();
  }

  /**
   * @param {State} state
   * @param {string} about
   */
  async #ask({ id, deal }, about) {
    this.#asked = about;
    const stake = await request("GET", `games/${id}/streak/`).catch(() => null);
    if (!stake || this.#asked !== about) return;
    this.#keep({ ...stake, id, deal });
    this.#draw();
  }

  /** @param {KeptStake} stake Also on the device, for a page that opens offline. */
  #keep(stake) {
    this.#latest = stake;
    write([["stake", stake]]);
  }

  #freeLookLeft() {
    const [stake, state] = [this.#stake, this.#state];
    if (!stake || !state || stake.played || state.touched) return 0;
    return stake.free_look_ms - EARLY_MS - this.clock.now();
  }

  #draw() {
    const [stake, state, lost] = [this.#stake, this.#state, this.lostByNewHand];
    const shown = stake && (stake.streak || state?.ranked);
    const warning = gettext("Streak %(streak)s: a new hand ends it", { streak: lost });
    setText(
      byId("streak"),
      lost ? warning : shown ? gettext("Streak %(streak)s", { streak: stake.streak }) : "",
    );
    byId("streak").hidden = !shown;
    byId("streak").classList.toggle("running", Boolean(stake?.streak));
    byId("streak-warning").hidden = !lost;
    const own = stake?.id === state?.id ? stake : null;
    setText(byId("outcome-streak"), own?.text ?? "");
    byId("outcome-streak").classList.toggle("record", Boolean(own?.record));
    byId("outcome-waiting").hidden = !own?.waits_for;
    byId("outcome-waiting").setAttribute("href", `/games/${own?.waits_for}/`);
    clearTimeout(this.#timer);
    if (this.atStake && this.#freeLookLeft() > 0)
      this.#timer = setTimeout(() => this.#draw(), Math.max(250, this.#freeLookLeft()));
  }
}
