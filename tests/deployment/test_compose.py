import shutil
import sys
from contextlib import ExitStack

import httpx

from tests.deployment import dockerfile
from tests.deployment.hosts import play_a_move_over_wss, run
from tests.deployment.stack import METRICS_TOKEN, Stack, services
from tests.harness.processes import descendants, have_ended
from tests.harness.server import ROOT
from tests.harness.services import find_program
from tests.harness.waiting import eventually


def published(configured):
    return {
        (name, port.get("host_ip", "any"), port["published"])
        for name, service in configured.items()
        if service.get("deploy", {}).get("replicas") != 0
        for port in service.get("ports", [])
    }


def test_without_a_domain_only_the_app_is_published_and_only_to_this_machine():
    configured = services()
    assert published(configured) == {("app", "127.0.0.1", "8000")}
    assert configured["app"]["environment"]["FREECELL_PROXIES"] == ""


def test_with_a_domain_only_caddy_is_published():
    configured = services(FREECELL_DOMAIN="cards.example.org", FREECELL_PUBLISH="8000")
    assert published(configured) == {("caddy", "any", "80"), ("caddy", "any", "443")}
    assert configured["app"]["environment"]["FREECELL_URL"] == "https://cards.example.org"
    assert configured["app"]["environment"]["FREECELL_PROXIES"] == "1"
    assert configured["caddy"]["networks"].keys() == {"default-ipv6"}
    assert configured["app"]["networks"].keys() == {"default", "default-ipv6"}


def test_data_is_in_volumes_and_the_app_is_not_root():
    configured = services()
    for name, path in (("app", "/data"), ("postgres", "/var/lib/postgresql/data")):
        mounts = {mount["target"]: mount["type"] for mount in configured[name]["volumes"]}
        assert mounts[path] == "volume"
    assert dockerfile.instructions("USER") == ["10001"]


def test_passwords_are_made_once_and_differ_between_sites(tmp_path):
    def make(folder):
        folder.mkdir(exist_ok=True)
        run("sh", ROOT / "deploy" / "make-secrets.sh", folder)
        return {path.read_text() for path in folder.iterdir()}

    made = make(tmp_path / "one")
    assert make(tmp_path / "one") == made
    assert make(tmp_path / "two").isdisjoint(made)


def test_the_stack_serves_over_https_and_stops_cleanly(tmp_path, visit):
    stack = Stack(tmp_path)
    stack.make_secrets()
    with ExitStack() as running:
        running.enter_context(stack.postgres())
        running.enter_context(stack.redis())
        app = running.enter_context(stack.app())
        _, *check = dockerfile.health_check()
        run(sys.executable, *(part.replace(":8000", f":{app.port}") for part in check), env={})
        running.enter_context(stack.caddy(app))
        site, trust = f"https://{stack.domain}", stack.trust()
        browser = running.enter_context(httpx.Client(base_url=site, verify=trust, trust_env=False))

        assert f"FreeCell is ready at {site}/" in app.log
        assert browser.get("/healthz").json() == {"database": "ok", "redis": "ok"}
        assert "max-age" in browser.get("/").headers["Strict-Transport-Security"]
        play_a_move_over_wss(browser, site, trust)

        token = {"Authorization": f"Bearer {METRICS_TOKEN}"}
        assert "freecell_sockets" in visit(app.url).request("GET", "/metrics", headers=token).text
        for path in ("/metrics", "/%6detrics", "/metrics?x"):
            assert browser.get(path, headers=token).status_code == 404

        family = descendants(app.process.pid)
        app.stop()
        assert app.process.returncode == 0
        assert "did not stop" not in app.log
        eventually(lambda: have_ended(family), 60)

        assert browser.get("/watch/LinkSecret/").status_code == 502
        eventually(lambda: "connection refused" in stack.log("caddy"))
        passwords = [path.read_text() for path in stack.secrets.glob("*_password")]
        for secret in ("Traceback", "LinkSecret", METRICS_TOKEN, *passwords):
            assert secret not in app.log + stack.log("caddy")


def test_the_secrets_script_runs_from_a_checkout_with_windows_line_endings(tmp_path):
    git = [find_program("git"), "-C", tmp_path, "-c", "core.autocrlf=true"]
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy")
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    for step in (["init"], ["add", "."], ["checkout-index", "--all", "--prefix=clone/"]):
        run(*git, *step)
    run("sh", tmp_path / "clone" / "deploy" / "make-secrets.sh", tmp_path)
    assert "\r" not in (tmp_path / "redis_url").read_bytes().decode()
