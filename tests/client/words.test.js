import assert from "node:assert/strict";
import { test } from "node:test";
import { contestOf } from "../../frontend/static/js/common/deals.js";
import { formatTime } from "../../frontend/static/js/table/clock.js";
import {
  countMoves,
  dealTitle,
  describeLastEvent,
  describeProvedPar,
  describeReview,
} from "../../frontend/static/js/table/narration.js";

/** One test of a function, from rows of its argument and its answer. */
function check(name, answer, rows) {
  test(name, () => {
    for (const [given, expected] of rows) assert.deepEqual(answer(given), expected);
  });
}

check("a time is rounded down, and shows hours only when it has some", formatTime, [
  [0, "0:00"],
  [59_999, "0:59"],
  [60_000, "1:00"],
  [3_599_999, "59:59"],
  [3_600_000, "1:00:00"],
  [90_065_000, "25:01:05"],
]);

check("a contest is a race, a daily deal or neither", (contest) => contestOf({ contest }), [
  [null, { raceId: null, tournamentId: null, isDaily: false }],
  ["race:abc", { raceId: "abc", tournamentId: null, isDaily: false }],
  ["daily:2026-01-02", { raceId: null, tournamentId: null, isDaily: true }],
]);

check("a deal is titled by its name, its number, or the contest that hides both", dealTitle, [
  [{ deal: 617, deal_name: null }, "Deal 617"],
  [{ deal: 617, deal_name: "The hard one" }, "The hard one"],
  [{ deal: null, deal_name: null, contest: "race:abc" }, "Race"],
  [{ deal: null, deal_name: null, contest: "daily:2026-01-02" }, "Daily deal"],
]);

check("one move is singular", countMoves, [
  [0, "0 moves"],
  [1, "1 move"],
  [2, "2 moves"],
]);

const last = { type: "moved", card: "7H", to: "3" };
check(
  "the last event is told, with the cards that it sent home",
  (state) => describeLastEvent({ sent_home: [], moves: 4, ...state }),
  [
    [{ last }, "7 of hearts to column 3."],
    [
      { last, sent_home: ["AS", "2S"] },
      "7 of hearts to column 3. Sent home: ace of spades, 2 of spades.",
    ],
    [
      { last, sent_home: ["AS", "2S", "AD", "2D", "AC"] },
      "7 of hearts to column 3. Sent home: 5 cards.",
    ],
    [{ last: { type: "undone" } }, "Undone, to move 4."],
    [{ last: { type: "rewound" } }, "Undone, to move 4."],
    [{ last: { type: "redone" } }, "Redone, to move 4."],
    [{ last: { type: "paused" } }, ""],
    [{ last: null }, ""],
  ],
);

const review = { moves: 40, par: 40, verdict: "winnable", mistake: null };
check("a win is set against par", (fields) => describeReview({ ...review, ...fields }, true), [
  [{}, "Exactly par. A shorter win may exist."],
  [{ moves: 41 }, "1 move over the par of 40."],
  [{ moves: 37 }, "3 moves under the par of 40."],
  [{ par: null }, ""],
]);

check(
  "a win is set against a proved par",
  ([moves, perfect]) => describeProvedPar(moves, { proved_par: 40, perfect }),
  [
    [[40, true], "Exactly par, and no win is shorter."],
    [[40, false], "Exactly par, but with help."],
    [[43, false], "3 moves over the proved par of 40."],
  ],
);

const mistake = { number: 12, card: "KD", to: "a" };
check("a loss names the move that lost it", (fields) => describeReview({ ...review, ...fields }), [
  [{}, "Par is 40. It could still have been won."],
  [
    { verdict: "unwinnable", mistake },
    "Par is 40. Move 12, the king of diamonds to free cell a, lost the game.",
  ],
  [{ verdict: "unknown", par: null }, ""],
]);
