/** A race's own screen: the room before the deal, the invitation to a challenge, and results. */

import { LEVEL_NAMES } from "../common/deals.js";
import { byId, inputById, setText } from "../common/dom.js";
import { gettext, ngettext } from "../common/gettext.js";
/** @import { Room, Standing } from "./standings.js" */
import { redraw } from "../common/redraw.js";
import { nextRoom, whenToJoin } from "./latecomer.js";
import { isChallenge, ordinal, ownIn, rows, timeOf } from "./standings.js";

const MOST_RACERS = 32;

let countdown = 0;

/** @param {Room} room */
export function drawLobby(room) {
  const { status, standings, difficulty, rematch, round } = room;
  const [own, challenge, waiting] = [ownIn(room), isChallenge(room), status === "waiting"];
  const toBeat = challenge && !own && standings.find(({ host }) => host);
  const mayJoin = !own && (status === "open" || (waiting && standings.length < MOST_RACERS));
  const shown = {
    "race-to-beat": toBeat,
    "race-invite": own && (waiting || status === "open"),
    "race-listing": waiting && own?.host,
    "race-entry": mayJoin || nextRoom(room) || (own?.guest && (waiting || challenge)),
    "race-start": waiting && own?.host,
    "race-ghost": own?.host && room.offers_ghost,
    "race-rematch": !challenge && own?.game,
    "race-leave": waiting && own,
    "race-new": status === "expired" || (!own && !mayJoin && !rematch),
    "race-players": standings.length && (own || !challenge),
    "race-home": challenge && own && !own.host,
    "race-close": status === "open" && own?.host,
  };
  const focused = document.activeElement;
  for (const [id, on] of Object.entries(shown)) byId(id).hidden = !on;
  inputById("race-listed").checked = room.listed;
  inputById("race-controls").disabled = false;
  inputById("race-start").disabled = countPresent(room) < 2;

  const level = difficulty && LEVEL_NAMES[difficulty];
  setText(byId("race-title"), challenge || !level ? gettext("Beat my time") : level.race);
  const facts = [
    challenge && level?.name,
    round > 1 && gettext("Round %(round)s", { round }),
    !challenge && room.racers > 2 && ngettext("%(count)s player", "%(count)s players", room.racers),
  ];
  setText(byId("race-facts"), facts.filter(Boolean).join(" · "));
  setText(byId("race-to-beat"), toBeat ? timeOf(toBeat) : "");
  setText(byId("race-status"), challenge ? challengeStatus(room, own) : raceStatus(room, own));
  setText(
    byId("race-join"),
    own ? gettext("Save") : challenge ? gettext("Play the deal") : gettext("Join the race"),
  );
  if (nextRoom(room)) setText(byId("race-join"), gettext("Join the rematch"));
  byId("race-join").classList.toggle("primary", !own);
  redraw(byId("race-players"), rows(room));
  count(own ? room.starts_in_ms : null);
  if (focused?.closest("#lobby [hidden]")) byId("race-players").focus();
}

/**
 * The room as last received may be out of date.
 * @param {string} why
 */
export function suspendLobby(why) {
  setText(byId("race-status"), why);
  inputById("race-controls").disabled = true;
  byId("race-players").hidden = true;
  count(null);
}

/** @param {number | null} milliseconds */
function count(milliseconds) {
  clearInterval(countdown);
  const figure = byId("race-countdown");
  figure.hidden = milliseconds === null;
  if (milliseconds === null) return;
  const startsAt = performance.now() + milliseconds;
  const tick = () =>
    setText(figure, String(Math.max(1, Math.ceil((startsAt - performance.now()) / 1000))));
  countdown = setInterval(tick, 100);
  tick();
  figure.scrollIntoView({ block: "nearest" });
}

/** @param {Room} room */
const countPresent = ({ standings }) => standings.filter(({ away }) => !away).length;

/**
 * @param {Room} room
 * @param {Standing | undefined} own
 */
function raceStatus(room, own) {
  const { status, standings } = room;
  if (status === "expired") return gettext("This room stood idle and has closed.");
  if (own?.place)
    return gettext("You came %(place)s of %(count)s.", {
      place: ordinal(own.place),
      count: room.racers,
    });
  if (!own && status !== "waiting") return whenToJoin(room);
  if (status === "finished") return gettext("This race is over.");
  if (own?.game) return gettext("You are out. The others race on.");
  if (status !== "waiting") return gettext("Get ready.");
  if (!own) {
    return standings.length < MOST_RACERS
      ? gettext("Everyone gets the same hand. The first to clear it wins.")
      : gettext("This race is full: it holds %(most)s players.", { most: MOST_RACERS });
  }
  if (room.offers_ghost)
    return gettext("Send the link, or race a ghost now: another player’s real win, played back.");
  if (countPresent(room) < 2) return gettext("Waiting for others. Anyone with the link can join.");
  if (!own.host) return gettext("Waiting for the host to start. Keep this page open.");
  return countPresent(room) < standings.length
    ? gettext("Anyone still away when the race starts is left out.")
    : gettext("Start when everyone is here.");
}

/**
 * @param {Room} room
 * @param {Standing | undefined} own
 */
function challengeStatus({ status, standings }, own) {
  if (status === "closed") return gettext("This link is closed to new players.");
  const sender = standings.find(({ host }) => host);
  if (!own) {
    return gettext(
      "%(player)s set this time. You get one try at the same deal, with no hints and no pause.",
      { player: sender?.player ?? "" },
    );
  }
  if (standings.length === 1) {
    return gettext(
      "Send this link. Whoever opens it plays your deal unseen, and their result shows here.",
    );
  }
  if (!own.place) return gettext("This one got away.");
  return gettext("You are %(place)s of %(count)s.", {
    place: ordinal(own.place),
    count: standings.length,
  });
}
