import csv
from datetime import timedelta
from html import escape

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.deals.models import Level, cells_at
from games.deals.spreadsheets import guard
from games.players.identity import session_player
from games.races.tournaments import models, organising, standings
from games.races.tournaments.api import WantedPage
from games.races.tournaments.models import Tournament
from games.runtime import api, limits
from games.runtime.languages import translate

_MOST_LISTED = 30


def tournaments(request: HttpRequest) -> HttpResponse:
    player, now = session_player(request), timezone.now()
    visible = Q(listed=True, cancelled=False)
    if player:
        visible |= Q(organiser=player) | Q(pk__in=player.entries.values("tournament"))
    found = Tournament.objects.filter(visible)
    context = {
        "open": found.filter(ends_at__gt=now).order_by("starts_at")[:_MOST_LISTED],
        "past": found.filter(ends_at__lte=now).exclude(field=0).order_by("-ends_at")[:_MOST_LISTED],
        "levels": Level.choices,
        "limits": models,
    }
    return render(request, "tournaments/list.html", context)


def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found, player = organising.find(tournament_id), session_player(request)
    page = standings.read_page(found, api.query(request.GET, WantedPage).page, player)
    own = [page.me] if page.me and not any(row.you for row in page.standings) else []
    changes_at = found.starts_at if page.status == "upcoming" else found.ends_at
    wait, hour = changes_at - timezone.now(), timedelta(hours=1)
    is_open = page.status in ("upcoming", "running")
    writer = _CellWriter(found.deals)
    context = {
        "tournament": found,
        "page": page,
        "rows": [
            (row, translate(row.player), _time(row.elapsed_ms), writer.write(row.deals))
            for row in sorted(page.standings + own, key=lambda row: row.rank)
        ],
        "columns": [*page.numbers, *[None] * (found.deals - len(page.numbers))],
        "cells": cells_at(found.level),
        "changes_in_ms": int((min(wait, hour) if is_open else hour).total_seconds() * 1000),
        "organises": is_open and player and found.organiser_id == player.pk,
        "is_open": is_open,
        "has_stars": any(_is_starred(cell) for row in page.standings + own for cell in row.deals),
        "minutes_a_deal": max(1, settings.TIME_LIMIT_SECONDS // 60),
    }
    return render(request, "tournaments/tournament.html", context)


def _is_starred(cell: standings.Cell) -> bool:
    return cell.practice in ("seen", "studied", "token") and cell.status == "won"


def _time(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes}:{seconds:02}"


class _CellWriter:
    """A page has up to 2,400 cells, which a template would take ten times as long to write."""

    def __init__(self, deals: int) -> None:
        self.deals = deals
        self.words = {
            "lost": escape(gettext("Lost")),
            "playing": escape(gettext("Playing")),
            "struck": escape(gettext("not counted")),
        }

    def write(self, cells: list[standings.Cell]) -> SafeString:
        written = [f'<td class="{cell.status}">{self._content(cell)}</td>' for cell in cells]
        return SafeString("".join(written) + "<td></td>" * (self.deals - len(cells)))

    def _content(self, cell: standings.Cell) -> str:
        text = self.words.get(cell.status) or _time(cell.elapsed_ms or 0) + "*" * _is_starred(cell)
        return f'<a href="/games/{cell.game}/">{text}</a>' if cell.game else text


def results_file(request: HttpRequest, tournament_id: str) -> HttpResponse:
    limits.READS.charge(limits.client_address(request))
    found = organising.find(tournament_id)
    response = HttpResponse(
        # The byte order mark tells Excel that it is UTF-8.
        "\ufeff",
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="tournament-{found.pk}.csv"'},
    )
    sheet = csv.writer(response)
    deals = [f"Deal {number}" for number in range(1, found.deals + 1)]
    sheet.writerow(["Rank", "Player", "Wins", "Seconds", *deals, "Scripted or seen"])
    order = standings.ranked_entries(found)
    # A page at a time, since parsing them all at once would hold up moves.
    for start in range(0, len(order), standings.PAGE_SIZE):
        for row in standings.places(order[start : start + standings.PAGE_SIZE], 0, None):
            times = [
                (c.elapsed_ms or 0) / 1000 if c.status == "won" else c.status for c in row.deals
            ]
            name = guard(translate(row.player))
            stars = sum(map(_is_starred, row.deals))
            blanks = [""] * (found.deals - len(times))
            sheet.writerow(
                [row.rank, name, row.wins, row.elapsed_ms / 1000, *times, *blanks, stars]
            )
    return response
