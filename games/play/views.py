"""The pages that hold a table. Each tells the client what to open, and changes nothing."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from msgspec import Struct, to_builtins

from games.deals import picking
from games.engine.formats.numbers import PASTED_NUMBERS
from games.engine.phrases import counted, phrase
from games.engine.refusal import Refusal
from games.engine.shared.rules.position import STANDARD_CELLS
from games.engine.wording import OBJECTIONS, OBSTACLES
from games.play import access, hooks, ranked, starting, states
from games.play.models import GameRecord, Practice
from games.players.identity import session_player
from games.players.models import Player
from games.players.preferences import Preferences
from games.runtime import api
from games.runtime.languages import translate
from games.runtime.timestamps import now_ms

_REASONS_KNOWN_OFFLINE = ("chosen", "seen", "midway", "helped", "offline")


def table_page(
    request: HttpRequest, template: str = "play/table.html", home: object = None, **boot: Any
) -> HttpResponse:
    player = session_player(request)
    preferences = player.preferences if player else Preferences()
    return render(request, template, table_context(preferences, **boot) | {"home": home})


def table_context(preferences: Preferences, **boot: Any) -> dict[str, Any]:
    """`boot` tells the page's script what to open."""
    boot["preferences"] = to_builtins(preferences)
    boot["time_limit_ms"] = settings.TIME_LIMIT_SECONDS * 1000
    boot["words"] = {
        "obstacles": OBSTACLES,
        # The other objections concern buttons that are not offered, so need no message.
        "objections": {
            objection: translate(phrase(message))
            for objection, (code, [message]) in OBJECTIONS.items()
            if code == "not_allowed"
        },
        "practice": {
            reason: translate(Practice(reason).label) for reason in _REASONS_KNOWN_OFFLINE
        },
        "unchecked": translate(states.UNCHECKED_HINT),
    }
    minutes, seconds = divmod(settings.TIME_LIMIT_SECONDS, 60)
    whole = translate(counted("%(count)s minute", "%(count)s minutes", minutes))
    limit = whole if minutes > 1 and not seconds else f"{minutes}:{seconds:02}"
    return {"boot": boot, "time_limit": limit}


class DealQuery(Struct):
    cells: starting.Cells = STANDARD_CELLS


def deal(request: HttpRequest, number: int) -> HttpResponse:
    cells = api.query(request.GET, DealQuery).cells
    if number in PASTED_NUMBERS and (pasted := GameRecord.objects.filter(deal_id=number).first()):
        return redirect(reverse("solve", query={"layout": pasted.layout, "cells": cells}))
    try:
        chosen = picking.by_number(number)
    except Refusal as refusal:
        raise Refusal("not_found", refusal.message) from refusal
    player = session_player(request)
    if not player:
        # The cards go on show at once, and the visitor becomes a guest at their first move.
        record = GameRecord.on_deal(chosen, cells, opened_as=Practice.CHOSEN)
        preview = to_builtins(states.state_of(record, record.begin(), now_ms()), enc_hook=translate)
        return table_page(request, deal=number, cells=cells, preview=preview)
    # The game already under way, rather than a second look that would make it practice.
    unfinished = player.games.filter(deal_id=number, cells=cells, ended_at=None, contest="")
    if begun := unfinished.exclude(opened_as=Practice.MIDWAY).order_by("-active_at").first():
        return redirect(begun)
    return table_page(request, deal=number, cells=cells)


def game(request: HttpRequest, game_id: str) -> HttpResponse:
    player = session_player(request)
    record = access.viewable(player, game_id)
    _spare_streak(player, record)
    if record.ended_at:
        own = access.is_owner(player, record)
        return _replay_page(request, record, own=own, sendable=own and access.can_be_sent(record))
    return game_page(request, record)


def game_page(request: HttpRequest, record: GameRecord) -> HttpResponse:
    if record.opened_as == Practice.LESSON:
        return table_page(request, "learning/first_deal.html", game=record.pk)
    return table_page(request, game=record.pk)


def watch(request: HttpRequest, key: str) -> HttpResponse:
    player = session_player(request)
    record = access.shared(player, key)
    _spare_streak(player, record)
    if record.ended_at:
        return _replay_page(request, record, key=key)
    return table_page(request, "play/watch.html", key=key, owner=hooks.shown_name(record.player))


def paste(request: HttpRequest) -> HttpResponse:
    return table_page(request, "play/replay.html")


def settings_page(request: HttpRequest) -> HttpResponse:
    return table_page(request, "play/settings.html")


def _spare_streak(viewer: Player | None, record: GameRecord) -> None:
    """The page's own requests would be refused, so say why in its place."""
    if viewer and not access.is_owner(viewer, record):
        ranked.refuse_if_streak_rests_on(viewer, record.deal_id)


def _replay_page(request: HttpRequest, record: GameRecord, **boot: Any) -> HttpResponse:
    return table_page(request, "play/replay.html", game=record.pk, **boot)
