// Plays the games in a file by the compiled engine, and stops at the first difference from Python.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const engine = await import(process.argv[2]);
// A device knows a game only by a view of it and its line, so it is rebuilt from those this often.
const REBUILT_EVERY = 7;

/** Python leaves an event's defaults out. */
const isDefault = (value) => [null, false, "", 0].includes(value) || value.length === 0;
const bare = (view) => ({
  ...view,
  last: Object.entries(view.last ?? {}).filter(
    ([name, value]) => name === "moves" || !isDefault(value),
  ),
});

function rebuilt(game, at) {
  const { start, steps } = engine.line_of(game);
  const read = [engine.Step(engine.position_of(start))];
  for (const step of steps) read.push(engine.read_step(read.at(-1), step));
  return engine.game_from(engine.view_of(game, at), read, at);
}

let made = 0;
for (const row of readFileSync(process.argv[3], "utf8").trim().split("\n")) {
  const { start, deal, settings, turns, line, sensible } = JSON.parse(row);
  let game = engine.begin(start ? engine.position_of(start) : engine.deal(...deal), 0, ...settings);
  for (const [at, before, command, expected] of turns) {
    if (before) game = game.after({ at, action: before });
    const objection = engine.objection_to(game, command);
    const facts = [
      engine.ends_pause(game, command),
      engine.restarts_in_place(game),
      game.is_played,
    ];
    const found =
      objection === "illegal_move" && engine.obstacle_to(game.position, command.card, command.to);
    if (!objection) game = game.after({ at, action: engine.action_for(game, command) });
    const obstacle = found ? [found.reason, found.other, found.most] : null;
    expected[3] = bare(expected[3]);
    // As text, so that the order of the legal moves counts too.
    assert.equal(
      JSON.stringify([objection, obstacle, facts, bare(engine.view_of(game, at))]),
      JSON.stringify(expected),
      `deal ${deal}: ${JSON.stringify(command)}`,
    );
    // A view leaves out a clock's time past its limit, and when a game ended.
    const isWhole = game.status === "playing" && game.elapsed(at) !== game.terms.time_limit_ms;
    if (++made % REBUILT_EVERY === 0 && isWhole) game = rebuilt(game, at);
  }
  assert.equal(JSON.stringify(engine.line_of(game)), JSON.stringify(line), `deal ${deal}`);
  assert.deepEqual(engine.sensible_move(game.position), sensible, `deal ${deal}`);
}
console.log(made);
