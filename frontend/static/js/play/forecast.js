/** What to show while commands are on their way, from the moves that the server listed. */

/** @import { Card, Command, Pile, State } from "../common/types.js" */
/** @import { Piles } from "../table/piles.js" */
import { pilesOf, relocate, runOf } from "../table/piles.js";

/**
 * @typedef {object} View
 * @property {Piles} piles
 * @property {number} moves
 * @property {State | null} known The server's word on this very position, if it has given one.
 * @property {Card[]} lifted Clicked cards whose destination is not known yet.
 */

/**
 * Where a move goes in a known position. Undefined if it will be refused.
 * @param {State} state
 * @param {Card} card
 * @param {Pile} [to] Without it, a click.
 */
export function destination({ legal, drag_only }, card, to) {
  if (to) return legal[card]?.find((pile) => pile === to);
  return drag_only.includes(card) ? undefined : legal[card]?.[0];
}

/** @type {(state: State) => View} */
const viewOf = (state) => ({ piles: pilesOf(state), moves: state.moves, known: state, lifted: [] });

/**
 * @param {State} state
 * @param {Command[]} commands
 * @param {Map<number, State>} line States already seen on the current line, by move count.
 */
export function forecast(state, commands, line) {
  let view = viewOf(state);
  let onLine = true;
  for (const { type, card, to, moves } of commands) {
    if (card) {
      const pile = view.known ? destination(view.known, card, to) : to;
      if (view.known && !pile) continue;
      onLine = false;
      view = {
        piles: pile ? relocate(view.piles, card, pile) : view.piles,
        moves: view.moves + 1,
        known: null,
        lifted: pile ? view.lifted : [...view.lifted, ...runOf(view.piles, card)],
      };
    } else if (["undo", "redo", "rewind"].includes(type)) {
      const count = moves ?? Math.max(0, view.moves + (type === "undo" ? -1 : 1));
      const seen = onLine && line.get(count);
      view = seen ? viewOf(seen) : { ...view, moves: count, known: null };
    }
  }
  return view;
}
