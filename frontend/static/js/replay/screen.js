/** One finished game on the table, with its move list, its graph and what is said of each move. */
/** @import { Move } from "../common/engine.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Comment } from "./commentary.js" */
/** @import { Frame } from "./frames.js" */
/** @import { Analysis, Replay } from "./types.js" */

import { byId, inputById, setText } from "../common/dom.js";
import { gettext, ngettext } from "../common/gettext.js";
import { Arrows } from "./arrows.js";
import {
  correction,
  describeMove,
  describePar,
  describeProspect,
  hasBadge,
  headline,
  say,
  sumOf,
} from "./commentary.js";
import { finished, framesOf, sideLine } from "./frames.js";
import { Graph } from "./graph.js";
import { Lesson } from "./lesson.js";
import { MoveList } from "./move-list.js";
import { Playback } from "./playback.js";

export class ReplayScreen {
  /** @type {object} What the server needs to find this game again. */
  source = {};
  /** @type {Analysis | null} */
  analysis = null;
  /** @type {number[]} The numbers of the marked moves. */
  marks = [];
  /** @type {{ all: Frame[], line: Frame[] }} */
  frames = { all: [], line: [] };
  /** @type {Comment} Said for as long as a side line is on the table. */
  #aside = { title: "" };
  /** @type {Frame[] | null} The latest win that was played in place of the game. */
  #watched = null;
  #list = new MoveList((number) =>
    this.marks.includes(number) ? this.review(number) : this.goTo(number),
  );
  #graph = new Graph((number, isMark) => (isMark ? this.review(number) : this.goTo(number)));

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.arrows = new Arrows(table);
    this.playback = new Playback(table, () => this.#follow());
    this.lesson = new Lesson(this);
    byId("taken-back").addEventListener("change", () => this.goTo(this.playback.frame.moves));
  }

  /**
   * @param {object} source
   * @param {Replay} replay
   */
  open(source, replay) {
    this.source = source;
    this.frames = framesOf(replay);
    byId("taken-back-option").hidden = this.frames.all.length === this.frames.line.length;
    this.#setAnalysis(null);
    this.goTo(0);
  }

  /** @param {Analysis} analysis */
  annotate(analysis) {
    this.#setAnalysis(analysis);
    this.#graph.draw(analysis);
    const untouched = this.playback.frame.number === 0 && !this.playback.isPlaying;
    if (untouched && this.marks.length) this.review(this.marks[0]);
    else this.#follow();
  }

  /** @param {number} number Shows the position after that move of the final line. */
  goTo(number) {
    const { all, line } = this.frames;
    const frames = inputById("taken-back").checked ? all : line;
    this.playback.load(frames, frames.indexOf(line[Math.min(number, line.length - 1)]));
  }

  /** @param {number} number A move of a game that is analysed. */
  moveAt(number) {
    const [played, analysed] = [this.frames.line[number].move, this.analysis?.moves[number - 1]];
    if (!played || !analysed) throw new Error(`Move ${number} is not analysed.`);
    return { played, analysed };
  }

  /**
   * The position in which a move was chosen.
   * @param {number} number
   * @param {{ played: Move, better?: Move }} arrows
   */
  showBefore(number, arrows) {
    this.goTo(number - 1);
    this.#list.follow(number);
    this.arrows.show(arrows);
  }

  /**
   * Shows a move beside the better one.
   * @param {number} number
   * @param {Comment["choices"]} [onward]
   */
  review(number, onward = this.#toNextMark(number)) {
    const { played, analysed } = this.moveAt(number);
    if (!analysed.advice) return this.goTo(number);
    const { move, line } = analysed.advice;
    const watch = (/** @type {Move[]} */ moves) =>
      this.watch(gettext("The better line"), number - 1, moves, analysed.autoplay, () =>
        this.review(number, onward),
      );
    this.showBefore(number, { played, better: move });
    say({
      ...correction(number, played, analysed),
      choices: { [gettext("Watch it win")]: line ? () => watch(line) : false, ...onward },
    });
  }

  /**
   * Plays a win that branches off after one of the game's moves.
   * @param {string} title
   * @param {number} after
   * @param {Move[]} moves
   * @param {boolean} autoplay
   * @param {() => void} back
   * @param {string} [remark] Said after its length.
   */
  watch(title, after, moves, autoplay, back, remark = "") {
    const total = after + moves.length;
    const length = ngettext(
      "It wins on move %(count)s.",
      "It wins in %(count)s moves in all.",
      total,
    );
    this.#watched = finished(sideLine(this.frames.line[after], moves, autoplay));
    this.showSideLine(this.#watched, 0, {
      title,
      tone: "good",
      text: `${length} ${remark}`.trim(),
      choices: { [gettext("Back to the game")]: back },
    });
    // On a small screen, the way back may have been scrolled out of view.
    byId("analysis").scrollTo(0, 0);
    this.playback.toggle();
  }

  /**
   * @param {Frame[]} frames
   * @param {number} index
   * @param {Comment} comment
   */
  showSideLine(frames, index, comment) {
    this.#aside = comment;
    this.playback.load(frames, index);
  }

  /** @param {Analysis | null} analysis */
  #setAnalysis(analysis) {
    this.analysis = analysis;
    this.marks = analysis?.moves.flatMap(({ mark }, index) => (mark ? index + 1 : [])) ?? [];
    this.#list.draw(this.frames.line, analysis);
    byId("analysis").classList.toggle("analysed", Boolean(analysis));
    byId("learn").hidden = !this.marks.length;
    byId("watch-par").hidden = analysis?.par === null;
    setText(byId("par"), analysis ? describePar(analysis) : "");
    setText(byId("sum"), analysis ? sumOf(analysis) : "");
  }

  #follow() {
    const { frame } = this.playback;
    const number = frame.kept ? frame.moves : null;
    byId("analysis").classList.toggle("watching", this.playback.frames === this.#watched);
    this.lesson.retry.interrupt();
    this.arrows.show({});
    this.#list.follow(number);
    this.#graph.follow(number);
    inputById("practise").disabled = frame.position.is_won || frame.number === undefined;
    say(frame.number === undefined ? this.#aside : this.#commentOn(frame));
  }

  /**
   * @param {Frame} frame
   * @returns {Comment}
   */
  #commentOn({ moves, kept, position }) {
    if (!kept) return { title: gettext("Later taken back") };
    const played = this.frames.line[moves].move;
    const analysed = this.analysis?.moves[moves - 1];
    const prospect = analysed ?? this.analysis?.opening;
    const text = prospect && describeProspect(prospect);
    if (position.is_won) return { title: gettext("Won"), tone: "good", text: this.#verdictOnWin() };
    if (!played) return { title: gettext("The start"), text, choices: this.#toNextMark(0) };
    if (!analysed || !hasBadge(analysed))
      return { title: describeMove(moves, played), text, choices: this.#toNextMark(moves) };
    return {
      title: headline(moves, analysed),
      tone: analysed.mark,
      text,
      choices: analysed.advice
        ? { [gettext("Show the better move")]: () => this.review(moves) }
        : this.#toNextMark(moves),
    };
  }

  #verdictOnWin() {
    const isClean = this.analysis?.moves.every(({ cost }) => cost !== null && cost <= 0);
    return isClean ? gettext("The analysis found no move wasted.") : null;
  }

  /**
   * @param {number} number
   * @returns {Comment["choices"]}
   */
  #toNextMark(number) {
    const next = this.marks.find((mark) => mark > number);
    return next ? { [gettext("Next mistake")]: () => this.review(next) } : {};
  }
}
