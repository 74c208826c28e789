"""Cards as people spell them: ``JH``, ``j♥``, ``♥J``, or with their language's index letters."""

import re
from itertools import product

from games.engine.shared.rules.cards import RANKS, SUITS

_SUIT_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f\ufeff\u200b")
# Jack, queen and king in English, German, French and Spanish.
_COURTS = ("JQK", "BDK", "VDR", "JDR")
# Before a colon, C2 is a column's label.
_WORD = re.compile(r"\b(?:\w\w\b(?!:)|10\w\b|\w10\b|\w-\w\b)")


def _spelling(order: str, courts: str) -> dict[str, str]:
    ranks = dict(zip([*RANKS[:10], "10", *courts], [*RANKS[:10], "10", *"JQK"], strict=True))
    return {
        written.format(rank=letter, suit=suit): standard.format(rank=rank, suit=suit)
        for (letter, rank), suit in product(ranks.items(), SUITS)
        for written, standard in [(order, "{rank}{suit}"), ("{suit}-{rank}",) * 2]
    }


_SPELLINGS = [_spelling(*each) for each in product(("{rank}{suit}", "{suit}{rank}"), _COURTS)]


def in_standard_spelling(text: str) -> str:
    """In capitals, with English letters and the rank first.

    A text has one spelling, the one that explains the most, so that "vs" in a title is no jack.
    No card of one spelling is a different card in another.
    """
    text = text.translate(_SUIT_SYMBOLS).upper()
    words = set(_WORD.findall(text))
    spelling = max(_SPELLINGS, key=lambda each: len(each.keys() & words))
    return _WORD.sub(lambda word: spelling.get(word[0], word[0]), text)
