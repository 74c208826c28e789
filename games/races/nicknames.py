"""A guest's nickname. It is always shown marked as a guest's, so it cannot pass for an account."""

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.players.models import Player
from games.races.models import Nickname
from games.runtime.languages import translate

# Invisible, but some scripts and emoji are spelt with them.
_JOINERS = "\u200c\u200d"


def read(typed: str) -> str:
    text = " ".join(typed.split())
    if len(text) > Nickname.LONGEST:
        raise Refusal(
            "malformed",
            phrase("A nickname holds at most %(most)s characters.", most=Nickname.LONGEST),
        )
    # A control character could reverse or hide the mark that follows the nickname.
    if not all(character.isprintable() or character in _JOINERS for character in text):
        raise Refusal("malformed", phrase("A nickname cannot hold hidden characters."))
    if text and not any(character.isalnum() for character in text):
        raise Refusal("malformed", phrase("A nickname needs a letter or a digit."))
    return text


def choose(player: Player, text: str) -> None:
    """An empty one gives the guest their plain name back."""
    if text and not player.is_guest:
        raise Refusal("forbidden", phrase("An account races under its own name."))
    if text:
        Nickname.objects.update_or_create(player=player, defaults={"text": text})
    else:
        Nickname.objects.filter(player=player).delete()


def name_of(player: Player) -> str:
    nickname = Nickname.objects.filter(player=player).first() if player.is_guest else None
    return translate(marked(nickname.text)) if nickname else player.name


def marked(text: str) -> str:
    """No account's name can hold a space or a bracket."""
    return phrase("%(name)s (guest)", name=text)
