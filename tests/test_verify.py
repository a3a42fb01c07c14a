import io
import json
from pathlib import Path

import pytest

import hopstone
from hopstone import CheckedDraft, Document, InputError, UnknownDocumentError
from hopstone.query.verification import drafts

TEXTS = {
    "life": """Ada Vane was born in Leeds in 1850. She studied in Antwerp with Piet Oost, who taught her engraving.
In 1880 she married Tom Birch in York. She never visited Paris. It is false that she sold the mill to Jonas Pell.
The vicar said that she had poisoned her uncle. She hoped to buy a telescope. Piet Oost may have painted the chapel.
Her cook was born in Delft. Jonas Pell did not realise that the barn was empty.""",
    "village": """John Smith was born in 1850. Mary Smith was born in 1852. Mary Smith kept bees at Dunmore.
Fourteen men drowned when the Tern sank in 1871. The jury acquitted Jonas Pell. Jonas Pell struck Silas Crewe.""",
    "letter": """Dunmore, 4 May 1862\n\nDear Mother,\n\nI am now in camp at Dunmore. I bought a grey horse from the
miller. Tom Birch has the measles.\n\nYour loving son,\nEdwin Gale""",
    "paper": """Eleven men drowned when the Tern sank in 1871. Tom Birch was a printer. He founded the Heron Press in
1885. Edwin Gale did not buy a horse.""",
    "saltby": """Lydia Scarth has not married Jacob Venn, whatever the town may say. Edwin Scarth denies that the pumps
were rotten. Robert Scarth did not sell Peter Lowe's schooner. Arthur Bell was the stepson of Harriet Garland.
The inquest was held in 1871 before Henry Maule. Samuel Rudd was born in 1835.""",
    "inquest": "Samuel Rudd was drowned. Martha Rudd gave the year as 1833.",
    "minutes": "The tender of Caleb Frost was rejected. The tender of Isaac Holt was accepted.",
}
REGISTER = "Name,Age,Occupation,Birthplace\nWilliam Clark,28,Baker,Scotland\nSarah Dunn,19,Servant,Ireland\n"
REGISTER += "John Pike,19,Seaman,Wales\nJohn Pike,82,Farmer,Norway\n"
DRAFT = """# Her Life

Ada Vane, who was born in Leeds, studied in Antwerp and kept <i>camels</i> there [3]. Did she ever see Paris?

- Jonas Pell was convicted
"""


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verify")
    (folder / "prison.csv").write_text(REGISTER)
    with hopstone.Collection(folder / "notes.hop") as collection:
        collection.add([*(Document(*each) for each in TEXTS.items()), folder / "prison.csv"])
        yield collection


@pytest.mark.parametrize(
    ("claim", "verdict", "quoted"),
    [
        ("Ada Vane studied in Antwerp.", "supported", "She studied"),
        ("Tom Birch married Ada Vane in 1880.", "supported", "she married"),
        ("Jonas Pell hit Silas Crewe.", "supported", "struck"),
        ("Edwin Gale was in camp at Dunmore.", "supported", "I am now"),
        ("Ada Vane never visited Paris.", "supported", "never"),
        ("Ada Vane hoped to buy a telescope.", "supported", "hoped"),
        ("Lydia Scarth married Jacob Venn.", "contradicted", "has not married"),
        ("The pumps were rotten.", "contradicted", "denies"),
        ("Robert Scarth sold the schooner.", "contradicted", "did not sell"),
        ("The barn was empty.", "supported", "realise"),
        ("Mary Smith kept bees.", "supported", "bees"),
        ("Sarah Dunn was born in Ireland.", "supported", "Name: Sarah Dunn"),
        ("William Clark was a baker.", "supported", "Name: William Clark"),
        ("Ada Vane visited Paris.", "contradicted", "never"),
        ("Ada Vane never married.", "contradicted", "she married"),
        ("Ada Vane sold the mill to Jonas Pell.", "contradicted", "It is false"),
        ("Ada Vane was born in York.", "contradicted", "Leeds"),
        ("John Smith was born in 1852.", "contradicted", "John Smith"),
        ("Twenty men drowned when the Tern sank.", "contradicted", "drowned"),
        ("The jury convicted Jonas Pell.", "contradicted", "acquitted"),
        ("The tender of Caleb Frost was accepted.", "contradicted", "rejected"),
        ("William Clark was 19 years old.", "contradicted", "Age: 28"),
        ("Fourteen men drowned when the Tern sank.", "disputed", "Fourteen"),
        ("Edwin Gale bought a horse.", "disputed", "I bought"),
    ],
)
def test_a_verdict_has_its_quote(notes, claim, verdict, quoted):
    [finding] = notes.verify(claim)
    assert (finding.verdict, quoted in finding.evidence[0].text) == (verdict, True)
    assert 0.5 <= finding.confidence < 1
    assert bool(finding.against) == (verdict != "supported") and set(finding.against) <= set(finding.evidence)
    assert all(notes.text(each.document)[each.start : each.end] == each.text for each in finding.evidence)


