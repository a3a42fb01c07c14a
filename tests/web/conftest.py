import contextlib
import re
import shutil
import sqlite3
import threading
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright
from reportlab.pdfgen.canvas import Canvas

from hopstone import Collection
from hopstone.apps.web.server import Server
from hopstone.apps.web.settings import Settings

PATIENCE = 120  # seconds; a first query loads the models
_EXPECTED = re.compile("status of 4|ERR_CONNECTION_")  # a refusal, or a server that a test has put out of reach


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


def _copied(store, path):
    with contextlib.closing(sqlite3.connect(store)) as original, contextlib.closing(sqlite3.connect(path)) as copied:
        original.backup(copied)
    return path


@pytest.fixture
def copy(aldermere, tmp_path):
    """The path of a copy of the demo store, for tests that change it."""
    return _copied(aldermere.path, tmp_path / "copy.hop")


@pytest.fixture(scope="session")
def dunmore(tmp_path_factory):
    """The path of a store of the letters, testimony and register in `dunmore/`, and of minutes in a PDF."""
    folder = shutil.copytree(Path(__file__).parent / "dunmore", tmp_path_factory.mktemp("dunmore") / "dunmore")
    minutes = Canvas(str(folder / "minutes.pdf"))
    minutes.drawString(72, 760, "The Dunmore Harbour Company bought a new dredger for 900 pounds.")
    minutes.save()
    with Collection(folder.with_suffix(".hop")) as collection:
        collection.add(folder, workers=1)
        return collection.path


@pytest.fixture
def bench(dunmore, serve, tmp_path):
    """A client of a server on a copy of that store, which lies beside it, so that it still finds the files."""
    return serve(_copied(dunmore, dunmore.with_name(f"{tmp_path.name}.hop")))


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
        page.on("console", lambda m: m.type == "error" and not _EXPECTED.search(m.text) and faults.append(m.text))
        page.on("request", lambda r: r.url.removeprefix("blob:").startswith((base, "file:")) or faults.append(r.url))
        page.goto(base + address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def drop():
    """Drops files on a page as the desktop does, so that a folder comes as a folder."""

    def drag(page, *paths):
        session = page.context.new_cdp_session(page)
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for type in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": type, "x": 200, "y": 200, "data": data})

    return drag
