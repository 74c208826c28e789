from django import template

from games.play.models import GameRecord
from games.scores.collection.page import place_of

register = template.Library()


@register.simple_tag
def deal_after(game_id: str) -> int | None:
    """What the game's win screen offered, since reloading that opens the game's replay."""
    game = GameRecord.objects.get(pk=game_id)
    place = place_of(game.player) if game.status == "won" and game.practice else None
    return place.deal if place and place.after == game.deal_id else None
