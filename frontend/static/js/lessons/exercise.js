/** One try at a lesson: where its cards lie, and what it still asks for. Nothing here draws. */
/** @import { Card, Cards, Pile } from "../common/types.js" */

import { options, play, position_of, RULES_VERSION } from "../common/engine.js";

/**
 * As in games/learning/lessons/course.py.
 * @typedef {{ text: string, moves: Record<Card, Pile[]>, why_not: string, autoplay: boolean }} Task
 * @typedef {{ title: string, start: Cards, tasks: Task[], moral: string, shows: Pile[] }} Lesson
 */

export class Exercise {
  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.lesson = lesson;
    this.position = position_of(lesson.start);
    this.tasks = structuredClone(lesson.tasks);
  }

  /** @returns {Task | undefined} None once the lesson is done. */
  get task() {
    return this.tasks[0];
  }

  get options() {
    return options(this.position);
  }

  /** @returns {[Card, Pile] | undefined} A move that is asked for, and legal now. */
  hint() {
    for (const [card, piles] of Object.entries(this.options.legal)) {
      const to = piles.find((pile) => this.asksFor(card, pile));
      if (to) return [card, to];
    }
  }

  /** @type {(card: Card, to: Pile) => boolean} */
  asksFor = (card, to) => Boolean(this.task?.moves[card]?.includes(to));

  /**
   * @param {Card} card
   * @param {Pile} to A legal move that is asked for.
   * @returns {Card[]} The cards that then went home.
   */
  play(card, to) {
    const [{ moves, autoplay }] = this.tasks;
    const [position, sentHome] = play(this.position, [card, to], autoplay, RULES_VERSION);
    this.position = position;
    delete moves[card];
    if (!Object.keys(moves).length) this.tasks.shift();
    return sentHome;
  }
}
