"""From the overview to a cited dossier; a source's details and its own page; a register."""

import json
import re

import docx
from playwright.sync_api import expect


def saved(page, control):
    with page.expect_download() as saving:
        control.click()
    return saving.value.path()


def test_the_overview_leads_to_a_dossier_that_is_drawn_and_saved(visit, bench):
    page = visit(bench, "#/overview")
    page.get_by_role("region", name="Who wrote to whom").locator(".edge", has_text="2 letters").press("Enter")
    expect(page.locator(".detail figcaption")).to_contain_text(["5 May 1851", "12 June 1853"])
    expect(page.get_by_role("region", name="Places")).to_contain_text("Whitby")
    page.get_by_role("region", name="Years").get_by_role("link").first.click()
    expect(page.locator(".scope summary")).to_contain_text("from 1850")
    page.get_by_role("region", name="People").get_by_role("link", name="Thomas Vane").click()
    expect(page.locator(".conflicts .statement")).to_contain_text(["date of birth"] * 2)

    page.goto(f"{bench.base_url}#/dossier?id=ada-vane")
    expect(page.locator(".timeline time b")).to_contain_text(["1831", "1860", "1866", "1921"])
    tree = page.get_by_role("region", name="Family", exact=True)
    father, ada, husband = (tree.locator(".node", has_text=name) for name in ("Edmund", "Ada Vane", "Silas Crewe"))
    assert father.bounding_box()["x"] + father.bounding_box()["width"] < ada.bounding_box()["x"]
    expect(husband).to_contain_text("husband")
    husband.press("Enter")
    expect(tree.locator("blockquote")).to_have_text(["In 1860 she married Silas Crewe."])
    expect(page.get_by_role("region", name="Correspondents and associates")).to_contain_text("Piet Oost")

    assert docx.Document(str(saved(page, page.get_by_role("link", name="Word")))).paragraphs[0].text == "Ada Vane"
    assert "Edmund /Vane/" in saved(page, page.get_by_role("link", name="GEDCOM")).read_text(encoding="utf-8")


def test_edited_details_reach_the_citation_and_the_bibliography_beside_the_page_itself(visit, bench):
    page = visit(bench, "#/search?q=dredger")
    page.locator(".hit figcaption a").first.click()
    expect(page.get_by_role("img", name="The original page")).to_be_visible()
    page.get_by_role("button", name="Edit details…").click()
    for label, words in (("Title", "Harbour minutes"), ("Date", "4 April 1855"), ("Shelf mark", "DH <1>/4")):
        page.get_by_label(label, exact=True).fill(words)
    page.keyboard.press("Enter")
    expect(page.locator(".details")).to_have_text("4 April 1855 · DH <1>/4")

    page.get_by_role("button", name="Enlarge").click()
    page.get_by_role("button", name="Next page").click()
    expect(page.locator(".sheet .quiet")).to_contain_text("page 2")

    page.goto(f"{bench.base_url}#/ask?q=What did the Dunmore Harbour Company buy?")
    expect(page.locator(".answer figcaption")).to_have_text(["Harbour minutes, 4 April 1855, p. 1, DH <1>/4"])
    page.get_by_role("button", name="Sources…").click()
    page.get_by_label("CSL-JSON").check()
    sources = json.loads(saved(page, page.get_by_role("button", name="Save", exact=True)).read_bytes())
    assert [each["title"] for each in sources] == ["Harbour minutes"]


def test_a_register_is_sorted_and_filtered(visit, bench):
    page = visit(bench, "#/collection")
    page.get_by_role("link", name=re.compile("^The table of")).first.click()
    names = page.locator("tbody td:first-child")
    page.get_by_role("button", name="Age").click()
    expect(names).to_have_text(["Bernard Gorse", "Clara Holt", "John Smith", "Jonas Pell"])
    page.keyboard.press("Enter")
    page.get_by_label("Filter the rows").fill("birthplace: dunmore")
    expect(names).to_have_text(["Jonas Pell", "John Smith"])
    page.reload()
    expect(names).to_have_text(["Jonas Pell", "John Smith"])
    expect(page.get_by_role("columnheader", name="Age")).to_have_attribute("aria-sort", "descending")
    page.get_by_label("Filter the rows").fill("nobody")
    expect(page.locator("main [role=status]")).to_have_text("0 rows")
    expect(names).to_have_count(0)
