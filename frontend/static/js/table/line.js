/** The positions along a line of moves. */
/** @import { Cards, Line } from "../common/types.js" */
import { HOME, SUITS } from "./cards.js";
import { make_move, Position } from "./rules.js";

/** The line asked about last. The next one nearly always begins the same way. */
let known = {
  start: "",
  steps: /** @type {string[]} */ ([]),
  positions: /** @type {Position[]} */ ([]),
};

/** @param {Cards} cards */
export const positionOf = ({ columns, cells, foundations }) =>
  new Position(
    columns,
    cells,
    [...SUITS].map((suit) => foundations[suit]),
  );

/**
 * @param {Position} position
 * @returns {Cards}
 */
export function cardsOf({ columns, cells, foundations }) {
  const heights = [...SUITS].map((suit, index) => [suit, foundations[index]]);
  return { columns, cells, foundations: Object.fromEntries(heights) };
}

/** @type {(start: Cards) => Line} */
export const lineFrom = ({ columns, cells, foundations }) => ({
  start: { columns, cells, foundations },
  steps: [],
});

/**
 * @param {Line} line
 * @param {number} moves
 */
export function positionAt(line, moves) {
  const start = JSON.stringify(line.start);
  if (start !== known.start) known = { start, steps: [], positions: [positionOf(line.start)] };
  const { steps, positions } = known;
  for (let index = 0; index < moves; index++) {
    const step = line.steps[index];
    if (step === steps[index]) continue;
    let position = make_move(positions[index], [step.slice(0, 2), step[2]]);
    for (const card of step.slice(3).match(/../g) ?? [])
      position = make_move(position, [card, HOME]);
    steps.splice(index, steps.length, step);
    positions.splice(index + 1, positions.length, position);
  }
  return positions[moves];
}

/**
 * The line once a move has been made as its last, which ends whatever Redo could bring back.
 * @param {Line} line
 * @param {{ moves: number, last: { card?: string, to?: string } | null, sent_home: string[] }} state
 * @returns {Line}
 */
export function withMove({ start, steps }, { moves, last, sent_home }) {
  return {
    start,
    steps: [...steps.slice(0, moves - 1), [last?.card, last?.to, ...sent_home].join("")],
  };
}
