"""Saving an admin page changes only what was edited on it."""

from datetime import timedelta
from urllib.parse import unquote

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.utils import timezone
from playwright.sync_api import expect

from games.deals.models import DealImport
from games.players.models import Invitation, Player
from games.runtime.forms import EditsOnlyForm
from games.runtime.slugs import random_slug
from games.scores.models import DailyDeal, Result
from tests.deals.fixtures import NEW, catalogue, make_deal  # noqa: F401
from tests.harness.accounts import make_member, make_player
from tests.harness.games import ranked_win


@pytest.fixture
def page(window, server):
    return window(make_player(is_staff=True, is_superuser=True)).page


def save(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Save", exact=True).click()


def saved_after(page, thing, changes, typed):
    """Opens its page, makes `changes` behind it, types into it, and saves."""
    page.goto(f"/admin/{thing._meta.app_label}/{thing._meta.model_name}/{thing.pk}/change/")
    type(thing).objects.filter(pk=thing.pk).update(**changes)
    for name, text in typed.items():
        page.locator(f"#id_{name}").fill(text)
    save(page)
    expect(page.locator(".messagelist")).to_contain_text("changed successfully")
    thing.refresh_from_db()
    assert {name: getattr(thing, name) for name in changes} == changes
    assert {name: str(getattr(thing, name)) for name in typed} == typed


def test_every_form_saves_only_edits():
    registry = admin.site._registry
    others = {model for model in registry if not issubclass(registry[model].form, EditsOnlyForm)}
    assert others == {LogEntry, DealImport}, "these two cannot be edited"


def test_later_changes_stay(page, owner, catalogue):  # noqa: F811
    now = timezone.now()
    ended = {"revoked": True, "expires_at": now - timedelta(days=1)}
    saved_after(page, Invitation.objects.create(note="a", expires_at=now), ended, {"note": "b"})
    assert LogEntry.objects.latest("pk").get_change_message() == "Changed Note."

    demoted = {"is_active": False, "is_superuser": False, "email": "", "last_login": now}
    saved_after(page, make_member(is_superuser=True), demoted, {"first_name": "Ann"})
    saved_after(page, Result.objects.get(pk=ranked_win(owner)["id"]), {"standing": "struck"}, {})
    deal = make_deal(NEW, note="two\nlines")
    saved_after(page, deal, {"status": "reserve", "note": "later"}, {"name": "Mine"})
    daily = DailyDeal.objects.create(day=now.date() + timedelta(days=3), deal_id=1)
    saved_after(page, daily, {"deal": deal}, {"day": str(daily.day + timedelta(days=1))})


def test_a_list_takes_only_the_edits_even_after_an_error(page):
    removed, added_since, chosen, dropped = (
        Group.objects.create(name=random_slug()) for _ in range(4)
    )
    (player := make_member()).groups.add(removed, dropped)
    page.goto(f"/admin/players/player/{player.pk}/change/")
    assert player.password[-20:] not in unquote(page.content())
    player.groups.set([added_since, dropped])
    page.locator("#id_groups_from").get_by_text(chosen.name).dblclick()
    page.locator("#id_groups_to").get_by_text(dropped.name).dblclick()
    page.locator("#id_date_joined_0").fill("2020-06-15")
    page.locator("#id_username").fill("two words")
    save(page)
    page.locator("#id_username").fill(player.username)
    save(page)
    assert set(player.groups.all()) == {added_since, chosen}
    assert Player.objects.get(pk=player.pk).date_joined.year == 2020
