/** @import { Card, Cards, Pile, Words } from "../common/types.js" */
import { obstacle_to, position_of } from "../common/engine.js";
import { gettext, ngettext } from "../common/gettext.js";
import { cardNoun } from "../table/cards.js";

/**
 * Why a card cannot go to a pile or, with no pile, why a click does not move it.
 * @param {Cards} cards
 * @param {Words["obstacles"]} sentences
 * @param {Card} card
 * @param {Pile} [to]
 */
export function explainObstacle(cards, sentences, card, to) {
  const { reason, other, most } = obstacle_to(position_of(cards), card, to);
  const [message, plural] = sentences[reason];
  if (plural) return ngettext(message, plural, most);
  return gettext(message, { card: cardNoun(card), other: other ? cardNoun(other) : "" });
}
