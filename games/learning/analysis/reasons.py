"""What was wrong with a move, in plain words. Each sentence states only what can be seen."""

from games.engine.phrases import counted, phrase
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.cards import CHILDREN, RANK, SUIT
from games.engine.shared.rules.position import CELLS, COLUMNS, HOME, Position
from games.engine.wording import card_name
from games.learning.analysis.findings import Line, Played


def drawback_of(played: Played, number: int, better: Move, line: Line | None) -> str | None:
    """There is always one for a marked move, whose better `line` is known."""
    return _in_plain_sight(played, number, better) or (
        _against_line(played.positions[number - 1], played.moves[number - 1], line, played.autoplay)
        if line
        else None
    )


def _in_plain_sight(played: Played, number: int, better: Move) -> str | None:
    before, after = played.positions[number - 1 : number + 1]
    card, to = played.moves[number - 1]
    instead, _ = rules.play(before, better, played.autoplay)
    if not rules.options(after).legal:
        return phrase("It left no move at all.")
    if after in played.positions[max(0, number - 6) : number]:
        return phrase("It only put the cards back as they had been.")
    if before.locate(card)[0] in CELLS and to in CELLS:
        return phrase("One free cell is as good as another.")
    if number > 1 and played.moves[number - 2].card == card:
        return phrase("It moved the %(card)s twice in a row.", card=card_name(card))
    waiting = [each for each in CHILDREN[card] if after.locate(each)[0] != HOME]
    if to == HOME and waiting:
        return phrase("The %(card)s can no longer lie on it.", card=card_name(waiting[0]))
    if to in CELLS and None not in after.cells and None in instead.cells:
        return phrase("It filled the last free cell.")
    if to in COLUMNS:
        beneath = before.cards_in(to)
        wanted = [each for each in beneath if before.foundations[SUIT[each]] == RANK[each] - 1]
        if wanted and better.to != to:
            return phrase(
                "It buried the %(card)s, which goes home next.", card=card_name(wanted[-1])
            )
    if after.columns.count(()) < min(each.columns.count(()) for each in (before, instead)):
        return phrase("It gave up an empty column.")
    if to in CELLS and better.to not in CELLS:
        return phrase("It took up a free cell.")
    if better.card == card:
        return phrase("It was the right card, but the wrong place.")
    if card in before.locate(better.card)[1]:
        return phrase("It split a run that could have moved whole.")
    if to in COLUMNS and to in (better.to, before.locate(better.card)[0]):
        return phrase("It blocked the better move.")
    return None


def _against_line(position: Position, move: Move, line: Line, autoplay: bool) -> str:
    """What the better line does with the card."""
    name = card_name(move.card)
    for earlier, each in enumerate(line):
        if move.card in position.locate(each.card)[1]:
            return counted(
                "It came too soon: the better line leaves the %(card)s alone for %(count)s move.",
                "It came too soon: the better line leaves the %(card)s alone for %(count)s moves.",
                earlier,
                card=name,
            )
        position, _ = rules.play(position, each, autoplay)
    return phrase("It was not needed: the %(card)s would have gone home by itself.", card=name)
