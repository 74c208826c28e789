"""The rooms that the home page shows, because their hosts chose to list them."""

from django.db.models import Count, F, Q, QuerySet
from django.urls import reverse

from games.engine.phrases import counted, phrase
from games.players.models import Player
from games.races import attendance, nicknames, rooms
from games.races.models import BEFORE_THE_DEAL, Race, Racer
from games.scores.hooks import OpenContest

MOST_SHOWN = 3
# Enough to fill the list, though each series may have a few races under way at once.
_MOST_READ = MOST_SHOWN * 5

_TITLES = {
    "easy": phrase("Easy race"),
    "normal": phrase("Normal race"),
    "hard": phrase("Hard race"),
    "3cells": phrase("Race with three cells"),
    "2cells": phrase("Race with two cells"),
    "1cell": phrase("Race with one cell"),
}


def listed_rooms() -> list[OpenContest]:
    """The latest room of each series. Those that can be joined now come first."""
    latest: dict[str, Race] = {}
    for race in _worth_a_visit()[:_MOST_READ]:
        latest.setdefault(race.series, race)
    shown = list(latest.values())[:MOST_SHOWN]
    waiting = _names_present([race for race in shown if race.status == Race.Status.WAITING])
    return [
        OpenContest(_TITLES[race.level], _detail(names), reverse("race", args=[race.pk]))
        for race in shown
        if (names := waiting.get(race.pk, [])) or race.status != Race.Status.WAITING
    ]


def _worth_a_visit() -> QuerySet[Race]:
    """Under way, or waiting with somebody there and a place free."""
    joinable = Q(pk__in=_present().values("race"), size__lt=rooms.MOST_RACERS)
    return (
        Race.objects.filter(listed=True, status__in=(*BEFORE_THE_DEAL, Race.Status.RUNNING))
        .alias(size=Count("racers"))
        .filter(joinable | ~Q(status=Race.Status.WAITING))
        .order_by(F("starts_at").desc(nulls_first=True), "-active_at")
    )


def _present() -> QuerySet[Racer]:
    return attendance.present().filter(race__status=Race.Status.WAITING, player__is_active=True)


def _names_present(races: list[Race]) -> dict[str, list[str]]:
    """By room, in order of arrival."""
    racers = _present().filter(race__in=races).order_by("pk")
    names: dict[str, list[str]] = {}
    for race_id, username, is_guest, nickname in racers.values_list(
        "race", "player__username", "player__is_guest", "player__nickname__text"
    ):
        name = Player.name_of(username, is_guest=is_guest)
        names.setdefault(race_id, []).append(nicknames.marked(nickname) if nickname else name)
    return names


def _detail(waiting: list[str]) -> str:
    if not waiting:
        return phrase("Under way")
    first, *others = waiting
    if not others:
        return phrase("%(player)s is waiting", player=first)
    return counted(
        "%(player)s and %(count)s other are waiting",
        "%(player)s and %(count)s others are waiting",
        len(others),
        player=first,
    )
