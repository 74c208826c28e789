"""A tournament's games, and the secrecy of its deals."""

from django.utils import timezone

from games.engine.phrases import phrase
from games.engine.shared.game import Terms
from games.play.kinds import Kind, Seal
from games.races.kinds import RACE_TERMS
from games.races.tournaments import results
from games.races.tournaments.models import Round


class TournamentDeal(Kind, frozen=True):
    tournament_id: str
    number: int

    name = "tournament"
    has_rivals = True
    is_public = True

    @property
    def terms(self) -> Terms:
        return RACE_TERMS

    def when_it_opens(self, wait: str) -> str:
        return phrase(
            "This deal is in a tournament. It opens when you have finished it there, "
            "or when the tournament ends. Time left: %(wait)s.",
            wait=wait,
        )

    def on_end(self) -> None:
        results.collect(self.tournament_id)


def seals_on(number: int) -> list[Seal]:
    rounds = Round.objects.filter(deal=number, tournament__ends_at__gt=timezone.now())
    rows = rounds.values_list("tournament", "number", "tournament__ends_at")
    return [Seal(TournamentDeal(tournament, place), end) for tournament, place, end in rows]


def secret_deals() -> list[int]:
    """These are dealt to nobody at random."""
    rounds = Round.objects.filter(tournament__ends_at__gt=timezone.now())
    return list(rounds.values_list("deal", flat=True))
