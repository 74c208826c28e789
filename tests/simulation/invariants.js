/** What must hold between what was seen and what is stored, once everything has settled. */
import { streakFaults } from "./streaks.js";
import { CARD_EVENTS, isUnfinished } from "./witness.js";

const MOST_UNDER_MS = 1000;
// A ranked game that is charged this much more than its own time becomes practice.
const LONGEST_GAP_MS = 60_000;

const isFork = (game) => game.opened_as === "fork";

/** @returns {{ kind: string, detail: string }[]} */
export function faultsIn(world, stored) {
  world.witness.countTime();
  const byId = new Map(stored.games.map((game) => [game.id, game]));
  const tabs = [...world.devices.values()].flatMap((device) => device.tabs);
  const facts = { ...stored, byId, tabs, witness: world.witness, alone: world.devices.size === 1 };
  const checks = [moves, forks, screens, results, unseenHands, times, streakFaults];
  return checks.flatMap((check) => [...check(facts)]).map(([kind, detail]) => ({ kind, detail }));
}

/** Moves are matched by their deal and what they do, since a screen shows no command's ID. */
function* moves({ witness, games, byId }) {
  const tallies = new Map();
  const tallyOf = (deal, { type, card = "", to = "" }) => {
    const key = `${type} ${card}${to} on deal ${deal}`;
    if (!tallies.has(key)) tallies.set(key, { shown: 0, excused: 0, stored: 0 });
    return tallies.get(key);
  };
  for (const move of witness.moves) {
    const tally = tallyOf(byId.get(move.game)?.deal_id ?? `of missing game ${move.game}`, move);
    tally.shown++;
    if (move.isExcused) tally.excused++;
  }
  const logged = new Map();
  for (const game of games.toSorted((a, b) => isFork(a) - isFork(b))) {
    const commands = game.log.filter(({ id, type }) => id && CARD_EVENTS.includes(type));
    for (const [place, event] of commands.entries()) {
      // A fork begins with a copy of the line that it left.
      const isCopy = isFork(game) && logged.get(event.id) === place;
      if (!isCopy) tallyOf(game.deal_id, event).stored++;
      if (!logged.has(event.id)) logged.set(event.id, place);
    }
  }
  for (const [key, { shown, excused, stored }] of tallies) {
    const detail = `${key}: shown ${shown}, stored ${stored}`;
    if (stored < shown - excused) yield ["a move is lost", detail];
    if (stored > shown) yield ["a move is stored more often than it was shown", detail];
  }
}

function* forks({ games, alone, witness, tabs }) {
  if (witness.wasBlind || witness.hasForgotten) return;
  const wasTold = witness.wasTold || tabs.some(({ client }) => client?.notices.length);
  for (const { id } of games.filter(isFork)) {
    if (alone) yield ["one device forks from itself", id];
    else if (!wasTold) yield ["nobody is told of a fork", id];
  }
}

function* screens({ tabs, byId }) {
  for (const tab of tabs) {
    const { screen, client, name } = tab;
    // A puzzle is not a game until its first move.
    if (screen?.puzzle && !screen.version) continue;
    if (tab.boot && (!client?.isSynced || (tab.change && screen)))
      yield ["a device never settles", name];
    if (!screen) continue;
    const game = byId.get(screen.id);
    const status = (each) => (tab.isHidden && isUnfinished(each) ? "open" : each.status);
    const shown = `${status(screen)}, ${screen.ranked ? "ranked" : "practice"}`;
    const kept = game && `${status(game)}, ${game.practice ? "practice" : "ranked"}`;
    if (shown !== kept)
      yield ["a screen differs from the server", `${name} shows ${shown}; stored: ${kept}`];
  }
}

/** Results that were shown along the way, in games that no other device had a hand in. */
function* results({ witness, games, byId }) {
  if (witness.hasForgotten || witness.wasBlind) return;
  for (const seen of witness.games.values()) {
    const game = byId.get(seen.id);
    const actors = new Set(seen.hand.games.flatMap((each) => [...each.actors]));
    if (!game || actors.size > 1) continue;
    // Its result is then the fork's. One device alone makes none, which is checked above.
    if (games.some((other) => isFork(other) && other.deal_id === game.deal_id)) continue;
    const detail = `${seen.id} is stored as ${game.status} ${game.practice}`;
    if (seen.won && game.status !== "won") yield ["a win is not stored", detail];
    else if (seen.lost && game.status !== "lost") yield ["a loss is not stored", detail];
    else if (seen.wonRanked && game.listed_ms === null && !isExplained(seen, game))
      yield ["a ranked win is stored as practice", detail];
  }
}

function isExplained(seen, game) {
  // The hint was stored, though the moves after it kept it off the screen.
  if (game.practice === "helped") return seen.askedForHint;
  const inFull = game.heard_over_at - seen.seenAt + MOST_UNDER_MS;
  const own = seen.shownMs[[...seen.winners][0]] ?? 0;
  const tooLong = inFull - own > LONGEST_GAP_MS || inFull >= (game.time_limit_ms ?? Infinity);
  return game.practice === "gap" && tooLong;
}

function* unseenHands({ games, witness }) {
  if (witness.wasInterrupted || witness.hasForgotten) return;
  for (const { id, opened_as, contest, status } of games)
    if (!opened_as && !contest && status !== "abandoned" && !witness.games.has(id))
      yield ["a ranked hand that nobody saw", `${id} is ${status}`];
}

function* times({ games, witness }) {
  for (const { id, listed_ms, elapsed_ms, time_limit_ms } of games) {
    const seen = witness.games.get(id);
    if (seen?.contest && seen.wasPaused) yield ["a clock that cannot stop is shown stopped", id];
    const longest = Math.max(elapsed_ms, seen?.longestMs ?? 0);
    if (time_limit_ms && longest > time_limit_ms)
      yield ["a clock passes its limit", `${id} reached ${longest} ms`];
    if (listed_ms === null || !seen?.winners.size || witness.hasForgotten || witness.wasBlind)
      continue;
    const shown = Math.min(...[...seen.winners].map((device) => seen.shownMs[device] ?? 0));
    if (listed_ms < shown - MOST_UNDER_MS)
      yield ["a listed time is under the time on show", `${shown} ms listed at ${listed_ms}`];
  }
}
