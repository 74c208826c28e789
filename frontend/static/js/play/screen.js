/** The screen of a game: joins a session to the table, the player's input and the toolbar. */
/** @import { Boot, Card, Command, Pile, State } from "../common/types.js" */
/** @import { SavedGame } from "../device/games.js" */
import { byId } from "../common/dom.js";
import { announce, toast } from "../common/notices.js";
import { HOME } from "../table/cards.js";
import { Clock } from "../table/clock.js";
import { describeLastEvent } from "../table/narration.js";
import { pileOf, pilesOf, runOf } from "../table/piles.js";
import { destination } from "../table/rules.js";
import { Table } from "../table/table.js";
import { Carry } from "./carry.js";
import { Coach } from "./coach.js";
import { focusGame, keepFocus } from "./focus.js";
import { explainRefusal } from "./foresight.js";
import { Keyboard } from "./keyboard.js";
import { drawOffer } from "./offers.js";
import { Outcome } from "./outcome.js";
import { Pointer } from "./pointer.js";
import { Session } from "./session.js";
import { forgetSlip } from "./slip.js";
import { playSound } from "./sound.js";
import { Streak } from "./streak.js";
import { drawToolbar, drawWaiting } from "./toolbar.js";

/**
 * @typedef {object} Page
 * @property {Boot} boot
 * @property {(action: string) => void} act
 * @property {(state: State) => void} shown Called each time that the game is drawn.
 */

export class GameScreen {
  /** @type {Session | null} */
  session = null;
  /** The version last announced. */
  #version = 0;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.table = new Table(byId("table"), true, page.boot.preferences);
    this.clock = new Clock();
    this.streak = new Streak(this.clock);
    this.outcome = new Outcome(this.table);
    this.coach = new Coach(
      (command) => this.session?.send(command),
      () => this.#draw(),
    );
    const hand = {
      move: (/** @type {Card} */ card, /** @type {Pile | undefined} */ to) => this.#move(card, to),
      destinations: (/** @type {Card} */ card) => this.state?.legal[card] ?? [],
    };
    this.carry = new Carry(this.table, hand);
    this.pointer = new Pointer(this.carry, page.boot.preferences);
    this.keyboard = new Keyboard(this.carry, page.act);

    addEventListener("focusdropped", () => focusGame(this.keyboard.cursor));
    document.addEventListener("visibilitychange", () => this.session?.wake());
    addEventListener("online", () => this.session?.wake());
    addEventListener("offline", () => this.session?.relay?.connection.drop());
  }

  get state() {
    return this.session?.state ?? null;
  }

  /**
   * @param {string} gameId
   * @param {{ fresh?: boolean, draft?: SavedGame }} [options] As for a `Session`.
   */
  open(gameId, options = {}) {
    this.session?.close();
    for (const part of [this.pointer, this.keyboard]) part.cancel();
    this.outcome.hide();
    this.coach.reset();
    toast.clear();
    const listener = {
      changed: () => this.#draw(),
      ticked: () => this.#drawMessages(),
      refused: (/** @type {string} */ message) => this.#refuse(message),
    };
    this.session = new Session(gameId, this.page.boot.words, listener, options);
    const { state } = this;
    this.#version = state?.version ?? Number.POSITIVE_INFINITY;
    this.table.show(state?.status === "playing" ? pilesOf(state) : null, {
      dealt: state?.version === 0,
    });
    this.#draw();
  }

  /** @param {Command} command A player's own input, which takes over from the coach. */
  send(command) {
    if (!this.state || this.session?.isDenied) return;
    this.coach.stopShowing();
    toast.clear();
    this.session?.send(command);
  }

  /**
   * @param {Card} card
   * @param {Pile} [to]
   */
  #move(card, to) {
    const { state } = this;
    // Autoplay may have taken the card first, which is no mistake.
    if (state?.status !== "playing" || pileOf(pilesOf(state), card) === HOME) return;
    const pile = destination(state, card, to);
    this.#sound(pile ? (pile === HOME ? "home" : "move") : "refuse");
    if (pile) return this.send({ type: "move", card, to: pile });
    if (!to) this.table.shake(runOf(pilesOf(state), card));
    this.#refuse(explainRefusal(state, this.page.boot.words, card, to));
  }

  /** @param {string} message */
  #refuse(message) {
    this.coach.stopShowing();
    this.keyboard.typing.cancel();
    toast.show(message, {}, 5);
  }

  #draw() {
    const { session, table, state } = this;
    if (!session) return;
    if (state && (state.moves > 0 || state.hint)) forgetSlip(session.gameId);
    const paused = state?.status === "paused";
    const focused = document.activeElement;
    const isNew = state && state.version > this.#version;
    const onShow = state && !paused && !session.isDenied;
    table.show(onShow ? pilesOf(state) : null, { sentHome: isNew ? state.sent_home : [] });
    if (state) {
      this.#version = state.version;
      if (isNew) announce(describeLastEvent(state));
      if (isNew && state.status === "won" && state.last?.type !== "unranked") this.#sound("win");
      table.pointOut(state.hint && [state.hint.card, state.hint.to]);
      byId("paused").hidden = !paused || state.away;
      this.clock.follow(state, Boolean(session.relay) && !session.isDenied);
      drawToolbar(state);
      this.coach.expectHint(session.awaitsHint);
      const settled = session.isSettled && !session.isCutOff;
      this.coach.update(state, settled);
      this.streak.update(state, {
        settled: settled && Boolean(session.relay),
        helped: Boolean(state.advice ?? this.coach.outlookFor(state)),
      });
      if (state.status === "won" || (state.status === "lost" && !state.puzzle))
        this.outcome.show(state, session.isSettled);
      else this.outcome.hide();
    }
    this.#drawMessages();
    this.pointer.check();
    this.carry.check();
    keepFocus(this.keyboard.cursor, focused);
    if (state) this.page.shown(state);
  }

  #drawMessages() {
    if (!this.session) return;
    drawWaiting(this.session);
    drawOffer(this.session, this.coach, this.page.act);
  }

  /** @param {Parameters<typeof playSound>[0]} name */
  #sound(name) {
    if (this.page.boot.preferences.sound) playSound(name);
  }
}
