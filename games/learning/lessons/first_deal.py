"""The whole deal that ends Learn. It is a stored practice game, like any other."""

from django.db import transaction

from games.deals.models import Deal, Level
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.play import starting
from games.play.models import IS_PASTED, GameRecord, Practice
from games.players.models import Player
from games.runtime import limits

# Very easy deals from outside the catalogue, where none can be ranked, sealed or withdrawn.
# One that an admin has imported is passed over.
DEALS = (2_016_334, 2_007_172, 2_010_656)


def has_never_won(player: Player | None) -> bool:
    """A puzzle or any other part of a deal does not count."""
    return not (player and player.games.filter(~IS_PASTED, status="won", lead_in=[]).exists())


def unfinished(player: Player | None) -> GameRecord | None:
    if not player:
        return None
    return player.games.filter(opened_as=Practice.LESSON, ended_at=None).first()


@transaction.atomic
def play(player: Player) -> GameRecord:
    """The game already begun, or a new one. It leaves the player's other games as they are."""
    # Two devices may ask at once.
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if begun := unfinished(player):
        return begun
    limits.NEW_GAMES.charge(player.pk)
    deal = Deal(number=_free_number(), level=Level.EASY.value)
    record = starting.new_record(player, deal, asked_for=Practice.LESSON.value, autoplay=True)
    starting.charge_for_storing(record)
    record.save(force_insert=True)
    return record


def _free_number() -> int:
    imported = Deal.objects.in_bulk(DEALS)
    for number in DEALS:
        if number not in imported:
            return number
    raise Refusal("no_deals", phrase("This site has no deal to learn on. Try an Easy one."))
