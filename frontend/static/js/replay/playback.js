/** Shows frames on the table: one by one, by the scrubber, or at the pace they were played. */
/** @import { Table } from "../table/table.js" */
/** @import { Frame } from "./frames.js" */

import { byId, inputById, setText } from "../common/dom.js";
import { cards_of } from "../common/engine.js";
import { gettext, pgettext } from "../common/gettext.js";
import { announce } from "../common/notices.js";
import { formatTime } from "../table/clock.js";
import { pilesOf } from "../table/piles.js";

/** @type {Record<string, string>} The labels that are not in notation. */
const UNWRITTEN = { undo: gettext("undo"), redo: gettext("redo"), finish: gettext("finish") };

const LONGEST_THINKING_MS = 1500;

export class Playback {
  /** @type {Frame[]} */
  frames = [];
  index = 0;
  #timer = 0;
  #scrubber = inputById("scrubber");

  /**
   * @param {Table} table
   * @param {() => void} moved Called whenever a frame is shown.
   */
  constructor(table, moved) {
    this.table = table;
    this.moved = moved;
    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber));
    byId("speed").addEventListener("change", () => this.#setPlaying(this.isPlaying));
  }

  get frame() {
    return this.frames[this.index];
  }

  get isPlaying() {
    return this.#timer !== 0;
  }

  /**
   * @param {Frame[]} frames
   * @param {number} index
   */
  load(frames, index) {
    this.#setPlaying(false);
    this.frames = frames;
    this.index = index;
    this.#scrubber.max = String(frames.length - 1);
    this.#show(index);
  }

  /** @param {number} index */
  seek(index) {
    this.#setPlaying(false);
    this.#show(index);
    announce(this.#scrubber.ariaValueText ?? "");
  }

  toggle() {
    if (!this.#timer && this.index === this.frames.length - 1) this.#show(0);
    this.#setPlaying(!this.#timer);
  }

  /** @param {number} index */
  #show(index) {
    const next = Math.max(0, Math.min(this.frames.length - 1, index));
    const { position, sentHome, moves, label, elapsed, number } = this.frames[next];
    const written = UNWRITTEN[label] ?? label;
    const flourish = { sentHome: next === this.index + 1 ? sentHome : [] };
    this.table.show(pilesOf(cards_of(position)), flourish);
    this.index = next;
    this.#scrubber.value = String(next);
    this.#scrubber.ariaValueText = `${gettext("Move %(number)s", { number: moves })} ${written}`;
    setText(byId("elapsed"), number === undefined ? "–" : formatTime(elapsed));
    setText(byId("moves"), String(moves));
    setText(byId("written"), written || "–");
    this.moved();
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const next = this.frames[this.index + 1];
    if (playing && next) {
      const speed = inputById("speed").value;
      const thought = next.elapsed - this.frame.elapsed;
      const wait =
        speed === "real" ? thought : Math.min(thought, LONGEST_THINKING_MS) / Number(speed);
      const advance = () => {
        this.#show(this.index + 1);
        this.#setPlaying(true);
      };
      this.#timer = setTimeout(advance, wait);
    }
    setText(byId("play-label"), this.#timer ? gettext("Pause") : pgettext("replay", "Play"));
    byId("play").classList.toggle("paused", !this.#timer);
  }
}
