"""The way from a file to footnoted prose, in Firefox. Marionette drives it: Playwright needs its own build."""

import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

PATIENCE = 120  # seconds
WATCH = """
    window.faults = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(type, (event) => faults.push(`${type}: ${event.message ?? event.reason ?? event.blockedURI}`));
    console.error = (error) => faults.push(String(error));
"""


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector, text=""):
        """Waits for an element that has the text."""

        def found(_):
            elements = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in elements if text in each.get_property("textContent")), None)

        wait = Wait(self.driver, PATIENCE, ignored_exceptions=StaleElementException)
        return wait.until(found, message=f'No {selector} has "{text}"')

    def run(self, script):
        return self.driver.execute_script(script, sandbox=None)


@pytest.fixture
def tab(firefox, bench, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as vacant:
        port = vacant.getsockname()[1]
    prefs = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    options = {"workspace": str(tmp_path), "gecko_log": str(tmp_path / "gecko.log"), "startup_timeout": PATIENCE}
    driver = Marionette(port=port, bin=firefox, headless=True, prefs=prefs, **options)
    try:
        driver.start_session({"strictFileInteractability": False})
        driver.set_window_rect(width=1200, height=900)
        driver.navigate(f"{bench.base_url}#/collection")
        tab = Tab(driver)
        tab.run(WATCH)
        yield tab
        assert tab.run("return faults") == []
    finally:
        driver.cleanup()


def test_from_a_file_to_footnoted_prose(tab, tmp_path):
    (tmp_path / "note.txt").write_text("Ines Calloway was born in Truro in 1871. Truro is in Cornwall.")
    tab.find("input[type=file]").send_keys(str(tmp_path / "note.txt"))
    tab.find(".uploads h2", "Finished 1 file")

    tab.find("nav a", "Ask").click()
    for question, answer in (("Where was Ines Calloway born?", "Truro"), ("Where was Piet Oost born?", "Bruges")):
        tab.find("#ask-words").clear()
        tab.find("#ask-words").send_keys(question + Keys.ENTER)
        tab.find(".verdict", answer)
    tab.driver.go_back()
    tab.find(".verdict", "Truro")
    assert tab.find("#ask-words").get_property("value") == "Where was Ines Calloway born?"

    tab.find(".answer figcaption a").click()
    tab.find(".sentence.marked", "Ines Calloway was born")
    tab.find(".finder input").send_keys("truro")
    tab.find(".finder [role=status]", "1 of 2")
    tab.find("button", "Show a sentence’s graph").click()
    tab.find(".node", "bear-02")

    tab.find("nav a", "Review").click()
    tab.find(".question")
    tab.find("main").send_keys("y")
    tab.find(".decisions button", "Undo").click()
    tab.find("#notice", "Undone.")

    tab.find("nav a", "Overview").click()
    tab.find(".ranking a", "Ada Vane").click()
    tab.find("[aria-label=Family] .node", "Silas Crewe").send_keys(Keys.ENTER)
    tab.find(".detail blockquote", "In 1860 she married Silas Crewe.")

    tab.find("nav a", "Check").click()
    tab.find("#draft").send_keys("Ines Calloway was born in Truro.")
    tab.find("button.primary", "Check").click()
    tab.find(".checked .supported").click()
    tab.find(".finding blockquote", "born in Truro in 1871")
    tab.find("button", "Save with footnotes").click()
    page = tmp_path / "draft.html"
    Wait(tab.driver, PATIENCE).until(lambda _: page.exists() and b"</html>" in page.read_bytes())
    assert "note.txt" in page.read_text(encoding="utf-8")
