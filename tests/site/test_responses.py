import re

import pytest

from freecell_site.environment import static_version
from games.runtime.slugs import random_slug
from tests.harness.accounts import make_player


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/nothing/", "/api/v1/docs/"])
def test_pages_have_a_strict_policy_and_the_sites_design(device, path):
    response = device().request("GET", path)
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert 'class="masthead"' in response.text
    assert not re.search(r'(src|href)="(https?:)?//', response.text)


def test_static_files_are_compressed_and_cached_under_their_version(device):
    client = device()
    script = re.search(r"/static/\w+/js/pages/play.js", client.request("GET", "/").text)[0]
    for accepted, sent in (("gzip", "gzip"), ("gzip, br", "br")):
        headers = client.request("GET", script, headers={"Accept-Encoding": accepted}).headers
        assert "immutable" in headers["Cache-Control"]
        assert headers["Content-Encoding"] == sent
    assert client.request("GET", "/static/000000000000/js/pages/play.js").status_code == 404


@pytest.mark.parametrize("path", ["/", "/accounts/", "/accounts/tokens/", "/nothing/", "me/"])
def test_a_browser_may_store_nothing_that_can_name_a_player(owner, path):
    assert "no-store" in owner.request("GET", path).headers["Cache-Control"]


def test_the_service_worker_is_stored_and_checked_at_each_use(owner):
    headers = owner.request("GET", "/service-worker.js").headers
    again = owner.request("GET", "/service-worker.js", headers={"If-None-Match": headers["ETag"]})
    assert again.status_code == 304
    assert headers["Cache-Control"] == again.headers["Cache-Control"] == "private, no-cache"


def test_any_change_to_a_script_changes_every_scripts_address(tmp_path):
    (tmp_path / "a.js").write_text("1")
    before = static_version(tmp_path)
    (tmp_path / "a.js").write_text("2")
    assert static_version(tmp_path) != before


def test_an_unknown_host_is_told_what_to_set(device):
    response = device().request("GET", "/", headers={"Host": "other.example"})
    assert (response.status_code, "FREECELL_URL" in response.text) == (400, True)


def test_a_players_text_stays_text(device):
    name = f"<i>{random_slug(4)}"
    page = device(make_player(username=name)).request("GET", "/accounts/").text
    assert name not in page and name.replace("<", "&lt;").replace(">", "&gt;") in page


def test_the_schema_describes_the_public_interface(device):
    schema = device().get("schema/")
    assert {"/api/v1/games/", "/api/v1/games/{game_id}/commands/", "/api/v1/races/"} <= schema[
        "paths"
    ].keys()
    assert "legal" in schema["components"]["schemas"]["State"]["properties"]
    for name in re.findall(r"#/components/schemas/(\w+)", str(schema)):
        assert name in schema["components"]["schemas"]
