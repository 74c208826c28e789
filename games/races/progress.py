"""How a finished game went, told as a rival would see it: how many cards were home, and when."""

from functools import lru_cache

from games.play.live import log
from games.play.models import GameRecord

MOST_POINTS = 200


@lru_cache(maxsize=256)
def of_win(game_id: str) -> tuple[tuple[int, int], ...]:
    """Pairs of a time on the game's own clock, and the cards home from then on."""
    record = GameRecord.objects.filter(pk=game_id).first()
    if not record:
        return ()
    game, home_at = record.begin(), {}
    step_ms = record.elapsed_ms // MOST_POINTS + 1
    for event in log.read_events(game_id):
        before, game = game, game.after(event)
        if game.position.cards_home != before.position.cards_home:
            # Rounded up, so that no card is shown home early.
            at = -(-game.elapsed(event.at) // step_ms) * step_ms
            home_at[min(at, record.elapsed_ms)] = game.position.cards_home
    return tuple(sorted(home_at.items()))
