from pathlib import Path

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser as Html

import hopstone
from hopstone import Answer, Connection, Entity, Fact, Hit, Period, Quote, Relation, Step, demo
from hopstone.api.pages import html, markdown, wording

HOSTILE = '<script>x</script> *a* _b_ [c](d) `e` &amp; \\ # | ~~f~~ <img src="g">'
QUOTE = Quote(HOSTILE, f"1. {HOSTILE}", 3, 9, page=2)
ONE, OTHER = Entity("one", HOSTILE, "person"), Entity("other", "Truro", "place")
HOP = Fact(ONE, OTHER, HOSTILE, None, 0.5, (QUOTE,), inverse=True)
CONNECTION = Connection(ONE, OTHER, [hopstone.Path((), (HOP,), 0.5)], [Relation(HOSTILE, None, 0.25)])
STEPS = (Step(HOSTILE, HOSTILE, 1, (QUOTE,)), Step("And then?", None, 0))
ANSWER = Answer(HOSTILE, 0.5, (QUOTE,), HOSTILE, HOSTILE, HOSTILE, STEPS, (Answer("Fourteen", 0.4, (QUOTE,)),))


def texts(page, selector):
    return [" ".join(node.text().split()) for node in Html(page).css(selector)]


def test_a_page_needs_nothing_else_and_shows_markup_as_text():
    for page in (html.page(ANSWER, HOSTILE), CONNECTION.to_html(), html.fragment(CONNECTION)):
        assert Html(page).css("script, img, link, [src], [href]") == []
        assert "url(" not in page
        assert texts(page, "blockquote")[0] == QUOTE.text
        assert texts(page, "figcaption")[0] == f"{HOSTILE}, p. 2, characters 3–9"


def test_markdown_renders_to_the_very_words_with_their_citations():
    for text in (markdown.page(ANSWER, HOSTILE), CONNECTION.to_markdown()):
        page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
        assert Html(page).css("script, img, a, code, s") == []
        assert texts(page, "em") == [wording.CAVEAT]
        assert texts(page, "blockquote p")[:2] == [f"“{QUOTE.text}”", f"— {HOSTILE}, p. 2, characters 3–9"]


def test_an_inverse_hop_is_worded_from_its_tail():
    assert texts(CONNECTION.to_html(), ".card .statement b") == ["Truro", HOSTILE]
    assert "\n**Truro** — " in CONNECTION.to_markdown()


def test_conflicts_steps_refusals_and_no_connection_are_all_told():
    refusal = Answer(None, 0, nearest=(Hit("log", "The nets were lost.", 0.3, 0, 19),))
    for write in (html.page, markdown.page):
        assert all(words in write(ANSWER, "Who?") for words in ("Another source says", "Fourteen", "And then?"))
        assert all(words in write(refusal, "Who?") for words in ("Not in these documents", "The nets were lost."))
        assert "No connection in these documents" in write(Connection(ONE, OTHER, [], []), None)


def test_a_saved_claim_keeps_its_status_source_time_and_confidence():
    heard = {"status": "reported", "source": Entity("pell", "Jonas Pell", "person"), "time": Period("1851", None)}
    answer = Answer("Leeds", 0.38, (QUOTE,), conflicts=(Answer("York", 0.21, status="denied"),), **heard)
    hop = Fact(ONE, OTHER, "lived in", None, 0.38, (QUOTE,), **heard)
    for write in (html.page, markdown.page):
        for result in (answer, Connection(ONE, OTHER, [hopstone.Path((), (hop,), 0.5)], [])):
            assert "reported, according to Jonas Pell, from 1851, confidence 38%" in write(result, None)
            assert wording.CAVEAT in write(result, None)
        assert "denied, confidence 21%" in write(answer, None)


def test_records_and_their_lists_show_in_a_notebook(aldermere):
    assert texts(aldermere.relate(*demo.PAIR)._repr_html_(), ".bridge")[0] == "Piet Oostperson"
    assert texts(aldermere.mentions("Bruges")._repr_html_(), "mark") == ["Bruges"]
    assert "comets" in texts(aldermere.search("comets")[0]._repr_html_(), "blockquote")[0]
    assert texts(aldermere.entities("Piet Oost")._repr_html_(), "b") == ["Piet Oost"]
    assert texts(aldermere.timeline("Piet Oost")._repr_html_(), "th") == [
        "date",
        "label",
        "quote",
        "status",
        "source",
        "time",
    ]
    assert texts(aldermere.facts()._repr_html_(), "p.quiet") == [f"25 of {len(aldermere.facts())}"]
    assert texts(html.fragment([{"name": HOSTILE, "born": None}]), "td") == [HOSTILE, ""]
    assert aldermere.facts(offset=10**6)._repr_html_() is None


def test_relate_saves_a_page_but_never_over_the_store(command, aldermere):
    arguments = ("relate", *demo.PAIR, "--store", aldermere.path, "--html")
    status, printed, _ = command(*arguments, "path.html")
    assert (status, "through Piet Oost" in printed) == (0, True)
    assert Path("path.html").read_text(encoding="utf-8") == aldermere.relate(*demo.PAIR, k=3).to_html()
    for file, cause in ((aldermere.path, "is a store"), ("no/folder.html", "cannot be written")):
        status, _, errors = command(*arguments, file)
        assert (status, cause in errors) == (1, True)
