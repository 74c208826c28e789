"""Why a class behind one address gets in. `benchmarks/stalls.py` runs one at full size."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
from django.db import connection

from games.players import crowds, hashing
from games.players.models import Player
from games.runtime import limits
from games.runtime.slugs import random_slug
from tests.harness.accounts import PASSWORD, make_player


def sign_up(client, name):
    try:
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        return client.post("/accounts/signup/", form)
    finally:
        connection.close()


def test_hashes_take_turns_and_hold_no_connection_and_one_of_two_gets_a_name(browse, monkeypatch):
    names = [random_slug() for _ in range(5)]
    names.append(names[0].swapcase())
    everyone_is_checked, hashing_now, seen = threading.Barrier(len(names)), [], []
    wait_for_turn, encode = hashing.Hasher.encode, PBKDF2PasswordHasher.encode

    def arrive(*arguments):
        everyone_is_checked.wait(30)
        return wait_for_turn(*arguments)

    def watch(*arguments):
        hashing_now.append(1)
        time.sleep(0.01)
        pooled = connection.vendor == "postgresql" and connection.connection is not None
        seen.append((len(hashing_now), pooled))
        hashing_now.pop()
        return encode(*arguments)

    monkeypatch.setattr(hashing, "_turns", threading.Semaphore(1))
    monkeypatch.setattr(hashing.Hasher, "encode", arrive)
    monkeypatch.setattr(PBKDF2PasswordHasher, "encode", watch)
    with ThreadPoolExecutor(len(names)) as threads:
        answers = list(threads.map(sign_up, [browse() for _ in names], names))
    assert seen == [(1, False)] * len(names)
    [refused] = [answer for answer in answers if answer.status_code != 302]
    assert "has that name" in refused.text
    assert Player.objects.filter(username__in=names).count() == 5


def test_a_class_signs_in_after_nine_wrong_passwords_each(browse):
    limits.WRONG_PASSWORDS_FROM_ADDRESS.charge("127.0.0.1", 60 * 9)
    player = make_player(password=make_password(PASSWORD))
    for _ in range(61):
        form = {"login": player.username, "password": PASSWORD}
        assert browse().post("/accounts/login/", form).status_code == 302


def test_mistakes_in_the_form_do_not_count_as_sign_ups(browse):
    limits.SIGN_UPS.charge("127.0.0.1", limits.SIGN_UPS.most - 1)
    names = ["two words", random_slug(), random_slug()]
    assert [sign_up(browse(), name).status_code for name in names] == [200, 302, 429]


def test_a_crowd_is_let_in_one_by_one_and_nobody_else_waits(browse, monkeypatch):
    monkeypatch.setattr(crowds, "_LONGEST_DELAY", 10)
    delays = [round(crowds.delay_for("198.51.100.1"), 1) for _ in range(200)]
    assert (delays[:7], delays[-1]) == ([0, 0, 0, 0, 0, 0.1, 0.2], 10)
    assert crowds.delay_for("198.51.100.2") == 0
