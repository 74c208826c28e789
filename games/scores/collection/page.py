"""The map: every thousand, the hundreds of one thousand, and the deals of one hundred."""

from typing import Annotated, NamedTuple

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.players.identity import session_player
from games.players.models import Player
from games.runtime import api
from games.scores.collection import wins
from games.scores.collection.marks import DEALS, UNWINNABLE, WINNABLE, Mark, Marks, marks_of

# Of a bar's height of 100, so that one deal in a hundred can be seen.
_LOWEST_BAR = 12


class MapQuery(msgspec.Struct):
    at: Annotated[int, msgspec.Meta(ge=DEALS[0], le=DEALS[-1])] | None = None


class Block(NamedTuple):
    """`bars` has an SVG path for each mark, with a bar for each tenth of the block."""

    first: int
    last: int
    perfect: int
    won: int
    tried: int
    bars: dict[str, str]
    is_open: bool


class Place(NamedTuple):
    """The deal to play `after` the last one chosen and won, and any unwinnable one `passed`."""

    after: int
    deal: int
    passed: int | None
    won: int
    winnable: int = WINNABLE


def place_of(player: Player, marks: Marks | None = None) -> Place | None:
    if not (last := wins.last_chosen(player)):
        return None
    marks = marks or marks_of(player)
    if not (deal := marks.next_after(last)):
        return None
    passed = next((each for each in UNWINNABLE if last < each < deal), None)
    return Place(last, deal, passed, marks.won)


def deal_map(request: HttpRequest) -> HttpResponse:
    player = session_player(request)
    marks = marks_of(player) if player else Marks()
    lowest, place = marks.next_after(), place_of(player, marks) if player else None
    at = api.query(request.GET, MapQuery).at or lowest or DEALS[0]
    thousands = _parts(DEALS, 1000)
    hundreds = _parts(next(each for each in thousands if at in each), 100)
    hundred = next(each for each in hundreds if at in each)
    context = {
        "won": marks.won,
        "perfect": marks.perfect,
        "winnable": WINNABLE,
        "lowest": lowest,
        "place": place if place and place.deal != lowest else None,
        "thousands": [_block(marks, each, at) for each in thousands],
        "hundreds": [_block(marks, each, at) for each in hundreds],
        "deals": [(number, _name_of_mark(marks, number)) for number in hundred],
    }
    return render(request, "scores/deals.html", context)


def _parts(deals: range, size: int) -> list[range]:
    return [deals[start : start + size] for start in range(0, len(deals), size)]


def _block(marks: Marks, deals: range, at: int) -> Block:
    counts = {mark: marks.at_least(mark, deals) for mark in Mark}
    bars = {mark.name.lower(): _bars(marks, mark, deals) for mark in Mark if counts[mark]}
    perfect, won, played = counts[Mark.PERFECT], counts[Mark.WON], counts[Mark.TRIED]
    return Block(deals[0], deals[-1], perfect, won, played - won, bars, at in deals)


def _bars(marks: Marks, mark: Mark, deals: range) -> str:
    tenths = _parts(deals, len(deals) // 10)
    shares = [100 * marks.at_least(mark, tenth) // len(tenth) for tenth in tenths]
    return "".join(
        f"M{10 * index + 5} 100v-{max(share, _LOWEST_BAR)}"
        for index, share in enumerate(shares)
        if share
    )


def _name_of_mark(marks: Marks, number: int) -> str:
    return "unwinnable" if number in UNWINNABLE else Mark(marks.by_number[number]).name.lower()
