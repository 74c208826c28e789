"""Moves and refusals in a player's words."""

from itertools import pairwise

from games.engine.cards import CHILDREN, RANK, RANKS, SUIT, Card, card_name
from games.engine.position import CELLS, HOME, Move, Pile, Position
from games.engine.rules import capacity, options


def describe_move(position: Position, move: Move) -> str:
    source, run = position.locate(move.card)
    subject = f"the {card_name(move.card)}" + (" and its run" if len(run) > 1 else "")
    if move.to == HOME:
        action = f"Send {subject} home"
    elif move.to in CELLS:
        action = f"Park {subject} in a free cell"
    elif target := position.cards_in(move.to):
        action = f"Put {subject} on the {card_name(target[-1])}"
    else:
        action = f"Move {subject} to the empty column"

    if source in CELLS:
        return f"{action} to free a cell."
    left = position.cards_in(source)[: -len(run)]
    if not left:
        return f"{action} to empty its column."
    wanted = [card for card in left if position.foundations[SUIT[card]] == RANK[card] - 1]
    if wanted and wanted[-1] != left[-1]:
        return f"{action} to dig for the {card_name(wanted[-1])}."
    return f"{action} to uncover the {card_name(left[-1])}."


def explain_refusal(position: Position, card: Card, to: Pile | None) -> str:
    """Why a card cannot go to a pile or, with no pile, why a click does not move it."""
    source, run = position.locate(card)
    name = card_name(card)
    if source == HOME:
        return f"The {name} is home, and stays there."
    if any(child not in CHILDREN[parent] for parent, child in pairwise(run)):
        return f"The {name} is covered: move the cards on it first."
    if to is None:
        return _explain_click(position, run)
    if to == source:
        return f"The {name} is already there."
    if to == HOME:
        if len(run) > 1:
            return "Cards go home one at a time."
        needed = RANKS[position.foundations[SUIT[card]]] + card[1]
        return f"That foundation needs the {card_name(needed)} next."
    target = position.cards_in(to)
    if to in CELLS:
        return "That free cell is taken." if target else "A free cell holds only one card."
    if target and card not in CHILDREN[target[-1]]:
        return (
            f"The {name} does not go on the {card_name(target[-1])}: "
            "build down, in alternating colours."
        )
    return _too_long(position, into_empty_column=not target)


def _explain_click(position: Position, run: tuple[Card, ...]) -> str:
    card = run[0]
    if card not in options(position).drag_only:
        if any(column and card in CHILDREN[column[-1]] for column in position.columns):
            return _too_long(position, into_empty_column=False)
        if () in position.columns:
            return _too_long(position, into_empty_column=True)
    return f"The {card_name(card)} has nowhere to go."


def _too_long(position: Position, *, into_empty_column: bool) -> str:
    most = capacity(position, into_empty_column=into_empty_column)
    cards = "1 card" if most == 1 else f"{most} cards"
    where = " to an empty column" if into_empty_column else ""
    remedy = "free a cell" if any(position.cells) else "empty a column"
    return f"Only {cards} can move{where}: {remedy}."
