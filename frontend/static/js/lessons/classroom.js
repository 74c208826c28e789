/** A lesson on the table: joins an exercise to the cards, the player's input and the words. */
/** @import { Boot, Card, Pile } from "../common/types.js" */
/** @import { Lesson } from "./exercise.js" */

import { byId, setText } from "../common/dom.js";
import { cards_of, destination } from "../common/engine.js";
import { announce, moveOn, toast } from "../common/notices.js";
import { explainObstacle } from "../hud/obstacles.js";
import { playSound, soundOfMove } from "../hud/sound.js";
import { Carry } from "../input/carry.js";
import { Keyboard } from "../input/keyboard.js";
import { Pointer } from "../input/pointer.js";
import { describeLastEvent } from "../table/narration.js";
import { pilesOf, runOf } from "../table/piles.js";
import { Table } from "../table/table.js";
import { Exercise } from "./exercise.js";

export class Classroom {
  /** @type {Exercise | undefined} */
  exercise;

  /**
   * @param {Boot} boot
   * @param {(action: string) => void} act
   * @param {() => void} passed Called when a lesson's last move is made.
   */
  constructor(boot, act, passed) {
    this.boot = boot;
    this.passed = passed;
    this.table = new Table(byId("table"), true, boot.preferences);
    const carry = new Carry(this.table, {
      move: (card, to) => this.#move(card, to),
      destinations: (card) => this.exercise?.options.legal[card] ?? [],
    });
    this.pointer = new Pointer(carry, boot.preferences);
    this.keyboard = new Keyboard(carry, act);
  }

  /** @param {Lesson | undefined} lesson Without one, the table is cleared. */
  open(lesson) {
    for (const input of [this.pointer, this.keyboard]) input.cancel();
    this.exercise = lesson && new Exercise(lesson);
    byId("lesson").hidden = !lesson;
    this.table.mark("introduced", lesson?.shows.map((pile) => this.table.groups[pile]) ?? []);
    this.#draw();
  }

  hint() {
    const move = this.exercise?.hint();
    if (!move) return;
    this.table.pointOut(move);
    announce(describeMove(...move));
  }

  /**
   * @param {Card} card
   * @param {Pile} [to]
   */
  #move(card, to) {
    const { exercise } = this;
    if (!exercise?.task) return;
    const pile = destination(exercise.options, card, to);
    if (!pile) {
      const { obstacles } = this.boot.words;
      return this.#refuse(card, explainObstacle(cards_of(exercise.position), obstacles, card, to));
    }
    if (!exercise.asksFor(card, pile)) return this.#refuse(card, exercise.task.why_not);
    const sentHome = exercise.play(card, pile);
    announce(describeMove(card, pile, sentHome));
    this.#sound(exercise.position.is_won ? "win" : soundOfMove(pile, 1));
    this.#draw(sentHome);
    if (!exercise.task) this.passed();
  }

  /**
   * @param {Card} card
   * @param {string} why
   */
  #refuse(card, why) {
    const { table } = this;
    this.keyboard.typing.cancel();
    this.#sound("refuse");
    if (table.piles) table.shake(runOf(table.piles, card));
    // Cleared first, so that the same mistake is read out again.
    toast.clear();
    toast.show(why);
  }

  /** @param {Card[]} [sentHome] */
  #draw(sentHome) {
    const { exercise, table } = this;
    moveOn();
    setText(byId("lesson-title"), exercise?.lesson.title ?? "");
    setText(byId("lesson-text"), exercise?.task?.text ?? exercise?.lesson.moral ?? "");
    byId("hint").hidden = !exercise?.task;
    byId("next").hidden = Boolean(exercise?.task);
    table.show(exercise ? pilesOf(cards_of(exercise.position)) : null, { sentHome });
    table.pointOut(null);
    this.pointer.check();
    this.keyboard.carry.check();
    this.keyboard.typing.check();
    this.keyboard.cursor.update();
  }

  /** @param {Parameters<typeof playSound>[0]} name */
  #sound(name) {
    if (this.boot.preferences.sound) playSound(name);
  }
}

/** @type {(card: Card, to: Pile, sentHome?: Card[]) => string} */
const describeMove = (card, to, sent_home = []) =>
  describeLastEvent({ last: { type: "moved", card, to }, sent_home, moves: 0 });
