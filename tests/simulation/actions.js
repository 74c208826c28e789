/**
 * What a player or their surroundings can do. An action is text, such as "move 3" or "B: cut", and
 * does nothing where it cannot be done. After one that ends in "!", the next follows at once.
 */
import { anyMove, isShortDeal, towardsWin } from "./moves.js";

const PAUSE_MS = 400;
const HURRIED_MS = 20;
// Slow enough that no win is held for review.
const THINKING_MS = 600;
const MOST_STEPS_TO_WIN = 8;

const send = (tab, command) => command && tab.world.witness.send(tab, command);
const change = (tab, kind, work) => tab.world.witness.change(tab, kind, work);
const sending = (type) => (tab) => send(tab, { type });

/** On a table that is on show. Commands are sent whether or not they are on offer. */
const AT_TABLE = {
  move: (tab, place = 0) => send(tab, tab.screen && anyMove(tab.screen, Number(place))),
  illegal: (tab) => send(tab, { type: "move", card: "KS", to: "h" }),
  advance: (tab) => send(tab, tab.screen && towardsWin(tab.screen)),
  async win(tab) {
    for (let step = 0; step < MOST_STEPS_TO_WIN; step++) {
      await tab.world.clock.pass(THINKING_MS);
      if (tab.screen?.status !== "playing" || !isShortDeal(tab.screen)) return;
      send(tab, towardsWin(tab.screen));
    }
  },
  ...Object.fromEntries(
    ["undo", "redo", "pause", "resume", "finish", "hint", "resign"].map((type) => [
      type,
      sending(type),
    ]),
  ),
  rewind: (tab, moves = 0) => send(tab, { type: "rewind", moves: Number(moves) }),
  autoplay: (tab, setting) => send(tab, { type: "autoplay", on: setting === "on" }),
  deal: (tab, difficulty = "easy") => change(tab, "deal", () => tab.client.deal({ difficulty })),
  choose: (tab, deal, cells = 4) =>
    change(tab, "deal", () => tab.client.deal({ deal: Number(deal), cells: Number(cells) })),
  restart: (tab) => tab.screen && tab.world.witness.restart(tab, () => tab.client.deal({})),
  "take-back": (tab) =>
    tab.client.offersTakeBack && change(tab, "take-back", () => tab.client.takeBack()),
  puzzle: (tab) => change(tab, "puzzle", () => tab.client.dealPuzzle()),
};

const losing = (kind) => (device, leaves) => {
  device.line.mishap = { kind, leaves };
};

const ON_DEVICE = {
  wait: (device, seconds) => device.world.clock.pass(seconds * 1000),
  prefer(device, name, setting) {
    device.preferences[name] = setting === "on";
    for (const { boot } of device.tabs) Object.assign(boot?.preferences ?? {}, device.preferences);
  },
  async daily(device) {
    const headers = { "x-csrftoken": device.cookies.get("csrftoken") ?? "" };
    const response = await device.ask({ method: "POST", address: "/api/v1/daily/", headers });
    if (response?.status === 200) await device.go(`/games/${JSON.parse(response.body).id}/`);
  },

  hide: (device) => device.front?.setHidden(true),
  show: (device) => device.front?.setHidden(false),
  reload: (device) => device.go(device.front?.address ?? "/"),
  home: (device) => device.go("/"),
  browse: (device) => device.go("/leaderboards/"),
  close: (device) => device.front?.close(),
  "new-tab": (device) => device.tabs.length < 3 && device.open("/"),
  "other-tab"(device) {
    device.front?.setHidden(true);
    if (device.front) device.tabs.push(device.tabs.shift());
    device.front?.setHidden(false);
  },
  /** Goes home, and the browser keeps the page for Back. */
  async leave(device) {
    const previous = device.front;
    previous?.freeze();
    Object.assign(await device.open("/", previous?.session), { previous });
  },
  back(device) {
    const { previous } = device.front ?? {};
    if (!previous) return;
    device.front.close();
    previous.thaw();
  },

  cut: (device) => device.line.become("cut"),
  drop: (device) => device.line.become("dropped"),
  stall: (device) => device.line.become("stalled"),
  silence: (device) => device.line.become("silent"),
  mend: (device) => device.line.become("sound"),
  "lose-request": losing("request"),
  "lose-answer": losing("answer"),
  "delay-request"(device, seconds, leaves) {
    device.line.mishap = { kind: "late", delay: seconds * 1000, leaves };
  },

  disk(device, fault) {
    if (fault.startsWith("closed")) device.disk.closeConnections(fault === "closed");
    else device.disk.fault = fault === "mended" ? null : fault;
  },
};

export async function perform(world, action) {
  const [, owner = "A", text, hurried] = action.match(/^(?:(\w): )?(.*?)(!?)$/);
  const [name, ...given] = text.split(" ");
  if (!(name in AT_TABLE || name in ON_DEVICE)) throw new Error(`No such action: ${action}`);
  const isNew = !world.devices.has(owner);
  const device = world.device(owner);
  if (isNew ? name !== "browse" : name in AT_TABLE && !device.front) {
    await device.open("/");
    await world.clock.pass(PAUSE_MS);
  }
  if (name in AT_TABLE && device.front.isHidden) {
    device.front.setHidden(false);
    await world.clock.pass(PAUSE_MS);
  }
  if (name in ON_DEVICE) await ON_DEVICE[name](device, ...given);
  else if (device.front.client) await AT_TABLE[name](device.front, ...given);
  await world.clock.pass(hurried ? HURRIED_MS : PAUSE_MS);
}
