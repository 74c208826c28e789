/** The streak that the hands on show should give, by the rules in docs/ranking.md. */

const LEVELS = ["easy", "normal"];
const isMove = ({ type }) => type === "moved";

export function* streakFaults({ witness, games, byId, streaks, alone }) {
  if (witness.hasForgotten || witness.wasBlind || witness.wasInterrupted) return;
  for (const level of LEVELS) {
    const hands = games
      .map(({ id }) => witness.games.get(id))
      .filter((seen) => seen?.wasRanked && seen.level === level && !seen.contest)
      .map(({ hand }) => ({ ...hand, moves: movesIn(hand, witness) }))
      .filter(({ moves }) => moves.length)
      .sort((one, other) => one.moves[0] - other.moves[0]);
    const stored = streaks[level] ?? 0;
    if (alone) {
      const outcomes = hands.map((hand, place) => outcomesOf(hand, hands[place + 1], byId));
      const allowed = streaksFrom(outcomes);
      const told = outcomes.map((each) => each.join(" or ")).join(", ");
      if (!allowed.includes(stored))
        yield ["the streak is wrong", `${level} is ${stored}, after: ${told}`];
    } else {
      // A move made offline on a deal that another device has replaced does not begin its hand.
      const begun = hands.filter((hand) =>
        hand.games.some(({ id }) => byId.get(id)?.log.some(isMove)),
      );
      const most = begun.slice(begun.findLastIndex(isSurelyLost) + 1).length;
      if (stored > most) yield ["a streak outlives a loss", `${level} is ${stored}`];
    }
  }
}

/** Where its moves come among all that were shown. */
const movesIn = ({ games }, { moves }) =>
  moves.flatMap((move, place) => (games.some(({ id }) => id === move.game) ? [place] : []));

/** A move made as the hand was being replaced may or may not have counted. */
const surelyBegan = ({ games }) => games.some((game) => game.movers.size);

/** More than one where the screens cannot tell. */
function outcomesOf(hand, newer, byId) {
  const { games, last, moves } = hand;
  const outcomes = surelyBegan(hand) ? [] : ["void"];
  const isOvertaken = newer && (!last.won || moves.at(-1) > newer.moves[0]);
  const isLost = games.some((game) => game.helped) || last.lost;
  if (isLost || (isOvertaken && surelyBegan(newer))) return [...outcomes, "lost"];
  outcomes.push(last.won ? "won" : last.replaced ? "lost" : "void");
  const stored = byId.get(last.id);
  if (last.won && stored?.moves * 1000 > 6 * stored?.elapsed_ms) outcomes.push("void");
  const ranOutUnseen = !last.won && stored?.log.some(({ type }) => type === "expired");
  if (isOvertaken || ranOutUnseen || games.some((game) => game.askedForHint)) outcomes.push("lost");
  return [...new Set(outcomes)];
}

function streaksFrom(outcomes) {
  let streaks = [0];
  for (const choices of outcomes) {
    const after = (streak) =>
      choices.map((each) => ({ won: streak + 1, lost: 0, void: streak })[each]);
    streaks = [...new Set(streaks.flatMap(after))];
  }
  return streaks;
}

/** Whatever another device did, short of winning it. */
function isSurelyLost({ games }) {
  if (games.some((game) => game.won)) return false;
  return games.some((game) => game.givenUp) || (games.length === 1 && games[0].replacedAfterMove);
}
