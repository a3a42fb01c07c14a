"""The views that only read, in a real browser."""

import dataclasses
import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from hopstone import Answer, Document, Entity, Hit, Period, Quote, Step, demo

STUDIED = "At nineteen she went to Antwerp, where she studied engraving with Piet Oost."
OBITUARY = "aldermere/obituary-1921.txt"


def at(view, **parameters):
    return f"#/{view}?{urlencode(parameters)}"


RELATED = at("relate", head=demo.PAIR[0], tail=demo.PAIR[1])


def test_ask_by_keyboard_then_follow_the_quote_and_come_back(visit, api):
    page = visit(api)
    expect(page.get_by_label("Your question")).to_be_focused()
    page.keyboard.type(demo.ANSWERABLE)
    page.keyboard.press("Enter")
    expect(page.locator(".verdict").first).to_have_text("Piet Oost")
    expect(page.locator(".answer mark").first).to_have_text("Piet Oost")

    page.locator(".answer blockquote", has_text="At nineteen").click()
    expect(page.locator(".sentence.marked")).to_have_text(STUDIED)
    page.reload()
    expect(page.locator(".sentence.marked")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".verdict").first).to_have_text("Piet Oost")
    expect(page).to_have_title(f"{demo.ANSWERABLE} · Hopstone")


def test_ask_shows_every_part_of_an_answer_and_of_a_refusal(visit, api):
    said, other = Quote("a.pdf", "Eleven men drowned.", 0, 19, page=4), Quote("b", "Fourteen were lost.", 0, 19)
    steps = (Step("Which ship?", "the Petrel", 0.9, (said,), ("fact",)), Step("How many drowned?", "Eleven", 0.8))
    graph = '(d / drown-01 :ARG1 (m / man :quant 11) :location (c / city :name (n / name :op1 "St" :op2 "Ives")))'
    full = Answer("Eleven", 0.8, (said,), graph, steps=steps, conflicts=(Answer("Fourteen", 0.7, (other,)),))
    heard = {
        "status": "reported",
        "source": Entity("vicar", "the vicar", "person"),
        "time": Period("1852-03", "1852-03"),
    }
    full = dataclasses.replace(full, plan=("chain", "  look up #1: Which ship?"), **heard)
    refusal = Answer(None, 0, nearest=(Hit("b", "The nets were lost.", 0.3),))
    page = visit(api)
    page.route("**/api/ask?q=full", lambda route: route.fulfill(json=dataclasses.asdict(full)))
    page.route("**/api/ask?q=none", lambda route: route.fulfill(json=dataclasses.asdict(refusal)))

    page.goto(f"{api.base_url}{at('ask', q='full')}")
    expect(page.locator(".verdict")).to_have_text(["Eleven", "Fourteen"])
    expect(page.locator(".answer .qualifiers")).to_have_text("reported · according to the vicar · March 1852")
    expect(page.locator(".plan pre")).to_have_text("chain look up #1: Which ship?")
    expect(page.locator(".answer figcaption")).to_have_text(["a.pdf, page 4", "b"])
    expect(page.locator(".steps .statement")).to_have_text(["Which ship? the Petrel", "How many drowned? Eleven"])
    assert set(page.locator(".node title").all_text_contents()) == {"drown-01", "man", "11", "St Ives"}
    page.goto(f"{api.base_url}{at('ask', q='none')}")
    expect(page.locator(".verdict")).to_have_text("Not in these documents")
    expect(page.locator(".hit blockquote")).to_have_text("The nets were lost.")


