"""The views that change a store, and hostile text, in a real browser."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from hopstone import Document

MARKUP = "<img src=x onerror=alert(1)>"
FILES = {
    "letter.txt": "Ines Calloway was born in Truro in 1871.",
    "box/note.md": "She kept bees.",
    "box/.hidden.txt": "Not this.",
    "big.txt": "x" * 3000,
    f"{MARKUP}.pdf": "%PDF-1.4 and no more",
}


def test_an_empty_store_is_filled_by_dropping_files_and_emptied_again(visit, serve, drop, tmp_path):
    page = visit(serve(tmp_path / "new.hop", largest_upload=2000))
    expect(page.get_by_role("heading", level=1)).to_have_text("There are no documents here yet")
    (tmp_path / "box").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    drop(page, tmp_path / "box", tmp_path / f"{MARKUP}.pdf", tmp_path / "big.txt")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(".uploads h2")).to_have_text("Finished 3 files, 2 with a problem")
    expect(page.locator(".uploads li", has_text="big.txt")).to_contain_text("over the limit of 0.002 MB")
    failures = page.get_by_role("region", name="Could not be read")
    expect(failures.locator(".file")).to_have_text(f"{MARKUP}.pdf")
    expect(failures.locator(".fault")).to_contain_text("PDF")

    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name="Choose files").click()
    choosing.value.set_files(tmp_path / "letter.txt")
    documents = page.get_by_role("region", name="Documents")
    expect(documents.locator(".file")).to_have_text(["box/note.md", "letter.txt"])
    page.get_by_label("Filter by id or title").fill("LETTER")
    expect(documents.locator(".gloss")).to_have_text([FILES["letter.txt"]])
    page.get_by_label("Filter by id or title").clear()

    for id in ("letter.txt", "box/note.md"):
        page.get_by_role("button", name=f"Remove {id}").click()
        page.get_by_role("dialog").get_by_role("button", name="Remove").click()
        expect(documents.get_by_role("link", name=id)).to_have_count(0)
    expect(page.locator(".lead")).to_have_text("There are no documents here yet.")


def test_the_page_asks_before_an_upload_takes_a_name(visit, serve, drop, collect, tmp_path):
    notes = collect(*(Document(f"{name}.txt", f"The first {name}.") for name in "abcd"))
    page = visit(serve(notes.path), "#/collection")
    for name in "abc":
        (tmp_path / f"{name}.txt").write_text(f"The second {name}.")
    (tmp_path / "d.txt").write_text("")
    expect(page.locator(".lead")).to_contain_text("4 documents")
    drop(page, *tmp_path.glob("*.txt"))
    dialog = page.get_by_role("dialog")
    for name, choice in (("a.txt", "Skip"), ("b.txt", "Keep both")):
        expect(dialog).to_contain_text(name)
        dialog.get_by_role("button", name=choice).click()
    expect(dialog).to_contain_text("c.txt")
    dialog.get_by_label("Do the same with 1 other file").check()
    dialog.get_by_role("button", name="Replace").click()
    expect(page.locator(".uploads h2")).to_have_text("Finished 4 files, 1 with a problem")
    expect(page.locator(".uploads li", has_text="a.txt")).to_contain_text("skipped")
    expect(page.locator(".uploads li", has_text="b.txt")).to_contain_text("kept as b.txt (2)")

    failures = page.get_by_role("region", name="Could not be read")
    expect(failures).to_contain_text("d.txt is empty")
    failures.get_by_role("button", name="Clear d.txt").click()
    expect(failures).to_have_count(0)
    assert {id: notes.text(id) for id in notes.documents()} == {
        "a.txt": "The first a.",
        "b.txt": "The first b.",
        "b.txt (2)": "The second b.",
        "c.txt": "The second c.",
        "d.txt": "The first d.",
    }


def test_merge_split_and_undo(visit, serve, copy):
    page = visit(serve(copy), "#/entity?id=nell-garrod")
    page.get_by_role("button", name="Merge…").click()
    page.get_by_label("The same as").fill("Nobody At All")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text('"Nobody At All"')
    page.get_by_label("The same as").fill("okaf")
    page.get_by_role("option", name="Ruth Okafor").click()
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(page.locator(".aliases")).to_contain_text("Ruth Okafor")
    expect(page.locator(".decisions")).to_contain_text("Decision 1. Merged Nell Garrod and Ruth Okafor.")
    page.get_by_role("button", name="Undo decision 1").click()
    expect(page.locator(".aliases")).not_to_contain_text("Ruth Okafor")

    page.get_by_role("button", name="Split…").click()
    page.get_by_role("checkbox", name=re.compile("minutes-1902")).check()
    page.get_by_role("button", name="Split", exact=True).click()
    expect(page.locator(".mentions > li")).to_have_text([re.compile("minutes-1902")])
    expect(page.locator(".namesakes summary")).to_have_text("1 other entity goes by this name")
    page.get_by_role("button", name="Undo decision").click()
    expect(page.locator(".mentions > li")).to_have_count(3)


def test_markup_in_a_text_an_id_a_title_or_a_name_shows_as_text(visit, serve, collect):
    name = "<b>Ines</b> Calloway"
    text = f"{name} was born in Truro in 1871. She wrote {MARKUP} on the wall of Truro Cathedral."
    collection = collect(Document(f"{MARKUP}.txt", text, title=f"<script>alert(2)</script> {MARKUP}"))
    with collection._store.database.writing():  # no analysis gives such a name today, but one might
        collection._store.database.rows("UPDATE entities SET name = ? WHERE id = 'truro'", f"Truro {MARKUP}")
    client = serve(collection.path)
    page = visit(client)
    for view, parameters, place in [
        ("document", {"id": f"{MARKUP}.txt", "graph": 1}, ".text"),
        ("collection", {}, ".lines"),
        ("search", {"q": MARKUP}, ".hit"),
        ("entities", {"q": "truro"}, ".entities"),
        ("entity", {"id": "truro"}, "h1"),
        ("dossier", {"id": "truro"}, "h1"),
        ("overview", {}, ".sides"),
        ("check", {"author": MARKUP}, ".scope"),
        ("entity", {"id": MARKUP}, ".verdict"),
        ("relate", {"head": "truro", "tail": "Truro Cathedral"}, ".card"),
        ("sparql", {"query": f'SELECT ?x {{ BIND ("{MARKUP}" AS ?x) }}'}, ".results"),
    ]:
        page.goto(f"{client.base_url}#/{view}?{urlencode(parameters)}")
        expect(page.locator(f"main {place}").first).to_contain_text(MARKUP)
        expect(page.locator("[aria-busy]")).to_have_count(0)
        assert page.locator("main :is(img, script)").count() == 0
