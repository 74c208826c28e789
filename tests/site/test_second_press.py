"""Every route that changes something, sent twice at once and then once more."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import cached_property

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.middleware.csrf import _mask_cipher_secret
from django.urls import URLPattern, get_resolver, resolve, reverse
from django.utils import timezone

from games.deals.models import DealImport
from games.play.models import GameRecord
from games.players import idempotency
from games.players.models import ApiToken, Player, StoredAnswer
from games.races.models import Race
from games.races.tournaments.models import Tournament
from games.runtime.slugs import random_slug
from tests.harness.accounts import PASSWORD, make_member, make_player
from tests.harness.client import CSRF
from tests.harness.games import ranked_win
from tests.harness.mistakes import make_mistake
from tests.harness.offline import begun_offline
from tests.site.test_access import ROUTES as ALL_ROUTES

NEW_PASSWORD = {"password1": "queen of clubs", "password2": "queen of clubs"}
MOVE = {"id": "k", "version": 0, "type": "move", "card": "6S"}
OFFLINE = begun_offline([], deal=1)

# Who sends it, its body, and the rows that one press adds. {names} are attributes of `Scene`.
ROUTES = {
    "POST /api/v1/games/": ("visitor", {"deal": 2}, {Player: 1, GameRecord: 1}),
    "POST /api/v1/games/{live}/commands/": ("owner", MOVE, {}),
    "POST /api/v1/games/{replaced}/take-back/": ("owner", {}, {}),
    "POST /api/v1/games/{live}/share/": ("owner", {}, {}),
    "DELETE /api/v1/games/{live}/share/": ("owner", {}, {}),
    "POST /api/v1/offline/games/": ("visitor", {"games": [OFFLINE]}, {Player: 1, GameRecord: 1}),
    "PATCH /api/v1/me/preferences/": ("visitor", {"sound": True}, {Player: 1}),
    "POST /api/v1/lessons/deal/": ("visitor", {}, {Player: 1, GameRecord: 1}),
    "POST /api/v1/me/mistakes/collect/": ("owner", {}, {}),
    "POST /api/v1/me/mistakes/{mistake}/tries/": ("owner", {"card": "6S", "to": "d"}, {}),
    "POST /api/v1/me/mistakes/{mistake}/skip/": ("owner", {}, {}),
    "POST /api/v1/daily/": ("owner", {}, {GameRecord: 1}),
    "POST /daily/play/": ("owner", {}, {GameRecord: 1}),
    "POST /api/v1/races/": ("owner", {"difficulty": "easy"}, {Race: 1}),
    "POST /api/v1/races/{race}/join/": ("visitor", {}, {Player: 1}),
    "POST /api/v1/races/{race}/leave/": ("owner", {}, {}),
    "POST /api/v1/races/{race}/listing/": ("owner", {"listed": False}, {}),
    "POST /api/v1/races/{race}/start/": ("owner", {}, {}),
    "POST /api/v1/races/{lone_race}/ghost/": ("owner", {}, {GameRecord: 1}),
    "POST /api/v1/races/{race}/remove/": ("owner", {"racer": 2**50}, {}),
    "POST /api/v1/games/{won}/challenge/": ("owner", {}, {Race: 1}),
    "POST /api/v1/races/{challenge}/join/": ("visitor", {}, {Player: 1, GameRecord: 1}),
    "POST /api/v1/races/{challenge}/close/": ("owner", {}, {}),
    "POST /api/v1/races/{finished_race}/rematch/": ("owner", {}, {Race: 1}),
    "POST /api/v1/tournaments/": ("owner", {"name": "a", "difficulty": "easy"}, {Tournament: 1}),
    "POST /api/v1/tournaments/{tournament}/next/": ("visitor", {}, {Player: 1, GameRecord: 1}),
    "POST /api/v1/tournaments/{tournament}/remove/": ("owner", {"player": 2**50}, {}),
    "POST /api/v1/tournaments/{tournament}/cancel/": ("owner", {}, {}),
    "POST /accounts/signup/": ("guest", {"username": "{name}", **NEW_PASSWORD}, {Player: 0}),
    "POST /accounts/login/": ("guest", {"login": "{player}", "password": PASSWORD}, {Player: -1}),
    "POST /accounts/name/": ("owner", {"username": "{name}"}, {}),
    "POST /api/v1/notices/unknown/dismiss/": ("owner", {}, {}),
    "POST /accounts/logout/": ("owner", {}, {}),
    "POST /accounts/email/": ("owner", {"email": "{name}@a.org", "action_add": ""}, {}),
    "POST /accounts/confirm-email/{confirmation}/": ("owner", {}, {}),
    "POST /accounts/password/change/": ("owner", {"oldpassword": PASSWORD, **NEW_PASSWORD}, {}),
    "POST /accounts/password/reset/": ("visitor", {"email": "nobody@a.org"}, {}),
    "POST /accounts/password/reset/key/{reset}/": ("visitor", NEW_PASSWORD, {}),
    "POST /accounts/tokens/": ("owner", {"name": "bot"}, {ApiToken: 1}),
    "POST /accounts/tokens/{token}/revoke/": ("owner", {}, {ApiToken: -1}),
    "POST /accounts/delete/": ("owner", {"password": PASSWORD}, {Player: -1}),
    "POST /admin/auth/group/add/": ("admin", {"name": "{name}"}, {LogEntry: 1}),
    "POST /admin/players/player/{id}/delete/": ("admin", {"post": "yes"}, {Player: -1}),
}
ONLY_ASK = [
    "POST /api/v1/games/ID/outlook/",
    "POST /api/v1/replays/",
    "POST /api/v1/positions/",
    "POST /api/v1/analyses/",
    "POST /api/v1/analyses/tries/",
    "POST /api/v1/analyses/par/",
]


class Scene:
    """What the routes need, each made when first named."""

    def __init__(self, device):
        self.device = device
        self.player = make_member()
        self.id, self.name = self.player.pk, random_slug().lower()
        self.owner, self.visitor = device(self.player), device()

    def __getitem__(self, name):
        return getattr(self, name)

    @cached_property
    def guest(self):
        self.visitor.new_game()
        return self.visitor

    @cached_property
    def admin(self):
        return self.device(make_player(is_staff=True, is_superuser=True))

    @cached_property
    def live(self):
        return self.owner.new_game()["id"]

    @cached_property
    def mistake(self):
        return make_mistake(self.owner, self.player)

    @cached_property
    def replaced(self):
        self.owner.new_game(replaces=self.live, deal=2)
        return self.live

    @cached_property
    def race(self):
        race = self.owner.post("races/", difficulty="easy")["id"]
        self.device(make_player()).post(f"races/{race}/join/")
        return race

    @cached_property
    def lone_race(self):
        ranked_win(self.device(make_player()))
        return self.owner.post("races/", difficulty="easy")["id"]

    @cached_property
    def finished_race(self):
        Race.objects.get(pk=self.race).racers.filter(player=self.player).update(game=self.replaced)
        Race.objects.filter(pk=self.race).update(status=Race.Status.FINISHED)
        return self.race

    @cached_property
    def tournament(self):
        return self.owner.post("tournaments/", name="Club night", difficulty="easy")["id"]

    @cached_property
    def won(self):
        fields = {"deal_id": 1, "status": "won", "ended_at": timezone.now()}
        return self.player.games.create(**fields).pk

    @cached_property
    def challenge(self):
        return self.owner.post(f"games/{self.won}/challenge/")["id"]

    @cached_property
    def token(self):
        ApiToken.issue(self.player, "bot")
        return self.player.tokens.get().pk

    @cached_property
    def confirmation(self):
        address = EmailAddress.objects.create(user=self.player, email=self.player.email)
        return EmailConfirmationHMAC(address).key

    @cached_property
    def reset(self):
        key = f"{user_pk_to_url_str(self.player)}-{default_token_generator.make_token(self.player)}"
        opened = self.visitor.request("GET", f"/accounts/password/reset/key/{key}/")
        return opened.headers["Location"].split("/")[-2]


def as_form(fields):
    return {"data": fields | {"csrfmiddlewaretoken": _mask_cipher_secret(CSRF)}}


def together(*sendings):
    with ThreadPoolExecutor(len(sendings)) as threads:
        return list(threads.map(lambda send: send(), sendings))


def shown(response):
    cookie = response.cookies.get("sessionid")
    return response.status_code, response.headers.get("Location"), response.text, cookie


@pytest.mark.parametrize("route", ROUTES)
def test_a_second_press_does_nothing_and_shows_the_same(device, route):
    scene, (who, body, added) = Scene(device), ROUTES[route]
    method, path = route.format_map(scene).split()
    body = {k: v.format_map(scene) if isinstance(v, str) else v for k, v in body.items()}
    keyed = {"body": body, "headers": {"Idempotency-Key": random_slug()}}
    options = keyed if path.startswith("/api/") else as_form(body)
    client, before = scene[who], {model: model.objects.count() for model in added}

    def press():
        return client.request(method, path, **options)

    first, second = together(press, press)
    done = (200, 201) if path.startswith("/api/") or path == "/accounts/tokens/" else (302,)
    assert first.status_code in done
    # The third carries the cookies that the first two set.
    assert shown(first) == shown(second) == shown(press())
    assert {model: model.objects.count() - before[model] for model in added} == added


def test_the_table_leaves_no_route_out():
    """An API view names its methods. A page's are known by its form, or by the access table."""

    def api_routes(patterns):
        for pattern in patterns:
            if not isinstance(pattern, URLPattern):
                yield from api_routes(pattern.url_patterns)
            elif view := getattr(pattern.callback, "cls", None):
                changing = {"post", "put", "patch", "delete"} & set(dir(view))
                yield from ((method.upper(), pattern.callback) for method in changing)

    def views(routes):
        named = [re.sub("{reset}", "1-1", route).split() for route in routes]
        return {(method, resolve(re.sub("{.*?}", "1", path)).func) for method, path in named}

    wanted = views(route for route in ALL_ROUTES if not route.startswith(("GET", "SOCKET")))
    wanted |= set(api_routes(get_resolver().url_patterns))
    wanted |= views(f"POST {path}" for path in _form_actions())
    missing = wanted - views([*ROUTES, *ONLY_ASK])
    assert not [(method, getattr(view, "cls", view).__name__) for method, view in missing]


