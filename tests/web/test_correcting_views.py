"""Weighing and correcting facts and mentions, in the review queue and where they are shown."""

import re
import shutil

from playwright.sync_api import expect

from hopstone import Collection, Document

LETTER = "dunmore/letters/1851-ada.txt"


def births(client):
    facts = client.get("/api/facts?entity=thomas-vane").json()["items"]
    return sorted(each["tail"]["name"] for each in facts if each["label"] == "date of birth")


def test_a_fact_shows_its_status_and_source_and_what_disagrees_with_it(visit, bench):
    page = visit(bench, "#/entity?id=thomas-vane")
    sides = page.locator(".conflicts li", has_text="date of birth").locator(".statement")
    expect(sides).to_have_count(2)
    expect(sides.filter(has_text="1830")).to_contain_text("according to Jonas Pell")
    denial = page.locator(".facts > li", has=page.locator(".status.denied")).first
    expect(denial).to_contain_text(re.compile("Clara Holt.*denied · according to Ada Vane"))


def test_the_queue_is_worked_by_keyboard(visit, bench):
    page = visit(bench, "#/review")
    place, total = page.locator(".review [role=status]"), bench.get("/api/review").json()["total"]
    expect(place).to_have_text(f"1 of {total}")
    page.keyboard.press("j")
    expect(place).to_have_text(f"2 of {total}")
    page.keyboard.press("ArrowLeft")
    expect(place).to_have_text(f"1 of {total}")

    queue = bench.get("/api/review").json()["items"]
    at = next(at for at, each in enumerate(queue) if each["facts"] and each["facts"][0]["label"] == "date of birth")
    page.goto(f"{bench.base_url}#/review?at={at}")
    expect(page.locator(".question .statement").first).to_contain_text("date of birth")
    page.keyboard.press("2")
    expect(page.locator(".decisions")).to_contain_text("Took away “Thomas Vane — date of birth")
    assert births(bench) == [queue[at]["facts"][0]["tail"]["name"]]
    expect(place).to_be_visible()
    page.keyboard.press("u")
    expect(page.locator("#notice")).to_have_text("Undone.")
    assert births(bench) == ["1828", "1830"]


def test_each_answer_in_the_queue_makes_its_decision(visit, serve, dunmore, tmp_path):
    with Collection(shutil.copy(dunmore, tmp_path)) as collection:
        collection.add(Document("note", "B. Gorse kept bees."))  # an initial alone makes a doubtful merge
    bench = serve(collection.path)
    page = visit(bench)
    for kind, key, decision in [
        ("conflict", "y", "fact confirmation"),
        ("likely", "y", "merge"),
        ("likely", "n", "distinction"),
        ("doubtful", "y", "confirmation"),
        ("doubtful", "n", "split"),
    ]:
        page.goto(f"{bench.base_url}#/review?kind={kind}")
        expect(page.locator(".question h2")).to_contain_text(kind, ignore_case=True)
        page.keyboard.press(key)
        expect(page.locator(".decisions")).to_be_visible()
        assert {each["kind"] for each in bench.get("/api/decisions").json()["items"]} == {decision}
        page.keyboard.press("u")
        expect(page.locator("#notice")).to_have_text("Undone.")
        expect(page.locator(".decisions")).to_have_count(0)


def test_a_fact_is_changed_where_it_is_shown_and_one_undo_takes_that_back(visit, bench):
    page = visit(bench, "#/entity?id=thomas-vane")
    page.locator(".conflicts").get_by_role("button", name="Correct: Thomas Vane date of birth 1830").click()
    page.get_by_label("Change it").check()
    page.get_by_label("When", exact=True).fill("whenever")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("whenever")
    assert births(bench) == ["1828", "1830"]  # half of a change is none

    page.get_by_label("When", exact=True).clear()
    page.get_by_label("Whom or what").fill("1831")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".facts")).to_contain_text("1831")
    assert births(bench) == ["1828", "1831"]
    page.get_by_role("button", name="Undo this").click()
    expect(page.locator(".facts")).to_contain_text("1830")
    assert births(bench) == ["1828", "1830"]


def test_a_sentence_takes_a_fact_and_gives_up_a_mention(visit, bench):
    start = bench.get("/api/excerpt", params={"document": LETTER}).json()["text"].index("Our father")
    page = visit(bench, f"#/document?id={LETTER}&start={start}")
    page.get_by_role("button", name="Look into a sentence").click()
    panel = page.locator(".sentence-panel")
    panel.get_by_role("button", name="Add a fact…").click()
    for label, words in (("Who or what", "Jonas Pell"), ("Relation", "occupation"), ("Whom or what", "mill owner")):
        page.get_by_label(label).fill(words)
    page.get_by_label("Status").select_option("possible")
    page.get_by_label("When", exact=True).fill("1849 to 1851")
    page.keyboard.press("Enter")
    expect(panel.locator(".statement", has_text="mill owner")).to_contain_text(
        re.compile("only possible.*1849 to 1851")
    )

    panel.get_by_role("button", name="Correct “Jonas Pell”").click()
    page.get_by_label("Who or what is meant").fill("Bernard Gor")
    page.get_by_role("option").first.click()
    page.get_by_role("dialog").get_by_role("button", name="Correct").click()
    expect(panel.locator("li", has_text="“Jonas Pell”")).to_contain_text("is Bernard Gorse")

    page.goto(f"{bench.base_url}#/entity?id=piet-oost")
    page.locator(".mentions p", has_text="She studied").get_by_role("button").click()
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("Corrected.")
    expect(page.locator(".mentions")).not_to_contain_text("She studied")