@pytest.mark.parametrize(
    ("claim", "note"),
    [
        ("Ada Vane poisoned her uncle.", "passes this on"),
        ("Ada Vane bought a telescope.", "intended"),
        ("Piet Oost painted the chapel.", "possible"),
        ("John Smith kept bees.", "Mary Smith, not John Smith"),
        ("Ada Vane taught Piet Oost.", "another part"),
        ("Silas Crewe struck Jonas Pell.", "another part"),
        ("Ada Vane studied in Rome.", "Antwerp, not Rome"),
        ("Ada Vane studied in Antwerp in 1880.", "not mention 1880"),
        ("Ada Vane studied in Antwerp in 1850.", "1850 for something else"),
        ("Edwin Gale had the measles.", ""),
        ("Tom Birch sold the Heron Press.", ""),
        ("Ada Vane was a famous engraver.", ""),
        ("Sarah Dunn was a baker.", ""),
    ],
)
def test_what_only_resembles_a_source_is_unsupported(notes, claim, note):
    [finding] = notes.verify(claim)
    assert (finding.verdict, finding.against) == ("unsupported", ())
    assert note in (finding.note or "")


def test_evidence_may_span_documents_within_the_scope(notes):
    [finding] = notes.verify("Ada Vane married a printer.")
    assert (finding.verdict, {each.document for each in finding.evidence}) == ("supported", {"life", "paper"})
    assert notes.verify("Ada Vane married a printer.", within="life")[0].verdict == "unsupported"
    assert notes.verify("Edwin Gale bought a horse.", author="Edwin Gale")[0].verdict == "supported"
    with pytest.raises(UnknownDocumentError):
        notes.verify("Who?", within="nowhere")


def test_a_fact_that_the_user_rejected_is_not_supported(collect):
    notes = collect("Ada Vane was born in Leeds.")
    for fact in notes.facts():
        notes.reject_fact(fact)
    [finding] = notes.verify("Ada Vane was born in Leeds.")
    assert (finding.verdict, "You rejected" in finding.note) == ("unsupported", True)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "Ada Vane studied in Antwerp and married there.",
            ["Ada Vane studied in Antwerp.", "Ada Vane married in Antwerp."],
        ),
        ("Tom was born in York and educated at Eton.", ["Tom was born in York.", "Tom was educated at Eton."]),
        ("Born in Leeds, Ada Vane died in 1902.", ["Ada Vane was born in Leeds.", "Ada Vane died in 1902."]),
        ("Ada left Leeds; her brother stayed.", ["Ada left Leeds.", "Ada's brother stayed."]),
        ("They hired Tom Birch, a printer.", ["They hired Tom Birch.", "Tom Birch was a printer."]),
        ("Tom wrote and printed the book.", None),
        ("Tom stayed in Leeds or went to York.", None),
        ("The vicar said that Tom sold the mill and bought a farm.", None),
        ("If Tom left, Ada sold the mill and bought a farm.", None),
    ],
)
def test_a_sentence_is_split_only_into_what_it_asserts(sentence, expected):
    assert [claim.text for claim in drafts.claims(sentence)] == (expected or [sentence])


