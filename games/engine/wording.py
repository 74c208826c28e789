"""Moves and refusals in a player's words."""

from games.engine.move import Move
from games.engine.rules.cards import RANK, SUIT, Card
from games.engine.rules.obstacles import obstacle_to
from games.engine.rules.position import CELLS, HOME, Pile, Position

_RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

# By an obstacle's reason. The browser fills in the same sentences.
OBSTACLES = {
    "is_home": "The {card} is home, and stays there.",
    "covered": "The {card} is covered: move the cards on it first.",
    "already_there": "The {card} is already there.",
    "run_home": "Cards go home one at a time.",
    "not_next": "That foundation needs the {other} next.",
    "no_such_cell": "This game does not have that free cell.",
    "cell_taken": "That free cell is taken.",
    "run_to_cell": "A free cell holds only one card.",
    "does_not_fit": "The {card} does not go on the {other}: build down, in alternating colours.",
    "nowhere": "The {card} has nowhere to go.",
    "too_long_free_cell": "Only {most} can move: free a cell.",
    "too_long_empty_column": "Only {most} can move: empty a column.",
    "too_long_for_space_free_cell": "Only {most} can move to an empty column: free a cell.",
    "too_long_for_space_empty_column": "Only {most} can move to an empty column: empty a column.",
}


def card_name(card: Card) -> str:
    return f"{_RANK_NAMES.get(card[0], card[0])} of {_SUIT_NAMES[card[1]]}"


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
    obstacle = obstacle_to(position, card, to)
    return OBSTACLES[obstacle.reason].format(
        card=card_name(card),
        other=obstacle.other and card_name(obstacle.other),
        most="1 card" if obstacle.most == 1 else f"{obstacle.most} cards",
    )
