/** A race around an ordinary game: the lobby, the countdown, live progress and the results. */

import { request } from "../common/api.js";
import { Connection } from "../common/connection.js";
import { byId, element, inputById, setText } from "../common/dom.js";
import { copyLink } from "../common/links.js";
import { reporting, toast } from "../common/notices.js";
import { formatTime } from "../table/clock.js";
import { countMoves } from "../table/narration.js";

/**
 * @typedef {object} Standing
 * @property {string} player
 * @property {number} cards_home
 * @property {number | null} place
 * @property {string} status
 * @property {number | null} elapsed_ms
 * @property {number | null} moves
 * @property {string | null} game
 * @property {boolean} host
 * @property {boolean} bot
 * @property {boolean} you
 *
 * @typedef {object} Room
 * @property {string} id
 * @property {string} status
 * @property {string} difficulty
 * @property {number | null} starts_in_ms
 * @property {string | null} game
 * @property {Standing[]} standings
 * @property {string | null} rematch
 */

const MOST_RACERS = 16;

export class Race {
  /** @type {Connection | null} */
  #connection = null;
  #countdown = 0;
  #told = "";
  #leavingForRematch = false;
  id = "";

  /**
   * @param {(gameId: string) => void} begun
   * @param {() => void} giveUp
   */
  constructor(begun, giveUp) {
    this.begun = begun;
    this.giveUp = giveUp;
    this.actions = {
      "race-join": async () => {
        await this.#post("join");
        // Joining may have made the visitor a guest, whom the open socket does not know.
        this.open(this.id);
      },
      "race-start": () => this.#post("start"),
      "race-leave": async () => (await this.#post("leave")) && location.assign("/"),
      "race-copy": () => copyLink(inputById("race-link")),
      rematch: async () => {
        const next = await this.#post("rematch");
        if (next) location.assign(`/races/${next.id}/`);
      },
    };
  }

  /** @param {string} id */
  open(id) {
    this.close();
    this.id = id;
    inputById("race-link").value = `${location.origin}/races/${id}/`;
    document.body.classList.add("racing");
    this.#connection = new Connection(`/ws/races/${id}/`, {
      message: ({ race }) => this.#draw(race),
      denied: {
        probe: `/api/v1/races/${id}/`,
        act: () => setText(byId("race-status"), "This room has been cleared away."),
      },
    });
  }

  close() {
    this.#connection?.close();
    this.id = "";
    document.body.classList.remove("racing");
  }

  /** @param {string} verb */
  #post(verb) {
    return reporting(request("POST", `races/${this.id}/${verb}/`));
  }

  /** @param {Room} room */
  #draw(room) {
    const own = room.standings.find(({ you }) => you);
    const finished = Boolean(own?.game);
    byId("race-progress").replaceChildren(...room.standings.map(progressOf));
    for (const id of ["race-players", "race-results"]) {
      byId(id).replaceChildren(...room.standings.map((standing) => resultOf(standing, finished)));
    }
    setText(byId("rematch"), room.rematch ? "Join the rematch" : "Rematch");
    this.#drawLobby(room, own);
    if (room.game) this.begun(room.game);
    if (own?.status === "playing") this.#tellTrailer(room);
    else if (this.#leavingForRematch) {
      this.#leavingForRematch = false;
      this.actions.rematch();
    }
  }

  /**
   * Someone who is still playing hears once of the win, and once of a rematch.
   * @param {Room} room
   */
  #tellTrailer({ standings: [leader], rematch }) {
    const won = leader.place
      ? `${leader.player} won in ${formatTime(leader.elapsed_ms ?? 0)}.`
      : "";
    const news = rematch ? `${won} A rematch is open.` : won;
    if (!news || news === this.#told) return;
    this.#told = news;
    const join = () => {
      this.#leavingForRematch = true;
      this.giveUp();
    };
    toast.show(news, rematch ? { "Give up and join": join } : {}, 20);
  }

  /**
   * @param {Room} room
   * @param {Standing | undefined} own
   */
  #drawLobby(room, own) {
    const waiting = room.status === "waiting";
    const count = room.standings.length;
    setText(
      byId("race-title"),
      `${room.difficulty[0].toUpperCase()}${room.difficulty.slice(1)} race`,
    );
    byId("race-invite").hidden = !waiting || !own;
    byId("race-join").hidden = !waiting || Boolean(own) || count >= MOST_RACERS;
    byId("race-start").hidden = !waiting || !own?.host;
    inputById("race-start").disabled = count < 2;
    byId("race-leave").hidden = !waiting || !own;
    byId("race-new").hidden = waiting || Boolean(own && room.status !== "expired");
    setText(byId("race-status"), statusOf(room, own));

    clearInterval(this.#countdown);
    byId("race-countdown").hidden = room.starts_in_ms === null || !own;
    if (room.starts_in_ms === null) return;
    const startsAt = performance.now() + room.starts_in_ms;
    const tick = () =>
      setText(
        byId("race-countdown"),
        String(Math.max(1, Math.ceil((startsAt - performance.now()) / 1000))),
      );
    this.#countdown = setInterval(tick, 100);
    tick();
  }
}

/**
 * @param {Room} room
 * @param {Standing | undefined} own
 */
function statusOf({ status, standings }, own) {
  if (status === "expired") return "This room stood idle and has closed.";
  if (status === "finished") return "This race is over.";
  if (status !== "waiting") return own ? "Get ready." : "This race has already started.";
  if (!own) {
    return standings.length < MOST_RACERS
      ? "You are invited."
      : `This race is full: it holds ${MOST_RACERS} players.`;
  }
  if (standings.length < 2) return "Waiting for others. Anyone with the link can join.";
  return own.host ? "Start when everyone is here." : "Waiting for the host to start.";
}

/** @param {Standing} standing */
function progressOf({ player, cards_home, place, you }) {
  return element(
    "li",
    { className: you ? "you" : "" },
    element("span", {}, you ? "You" : player),
    element("b", {}, place ? `#${place}` : String(cards_home)),
    element("progress", { max: 52, value: cards_home, ariaLabel: `${player}: cards home` }),
  );
}

/**
 * @param {Standing} standing
 * @param {boolean} withReplay Replays open to those who have finished.
 */
function resultOf(
  { player, cards_home, place, status, elapsed_ms, moves, game, host, bot, you },
  withReplay,
) {
  let detail = `${cards_home} of 52 home`;
  if (status === "waiting") detail = host ? "Host" : "";
  if (place) detail = `${formatTime(elapsed_ms ?? 0)} · ${countMoves(moves ?? 0)}`;
  return element(
    "li",
    { className: you ? "you" : "" },
    element("b", {}, place ? String(place) : ""),
    element("span", {}, you ? `${player} (you)` : player),
    element("small", {}, bot ? `Bot · ${detail}` : detail),
    game && withReplay
      ? element("a", { href: `/games/${game}/`, ariaLabel: `Replay ${player}` }, "Replay")
      : "",
  );
}
