import assert from "node:assert/strict";
import { test } from "node:test";
import { DECK } from "../../frontend/static/js/common/engine.js";
import { cardName, pileName } from "../../frontend/static/js/table/cards.js";
import { pileOf, pilesOf, runOf } from "../../frontend/static/js/table/piles.js";

const piles = () =>
  pilesOf({
    columns: [["KS", "9H", "8C", "7D"], ["TS"], [], [], [], [], [], []],
    cells: [null, "QD", null, null],
    foundations: { C: 2, D: 0, H: 1, S: 0 },
  });

test("the deck has 52 cards, each with a name of its own", () => {
  assert.equal(DECK.length, 52);
  assert.equal(new Set(DECK.map(cardName)).size, 52);
});

test("cards and piles are named as a player would say them", () => {
  assert.deepEqual(["AS", "7D", "TC", "QH"].map(cardName), [
    "ace of spades",
    "7 of diamonds",
    "10 of clubs",
    "queen of hearts",
  ]);
  assert.deepEqual([..."3dh"].map(pileName), ["column 3", "free cell d", "foundations"]);
});

test("a position's columns, cells and foundations become piles", () => {
  const { 2: column, 3: empty, a, b, h } = piles();
  assert.deepEqual([column, empty, a, b, h], [["TS"], [], [], ["QD"], ["AC", "2C", "AH"]]);
  assert.deepEqual(
    ["9H", "QD", "2C"].map((card) => pileOf(piles(), card)),
    [..."1bh"],
  );
});

test("a run is a card and those on it, and a card that is home has none", () => {
  assert.deepEqual(runOf(piles(), "9H"), ["9H", "8C", "7D"]);
  assert.deepEqual(runOf(piles(), "QD"), ["QD"]);
  assert.deepEqual(runOf(piles(), "AC"), []);
});

test("a game with fewer cells has only those", () => {
  const cards = { columns: Array(8).fill([]), cells: ["KS", null], foundations: {} };
  assert.deepEqual([pilesOf(cards).a, pilesOf(cards).b, pilesOf(cards).c], [["KS"], [], undefined]);
});
