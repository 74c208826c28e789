/** A race around an ordinary game: its socket, its buttons, and its notices at the table. */

import { request } from "../common/api.js";
import { Connection, onceDenied } from "../common/connection.js";
import { byId, inputById, setText } from "../common/dom.js";
import { gettext } from "../common/gettext.js";
/** @import { Room, Standing } from "./standings.js" */
import { copyLink } from "../common/links.js";
import { news, reporting } from "../common/notices.js";
import { redraw } from "../common/redraw.js";
import { showAddress } from "../hud/address.js";
import { playedBack } from "./ghosts.js";
import { nextRoom } from "./latecomer.js";
import { drawLobby, suspendLobby } from "./lobby.js";
import { bars, isChallenge, ordinal, ownIn, rows, timeOf } from "./standings.js";

export class Race {
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Room | null} */
  #room = null;
  /** @type {Room | null} That room as the bars last showed it. */
  #shown = null;
  /** The room that the player has joined, and goes to once their game here is over. */
  #leavingFor = "";
  #leaving = false;
  id = "";

  /**
   * @param {(gameId: string) => void} begun
   * @param {() => void} giveUp
   * @param {(gameId: string | null) => number} elapsedIn
   */
  constructor(begun, giveUp, elapsedIn) {
    this.elapsedIn = elapsedIn;
    this.begun = begun;
    this.giveUp = giveUp;
    this.actions = {
      "race-start": () => this.#post("start"),
      "race-ghost": async () => {
        const room = await this.#post("ghost");
        if (room) this.#draw(room);
      },
      "race-close": () => this.#post("close"),
      // A double click's second half would land on the next player's button.
      "race-remove": (/** @type {HTMLElement} */ { dataset }, event = new UIEvent("click")) =>
        event.detail > 1 || this.#post("remove", { racer: Number(dataset.key) }),
      "race-leave": async () => {
        this.#leaving = true;
        if (await this.#post("leave")) location.assign("/");
        else this.#leaving = false;
      },
      "race-list": async () => {
        const field = inputById("race-listed");
        if (!(await this.#post("listing", { listed: field.checked })))
          field.checked = Boolean(this.#room?.listed);
      },
      "race-copy": () => copyLink(inputById("race-link")),
      rematch: async () => {
        const next = await this.#post("rematch");
        if (next) location.assign(`/races/${next.id}/`);
      },
    };
    byId("race-entry").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#join();
    });
    addEventListener("offline", () => this.#connection?.drop());
    addEventListener("online", () => this.#connection?.wake());
    document.addEventListener("visibilitychange", () => this.#connection?.wake());
    // A page that is kept for the Back button would keep its socket, and so seem to be present.
    addEventListener("pagehide", () => this.#connection?.close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.id && this.open(this.id));
  }

  /** @param {string} id */
  open(id) {
    this.close();
    this.id = id;
    inputById("race-link").value = `${location.origin}/races/${id}/`;
    document.body.classList.add("racing");
    setText(byId("outcome-title"), gettext("Finished"));
    this.#connection = new Connection(`/ws/races/${id}/`, {
      message: ({ race }) => this.#draw(race),
      lost: () => {
        byId("race-progress").classList.add("outdated");
        suspendLobby(gettext("You are offline. Reconnecting…"));
      },
      doubted: onceDenied(`/api/v1/races/${id}/`, () =>
        suspendLobby(gettext("This room has been cleared away.")),
      ),
    });
  }

  close() {
    this.#connection?.close();
    this.#room = this.#shown = null;
    this.id = "";
    document.body.classList.remove("racing");
  }

  /** A ghost moves by the player's clock, so it needs no word from the server. */
  drawProgress() {
    if (!this.#room) return;
    const [before, room] = [this.#shown, playedBack(this.#room, this.elapsedIn(this.#room.game))];
    this.#shown = room;
    redraw(byId("race-progress"), bars(room));
    if (ownIn(room)?.status === "playing" && !isChallenge(room)) this.#tellTrailer(room, before);
  }

  /**
   * @param {string} verb
   * @param {object} [body]
   * @returns {Promise<Room | undefined>}
   */
  #post(verb, body, id = this.id) {
    return reporting(request("POST", `races/${id}/${verb}/`, body));
  }

  async #join() {
    const field = /** @type {HTMLInputElement | null} */ (document.getElementById("race-nickname"));
    const id = (this.#room && nextRoom(this.#room)) || this.id;
    const room = await this.#post("join", { nickname: field?.value }, id);
    if (!room) return;
    if (id !== this.id) {
      showAddress(`/races/${id}/`);
      this.open(id);
    }
    // The visitor is now a guest, whom the open socket does not know.
    else if (byId("lobby").hasAttribute("data-visitor")) this.#connection?.reopen();
    byId("lobby").removeAttribute("data-visitor");
    // A challenge's clock is already running.
    if (room.game) this.#draw(room);
  }

  /** @param {Room} room */
  #draw(room) {
    const [before, own] = [this.#room, ownIn(room)];
    this.#room = room;
    byId("race-progress").classList.remove("outdated");
    redraw(byId("race-results"), rows(room));
    for (const id of ["rematch", "race-rematch"]) {
      setText(byId(id), room.rematch ? gettext("Join the rematch") : gettext("Rematch"));
    }
    byId("outcome").classList.toggle("challenge", isChallenge(room));
    drawLobby(room);
    if (own?.status === "playing" && room.game) this.begun(room.game);
    this.drawProgress();
    if (!own) {
      const removed = before && ownIn(before) && room.status === "waiting" && !this.#leaving;
      if (removed) news.show(gettext("You are no longer in this race."), {}, 10);
      return;
    }
    setText(byId("outcome-title"), headline(room, own));
    if (own.status === "playing") return;
    if (this.#leavingFor) location.assign(`/races/${this.#leavingFor}/`);
    else if (before && ownIn(before)?.status === "playing") news.clear();
  }

  /**
   * Someone who is still playing hears of the win, and of a rematch as it opens and as it starts.
   * @param {Room} room
   * @param {Room | null} before
   */
  #tellTrailer({ standings: [leader], rematch }, before) {
    if (rematch && rematch !== before?.rematch) {
      news.show(
        gettext("A rematch is open."),
        { [gettext("Give up and join")]: () => this.#defect(rematch) },
        20,
      );
    } else if (!rematch && before?.rematch) {
      news.show(gettext("The rematch has started without you."), {}, 6);
    } else if (leader.place && !before?.standings[0].place) {
      news.show(
        gettext("%(player)s won in %(time)s.", { player: leader.player, time: timeOf(leader) }),
        {},
        10,
      );
    }
  }

  /**
   * Joins the rematch before giving up, in case it has just started and cannot be joined.
   * @param {string} rematch
   */
  async #defect(rematch) {
    if (!(await this.#post("join", {}, rematch))) return;
    this.#leavingFor = rematch;
    this.giveUp();
  }
}

/**
 * @param {Room} room
 * @param {Standing} own
 */
function headline(room, { place, status, gave_up }) {
  if (status === "lost") return gave_up ? gettext("Game over") : gettext("Time’s up");
  if (!place) return gettext("Finished");
  if (!isChallenge(room))
    return place === 1
      ? gettext("You won!")
      : gettext("You came %(place)s", { place: ordinal(place) });
  return place === 1
    ? gettext("Fastest so far!")
    : gettext("You are %(place)s so far", { place: ordinal(place) });
}
