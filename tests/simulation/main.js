/** Plays the sequences that `__main__.py` asks for, and reports those that fail. */
import { AssertionError } from "node:assert";
import { readFileSync } from "node:fs";
import { compileFunction } from "node:vm";
import { drawSequence } from "./drawing.js";
import { NAMED } from "./named.js";
import { World } from "./world.js";

const options = JSON.parse(process.argv[2]);
const source = readFileSync(options.bundle, "utf8");
let compiled;
let world;

/** The client, compiled once as a function of its globals. */
const script = {
  run(globals) {
    compiled ??= compileFunction(`"use strict";${source}`, Object.keys(globals), {
      filename: "client",
    });
    compiled(...Object.values(globals));
  },
};
process.on("unhandledRejection", (error) => world.crashed(error));
process.on("uncaughtException", (error) => world.crashed(error));

async function faultsOf(sequence) {
  world = new World(script, options.trace);
  try {
    await sequence(world);
  } catch (error) {
    if (error instanceof AssertionError)
      world.faults.push({ kind: "not as expected", detail: error.message.replace(/\s+/g, " ") });
    else world.crashed(error);
  }
  return world.faults;
}

const faultsAfter = (actions) =>
  faultsOf(async (world) => {
    await world.play(actions.join());
    await world.finish();
  });

/** Deletes actions for as long as the same kind of fault remains. */
async function shrink(actions, kind) {
  let shortest = actions;
  for (const size of [4, 2, 1, 2, 1, 1]) {
    for (let start = shortest.length - size; start >= 0; start -= size) {
      const fewer = shortest.toSpliced(start, size);
      if ((await faultsAfter(fewer)).some((fault) => fault.kind === kind)) shortest = fewer;
    }
  }
  return shortest;
}

function print(faults) {
  for (const line of new Set(faults.map(({ kind, detail }) => `    ${kind}: ${detail}`)))
    console.log(line);
  return faults.length;
}

async function playNamed() {
  let failed = 0;
  for (const [name, sequence] of Object.entries(NAMED)) {
    if (!name.includes(options.named)) continue;
    const faults = await faultsOf(sequence);
    console.log(faults.length ? "FAILED" : "passed", name);
    failed += print(faults);
  }
  return failed;
}

async function playRandom() {
  const draw = (seed) => drawSequence(seed, options.without.split(","));
  const seedsByKind = new Map();
  const began = performance.now();
  let [played, failed] = [0, 0];
  while (played < options.sequences && (options.keep_going || !failed)) {
    const seed = options.first_seed + played++;
    const kinds = new Set((await faultsAfter(draw(seed))).map(({ kind }) => kind));
    for (const kind of kinds) seedsByKind.set(kind, [...(seedsByKind.get(kind) ?? []), seed]);
    if (kinds.size) failed++;
  }
  const each = Math.round((performance.now() - began) / played);
  console.log(`${failed} of ${played} sequences failed. Each took ${each} ms.`);
  for (const [kind, seeds] of options.trace ? [] : seedsByKind) {
    const [seed] = seeds.toSorted((a, b) => draw(a).length - draw(b).length);
    const shortest = await shrink(draw(seed), kind);
    console.log(`\n${kind}: ${seeds.length}, in seeds ${seeds.slice(0, 12).join(" ")}`);
    console.log(`  Seed ${seed} at its shortest: --play '${shortest.join(", ")}'`);
    print(await faultsAfter(shortest));
  }
  return failed;
}

async function playGiven() {
  return print(await faultsAfter([options.play]));
}

const play = options.play ? playGiven : options.named === null ? playRandom : playNamed;
process.exitCode = 2;
process.exitCode = (await play()) ? 1 : 0;