def test_relate_with_completion_and_a_click_on_a_hop(visit, api):
    page = visit(api, "#/relate")
    page.get_by_label("From", exact=True).fill("ada v")
    expect(page.get_by_role("option").first).to_contain_text("Ada Vane")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.keyboard.type("observ")
    page.get_by_role("option", name="Harlow Observatory").click()

    best = page.locator(".path").first
    expect(best.locator(".stone")).to_contain_text(["Ada Vane", "Piet Oost", "Harlow Observatory"])
    expect(best.locator(".loose")).to_have_count(0)
    best.locator(".hop button").last.click()
    expect(best.locator("blockquote")).to_have_text([re.compile("engraved the star charts")])
    best.locator(".hop button").first.click()
    expect(best.locator("blockquote")).to_have_text([STUDIED])
    page.reload()
    expect(page.get_by_label("To", exact=True)).to_have_value("Harlow Observatory")


def test_a_misspelt_name_offers_the_near_ones(visit, api):
    page = visit(api, at("relate", head="Ada Vane", tail="Peit Oosst"))
    page.get_by_role("alert").get_by_role("link", name="Piet Oost").click()
    expect(page.locator(".path").first.locator(".stone")).to_contain_text(["Ada Vane", "Piet Oost"])


def test_a_connection_is_copied_with_citations_and_saved_as_one_page(visit, api, aldermere, tmp_path):
    page = visit(api, RELATED)
    page.get_by_role("button", name="Copy as Markdown").click()
    expect(page.locator("#notice")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == aldermere.relate(*demo.PAIR).to_markdown()

    with page.expect_download() as saving:
        page.get_by_role("link", name="Save as a page").click()
    saving.value.save_as(saved := tmp_path / saving.value.suggested_filename)
    page.goto(saved.as_uri())
    expect(page.get_by_role("heading", level=1)).to_have_text("Ada Vane and Harlow Observatory")
    expect(page.locator("blockquote").first).to_have_text(STUDIED)
    expect(page.locator(".stones").first).to_have_css("display", "flex")


def test_search(visit, api):
    page = visit(api, "#/search")
    page.get_by_label("Words to search for").fill("comet")
    page.keyboard.press("Enter")
    expect(page.locator(".hit").first.locator("mark")).to_have_text("comets")
    page.locator(".hit figcaption a").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Harlow Observatory")


def test_an_entity_has_its_facts_timeline_mentions_and_a_neighbourhood_that_grows(visit, api):
    page = visit(api, "#/entities")
    page.get_by_label("A name").fill("oost")
    page.get_by_role("link", name=re.compile("^Piet Oost")).click()
    expect(page.locator(".aliases")).to_contain_text("Oost")
    birthplace = page.locator(".facts li", has_text="place of birth").first
    birthplace.get_by_role("button", name="quote").click()
    expect(birthplace.locator("blockquote").first).to_contain_text("He was born in Bruges")
    expect(page.locator(".timeline time b")).to_contain_text(["1815", "1841", "1866", "1893"])
    expect(page.locator(".mentions")).to_contain_text(STUDIED)

    expect(page.locator(".node", has_text="Piet Oost")).to_be_visible()
    assert page.locator(".node", has_text="Judith Harlow").count() == 0
    page.locator(".node", has_text="Harlow Observatory").press("Enter")
    expect(page.locator(".node", has_text="Judith Harlow")).to_be_visible()
    expect(page.locator(".detail blockquote").first).to_contain_text("star charts")
    page.get_by_role("link", name="Open Harlow Observatory").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Harlow Observatory")
    page.go_back()
    expect(page.locator(".node", has_text="Judith Harlow")).to_be_visible()


def test_a_document_links_its_mentions_and_draws_any_sentence(visit, api):
    page = visit(api, at("document", id=OBITUARY))
    page.locator(".sentence", has_text="never married").click()
    page.get_by_role("button", name="Graph", exact=True).click()
    expect(page.locator(".node", has_text="marry-01")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    start = api.get("/api/excerpt", params={"document": OBITUARY}).json()["text"].index("Returning")
    page.goto(f"{api.base_url}{at('document', id=OBITUARY, start=start)}")
    page.get_by_role("button", name="Show a sentence’s graph").click()
    expect(page.locator(".node", has_text="found-01")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    page.reload()
    expect(page.locator(".sentence.marked")).to_have_text(STUDIED)
    expect(page.locator(".node", has_text="study-01")).to_be_visible()
    expect(page.locator(".turtle")).to_contain_text("pbrs:study-01")
    page.keyboard.press("Escape")
    expect(page.locator(".sentence-panel")).to_be_hidden()
    page.locator(".sentence.marked").get_by_role("link", name="she").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ada Vane")


def test_a_long_document_opens_at_its_sentence_after_characters_that_take_two_units(visit, serve, collect):
    weather = "Northwesterly thunderstorms continued uninterruptedly throughout yesterday. " * 8
    text = "".join(f"🚢 Entry {n}. {weather}\n\n" for n in range(27)) + "Ines Calloway sailed 𝕏 to Truro. It rained."
    client = serve(collect(Document("log", text, pages=(0, text.index("Ines")))).path)
    page = visit(client, at("document", id="log", start=text.index("Ines")))
    expect(page.locator(".sentence.marked")).to_have_text("Ines Calloway sailed 𝕏 to Truro.")
    expect(page.locator(".sentence.marked .mention").last).to_have_text("Truro")
    expect(page.locator(".page").last).to_have_attribute("data-page", "2")
    expect(page.locator(".tools").get_by_text("log")).to_be_in_viewport()
    assert "Entry 0." not in page.locator(".text").inner_text()
    page.get_by_role("button", name="Show what comes before").click()
    expect(page.locator(".text")).to_contain_text("Entry 0.")
    assert page.locator(".text").inner_text().split() == text.split()


def test_sparql_examples_errors_and_csv(visit, bench):
    page = visit(bench, "#/sparql")
    for example in page.get_by_role("navigation", name="Examples").get_by_role("link").all_inner_texts():
        page.get_by_role("link", name=example).click()
        expect(page.locator("a[aria-current=true]")).to_have_text(example)
        expect(page.locator("main [role=status]")).to_have_text(re.compile(r"^[1-9]\d* rows?$"))

    page.get_by_label("Query").fill("SELECT *\n{ ?s }")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("line 2")
    page.get_by_label("Query").fill("SELECT * { ?s schema:nmae ?o }")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".note")).to_contain_text("Did you mean schema:name?")
    page.get_by_label("Query").fill('SELECT ?who ("=1+1" AS ?sum) { ?who hop:kind []; schema:name "Piet Oost" }')
    page.get_by_role("button", name="Run").click()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download CSV").click()
    assert re.fullmatch(r"who,sum\n\S+/piet-oost,'=1\+1\n", saving.value.path().read_text(encoding="utf-8-sig"))
    page.get_by_role("link", name="entity:piet-oost").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Piet Oost")


def test_the_page_works_behind_a_token(visit, serve, aldermere):
    token = "a secret of some length"
    page = visit(serve(aldermere.path, token=token), http_credentials={"username": "any", "password": token})
    expect(page.get_by_role("link", name="Ada Vane")).to_be_visible()


def test_the_theme_follows_the_system_until_the_reader_chooses(visit, api):
    page = visit(api, color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(26, 28, 27)")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(250, 248, 243)")


def test_no_view_is_wider_than_a_narrow_window(visit, api):
    views = {
        at("ask", q=demo.ANSWERABLE): ".verdict",
        RELATED: ".stone",
        at("search", q="maps"): ".hit",
        at("entities"): ".entities",
        at("entity", id="ada-vane"): ".node",
        at("document", id=OBITUARY, graph=1): ".turtle",
        at("collection"): ".lines",
        at("overview"): ".years",
        at("dossier", id="ada-vane"): ".timeline",
        at("review"): ".toolbar",
        at("check"): "textarea",
        at("sparql", query="SELECT * { ?s ?p ?o } LIMIT 3"): ".results",
    }
    page = visit(api, viewport={"width": 340, "height": 700})
    for address, content in views.items():
        page.goto(f"{api.base_url}{address}")
        expect(page.locator(content).first).to_be_visible()
        expect(page.locator("[aria-busy]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, address
