"""A letter's details, in a real browser."""

from playwright.sync_api import expect

from hopstone import Document


def test_a_letter_shows_who_wrote_it_as_text(visit, serve, collect):
    letter = Document("a", "Leeds, 5 May 1864\n\nDear Tom,\n\nI am well.", author="Ada <b>Vane</b>")
    page = visit(serve(collect(letter).path), "#/document?id=a")
    expect(page.locator(".details")).to_have_text("From Ada <b>Vane</b> · To Tom · Leeds · 5 May 1864")
