import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness.accounts import session_for
from tests.harness.browser import DESKTOP, TablePage, launch
from tests.harness.services import MissingProgram, find_program

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    return launch(playwright, shell=True)


@pytest.fixture
def window(browser, server):
    """Opens a separate browser profile. A script error or a blocked resource fails the test."""
    contexts, faults = [], []

    def open_window(player=None, screen=DESKTOP, *, on=server, **options):
        options.setdefault("service_workers", "block")
        context = browser.new_context(base_url=on.url, **screen, **options)
        contexts.append(context)
        if player:
            context.add_cookies(
                [{"name": "sessionid", "value": session_for(player), "url": on.url}]
            )
        context.on("weberror", lambda event: faults.append(event.error.stack))
        page = context.new_page()
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        return TablePage(page)

    yield open_window
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def table(window, player):
    """Deal 1, signed in, on a desktop."""
    return window(player).open("/deal/1/")


@pytest.fixture
def wide_font():
    """The usual system font of a Linux desktop, and one of the widest."""
    font = "DejaVu Sans"
    if not subprocess.check_output([find_program("fc-list"), font]):
        raise MissingProgram(f"{font} is not installed")
    return font
