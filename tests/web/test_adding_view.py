"""What the page says of the files that it was given is what became of them."""

import re

from playwright.sync_api import expect

TABLE = """id,Remarks,Story
17,He kept the shop by the bridge and was twice fined for giving short weight.,He baked.
18,She came from Leeds with her mother and lodged for some years by the mill.,She wove.
"""


def choose(page, files):
    payloads = [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    page.locator("input[type=file]").first.set_input_files(payloads)


def test_a_batch_outlasts_failed_polls_and_a_server_that_forgets_and_is_reported_whole(visit, serve, tmp_path):
    page = visit(serve(tmp_path / "new.hop"), "#/collection")
    mishaps = [
        lambda route: route.abort("connectionrefused"),
        lambda route: route.fulfill(status=404, json={"error": "not_found", "message": "There is no upload."}),
    ]
    page.route("**/api/uploads/*", lambda route: mishaps.pop(0)(route) if mishaps else route.continue_())
    page.route("**/api/uploads?name=day-3*", lambda route: route.abort("connectionreset"), times=1)
    choose(page, {f"day-{n}.txt": f"It rained on day {n}." for n in range(10)} | {"parish.csv": TABLE})
    expect(page.locator(".uploads h2")).to_have_text("Finished 11 files")
    expect(page.locator(".uploads li")).to_have_count(11)
    expect(page.locator(".uploads")).not_to_contain_text(re.compile("not read|--text-column"))
    expect(page.locator(".lead")).to_contain_text("12 documents")
    assert mishaps == []

    table = page.locator(".uploads li", has_text="parish.csv")
    expect(table).to_contain_text('the column "Remarks" was read as prose.')
    table.get_by_role("button", name="Choose the column…").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("Story")
    page.keyboard.press("Enter")
    expect(table).to_contain_text("2 updated")

    page.get_by_role("button", name="Remove 17").click()
    page.get_by_label("All that was read from parish.csv").check()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.locator(".lead")).to_contain_text("10 documents")
    for n in (1, 4, 7):
        page.get_by_label(f"Tick day-{n}.txt").check()
    page.get_by_role("button", name="Remove 3 documents…").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.locator(".catalogue .file")).to_have_text([f"day-{n}.txt" for n in (0, 2, 3, 5, 6, 8, 9)])


def test_what_an_earlier_server_left_undone_is_listed_and_seen_to_in_the_page(visit, serve, collect):
    notes = collect("Ines Calloway kept bees.", "It rained.")
    notes.remove("b", erase=False)
    notes.expect("diary.txt")
    with notes._store.database.writing():
        notes._store.database.rows("UPDATE documents SET recipe = 'older'")
    page = visit(serve(notes.path), "#/collection")
    expect(page.get_by_role("region", name="Sent, but not read").locator(".file")).to_have_text("diary.txt")
    for label in ("Erase it", "Read them again", "Clear diary.txt"):
        page.get_by_role("button", name=label).click()
        expect(page.locator("#notice")).to_have_text(re.compile("Cleared" if "Clear" in label else "Done"))
        expect(page.locator("[aria-busy]")).to_have_count(0)
    status = notes.status()
    assert (status.unerased, status.outdated, status.unread) == (False, 0, ())


def test_a_message_names_the_part_of_the_page_that_helps(visit, api):
    page = visit(api, "#/document?id=xqzvwk")
    expect(page.get_by_role("alert")).to_have_text('There is no document "xqzvwk". Collection lists the ids.')
