/** Draws a sequence from a seed. Each uses only some families of actions, so that those meet often. */
import { seeded } from "./random.js";

// A weight, and one or more actions. Braces hold choices.
const PLAY = [
  [10, "move {0|1|2|3|5|8|13|21}"],
  [3, "advance"],
  [4, "win"],
  [3, "win, deal easy"],
  [3, "deal {easy|easy|easy|normal}"],
  [2, "restart"],
  [3, "{deal easy|restart}, take-back"],
  [2, "take-back"],
  [1, "pause, {deal easy|restart}, take-back, {resume|move 0}"],
  [3, "{undo|undo|redo|rewind 0|rewind 1}"],
  [2, "pause"],
  [3, "resume"],
  [1, "resign"],
  [4, "wait {1|2|5|5|12|28}"],
];
const FAMILIES = {
  extras: [
    [2, "hint"],
    [2, "{finish|illegal}"],
    [2, "autoplay {on|off}"],
    [2, "daily"],
    [1, "puzzle"],
    [1, "choose {1|2} {4|2}"],
    [1, "wait 70"],
  ],
  tabs: [
    [3, "hide"],
    [2, "hide, wait {3|12|28}"],
    [2, "show"],
    [3, "reload"],
    [2, "{close|home}"],
    [1, "new-tab"],
    [2, "other-tab"],
    [1, "leave"],
    [1, "back"],
  ],
  network: [
    [6, "{cut|cut|drop|stall|stall|silence}"],
    [5, "mend"],
    [2, "mend, wait 4"],
    [1, "{pause|hide}, stall, {resume|show}, wait 5, mend"],
    [2, "{lose-request|lose-answer|lose-answer} {|cut|dropped|silent}"],
    [2, "lose-answer {|cut|silent}, {deal easy|restart|take-back}"],
    [1, "delay-request {2|6|20} {||cut}, {deal easy|restart|take-back|move 0}"],
  ],
  storage: [
    [3, "disk {closed|closed-silently|full}"],
    [1, "disk {hung-open|hung-read}"],
    [1, "disk {hung-open|hung-read}, reload, wait 2"],
    [2, "disk mended"],
  ],
};
const SHARES = {
  extras: 0.5,
  tabs: 0.6,
  network: 0.85,
  storage: 0.2,
  devices: 0.3,
  limit: 0.2,
  haste: 0.6,
};

/** @param {string[]} without Keys of `SHARES`. */
export function drawSequence(seed, without) {
  const random = seeded(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const used = Object.keys(SHARES).filter(
    (name) => random() < SHARES[name] && !without.includes(name),
  );
  const rows = [...PLAY, ...used.flatMap((name) => FAMILIES[name] ?? [])];
  const patterns = rows.flatMap(([weight, pattern]) => Array(weight).fill(pattern));
  const actions = used.includes("limit") ? ["prefer time_limit on"] : [];
  if (random() < 0.1) actions.push("prefer autoplay off");
  // A streak to lose.
  if (random() < 0.4) actions.push("deal easy", "win");
  actions.push("deal easy");
  let owner = "";
  for (let left = 5 + random() * 13; left > 0; left--) {
    if (used.includes("devices") && random() < 0.35) owner = owner ? "" : "B: ";
    const chosen = pick(patterns).replace(/{(.*?)}/g, (_, choices) => pick(choices.split("|")));
    for (const action of chosen.split(","))
      actions.push(owner + action.trim() + (random() < 0.2 && used.includes("haste") ? "!" : ""));
  }
  return actions;
}
