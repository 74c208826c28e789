"""Moves and refusals in a player's words."""

from games.engine.phrases import Phrase, counted, noop, phrase
from games.engine.shared.move import Move
from games.engine.shared.rules.cards import RANK, SUIT, Card
from games.engine.shared.rules.obstacles import obstacle_to
from games.engine.shared.rules.position import CELLS, HOME, Pile, Position

_SUIT_NAMES = {
    "C": phrase("clubs"),
    "D": phrase("diamonds"),
    "H": phrase("hearts"),
    "S": phrase("spades"),
}
_NUMBER_CARD = noop("%(rank)s of %(suit)s")
_NAMED_CARDS = {
    "A": noop("ace of %(suit)s"),
    "J": noop("jack of %(suit)s"),
    "Q": noop("queen of %(suit)s"),
    "K": noop("king of %(suit)s"),
}

# By an obstacle's reason. The browser fills in the same sentences.
OBSTACLES = {
    "is_home": noop("The %(card)s is home, and stays there."),
    "covered": noop("The %(card)s is covered: move the cards on it first."),
    "already_there": noop("The %(card)s is already there."),
    "run_home": noop("Cards go home one at a time."),
    "not_next": noop("That foundation needs the %(other)s next."),
    "no_such_cell": noop("This game does not have that free cell."),
    "cell_taken": noop("That free cell is taken."),
    "cells_full": noop("No cell is free."),
    "run_to_cell": noop("A free cell holds only one card."),
    "does_not_fit": noop(
        "The %(card)s does not go on the %(other)s: build down, in alternating colours."
    ),
    "nowhere": noop("The %(card)s has nowhere to go."),
    "too_long_free_cell": noop(
        "Only %(count)s card can move: free a cell.", "Only %(count)s cards can move: free a cell."
    ),
    "too_long_empty_column": noop(
        "Only %(count)s card can move: empty a column.",
        "Only %(count)s cards can move: empty a column.",
    ),
    "too_long_for_space_free_cell": noop(
        "Only %(count)s card can move to an empty column: free a cell.",
        "Only %(count)s cards can move to an empty column: free a cell.",
    ),
    "too_long_for_space_empty_column": noop(
        "Only %(count)s card can move to an empty column: empty a column.",
        "Only %(count)s cards can move to an empty column: empty a column.",
    ),
}

# The code and the sentence for each of the referee's other objections.
OBJECTIONS = {
    "game_over": ("game_over", noop("This game is over.")),
    "paused": ("paused", noop("The game is paused. Resume it first.")),
    "already_paused": ("paused", noop("The game is already paused.")),
    "not_paused": ("not_paused", noop("The game is not paused.")),
    "nothing_to_undo": ("nothing_to_undo", noop("There is nothing to undo.")),
    "not_earlier": ("nothing_to_undo", noop("You are already there.")),
    "nothing_to_redo": ("nothing_to_redo", noop("There is nothing to redo.")),
    "not_finished": ("not_finished", noop("There is more to play.")),
    "not_replaced": ("not_replaced", noop("That game was not replaced by another.")),
    "out_of_moves": ("not_allowed", noop("No moves are left. Undo, or retry.")),
    "no_help": ("not_allowed", noop("This game is played without help.")),
    "no_pause": ("not_allowed", noop("This game's clock cannot be stopped.")),
    "no_limit": ("not_allowed", noop("This game has no time limit.")),
    "fixed_autoplay": ("not_allowed", noop("A puzzle keeps autoplay on.")),
    "stays_open": ("not_allowed", noop("A new hand leaves this game open.")),
}

# By where the card goes, and then by what that gains.
_HINTS = {
    "home": {
        "free": noop("Send the %(card)s home to free a cell."),
        "empty": noop("Send the %(card)s home to empty its column."),
        "dig": noop("Send the %(card)s home to dig for the %(other)s."),
        "uncover": noop("Send the %(card)s home to uncover the %(other)s."),
    },
    "cell": {
        "free": noop("Park the %(card)s in a free cell to free a cell."),
        "empty": noop("Park the %(card)s in a free cell to empty its column."),
        "dig": noop("Park the %(card)s in a free cell to dig for the %(other)s."),
        "uncover": noop("Park the %(card)s in a free cell to uncover the %(other)s."),
    },
    "card": {
        "free": noop("Put the %(card)s on the %(target)s to free a cell."),
        "empty": noop("Put the %(card)s on the %(target)s to empty its column."),
        "dig": noop("Put the %(card)s on the %(target)s to dig for the %(other)s."),
        "uncover": noop("Put the %(card)s on the %(target)s to uncover the %(other)s."),
    },
    "run_card": {
        "empty": noop("Put the %(card)s and its run on the %(target)s to empty its column."),
        "dig": noop("Put the %(card)s and its run on the %(target)s to dig for the %(other)s."),
        "uncover": noop("Put the %(card)s and its run on the %(target)s to uncover the %(other)s."),
    },
    "space": {
        "free": noop("Move the %(card)s to the empty column to free a cell."),
        "empty": noop("Move the %(card)s to the empty column to empty its column."),
        "dig": noop("Move the %(card)s to the empty column to dig for the %(other)s."),
        "uncover": noop("Move the %(card)s to the empty column to uncover the %(other)s."),
    },
    "run_space": {
        "empty": noop("Move the %(card)s and its run to the empty column to empty its column."),
        "dig": noop("Move the %(card)s and its run to the empty column to dig for the %(other)s."),
        "uncover": noop(
            "Move the %(card)s and its run to the empty column to uncover the %(other)s."
        ),
    },
}


def card_name(card: Card) -> Phrase:
    [message] = _NAMED_CARDS.get(card[0], _NUMBER_CARD)
    return phrase(message, rank=RANK[card], suit=_SUIT_NAMES[card[1]])


def describe_move(position: Position, move: Move) -> Phrase:
    source, run = position.locate(move.card)
    cards = {"card": move.card}
    if move.to == HOME:
        action = "home"
    elif move.to in CELLS:
        action = "cell"
    elif target := position.cards_in(move.to):
        action, cards["target"] = "run_card" if len(run) > 1 else "card", target[-1]
    else:
        action = "run_space" if len(run) > 1 else "space"

    if source in CELLS:
        gain = "free"
    elif left := position.cards_in(source)[: -len(run)]:
        wanted = [card for card in left if position.foundations[SUIT[card]] == RANK[card] - 1]
        cards["other"] = (wanted or left)[-1]
        gain = "uncover" if cards["other"] == left[-1] else "dig"
    else:
        gain = "empty"
    [message] = _HINTS[action][gain]
    return phrase(message, **{role: card_name(card) for role, card in cards.items()})


def explain_refusal(position: Position, card: Card, to: Pile | None) -> Phrase:
    obstacle = obstacle_to(position, card, to)
    message, *plural = OBSTACLES[obstacle.reason]
    if plural:
        return counted(message, plural[0], obstacle.most)
    return phrase(message, card=card_name(card), other=obstacle.other and card_name(obstacle.other))
