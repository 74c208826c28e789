"""Who may have known the deal better than their rivals."""

from collections.abc import Iterable

from django.db.models import Exists, F, OuterRef, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.play.models import GameRecord, Practice, Study
from games.races.models import Racer

# The reasons for practice that are a head start.
IN_A_TRY = {Practice.SEEN, Practice.STUDIED}
IN_TIME_TO_BEAT = set(Practice) - {Practice.FRIEND, Practice.TOKEN}


def looked_elsewhere(challenge_ids: Iterable[str]) -> set[int]:
    """The racers who did so before their try ended. It is practice anyway, so logs no look."""
    player, number, end = OuterRef("player"), OuterRef("game__deal"), OuterRef("end")
    studies = Study.objects.filter(player=player, deal_number=number, first_at__lt=end)
    games = GameRecord.objects.filter(player=player, deal=number, started_at__lt=end)
    other_games = games.exclude(pk=OuterRef("game")).exclude(opened_as=Practice.FORK)
    tries = (
        Racer.objects.filter(race__in=challenge_ids)
        .exclude(game=F("race__to_beat"))
        .annotate(end=Coalesce("game__ended_at", Value(timezone.now())))
    )
    return set(tries.filter(Exists(studies) | Exists(other_games)).values_list("pk", flat=True))
