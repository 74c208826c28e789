/** Draws a race's players: as bars above the table, and as a list. */

import { element } from "../common/dom.js";
import { gettext, language, ngettext, pgettext } from "../common/gettext.js";
import { formatTime } from "../table/clock.js";
import { countMoves } from "../table/narration.js";

/**
 * @typedef {object} Standing
 * @property {number} id
 * @property {string} player
 * @property {string | null} nickname
 * @property {boolean} guest
 * @property {number} cards_home
 * @property {number | null} place
 * @property {string} status
 * @property {boolean} gave_up
 * @property {number | null} elapsed_ms
 * @property {number | null} moves
 * @property {string | null} game
 * @property {boolean} bot
 * @property {boolean} head_start
 * @property {boolean} away
 * @property {boolean} ghost
 * @property {[number, number][] | null} progress
 * @property {boolean} host
 * @property {number} wins
 * @property {boolean} you
 *
 * @typedef {object} Room
 * @property {string} id
 * @property {string} status
 * @property {import("../common/types.js").Level | null} difficulty
 * @property {number | null} starts_in_ms
 * @property {number | null} ends_in_ms
 * @property {boolean} listed
 * @property {string | null} game
 * @property {Standing[]} standings
 * @property {string | null} rematch
 * @property {number} round
 * @property {number} racers
 * @property {boolean} offers_ghost
 */

const ORDINALS = new Intl.PluralRules(language, { type: "ordinal" });

/** @param {number} place */
export function ordinal(place) {
  const kind = ORDINALS.select(place);
  if (kind === "one") return pgettext("ordinal: one", "%(place)sst", { place });
  if (kind === "two") return pgettext("ordinal: two", "%(place)snd", { place });
  if (kind === "few") return pgettext("ordinal: few", "%(place)srd", { place });
  return pgettext("ordinal: other", "%(place)sth", { place });
}

/** @param {Room} room */
export const isChallenge = ({ status }) => status === "open" || status === "closed";

/** @param {Room} room */
export const ownIn = ({ standings }) => standings.find(({ you }) => you);

/**
 * To a tenth, since places can turn on less than a second.
 * @param {Standing} standing
 */
export function timeOf({ elapsed_ms }) {
  const milliseconds = elapsed_ms ?? 0;
  const tenth = (Math.floor(milliseconds / 100) % 10) / 10;
  const decimals = tenth.toLocaleString(language, { minimumFractionDigits: 1 }).slice(1);
  return formatTime(milliseconds) + decimals;
}

/**
 * The player's own bar is first, since a narrow screen has room for only a few.
 * @param {Room} room
 */
export function bars(room) {
  const { standings } = room;
  const drawn = standings.map((standing) => {
    const { player, cards_home, place, status, gave_up, you } = standing;
    let figure = place ? ordinal(place) : String(cards_home);
    if (place && isChallenge(room)) figure = timeOf(standing);
    if (status === "lost") figure = gave_up ? gettext("Gave up") : gettext("Time’s up");
    return element(
      "li",
      { className: you ? "you" : status },
      you ? element("span", {}, ownLabel(room, standing)) : nameOf(standing),
      element("b", {}, figure),
      element("progress", {
        max: 52,
        value: cards_home,
        ariaLabel: gettext("%(player)s: cards home", { player }),
      }),
    );
  });
  return drawn.sort((a, b) => Number(b.matches(".you")) - Number(a.matches(".you")));
}

/**
 * In a field too large to show whole, it says where the player stands.
 * @param {Room} room
 * @param {Standing} own
 */
function ownLabel(room, { status, cards_home }) {
  if (isChallenge(room) || status !== "playing" || room.standings.length <= 4)
    return gettext("You");
  const ahead = room.standings.filter((other) => !other.gave_up && other.cards_home > cards_home);
  return ahead.length || cards_home
    ? gettext("You, %(place)s", { place: ordinal(ahead.length + 1) })
    : gettext("You");
}

/** @param {Room} room */
export function rows(room) {
  const own = ownIn(room);
  const keepsScore = room.round > 1 || room.standings.some(({ wins }) => wins > 1);
  return room.standings.map((standing) => {
    const { id, player, place, game, wins, away, you } = standing;
    const row = element(
      "li",
      { className: you ? "you" : away ? "away" : "" },
      element("b", {}, place ? String(place) : ""),
      element("div", {}, nameOf(standing), element("small", {}, factsOf(standing, room))),
    );
    if (keepsScore && wins)
      row.append(element("em", {}, ngettext("%(count)s win", "%(count)s wins", wins)));
    // Replays open to those who have finished.
    if (game && own?.game) {
      row.append(
        element(
          "a",
          { href: `/games/${game}/`, ariaLabel: gettext("Replay %(player)s", { player }) },
          gettext("Replay"),
        ),
      );
    }
    if (room.status === "waiting" && own?.host && !you) {
      const remove = element(
        "button",
        { type: "button", ariaLabel: gettext("Remove %(player)s", { player }) },
        gettext("Remove"),
      );
      Object.assign(remove.dataset, { action: "race-remove", key: id });
      row.append(remove);
    }
    return row;
  });
}

/**
 * A long name may be cut short, but never the mark that makes it a guest's or a ghost's.
 * @param {Standing} standing
 */
function nameOf({ player, nickname, ghost }) {
  const name = element("span", { className: "racer" }, element("bdi", {}, nickname ?? player));
  if (nickname) name.append(" ", element("i", {}, gettext("(guest)")));
  if (ghost) name.append(" ", element("i", {}, gettext("(ghost)")));
  return name;
}

/**
 * @param {Standing} standing
 * @param {Room} room
 */
function factsOf(standing, room) {
  const { cards_home, status, gave_up, moves, host, bot, head_start, away, you } = standing;
  const ending = gave_up ? gettext("Gave up") : gettext("Out of time");
  const facts = [
    you && gettext("You"),
    host && (isChallenge(room) ? gettext("Sender") : gettext("Host")),
    bot && gettext("Bot"),
    away && gettext("Away"),
    status === "won" && `${timeOf(standing)} · ${countMoves(moves ?? 0)}`,
    status === "lost" && ending,
    status === "playing" && gettext("Playing"),
    status !== "won" && cards_home > 0 && gettext("%(count)s of 52 home", { count: cards_home }),
    head_start && (host ? gettext("Practice game") : gettext("Had seen this deal")),
  ];
  return facts.filter(Boolean).join(" · ");
}
