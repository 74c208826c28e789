import assert from "node:assert/strict";
import { test } from "node:test";
import { DECK } from "../../frontend/static/js/common/engine.js";
import {
  covers,
  measure,
  mostOverlapped,
  placeCards,
} from "../../frontend/static/js/table/geometry.js";
import { pilesOf } from "../../frontend/static/js/table/piles.js";

const WIDTHS = [320, 360, 412, 568, 640, 699, 700, 844, 1024, 1280, 1920, 3840];
const HEIGHTS = [260, 320, 419, 420, 500, 680, 900, 2000];
const SIZES = WIDTHS.flatMap((width) =>
  HEIGHTS.flatMap((height) =>
    [{}, { piles_below: true, left_handed: true }].map((arrangement) => [
      width,
      height,
      arrangement,
    ]),
  ),
);
// A column holds at most 19 cards: six that were dealt, and a run from king to ace.
const PILES = pilesOf({
  columns: [DECK.slice(8, 27), DECK.slice(27, 34), ["KS"], [], [], [], [], ["KH"]],
  cells: ["KC", null, null, "KD"],
  foundations: { C: 2, D: 2, H: 2, S: 2 },
});

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test("at every size, the piles lie on the table and none overlaps another", () => {
  for (const [width, height, arrangement] of SIZES) {
    const boxes = Object.entries(measure(width, height, arrangement).piles);
    assert.equal(boxes.length, 13);
    for (const [pile, box] of boxes) {
      const where = `pile ${pile} at ${width} × ${height}`;
      assert.ok(box.x >= 0 && box.x + box.width <= width, where);
      assert.ok(box.y >= 0 && box.y + box.height <= height, where);
      const touched = boxes.filter(([, other]) => overlap(box, other)).map(([name]) => name);
      assert.deepEqual(touched, [pile], where);
    }
  }
});

test("at every size, the longest column fits and shows a strip of each card", () => {
  for (const [width, height, arrangement] of SIZES) {
    const geometry = measure(width, height, arrangement);
    const places = placeCards(geometry, PILES);
    const column = PILES[1].map((card) => places.get(card));
    const where = `${width} × ${height}`;
    assert.ok(
      column.at(-1).y + geometry.height <= geometry.piles[1].y + geometry.piles[1].height,
      where,
    );
    for (const [index, place] of column.slice(1).entries()) {
      const under = column[index];
      assert.ok(under.strip >= 5 && place.y - under.y >= Math.floor(under.strip), where);
      assert.ok(place.z > under.z, where);
    }
  }
});

test("cells are at the top left and foundations at the top right, unless the table is low", () => {
  const [tall, low] = [measure(1280, 680), measure(640, 320)].map(({ piles }) => piles);
  assert.ok(tall.d.x < 640 && tall.h.x > 640 && tall.a.y + tall.a.height < tall[1].y);
  assert.ok(low.b.x < low[1].x && low.h.x > low[8].x && low.a.y === low[1].y);
});

test("a card that is home lies on its own suit, above the lower ranks", () => {
  const geometry = measure(1280, 680);
  const places = placeCards(geometry, PILES);
  const { x, y, z } = places.get("2H");
  assert.deepEqual([x, y], [geometry.foundations.H.x, geometry.foundations.H.y]);
  assert.ok(z > places.get("AH").z);
  assert.notEqual(x, places.get("2S").x);
});

test("a card covers its top and left edges, but not its bottom and right", () => {
  const covered = ([x, y]) => covers({ width: 50, height: 70 }, { x: 10, y: 20 }, { x, y });
  assert.ok(covered([10, 20]) && covered([59, 89]));
  assert.ok(!covered([9, 20]) && !covered([10, 19]) && !covered([60, 20]) && !covered([10, 90]));
});

test("a dropped card picks the candidate that it overlaps most, if it overlaps any", () => {
  const geometry = measure(1280, 680);
  const { 3: third, 4: fourth } = geometry.piles;
  const nearerThird = { x: third.x + (fourth.x - third.x) * 0.4, y: third.y };
  assert.equal(mostOverlapped(geometry, nearerThird, ["4", "3"]), "3");
  assert.equal(mostOverlapped(geometry, nearerThird, ["4", "5"]), "4");
  // Cell a is both above and to the left, so its overlap is negative both ways.
  assert.equal(mostOverlapped(geometry, nearerThird, ["a", "c", "8"]), undefined);
});
