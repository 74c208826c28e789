"""The real settings, on a database of this test process's own.

FREECELL_TEST_DATABASE=postgresql runs the tests on PostgreSQL and Redis.
"""

import atexit
import os
import shutil
import tempfile

from tests.harness.services import Postgres, Redis

for _name in os.environ.keys() - {"FREECELL_TEST_DATABASE"}:
    if _name.startswith(("FREECELL_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")):
        del os.environ[_name]

os.environ["FREECELL_DATA_DIR"] = tempfile.mkdtemp(prefix="freecell-data-")
atexit.register(shutil.rmtree, os.environ["FREECELL_DATA_DIR"], ignore_errors=True)
os.environ["FREECELL_RATE_LIMITS"] = "off"
# Playwright keeps an event loop running in the tests' thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

TEST_SERVICES = []
if os.environ.get("FREECELL_TEST_DATABASE") == "postgresql":
    TEST_SERVICES = [Postgres(), Redis()]
    os.environ["DATABASE_URL"], os.environ["REDIS_URL"] = (service.url for service in TEST_SERVICES)

from freecell_site.settings import *  # noqa: E402, F403
