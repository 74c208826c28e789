/** The streak that the hands on show should give, by the rules in docs/ranking.md. */

const LEVELS = ["easy", "normal"];

export function* streakFaults({ witness, games, byId, streaks, alone }) {
  if (witness.hasForgotten || witness.wasBlind || witness.wasInterrupted) return;
  for (const level of LEVELS) {
    const hands = games
      .map(({ id }) => witness.games.get(id))
      .filter((seen) => seen?.wasRanked && seen.level === level && !seen.contest)
      .map((seen) => seen.hand);
    const stored = streaks[level] ?? 0;
    if (alone) {
      const outcomes = hands.map((hand) => outcomesOf(hand, byId));
      const allowed = streaksFrom(outcomes);
      const told = outcomes.map((each) => each.join(" or ")).join(", ");
      if (!allowed.includes(stored))
        yield ["the streak is wrong", `${level} is ${stored}, after: ${told}`];
    } else {
      const most = hands.slice(hands.findLastIndex(isSurelyLost) + 1).length;
      if (stored > most) yield ["a streak outlives a loss", `${level} is ${stored}`];
    }
  }
}

/** More than one where the screens cannot tell, as for a hand that was only looked at. */
function outcomesOf({ games, last }, byId) {
  if (games.some((game) => game.helped) || last.lost) return ["lost"];
  const moved = games.some((game) => game.movers.size);
  const outcomes = [];
  if (last.won) outcomes.push("won");
  else outcomes.push(last.replaced ? "lost" : "open", ...(moved ? [] : ["void", "lost"]));
  const stored = byId.get(last.id);
  if (last.won && stored?.moves * 1000 > 6 * stored?.elapsed_ms) outcomes.push("void");
  const ranOutUnseen = !last.won && stored?.log.some(({ type }) => type === "expired");
  if (ranOutUnseen || games.some((game) => game.askedForHint)) outcomes.push("lost");
  return [...new Set(outcomes)];
}

/** An open hand keeps the wins on either side apart, and the longer run counts. */
function streaksFrom(outcomes) {
  let cases = [[0, 0]];
  for (const choices of outcomes) {
    const next = cases.flatMap(([before, run]) => {
      const after = {
        won: [before, run + 1],
        lost: [0, 0],
        void: [before, run],
        open: [Math.max(before, run), 0],
      };
      return choices.map((outcome) => after[outcome]);
    });
    cases = [...new Map(next.map((each) => [String(each), each])).values()];
  }
  return cases.map((runs) => Math.max(...runs));
}

/** Whatever another device did, short of winning it. */
function isSurelyLost({ games }) {
  if (games.some((game) => game.won)) return false;
  return games.some((game) => game.givenUp) || (games.length === 1 && games[0].replacedAfterMove);
}
