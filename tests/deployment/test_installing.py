"""Installs outside the checkout. Each way picks different versions of the dependencies."""

import os
import re
import shutil
import sys

import pytest

from tests.deployment import dockerfile
from tests.deployment.hosts import Host, new_database, play_a_move, run, sign_up
from tests.harness.server import ROOT, child_environment
from tests.harness.services import MissingProgram, find_program


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """What a Docker build is given."""
    folder = tmp_path_factory.mktemp("source")
    for name in dockerfile.context():
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def venv(tmp_path):
    return tmp_path / "venv"


@pytest.fixture
def uv(source, venv):
    """Runs uv on a new, empty environment."""
    program = os.environ.get("UV") or find_program("uv")
    environment = child_environment(UV_PROJECT_ENVIRONMENT=str(venv), VIRTUAL_ENV=str(venv))

    def call(*arguments):
        run(program, *arguments, env=environment, cwd=source)

    call("venv", "--python", sys.executable, venv)
    return call


@pytest.fixture
def assert_plays(venv, tmp_path, visit):
    def check(**environment):
        programs = str(venv / "bin")
        assert not shutil.which("node", path=programs)
        with Host(tmp_path / "data", ["freecell"], PATH=programs).server(**environment) as server:
            client = visit(server.url)
            sign_up(client, "ada")
            play_a_move(client)
            assert client.get("schema/")["paths"]
            assert set(client.get("/healthz").values()) == {"ok"}
            files = set()
            for path in ("/", "/leaderboards/", "/accounts/", "/api/v1/docs/"):
                page = client.request("GET", path, follow_redirects=True)
                assert page.status_code == 200, path
                files.update(re.findall(r'"(/static/[^"#]+)', page.text))
            assert any(file.endswith(".js") for file in files)
            for file in files:
                response = client.request("GET", file)
                assert response.status_code == 200, file
                assert not file.endswith(".js") or "javascript" in response.headers["Content-Type"]
            assert "Traceback" not in server.log
        assert list(venv.glob("lib/*/site-packages/games/solver/search/weights.json"))

    return check


def test_a_built_wheel_plays_on_the_oldest_allowed_versions(
    uv, assert_plays, tmp_path, spare_postgres, spare_redis
):
    uv("build", "--out-dir", tmp_path / "dist")
    wheels = tmp_path.glob("dist/*.whl")
    uv("pip", "install", "--resolution", "lowest-direct", "-r", "pyproject.toml", *wheels)
    assert_plays(DATABASE_URL=new_database(spare_postgres), REDIS_URL=spare_redis.url)


def test_a_git_url_plays_on_the_newest_versions(uv, assert_plays):
    """This installs the last commit, not the work tree."""
    find_program("git")
    if not (ROOT / ".git").exists():
        raise MissingProgram("this is not a git checkout")
    uv("pip", "install", f"git+{ROOT.as_uri()}")
    assert_plays()


def test_what_the_dockerfile_installs_plays(uv, assert_plays):
    for step in dockerfile.uv_steps():
        uv(*step, "--python", sys.executable)
    assert_plays()
