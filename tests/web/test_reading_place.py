"""A long document can be searched whole, and the reader's place in it is kept."""

import re

import pytest
from playwright.sync_api import expect

from hopstone import Collection, Document

WEATHER = "Northwesterly-by-northerly thunderstorms continued uninterruptedly, notwithstanding prognostications. " * 5
ENTRIES = [f"🚢 Entry {n}. {'Inés Calloway met Tom Rudd.' if n >= 68 else ''} {WEATHER}" for n in range(90)]


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    with Collection(tmp_path_factory.mktemp("log") / "log.hop") as collection:
        collection.add(Document("log", "\n\n".join(ENTRIES)))
        return collection.path


def entry(page, number):
    return page.locator(".text p", has_text=f"Entry {number}.")


def test_find_and_the_index_cover_what_is_not_loaded(visit, serve, log):
    page = visit(serve(log), "#/document?id=log")
    expect(page.locator(".index li", has_text="Calloway")).to_have_text("Inés Calloway22")
    assert "Calloway" not in page.locator(".text").inner_text()
    page.keyboard.press("Control+f")
    page.keyboard.type("ines calloway")
    expect(page.locator(".finder [role=status]")).to_have_text("1 of 22")
    expect(entry(page, 68)).to_be_in_viewport()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".finder [role=status]")).to_have_text("22 of 22")
    expect(entry(page, 89)).to_be_in_viewport()
    assert page.evaluate("[...CSS.highlights.get('found')].map(String)") == ["Inés Calloway"] * 22


def test_the_place_outlasts_a_reload_a_tab_a_graph_and_a_merge(visit, serve, log):
    page = visit(serve(log), f"#/document?id=log&start={len(''.join(ENTRIES[:55]))}")
    entry(page, 75).evaluate("paragraph => paragraph.scrollIntoView()")
    expect(page).to_have_url(re.compile(r"at=3[89]\d\d\d|at=4\d{4}"))
    page.reload()
    expect(entry(page, 76)).to_be_in_viewport()

    page.get_by_role("button", name="Show a sentence’s graph").focus()
    page.keyboard.press("Tab")
    expect(entry(page, 75).locator(":focus")).to_be_in_viewport()
    page.get_by_role("button", name="Show a sentence’s graph").click()
    expect(entry(page, 75).locator(".marked")).to_be_in_viewport()
    page.keyboard.press("Escape")

    entry(page, 76).get_by_role("link", name="Tom Rudd").click()
    page.get_by_role("button", name="Merge…").click()
    page.get_by_label("The same as").fill("Inés Calloway")
    page.get_by_role("option").click()
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(page.locator(".aliases")).to_contain_text("Calloway")
    page.go_back()
    expect(entry(page, 76)).to_be_in_viewport()
    page.keyboard.press("Control+z")
    expect(page.locator("#notice")).to_have_text("Undone.")
    expect(page.locator(".index li", has_text="Calloway")).to_have_text("Inés Calloway22")
    expect(entry(page, 76)).to_be_in_viewport()


def test_any_view_is_reloaded_where_it_was_left(visit, api):
    page = visit(api, "#/entity?id=ada-vane", viewport={"width": 390, "height": 600})
    expect(page.locator(".mentions")).to_be_visible()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.evaluate("scrollTo(0, 1200)")
    page.wait_for_function("() => history.state.scroll === 1200")
    page.reload()
    expect(page.locator(".mentions")).to_be_visible()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert page.evaluate("scrollY") == 1200


def test_a_drawing_is_fitted_and_zoomed_on_a_phone(visit, api):
    page = visit(
        api, "#/document?id=aldermere/obituary-1921.txt&start=200&graph=1", viewport={"width": 340, "height": 700}
    )
    frame, picture = page.locator(".drawing"), page.locator(".drawing svg")
    page.get_by_role("button", name="Fit").click()
    fitted = picture.bounding_box()
    assert all(fitted[side] <= frame.bounding_box()[side] for side in ("width", "height"))
    page.get_by_role("button", name="Zoom in").click()
    assert picture.bounding_box()["width"] == pytest.approx(1.4 * fitted["width"], abs=1)
