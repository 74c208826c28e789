"""The line that sets a deal's par, as the catalogue stores it."""

from games.deals.models import Deal
from games.engine.formats.notation import read_line
from games.play.models import GameRecord
from games.solver.results import Shortest


def stored_par(record: GameRecord) -> Shortest | None:
    """None unless the game begins as its deal does, with the same cells. It needs no solver."""
    deal = Deal.objects.filter(pk=record.deal_id).exclude(par_line="").first()
    if not deal or deal.position != (start := record.begin().position):
        return None
    return Shortest("winnable", read_line(start, deal.par_line).moves, deal.proved)
