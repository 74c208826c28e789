"""An email address that an admin has replaced gives no way into the account."""

from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group

from games.deals.managers import GROUP
from games.players.models import Player
from games.runtime.slugs import random_slug
from tests.harness.accounts import make_member, make_player
from tests.players.test_mail import mail_server, post, pytestmark, sign_up  # noqa: F401
from tests.players.test_names import PLAYERS, edit

migration = import_module("games.players.migrations.0005_replaced_addresses")


@pytest.fixture
def mailbox(mail_server):  # noqa: F811
    return mail_server("starttls")


@pytest.fixture
def link_for(browse, mailbox):
    """Asks for a reset link, and gives None if no mail comes."""

    def ask(address):
        mailbox.received.clear()
        post(browse(), "/accounts/password/reset/", email=address)
        return mailbox.link() if mailbox.received else None

    return ask


def new_address():
    return f"{random_slug().lower()}@example.org"


def works(browse, link):
    return "password1" in browse().get(link, follow=True).text


def change_address(admin, player, address):
    return edit(admin, player, username=player.username, is_active="on", email=address)


def log_edit(thing):
    message = [{"changed": {"fields": ["Email address"]}}]
    LogEntry.objects.log_actions(make_player().pk, [thing], CHANGE, message)


@pytest.mark.parametrize("confirmed", [False, True])
@pytest.mark.parametrize("cleared", [False, True])
def test_only_the_new_address_resets(browse, admin, mailbox, link_for, confirmed, cleared):
    player, _ = sign_up(client := browse())
    confirmation, new = mailbox.link(), "" if cleared else new_address()
    if confirmed:
        post(client, confirmation)
    sent = link_for(player.email)
    assert change_address(admin, player, new.upper()).status_code == 302
    browse().post(confirmation)
    assert not works(browse, sent)
    assert not link_for(player.email)
    assert cleared or works(browse, link_for(new))


def test_an_unconfirmed_address_is_shown_and_lasts_until_the_field_changes(admin, link_for):
    player, pending = make_member(), new_address()
    EmailAddress.objects.create(user=player, email=pending)
    change_address(admin, player, player.email)
    assert f"has given {pending}" in admin.get(f"{PLAYERS}{player.pk}/change/").text
    change_address(admin, player, new_address())
    assert not link_for(pending)


def test_an_address_that_another_player_confirmed_is_refused(admin):
    taken = EmailAddress.objects.create(user=make_player(), email=new_address(), verified=True)
    assert "Another player has" in change_address(admin, make_player(), taken.email.upper()).text


def test_addresses_have_no_page_of_their_own_and_their_history_is_a_superusers(browse, admin):
    log_edit(address := EmailAddress.objects.create(user=make_player(), email=new_address()))
    manager = make_player(is_staff=True)
    manager.groups.add(Group.objects.get(name=GROUP))
    assert admin.get("/admin/account/emailaddress/").status_code == 404
    assert address.email in admin.get("/admin/admin/logentry/").text
    assert address.email not in browse(manager).get("/admin/admin/logentry/").text


@pytest.mark.parametrize("primary", [False, True])
@pytest.mark.parametrize("cleared", [False, True])
def test_the_upgrade_ends_a_replaced_address_and_its_links(browse, link_for, primary, cleared):
    old, new = new_address(), "" if cleared else new_address()
    player = make_member(email=new.upper())
    EmailAddress.objects.create(user=player, email=old, primary=primary, verified=primary)
    if not primary:
        log_edit(player)
    assert works(browse, sent := link_for(old))
    migration.remove_replaced_addresses(apps, None)
    assert not works(browse, sent)
    assert not link_for(old)
    assert cleared or works(browse, link_for(new))


def test_the_upgrade_follows_a_change_made_under_email_addresses(browse, link_for):
    player, new = make_member(), new_address()
    log_edit(EmailAddress.objects.create(user=player, email=new, primary=True, verified=True))
    sent = link_for(player.email)
    migration.remove_replaced_addresses(apps, None)
    assert not works(browse, sent) and not link_for(player.email)
    assert Player.objects.get(pk=player.pk).email == new


def test_the_upgrade_keeps_a_change_that_a_player_has_begun(server):
    player = make_member()
    EmailAddress.objects.create(user=player, email=player.email, primary=True, verified=True)
    EmailAddress.objects.create(user=player, email=new_address())
    migration.remove_replaced_addresses(apps, None)
    assert player.emailaddress_set.count() == 2
