import re
import resource

import pytest

from freecell_site import environment
from freecell_site.serving.listening import raise_file_limit
from tests.harness.server import ROOT
from tests.harness.services import free_port

BAD = [
    ("FREECELL_URL", "cards.example.org", "must start with http:// or https://"),
    ("FREECELL_URL", "https://example.org/cards", "must be an address with no path"),
    ("FREECELL_URL", "https://example.org:https", "has a bad host or port"),
    ("FREECELL_URL", "http://cards.lan https://example.org", "must list an https address first"),
    ("FREECELL_TIME_LIMIT", "10m", "must be a whole number from 1 to 86400"),
    ("FREECELL_SIGNUP", "no", "must be open or invite or closed"),
    ("FREECELL_TIME_ZONE", "Berlin", "must be a name such as Europe/Berlin"),
    ("FREECELL_PROXIES", "-1", "must be a whole number from 0 to 9"),
    ("FREECELL_RATE_LIMITS", "no", "must be on or off"),
    ("FREECELL_DATA_DIR", "/dev/null/data", "cannot be made"),
    ("FREECELL_SECRET_KEY", "hunter2", "must have at least 32 characters"),
    ("FREECELL_SECRET_KEY_FILE", "/dev/null", "is empty"),
    ("FREECELL_SECRET_KEY_FILE", "/dev/null/key", "cannot be read"),
    ("DATABASE_URL", "mysql://root:hunter2@localhost/cards", "must start with postgres://"),
    ("DATABASE_URL", "postgres://root:hunter2/x@localhost/cards", "has a bad host or port"),
    ("DATABASE_URL", "sqlite://cards.sqlite3", "must name a file"),
    ("REDIS_URL", "localhost:6379", "must start with redis://"),
    ("EMAIL_URL", "mail.example.org", "must start with smtp://"),
]


@pytest.mark.parametrize(("name", "value", "complaint"), BAD)
def test_a_bad_setting_is_named_in_one_line(host, name, value, complaint):
    [line] = host.refusal("check", **{name: value}).splitlines()
    assert line.startswith(f"freecell: {name} {complaint}")
    assert "hunter2" not in line


def test_a_system_needs_no_zone_data(host):
    assert "no issues" in host.run("check", PYTHONTZPATH="", FREECELL_TIME_ZONE="US/Eastern")


def test_a_zone_goes_by_the_name_that_the_system_has(monkeypatch, tmp_path):
    (tmp_path / "America").mkdir()
    for city in ("Detroit", "New_York"):
        (tmp_path / "America" / city).touch()
    monkeypatch.setattr(environment, "_SYSTEM_ZONES", tmp_path)
    monkeypatch.setenv("FREECELL_TIME_ZONE", "US/Eastern")
    assert environment.time_zone() == "America/New_York"


def test_an_https_address_needs_a_proxy(host):
    said = host.refusal("check", FREECELL_URL="https://cards.example.org", FREECELL_PROXIES="0")
    assert "FREECELL_PROXIES must be a whole number from 1 to 9" in said


def test_a_database_that_does_not_answer_is_explained(host):
    url = f"postgres://freecell:hunter2@127.0.0.1:{free_port()}/cards"
    said = host.refusal("prepare", DATABASE_URL=url)
    assert "The database cannot be used" in said
    assert "Connection refused" in said
    assert "hunter2" not in said


def test_an_https_address_passes_the_deployment_checks(host):
    arguments = ("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues" in host.run(*arguments, FREECELL_URL="https://cards.example.org")


def test_the_manual_lists_every_variable():
    sources = [
        ROOT / "docker-compose.yml",
        *ROOT.glob("deploy/*"),
        *ROOT.glob("freecell_site/*.py"),
    ]
    code = "".join(path.read_text() for path in sources)
    manual = (ROOT / "docs" / "hosting.md").read_text()
    names = set(re.findall(r"\b(?:FREECELL_[A-Z_]+|(?:DATABASE|REDIS|EMAIL)_URL)\b", code))
    assert {name for name in names if f"`{name}`" not in manual} == set()


def test_the_file_limit_rises_where_an_infinite_one_is_refused(monkeypatch):
    """As on macOS."""
    limits = [256, resource.RLIM_INFINITY]

    def set_limit(_, wanted):
        if not 0 < wanted[0] <= 24_576:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits)
    monkeypatch.setattr(resource, "setrlimit", set_limit)
    raise_file_limit()
    assert limits[0] == 24_576