def test_a_long_draft_is_read_in_stretches_that_lose_nothing(monkeypatch):
    monkeypatch.setattr(drafts, "_STRETCH", 600)
    text = "\n\n".join(f"Ada Vane bought {n} sheep.\n\nShe sold {n} goats." for n in range(2, 42))
    found = list(drafts.claims(text))
    assert [text[each.start : each.end] for each in found] == text.split("\n\n")
    assert all(each.text.startswith("Ada Vane") for each in found)


def test_a_draft_gets_footnotes(notes):
    reports = []
    findings = notes.verify(DRAFT, progress=lambda *report: reports.append(report))
    assert [each.verdict for each in findings] == ["supported", "supported", "unsupported", "contradicted"]
    assert DRAFT[findings[1].start : findings[1].end] == "studied in Antwerp"
    assert reports == [(each.end, len(DRAFT)) for each in findings]
    checked = CheckedDraft(DRAFT, tuple(findings))
    assert "studied in Antwerp[^2] and" in checked.to_markdown()
    assert "convicted **(contradicted)**[^4]" in checked.to_markdown()
    assert "\n[^4]: **Contradicted**" in checked.to_markdown()
    assert 'href="#note-4"' in checked.to_html() and "<i>" not in checked.to_html()
    with pytest.raises(InputError, match="empty"):
        notes.verify(" \n")


def test_the_command_takes_a_claim_a_file_or_a_pipe(notes, command, monkeypatch):
    monkeypatch.setenv("HOPSTONE_STORE", str(notes.path))
    Path("my draft.md").write_text(DRAFT)
    status, out, _ = command("verify", "my draft.md", "--html", "out.html", "--markdown", "out.md")
    assert (status, out.splitlines()[-1]) == (0, "4 claims: 2 supported, 1 unsupported, 1 contradicted.")
    assert "[^4]" in Path("out.md").read_text() and "note-4" in Path("out.html").read_text()
    assert command("verify", "my draft.md", "--fail-on", "contradicted")[0] == 3
    gates = [command("verify", "Tom kept camels.", "--fail-on", each)[0] for each in ("contradicted", "unsupported")]
    assert gates == [0, 3]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Mary Smith kept bees.")))
    assert json.loads(command("verify", "-", "--json")[1])["findings"][0]["verdict"] == "supported"


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["empty.txt"], "empty.txt has no text"),
        (["no such draft.docx"], "no such draft.docx"),
        (["torn.docx"], "torn.docx"),
        (["Who kept bees?"], "only headings and questions"),
        (["draft.md", "--markdown", "draft.md"], "the draft itself"),
    ],
)
def test_a_draft_that_cannot_be_checked_is_an_error(notes, command, arguments, error):
    for name, content in (("empty.txt", "\n"), ("torn.docx", "PK\x03\x04 torn"), ("draft.md", DRAFT)):
        Path(name).write_text(content)
    status, out, err = command("verify", *arguments, "--store", notes.path)
    assert (status, out, error in err) == (1, "", True)
    assert Path("draft.md").read_text() == DRAFT


def test_another_year_of_another_matter_is_no_contradiction(notes):
    assert notes.verify("Henry Maule was present in 1883.")[0].verdict == "unsupported"


def test_the_parts_of_a_sentence_are_about_one_bearer_of_a_name(notes):
    trade, birth = notes.verify("John Pike was a farmer and was born in Wales.")
    assert (trade.verdict, birth.verdict) == ("supported", "contradicted")


def test_a_fact_that_the_user_adds_is_weighed_like_any_other(notes):
    notes.add_fact("Samuel Rudd", "date of birth", "1833", ("inquest", 30, 40))
    verdicts = [notes.verify(f"Samuel Rudd was born in {year}.")[0].verdict for year in (1833, 1835)]
    notes.undo()
    assert verdicts == ["disputed", "disputed"]


def test_a_stepson_is_no_son(notes):
    [finding] = notes.verify("Arthur Bell was the son of Harriet Garland.")
    assert (finding.verdict, finding.note) == ("unsupported", "The source has stepson, not son.")


def test_a_sentence_with_a_claims_words_and_the_opposite_sense_is_no_support(collect):
    notes = collect("A dealer from York offered Dora Sayle 500 pounds for the glass plates, and she turned him down.")
    assert notes.verify("Dora Sayle sold the glass plates to the dealer from York.")[0].verdict != "supported"
