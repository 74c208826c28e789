/** The screen of a game: joins a session to the table, the player's input and the toolbar. */

/** @import { Card, Command, Pile, Preferences, Reply, State } from "../common/types.js" */
/** @import { View } from "./forecast.js" */
import { byId } from "../common/dom.js";
import { announce, toast } from "../common/notices.js";
import { HOME } from "../table/cards.js";
import { Clock } from "../table/clock.js";
import { describeLastEvent } from "../table/narration.js";
import { pileOf, pilesOf, runOf } from "../table/piles.js";
import { Table } from "../table/table.js";
import { Coach } from "./coach.js";
import { destination } from "./forecast.js";
import { Keyboard } from "./keyboard.js";
import { drawOffer } from "./offers.js";
import { Outcome } from "./outcome.js";
import { Pointer } from "./pointer.js";
import { Session } from "./session.js";
import { playSound } from "./sound.js";
import { drawToolbar } from "./toolbar.js";

/**
 * @typedef {object} Page
 * @property {Preferences} preferences
 * @property {(action: string) => void} act
 * @property {(state: State) => void} arrived Called with each state from the server.
 * @property {() => void} firstInput Called when a table that has no game yet is played.
 */

const OFFLINE_GRACE_MS = 5000;

export class GameScreen {
  /** @type {Session | null} */
  session = null;
  #announced = 0;
  #graceTimer = 0;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.table = new Table(byId("board"), true);
    this.clock = new Clock();
    this.outcome = new Outcome(this.table);
    this.coach = new Coach(
      (command) => this.session?.send(command),
      () => this.#draw(),
    );
    const hand = {
      move: (/** @type {Card} */ card, /** @type {Pile | undefined} */ to) => this.#move(card, to),
      destinations: (/** @type {Card} */ card) => {
        const known = this.session?.view?.known;
        return known ? (known.legal[card] ?? []) : null;
      },
    };
    this.pointer = new Pointer(this.table, hand);
    this.keyboard = new Keyboard(this.table, hand, () => this.session?.view ?? null, page.act);
    document.addEventListener("visibilitychange", () => this.session?.connection?.wake());
    addEventListener("online", () => this.session?.connection?.wake());
    addEventListener("offline", () => this.session?.connection?.drop());
  }

  get state() {
    return this.session?.state ?? null;
  }

  /**
   * @param {string | null} gameId Null for a deal on show to a visitor who has no game yet.
   * @param {State | null} state
   */
  open(gameId, state) {
    this.session?.connection?.close();
    for (const part of [this.pointer, this.keyboard]) part.cancel();
    this.outcome.hide();
    this.coach.reset();
    toast.clear();
    this.session = new Session(state, {
      changed: (arrived) => this.#changed(arrived),
      refused: (reply, command) => this.#refused(reply, command),
      visible: () => !document.hidden,
    });
    if (gameId) this.session.connect(gameId);
    this.#announced = state?.version ?? Number.POSITIVE_INFINITY;
    this.table.show(state?.status === "playing" ? pilesOf(state) : null, {
      dealt: state?.version === 0,
    });
    this.#draw();
  }

  /** @param {Command} command A player's own input, which takes over from the coach. */
  send(command) {
    const { session } = this;
    if (!session?.state || session.signedOut) return;
    this.coach.stopShowing();
    toast.clear();
    session.send(command);
    if (!session.connection) this.page.firstInput();
  }

  /**
   * @param {Card} card
   * @param {Pile} [to]
   */
  #move(card, to) {
    const view = this.session?.view;
    if (!view || this.state?.status !== "playing") return;
    const pile = view.known ? destination(view.known, card, to) : (to ?? "unknown");
    if (!pile && !to) this.table.shake(runOf(view.piles, card));
    this.#sound(pile ? (pile === HOME ? "home" : "move") : "refuse");
    this.send({ type: "move", card, to });
  }

  /** @param {State} [arrived] */
  #changed(arrived) {
    const fresh = arrived && arrived.version > this.#announced ? arrived : undefined;
    if (arrived) this.#announced = arrived.version;
    if (fresh) announce(describeLastEvent(fresh));
    if (fresh?.status === "won") this.#sound("win");
    this.#draw(fresh?.sent_home);
    if (arrived) this.page.arrived(arrived);
  }

  /** @param {Card[]} [sentHome] */
  #draw(sentHome) {
    const { session, table } = this;
    const [state, view] = [session?.state, session?.view];
    const offline = typeof session?.offlineSince === "number";
    byId("offline").hidden = !offline || session.signedOut;
    if (!session || !state || !view) return;
    const paused = state.status === "paused";
    const hadFocus =
      table.root.contains(document.activeElement) ||
      byId("paused").contains(document.activeElement);
    const putAway = paused || session.awaits("pause") || this.#isCutOff(session, state);
    table.show(putAway ? null : view.piles, {
      sentHome,
      lifted: view.lifted,
    });
    this.#markHint(state, view);
    byId("paused").hidden = !paused || state.away;
    if (paused && !state.away && hadFocus) byId("resume").focus();
    // Offline, the server has stopped a clock that can be stopped.
    this.clock.follow(
      state,
      Boolean(session.connection) && !(offline && state.can.includes("pause")),
    );
    drawToolbar(state, view, session.isSettled);
    this.coach.update(state, session.isSettled);
    drawOffer(state, session, this.coach, this.page.act);
    if (state.status === "won" || state.status === "lost") this.outcome.show(state);
    this.pointer.check();
    this.keyboard.update(hadFocus && !paused);
  }

  /**
   * Offline, the server stops the clock, so a ranked game's cards go away as they do for Pause.
   * @param {Session} session
   * @param {State} state
   */
  #isCutOff({ offlineSince, signedOut }, { ranked, can }) {
    clearTimeout(this.#graceTimer);
    if (signedOut || offlineSince === null || !ranked || !can.includes("pause")) return signedOut;
    const left = offlineSince + OFFLINE_GRACE_MS - performance.now();
    if (left > 0) this.#graceTimer = setTimeout(() => this.#draw(), left + 1);
    return left <= 0;
  }

  /**
   * @param {State} state
   * @param {View} view
   */
  #markHint(state, view) {
    const { table } = this;
    const hint = view.known === state ? state.hint : null;
    const run = table.facesOf(hint ? runOf(view.piles, hint.card) : []);
    table.mark("hinted", run.slice(0, 1));
    table.mark("hinted-run", run.slice(1));
    table.mark("hint-target", hint ? [table.landingOf(hint.to, hint.card)] : []);
  }

  /**
   * @param {Reply} reply
   * @param {Command} command
   */
  #refused({ code, message, game }, { card }) {
    this.coach.stopShowing();
    // Input that autoplay, or the end of the line, got to first is no mistake.
    const overtaken = card
      ? pileOf(pilesOf(game), card) === HOME && code === "illegal_move"
      : code?.startsWith("nothing_to");
    if (overtaken || code === "game_over") return;
    this.keyboard.typing.cancel();
    toast.show(message ?? "", {}, 5);
  }

  /** @param {Parameters<typeof playSound>[0]} name */
  #sound(name) {
    if (this.page.preferences.sound) playSound(name);
  }
}