def _form_actions():
    """Where templates post to by name. The admin's forms are only sampled."""
    for template in (settings.FRONTEND / "templates").rglob("*.html"):
        for name, arguments in re.findall(
            r"method=\"post\" action=\"{% url '(\w+)'(.*?)%}", template.read_text()
        ):
            yield reverse(name, args=[1] * len(arguments.split()))


def test_a_file_sent_twice_is_imported_once(device):
    admin, before = Scene(device).admin, DealImport.objects.count()
    form, path = as_form({}), "/admin/deals/dealimport/add/"
    pages = [
        admin.request("POST", path, files={"file": ("deals.txt", text)}, **form).headers["Location"]
        for text in (b"1", b"1", b"2")
    ]
    assert pages[0] == pages[1] != pages[2]
    assert DealImport.objects.count() == before + 2


def test_requests_with_no_key_or_their_own_keys_each_do_their_work(device, player):
    script = device(token=ApiToken.issue(player, "bot"))
    for headers in ({}, {}, {"Idempotency-Key": "a"}, {"Idempotency-Key": "b"}):
        script.request("POST", "games/", {"deal": 1}, headers=headers)
    assert player.games.count() == 4
    other = make_player()
    rival = device(token=ApiToken.issue(other, "bot"))
    rival.request("POST", "games/", {"deal": 1}, headers={"Idempotency-Key": "a"})
    assert other.games.count() == 1


