/** Choosing moves. The simulation's own deals are won once no card lies on a lower one. */

const rankOf = (card) => "A23456789TJQK".indexOf(card[0]);
const isBlocked = (column) =>
  column.some((card, at) => at && rankOf(card) > rankOf(column[at - 1]));
const blockers = (state) => state.columns.filter(isBlocked).map((column) => column.at(-1));
const legalMoves = (state) =>
  Object.keys(state.legal)
    .sort()
    .flatMap((card) => state.legal[card].map((to) => ({ type: "move", card, to })));

export const isShortDeal = (state) => Object.values(state.foundations).every((rank) => rank >= 9);

/** The legal move at this place in the list, leaving out any that would win. */
export function anyMove(state, place) {
  const last = blockers(state).length === 1 ? blockers(state)[0] : null;
  const moves = legalMoves(state).filter(({ card }) => card !== last);
  return moves[place % moves.length];
}

export function towardsWin(state) {
  if (state.can.includes("finish")) return { type: "finish" };
  const unblocking = legalMoves(state).find(({ card }) => blockers(state).includes(card));
  return unblocking ?? { type: "rewind", moves: 0 };
}
