"""Checking a draft in the page."""

import re

from playwright.sync_api import expect

DRAFT = "🚢 Notes\n\nAda Vane died in Leeds in 1921. Piet Oost was born in Madrid. <b>Silas Crewe</b> kept a parrot."


def test_a_draft_is_marked_by_verdict_with_its_evidence_and_saved_with_footnotes(visit, bench):
    page = visit(bench, "#/check")
    page.get_by_label("Your draft").fill(DRAFT)
    page.keyboard.press("Control+Enter")
    findings = bench.post("/api/verify", json={"text": DRAFT}).json()["findings"]
    expect(page.locator("main [role=status]")).to_have_text(f"{len(findings)} claims checked")
    assert re.sub("[✓✕!?]", "", page.locator(".checked").text_content()) == DRAFT
    for claim, finding in zip(page.locator(".checked .claim").all(), findings, strict=True):
        expect(claim).to_contain_text(DRAFT[finding["start"] : finding["end"]])
        expect(claim.get_by_role("img")).to_have_accessible_name(finding["verdict"])

    page.locator(".checked .supported").first.press("Enter")
    page.locator(".finding blockquote", has_text="She died in Leeds in 1921.").click()
    expect(page.locator(".sentence.marked")).to_have_text("She died in Leeds in 1921.")
    page.go_back()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save with footnotes").click()
    assert 'id="note-1"' in saving.value.path().read_text(encoding="utf-8")
    page.reload()
    expect(page.get_by_label("Your draft")).to_have_value(DRAFT)


def test_a_dropped_draft_is_checked_and_is_not_added(visit, bench, drop, tmp_path):
    page, before = visit(bench, "#/check"), bench.get("/api/documents").json()["total"]
    (tmp_path / "chapter.md").write_text("Ada Vane died in *Leeds*.")
    (tmp_path / "empty.txt").write_text(" ")
    expect(page.get_by_label("Your draft")).to_be_visible()
    drop(page, tmp_path / "chapter.md")
    expect(page.locator(".checked .supported")).to_contain_text("Ada Vane died in Leeds")
    drop(page, tmp_path / "empty.txt")
    expect(page.get_by_role("alert")).to_contain_text("empty")
    assert (bench.get("/api/uploads").json()["total"], bench.get("/api/documents").json()["total"]) == (0, before)
