import contextlib
import shutil
from functools import partial

import pytest
from playwright.sync_api import sync_playwright
from serving import PATIENCE, server_thread

from forest_shuffle.play import new_games

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
_COUNT_CLICKS = """addEventListener("click", (event) => {
    window.lastClick = event;
    window.clicks = (window.clicks ?? 0) + 1;
}, true);"""


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or pytest.fail("these tests need chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_QUIET)


@pytest.fixture
def host(monkeypatch):
    monkeypatch.setattr(new_games, "new_game", partial(new_games.new_game, seed=1))
    with server_thread(lan=True) as client:
        yield client


@pytest.fixture
def errors():
    """What the pages write to their consoles. A test that expects any takes them out."""
    yield (written := [])
    assert written == []


@pytest.fixture
def visit(browser, errors, host):
    """Opens a browser of its own at a screen of the host's, or at a whole address."""
    with contextlib.ExitStack() as contexts:

        def open_page(hands, where="", pace="instant", **options):
            context = browser.new_context(**{"reduced_motion": "reduce", **hands.CONTEXT, **options})
            contexts.callback(context.close)
            context.set_default_timeout(1000 * PATIENCE)
            context.add_init_script(f"if (location.host) localStorage.pace ??= '{pace}'; {_COUNT_CLICKS}")
            context.on("console", lambda message: errors.append(message.text))
            context.on("weberror", lambda error: errors.append(error.error.stack))
            page = context.new_page()
            page.goto(where if where.startswith("http") else f"http://{host.host}/?{host.key}#/{where}")
            page.wait_for_selector("main > *", state="attached")
            return hands(page)

        yield open_page
