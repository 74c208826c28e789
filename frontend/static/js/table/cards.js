/** @import { Card, Pile } from "../common/types.js" */

import { CELLS, HOME, RANKS } from "../common/engine.js";
import { gettext, noun } from "../common/gettext.js";

/** @type {Record<string, string>} */
const SUIT_NAMES = {
  C: gettext("clubs"),
  D: gettext("diamonds"),
  H: gettext("hearts"),
  S: gettext("spades"),
};

/**
 * A card within a sentence, whose translation takes the form that it needs.
 * @param {Card} card
 */
export function cardNoun(card) {
  const [rank, suit] = [card[0], SUIT_NAMES[card[1]]];
  if (rank === "A") return noun("ace of %(suit)s", { suit });
  if (rank === "J") return noun("jack of %(suit)s", { suit });
  if (rank === "Q") return noun("queen of %(suit)s", { suit });
  if (rank === "K") return noun("king of %(suit)s", { suit });
  return noun("%(rank)s of %(suit)s", { rank: RANKS.indexOf(rank) + 1, suit });
}

/** @param {Pile} pile */
export function pileNoun(pile) {
  if (pile === HOME) return noun("foundations");
  return CELLS.includes(pile)
    ? noun("free cell %(pile)s", { pile })
    : noun("column %(pile)s", { pile });
}

/** @param {Card} card */
export const cardName = (card) => cardNoun(card)[""];

/** @param {Pile} pile */
export const pileName = (pile) => pileNoun(pile)[""];

/** @param {string} suit */
export const foundationName = (suit) => gettext("%(suit)s foundation", { suit: SUIT_NAMES[suit] });
