/** The positions of a replay, built from its moves. */
/** @import { Card } from "../common/types.js" */
/** @import { Move, Position } from "../common/engine.js" */
/** @import { Replay } from "./types.js" */
import {
  HOME,
  make_move,
  play,
  position_of,
  RULES_VERSION,
  send_safe_cards_home,
} from "../common/engine.js";

/**
 * @typedef {object} Frame
 * @property {Position} position
 * @property {number} moves What the counter shows.
 * @property {string} label
 * @property {Move | null} move
 * @property {Card[]} sentHome
 * @property {number} elapsed
 * @property {number} [number] Its place in the replay. A side line's frames have none.
 * @property {boolean} [kept] Whether its position is on the final line.
 */

const SIDE_LINE_PACE_MS = 900;

/**
 * @param {Replay} replay
 * @returns {{ all: Frame[], line: Frame[] }} With and without the moves that were taken back.
 */
export function framesOf({ opening, changes }) {
  /** @type {Frame[]} */
  const all = [{ ...startingAt(position_of(opening), 0), number: 0 }];
  // The frame in which each move of the line so far was made, those that Redo can reach too.
  const line = [all[0]];
  const finish = [];
  for (const [elapsed, moves, label, step] of changes) {
    /** @type {Move | null} */
    const move = step && label !== "finish" ? [step.slice(0, 2), step[2]] : null;
    const sentHome = step.slice(move ? 3 : 0).match(/../g) ?? [];
    const moved = move ? make_move(line[moves - 1].position, move) : line[moves].position;
    const position = sentHome.reduce((before, card) => make_move(before, [card, HOME]), moved);
    const frame = { position, moves, label, move, sentHome, elapsed, number: all.length };
    all.push(frame);
    if (move) line.splice(moves, line.length, frame);
    else if (step) finish.push(frame);
  }
  line.splice(all[all.length - 1].moves + 1, line.length, ...finish);
  const kept = new Set(line.map((frame) => frame.position));
  for (const frame of all) frame.kept = kept.has(frame.position);
  return { all, line };
}

/**
 * Moves that the player did not make.
 * @param {Frame} from
 * @param {Move[]} moves
 * @param {boolean} autoplay
 */
export function sideLine(from, moves, autoplay) {
  const frames = [startingAt(from.position, from.moves)];
  for (const move of moves) {
    const before = frames[frames.length - 1];
    const [position, sentHome] = play(before.position, move, autoplay, RULES_VERSION);
    const label = before.position.locate(move[0])[0] + move[1];
    const elapsed = before.elapsed + SIDE_LINE_PACE_MS;
    frames.push({ position, moves: before.moves + 1, label, move, sentHome, elapsed });
  }
  return frames;
}

/**
 * A winning line stops where Finish would win, so this adds Finish.
 * @param {Frame[]} frames
 * @returns {Frame[]}
 */
export function finished(frames) {
  const last = frames[frames.length - 1];
  if (last.position.is_won) return frames;
  const [position, sentHome] = send_safe_cards_home(last.position, RULES_VERSION);
  const elapsed = last.elapsed + SIDE_LINE_PACE_MS;
  return [...frames, { ...last, position, label: "finish", move: null, sentHome, elapsed }];
}

/** @type {(position: Position, moves: number) => Frame} */
export const startingAt = (position, moves) => ({
  position,
  moves,
  label: "",
  move: null,
  sentHome: [],
  elapsed: 0,
});