def test_a_visitors_two_first_requests_make_one_guest(device):
    visitor, before = device(), Player.objects.count()
    visitor.request("GET", "/")
    together(visitor.new_game, lambda: visitor.post("races/", difficulty="easy"))
    assert Player.objects.count() == before + 1
    assert visitor.get("games/current/")["deal"] == 1
    assert "visitor" not in visitor.http.cookies


def test_a_kept_answer_is_encrypted_and_only_for_its_sender(device, owner, player):
    form = as_form({"name": "bot"})
    secret = re.search(r"fc_[\w-]+", owner.request("POST", "/accounts/tokens/", **form).text)[0]
    assert secret not in str(list(StoredAnswer.objects.values()))
    elsewhere = {"headers": {"Origin": "https://other.example"}}
    assert owner.request("POST", "/accounts/tokens/", **form, **elsewhere).status_code == 403
    owner.submit("/accounts/logout/")
    assert secret not in owner.request("POST", "/accounts/tokens/", **form).text


def test_a_refusal_is_judged_afresh(device, player):
    visitor, form = device(), as_form({"login": player.username, "password": PASSWORD})
    assert "not correct" in visitor.request("POST", "/accounts/login/", **form).text
    player.password = make_member().password
    player.save()
    assert visitor.request("POST", "/accounts/login/", **form).status_code == 302


def test_the_claim_of_a_dead_process_is_taken_over_and_old_answers_are_cleared(owner, player):
    def press():
        return owner.request("POST", "games/", {"deal": 1}, headers={"Idempotency-Key": "a"})

    press()
    StoredAnswer.objects.update(answer="", claimed_at=timezone.now() - timedelta(minutes=3))
    assert press().status_code == 201
    StoredAnswer.objects.filter(answer="").update(claimed_at=timezone.now() - timedelta(days=2))
    idempotency.clear_old_answers()
    assert StoredAnswer.objects.count() == 1
