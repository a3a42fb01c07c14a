import contextlib
import sqlite3
import threading

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from hopstone.apps.web.server import Server
from hopstone.apps.web.settings import Settings

PATIENCE = 120  # seconds; a first query loads the models


@contextlib.contextmanager
def _serving(store, **settings):
    server = Server(Settings(store, port=0, **settings))
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        with httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as client:
            yield client
    finally:
        server.stop()
        thread.join()


@pytest.fixture(scope="module")
def api(aldermere):
    """A client of a real server on the demo corpus, for tests that only read."""
    with _serving(aldermere.path) as client:
        yield client


@pytest.fixture
def serve():
    """Starts a server on a store, with any settings, and gives a client of it."""
    with contextlib.ExitStack() as stack:
        yield lambda store, **settings: stack.enter_context(_serving(store, **settings))


@pytest.fixture
def copy(aldermere, tmp_path):
    """The path of a copy of the demo store, for tests that change it."""
    with (
        contextlib.closing(sqlite3.connect(aldermere.path)) as original,
        contextlib.closing(sqlite3.connect(tmp_path / "copy.hop")) as copied,
    ):
        original.backup(copied)
    return tmp_path / "copy.hop"


@pytest.fixture(scope="module")  # no longer, since Playwright keeps this thread's event loop while it runs
def browser(chromium):
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser):
    """Opens a view of a server's page. The test fails on any script error, policy violation or outside request."""
    contexts, faults = [], []

    def open_page(client, address="", **options):
        base = str(client.base_url)
        contexts.append(browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", faults.append)
        page.on("console", lambda m: m.type == "error" and "status of 4" not in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.removeprefix("blob:").startswith((base, "file:")) or faults.append(r.url))
        page.goto(base + address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
