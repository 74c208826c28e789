/** What the player has done and seen. It goes by the screens alone. */

const EVENT_OF = {
  move: "moved",
  undo: "undone",
  redo: "redone",
  rewind: "rewound",
  finish: "finished",
};
export const CARD_EVENTS = Object.values(EVENT_OF);

export const isUnfinished = (state) => ["playing", "paused"].includes(state?.status);

/** A new hand does not replace it. */
const staysOpen = (state) => Boolean(state.contest ?? state.puzzle);

export class Witness {
  /** Each game that has been on a screen, by its ID. */
  games = new Map();
  /** Each command that moved cards on a screen. */
  moves = [];
  /** A tab closed while storage was failing, so the device may have forgotten things. */
  hasForgotten = false;
  /** A tab could not read what the device had stored. */
  wasBlind = false;
  /** A tab closed before it saw what came of a new hand or Take back. */
  wasInterrupted = false;
  wasTold = false;
  #countedAt;

  constructor(world) {
    this.world = world;
    this.#countedAt = world.clock.now;
  }

  /** Call before any change in what is on show. */
  countTime() {
    const { now } = this.world.clock;
    for (const { front, name } of this.world.devices.values()) {
      if (!front || front.isHidden || !["playing", "abandoned"].includes(front.screen?.status))
        continue;
      const { shownMs } = this.games.get(front.screen.id);
      shownMs[name] = (shownMs[name] ?? 0) + now - this.#countedAt;
    }
    this.#countedAt = now;
  }

  see(tab, state) {
    this.countTime();
    const before = tab.screen;
    tab.screen = state;
    this.wasTold ||= tab.client.notices.length > 0;
    if (summary(before) !== summary(state)) this.world.trace(tab, `shows ${summary(state)}`);
    if (!state) return;
    const isNew = !this.games.has(state.id);
    if (isNew) this.games.set(state.id, this.#record(state));
    const game = this.games.get(state.id);
    if (tab.change && tab.change.from?.id !== state.id) this.#changed(tab, game, isNew);
    else if (tab.change?.isDone) tab.change = null;
    else if (tab.change && state.status !== "abandoned") tab.change.from = state;
    game.wasRanked ||= state.ranked;
    game.wasPaused ||= state.status === "paused";
    game.helped ||= Boolean(state.hint ?? state.advice);
    game.longestMs = Math.max(game.longestMs, state.elapsed_ms);
    if (tab.isHidden) return;
    if (state.status === "won" && !game.won) game.wonRanked = state.ranked;
    game.won ||= state.status === "won";
    if (state.status === "lost" && !game.lost) game.actors.add(tab.device.name);
    game.lost ||= state.status === "lost";
  }

  send(tab, command) {
    const before = tab.client.state;
    if (!before) return;
    tab.run(() => tab.client.send(command));
    tab.draw();
    const [after, game, device] = [tab.screen, this.games.get(before.id), tab.device.name];
    game.actors.add(device);
    // An ending made offline does not hold against later play on another device.
    if (isUnfinished(before)) Object.assign(game, { givenUp: false, replacedAfterMove: false });
    game.askedForHint ||= command.type === "hint";
    if (after?.id !== before.id) return;
    const wins = before.status !== "won" && after.status === "won";
    if (wins) game.winners.add(device);
    game.givenUp ||= command.type === "resign" && isUnfinished(before) && after.status === "lost";
    if (!(command.type in EVENT_OF) || (after.moves === before.moves && !wins)) return;
    // A move made after a new hand was asked for may or may not count against the old one.
    if (!tab.change) game.movers.add(device);
    this.moves.push({ ...command, type: EVENT_OF[command.type], game: before.id, device });
  }

  /** A daily deal or a puzzle restarts in place, by taking back every move. */
  restart(tab, work) {
    const before = tab.screen;
    if (!staysOpen(before) || !isUnfinished(before)) return this.change(tab, "restart", work);
    this.games.get(before.id).actors.add(tab.device.name);
    tab.run(async () => {
      await work();
      tab.draw();
      if (tab.screen?.id === before.id && tab.screen.moves < before.moves)
        this.moves.push({ type: "rewound", game: before.id, device: tab.device.name });
    });
  }

  /** @param {"deal" | "restart" | "take-back" | "puzzle"} kind */
  change(tab, kind, work) {
    if (tab.change && !tab.change.isDone) return tab.run(work);
    const change = { kind, from: tab.screen };
    tab.change = change;
    this.games.get(tab.screen?.id)?.actors.add(tab.device.name);
    tab.run(async () => {
      await work();
      tab.draw();
      // The cards may be yet to come.
      change.isDone = true;
      if (tab.change === change && tab.screen) tab.change = null;
    });
  }

  leave(tab) {
    this.wasTold ||= tab.client?.notices.length > 0;
    this.wasInterrupted ||= Boolean(tab.change);
    if (!tab.isFailingToStore) return;
    this.hasForgotten = true;
    for (const move of this.moves) move.isExcused ||= move.device === tab.device.name;
  }

  #changed(tab, game, isNew) {
    const { kind, from } = tab.change;
    const old = this.games.get(from?.id);
    tab.change = null;
    if (kind === "take-back") {
      Object.assign(game, { replaced: false, replacedAfterMove: false });
      game.hand.last = game;
    }
    if (kind === "puzzle" || !isUnfinished(from) || staysOpen(from)) return;
    old.replaced = true;
    if (kind === "restart" && isNew) {
      game.hand = old.hand;
      game.hand.games.push(game);
      game.hand.last = game;
    } else old.replacedAfterMove = old.movers.has(tab.device.name);
  }

  #record({ id, difficulty, contest }) {
    const game = { id, level: difficulty, contest, seenAt: this.world.clock.now, longestMs: 0 };
    // By device.
    const whose = { shownMs: {}, actors: new Set(), movers: new Set(), winners: new Set() };
    // A hand is a game with its restarts.
    return Object.assign(game, whose, { hand: { games: [game], last: game } });
  }
}

const summary = (state) =>
  state
    ? `${state.id} ${state.status}, ${state.moves} moves, ${state.ranked ? "ranked" : "practice"}`
    : "no cards";
