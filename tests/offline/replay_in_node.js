// Plays the games in a file by the compiled rules, and stops at the first difference from Python.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const rules = await import(process.argv[2]);
let moves = 0;
for (const row of readFileSync(process.argv[3], "utf8").split("\n")) {
  const { deal, cells, autoplay, turns, sensible } = JSON.parse(row);
  let position = rules.deal(deal, cells);
  for (const [move, tried, expected] of turns) {
    const found = rules.options(position);
    const goesTo = rules.destination(found, ...tried);
    const obstacle = goesTo ? null : rules.obstacle_to(position, ...tried);
    const capacity = rules.capacity(position);
    const [next, sent] = rules.play(position, move, autoplay, rules.RULES_VERSION);
    const seen = [
      [found.legal, found.drag_only, capacity, goesTo],
      obstacle && [obstacle.reason, obstacle.other, obstacle.most],
      [next.columns, next.cells, next.foundations, sent],
    ];
    // As text, so that the order of the legal moves counts too.
    assert.equal(JSON.stringify(seen), expected, `deal ${deal}, move ${move}`);
    position = next;
    moves += 1;
  }
  assert.deepEqual(rules.sensible_move(position), sensible, `deal ${deal}`);
}
console.log(moves);
