/** The screen of a game: joins a session to the table, the player's input and the toolbar. */
/** @import { Card, Command, Pile, State } from "../common/types.js" */
/** @import { Controller } from "../sync/controller.js" */
import { isUnfinished } from "../common/deals.js";
import { byId, prefersStillness } from "../common/dom.js";
import { destination, HOME } from "../common/engine.js";
import { announce, moveOn, news, toast } from "../common/notices.js";
import { Carry } from "../input/carry.js";
import { focusGame, keepFocus } from "../input/focus.js";
import { Keyboard } from "../input/keyboard.js";
import { Pointer } from "../input/pointer.js";
import { Clock } from "../table/clock.js";
import { describeLastEvent } from "../table/narration.js";
import { pileOf, pilesOf, runOf } from "../table/piles.js";
import { Table } from "../table/table.js";
import { Celebration } from "./celebration.js";
import { Coach } from "./coach.js";
import { Deals } from "./deals.js";
import { explainObstacle } from "./obstacles.js";
import { drawOffer, drawWayBack } from "./offers.js";
import { Outcome } from "./outcome.js";
import { playSound, prepareSound, soundOfMove } from "./sound.js";
import { Streak } from "./streak.js";
import { drawToolbar, drawWaiting } from "./toolbar.js";
import { drawTrouble } from "./trouble.js";
import { beforeMove } from "./warnings.js";

/**
 * @typedef {object} Page
 * @property {Controller} controller
 * @property {(action: string) => void} act
 * @property {(state: State) => void} shown Called each time that the game is drawn.
 */

export class GameScreen {
  /** The version last announced. */
  #version = 0;
  #wasInPlay = false;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.controller = page.controller;
    this.table = new Table(byId("table"), true, page.controller.boot.preferences);
    this.clock = new Clock();
    this.streak = new Streak(() => this.draw());
    this.deals = new Deals(page.controller.boot.words, () => this.draw());
    this.outcome = new Outcome(this.table);
    this.celebration = new Celebration(this.table);
    this.coach = new Coach(
      (command) => this.controller.send(command),
      () => this.draw(),
    );
    const mover = {
      move: (/** @type {Card} */ card, /** @type {Pile | undefined} */ to) => this.#move(card, to),
      destinations: (/** @type {Card} */ card) => this.state?.legal[card] ?? [],
    };
    this.carry = new Carry(this.table, mover);
    this.pointer = new Pointer(this.carry, page.controller.boot.preferences);
    this.keyboard = new Keyboard(this.carry, page.act);

    addEventListener("focusdropped", () => focusGame(this.keyboard.cursor));
    for (const press of ["pointerdown", "keydown"])
      addEventListener(press, () => this.controller.boot.preferences.sound && prepareSound());
  }

  get state() {
    return this.controller.state;
  }

  /** Clears the table for the game that has just been opened. */
  reset() {
    for (const part of [this.pointer, this.keyboard]) part.cancel();
    this.outcome.hide();
    this.celebration.follow(null);
    this.coach.reset(this.controller.gameId);
    moveOn();
    news.clear();
    const { state } = this;
    this.#version = state?.version ?? Number.POSITIVE_INFINITY;
    this.table.show(state?.status === "playing" ? pilesOf(state) : null, {
      dealt: state?.version === 0,
    });
    if (state?.version === 0) this.#sound("deal");
  }

  /** @param {Command} command A player's own input, which takes over from the coach. */
  send(command) {
    if (this.coach.tutor?.holdsBack(command)) return;
    if (this.controller.session?.allows(command)) {
      this.coach.stopShowing();
      moveOn();
      if (["undo", "redo", "rewind"].includes(command.type)) this.#sound("slide");
    }
    this.controller.send(command);
  }

  /**
   * @param {Card} card
   * @param {Pile} [to]
   */
  #move(card, to) {
    const { state } = this;
    // Autoplay may have taken the card first, which is no mistake.
    if (
      state?.status !== "playing" ||
      this.controller.isDealing ||
      pileOf(pilesOf(state), card) === HOME
    )
      return;
    const pile = destination(state, card, to);
    const run = runOf(pilesOf(state), card);
    if (pile) {
      return beforeMove(this, () => {
        this.#sound(soundOfMove(pile, run.length), run.length);
        this.send({ type: "move", card, to: pile });
      });
    }
    this.#sound("refuse");
    if (!to) this.table.shake(run);
    const { objections, obstacles } = this.controller.boot.words;
    const isOutOfMoves = this.controller.session?.game?.is_out_of_moves;
    this.refuse(
      isOutOfMoves ? objections.out_of_moves : explainObstacle(state, obstacles, card, to),
    );
  }

  /** @param {string} message */
  refuse(message) {
    this.coach.stopShowing();
    this.keyboard.typing.cancel();
    moveOn();
    toast.show(message, {}, 5);
  }

  draw() {
    const { session } = this.controller;
    const { table, state } = this;
    if (!session) return this.drawMessages();
    const paused = state?.status === "paused";
    const focused = document.activeElement;
    const isNew = state && state.version > this.#version;
    const onShow = state && !paused;
    table.show(onShow ? pilesOf(state) : null, { sentHome: isNew ? state.sent_home : [] });
    if (state) {
      this.#version = state.version;
      if (isNew) announce(describeLastEvent(state));
      if (isNew && !isUnfinished(state)) moveOn();
      if (isNew && this.#wasInPlay && state.sent_home.length && !prefersStillness())
        this.#sound("autoplay", state.sent_home.length);
      if (isNew && state.status === "won" && this.#wasInPlay)
        this.#sound("win", 52, Math.max(0, table.restsAt - performance.now()));
      this.#wasInPlay = state.status === "playing";
      table.pointOut(state.hint && [state.hint.card, state.hint.to]);
      byId("paused").hidden = !paused || state.away;
      this.clock.follow(state, Boolean(session.socket));
      drawToolbar(state, session);
      this.coach.expectHint(session.awaitsHint);
      const synced = session.isSynced && !session.isCutOff;
      this.coach.update(state, synced, session.isCutOff);
      const how = {
        synced: synced && Boolean(session.socket),
        helped: Boolean(state.advice ?? this.coach.outlookFor(state)),
      };
      this.streak.update(state, how);
      this.deals.update(state, how);
      if (state.status === "won" || (state.status === "lost" && !state.puzzle))
        this.outcome.show(state, session.isSynced);
      else this.outcome.hide();
      this.celebration.follow(state.status === "won" ? state.id : null);
    } else this.clock.stop();
    this.drawMessages();
    this.pointer.check();
    this.carry.check();
    this.keyboard.typing.check();
    keepFocus(this.keyboard.cursor, focused);
    if (state) this.page.shown(state);
  }

  drawMessages() {
    drawWaiting(this.controller);
    drawTrouble(this.controller);
    drawWayBack(this);
    drawOffer(this);
  }

  /** @param {Parameters<typeof playSound>} sound */
  #sound(...sound) {
    if (this.controller.boot.preferences.sound) playSound(...sound);
  }
}
