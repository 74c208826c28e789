/** Calls to the server, which block until it is idle. `server/control.py` is the other end. */
import { readSync, writeSync } from "node:fs";

const CALLS = Number(process.argv[3]);
const buffer = Buffer.alloc(1 << 16);

export function call(message) {
  writeSync(CALLS, `${JSON.stringify(message)}\n`);
  let line = "";
  while (!line.endsWith("\n")) {
    const size = readSync(0, buffer);
    if (!size) process.exit(2);
    line += buffer.toString("latin1", 0, size);
  }
  return JSON.parse(line);
}
