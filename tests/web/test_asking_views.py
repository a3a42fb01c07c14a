"""A result says what it answers, among which documents, and of whom."""

import re

from playwright.sync_api import expect


def test_going_back_puts_each_question_over_its_own_result(visit, bench):
    page = visit(bench)
    for view, label, first, second in [
        ("ask", "Your question", "Where was Piet Oost born?", "When did Ada Vane die?"),
        ("search", "Words to search for", "Petrel", "engraving"),
        ("relate?head=ada-vane", "To", "Piet Oost", "Heron Press"),
    ]:
        page.goto(f"{bench.base_url}#/{view}")
        for words in (first, second):
            page.get_by_label(label, exact=True).fill(words)
            page.keyboard.press("Enter")
            expect(page.locator(".asked")).to_contain_text(words)
        for move, words in ((page.go_back, first), (page.go_forward, second)):
            move()
            expect(page.locator(".asked")).to_contain_text(words)
            expect(page.get_by_label(label, exact=True)).to_have_value(words)

    page.goto(f"{bench.base_url}#/sparql?query=ASK {{}}")
    page.get_by_label("Query").fill("ASK { FILTER(false) }")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".verdict")).to_have_text("No")
    page.go_back()
    expect(page.get_by_label("Query")).to_have_value("ASK {}")


def test_a_scope_narrows_a_query_and_stays_in_the_address(visit, bench):
    page = visit(bench, "#/search?q=Petrel")
    expect(page.locator(".hit", has_text="Eleven men")).to_be_visible()
    page.get_by_text("Narrow by folder, date or author").click()
    page.get_by_label("Folder or document").fill("dunmore/let")
    expect(page.locator("datalist option[value='dunmore/letters']")).to_be_attached()
    page.get_by_label("Folder or document").fill("dunmore/letters")
    page.get_by_label("Written from").fill("1854")
    page.keyboard.press("Enter")
    page.reload()
    expect(page.locator(".asked")).to_contain_text("Only documents in dunmore/letters, from 1854")
    expect(page.locator(".hit")).to_have_text([re.compile("Fourteen men")])

    page.goto(f"{bench.base_url}#/ask?q=When was Thomas Vane born?&within=dunmore/court&within=dunmore/life.txt")
    expect(page.locator(".verdict")).to_have_text("1830")
    assert "within=dunmore%2Fcourt" in page.get_by_role("link", name="Save as a page").get_attribute("href")
    page.get_by_label("Written until").fill("the other day")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("the other day")

    page.goto(f"{bench.base_url}#/entity?id=thomas-vane&author=Silas Crewe")
    expect(page.locator(".facts")).to_contain_text("1828")
    expect(page.locator(".facts")).not_to_contain_text("1830")


def test_a_chosen_name_stays_a_name_when_the_other_is_misspelt(visit, bench):
    page = visit(bench, "#/relate")
    page.get_by_label("From", exact=True).fill("ada v")
    page.get_by_role("option", name="Ada Vane").first.click()
    page.keyboard.type("Peit Oosst")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Peit Oosst")
    expect(page.get_by_label("From", exact=True)).to_have_value("Ada Vane")
    page.get_by_label("To", exact=True).fill("Bruges")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("head=ada-vane&tail=Bruges"))


def test_a_name_that_several_bear_is_never_settled_in_silence(visit, serve, copy):
    client = serve(copy)
    bearers = [each["entity"]["id"] for each in client.get("/api/entities?name=Thomas Vane").json()["items"]]
    page = visit(client, "#/relate?head=Thomas Vane&tail=Ada Vane")
    expect(page.locator(".caution a")).to_have_count(len(bearers))
    page.locator(".caution a").last.click()
    expect(page).to_have_url(re.compile(f"head=({'|'.join(bearers)})&"))
    expect(page.locator(".asked")).to_be_visible()
    expect(page.locator(".caution")).to_have_count(0)

    page.goto(f"{client.base_url}#/entity?id=Thomas Vane")
    expect(page.locator(".namesakes a").first).to_be_visible()
    page.goto(f"{client.base_url}#/entity?id=piet-oost")
    page.get_by_role("button", name="Merge…").click()
    page.get_by_label("The same as").fill("Thomas Vane")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Choose one of them")
    expect(page.get_by_role("option")).to_have_count(len(bearers))


def test_entities_opens_what_was_typed_and_is_paged_and_filtered(visit, api):
    page = visit(api, "#/entities")
    expect(page.locator(".entities a").first).to_contain_text("Ada Vane")
    page.keyboard.type("piet\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("Piet Oost")

    page.route(
        "**/api/completions?*limit=40", lambda route: route.continue_(url=route.request.url.replace("=40", "=3"))
    )
    page.goto(f"{api.base_url}#/entities")
    page.get_by_label("Type").select_option("Places")
    expect(page.locator(".entities .quiet")).to_have_text([re.compile("^place")] * 3)
    page.get_by_role("button", name="Show more").click()
    places = api.get("/api/completions?type=place&limit=100").json()["items"]
    expect(page.locator(".entities .name")).to_have_text([each["entity"]["name"] for each in places])


def test_relate_can_be_asked_while_its_first_name_is_still_looked_up(visit, bench):
    page, held = visit(bench), []
    page.route("**/api/summary?*", lambda route: held.append(route))
    page.goto(f"{bench.base_url}#/relate?head=ada-vane")
    page.get_by_label("To", exact=True).fill("Piet Oost")
    page.keyboard.press("Enter")
    page.wait_for_url("**/*tail=Piet*")
    assert held and "head=ada-vane" in page.url
