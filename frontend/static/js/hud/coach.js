/** The solver at the player's side: the live outlook, and "Show me". */

import { request } from "../common/api.js";
import { byId, inputById, setText } from "../common/dom.js";
import { gettext } from "../common/gettext.js";
/** @import { Advice, Card, Command, Pile, State } from "../common/types.js" */
/** @import { Tutor } from "../lessons/tutor.js" */
import { reporting } from "../common/notices.js";
import { expectSolver, waitingForSolver } from "../common/solver.js";
import { read, write } from "../sync/store.js";

const SHOW_EACH_MOVE_MS = 550;
/** @type {Record<string, string>} */
const LABELS = {
  winnable: gettext("Winnable"),
  unwinnable: gettext("Lost"),
  unknown: gettext("Unknown"),
};

export class Coach {
  showing = false;
  /** @type {Tutor | undefined} Only the page of a lesson's deal has one. */
  tutor;
  /** @type {(Advice & { version: number, losing?: [Card, Pile][] }) | null} */
  #outlook = null;
  #gameId = "";
  #asked = -1;
  #asking = false;
  #timer = 0;
  /** @type {(() => void) | null} */
  #hintArrived = null;

  /**
   * @param {(command: Command) => void} send
   * @param {() => void} changed
   */
  constructor(send, changed) {
    this.send = send;
    this.changed = changed;
    this.indicator = inputById("outlook-switch");
    this.indicator.addEventListener("change", () => this.showOutlook(this.indicator.checked));
  }

  /**
   * Help makes a game practice, so none carries over to another.
   * @param {string} gameId
   */
  reset(gameId) {
    this.stopShowing();
    this.#gameId = gameId;
    this.indicator.checked = read("outlook") === gameId;
    this.#outlook = null;
    this.#asked = -1;
  }

  /** @param {boolean} isOn */
  showOutlook(isOn) {
    this.indicator.checked = isOn;
    write([["outlook", isOn ? this.#gameId : undefined]]);
    this.changed();
  }

  /** @param {boolean} awaited */
  expectHint(awaited) {
    if (!awaited) this.#hintArrived?.();
    this.#hintArrived = awaited ? (this.#hintArrived ?? expectSolver()) : null;
  }

  startShowing() {
    this.showing = true;
    this.changed();
  }

  stopShowing() {
    this.showing = false;
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** @param {State} state */
  outlookFor(state) {
    return this.indicator.checked && this.#outlook?.version === state.version
      ? this.#outlook
      : null;
  }

  /**
   * @param {State} state
   * @param {boolean} synced Whether every command has been answered.
   * @param {boolean} isCutOff
   */
  update(state, synced, isCutOff) {
    this.tutor?.follow(state, isCutOff);
    const playing = state.status === "playing";
    const verdict = this.outlookFor(state)?.verdict ?? (isCutOff ? "unknown" : null);
    byId("outlook").hidden = !(playing && this.indicator.checked);
    byId("outlook").dataset.verdict = verdict ?? "";
    setText(byId("outlook"), verdict ? LABELS[verdict] : gettext("Thinking…"));
    if (!playing) this.stopShowing();
    if (!playing || !synced) return;
    if (this.indicator.checked && !this.#asking && this.#asked !== state.version) this.#ask(state);
    if (this.showing && !this.#timer) this.#showNext(state);
  }

  /** @param {State} state */
  async #ask({ id, version }) {
    this.#asking = true;
    this.#asked = version;
    const asking = request("POST", `games/${id}/outlook/`).catch((error) => {
      // The winning move may overtake the question.
      if (error.code !== "game_over") throw error;
    });
    const outlook = await reporting(waitingForSolver(asking));
    this.#asking = false;
    if (this.#asked === version) {
      this.#outlook = outlook ?? { verdict: "unknown", text: "", back_to: null, version };
    }
    this.changed();
  }

  /** @param {State} state */
  #showNext({ hint, advice, can }) {
    if (advice && advice.verdict !== "winnable") return this.stopShowing();
    const finishing = can.includes("finish");
    const command = finishing
      ? { type: "finish" }
      : hint
        ? { type: "move", ...hint }
        : { type: "hint" };
    this.#timer = setTimeout(
      () => {
        this.#timer = 0;
        this.send(command);
      },
      hint ? SHOW_EACH_MOVE_MS : 150,
    );
  }
}
