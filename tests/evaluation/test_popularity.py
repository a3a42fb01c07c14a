import bz2
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from hopstone.lab.benchmark.folder import Benchmark


def page(title, *revisions, namespace=0, redirect=None):
    marked = f'<redirect title="{redirect}"/>' if redirect else ""
    history = "".join(f"<revision><text>{escape(text)}</text></revision>" for text in revisions)
    return f"<page><title>{title}</title><ns>{namespace}</ns>{marked}{history}</page>"


def dump(*pages):
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">{"".join(pages)}</mediawiki>'.encode()


ARTICLES = dump(
    page("Leeds", "[[Zélie Vane]] [[Zélie Vane]] [[Piet Oost]]", "[[zélie_Vane#Life|she]] <!-- [[Zélie Vane]] -->"),
    page("York", "[[File:A.png|thumb|By [[Z. Vane]]]] [[Miss Vane]] <nowiki>[[Z. Vane]]</nowiki> [[Zélie Vanes]]"),
    page("Talk:York", "[[Zélie Vane]]", namespace=1),
    page("Piet Oost", "He taught."),
)
REDIRECTS = dump(page("Miss Vane", "#REDIRECT [[Z. Vane]]"), page("Z. Vane", "[[Zélie Vane]]", redirect="Zélie Vane"))


@pytest.fixture
def samples(evaluate, lines):
    pages = ["https://en.wikipedia.org/wiki/Z%C3%A9lie_Vane", "Miss Vane", "Piet Oost", "Tom Hale"]
    rows = [{"question": f"Who is {page}?", "answer": "a", "page": page} for page in pages]
    evaluate("add", lines(*rows, {"question": "Who?", "answer": "a", "page": "Z. Vane", "popularity": 70}))


@pytest.mark.usefixtures("samples")
def test_links_are_counted_through_redirects(evaluate):
    def popularities():
        return [sample.popularity for sample in Benchmark(Path("hopstone-eval")).samples()]

    Path("1.xml.bz2").write_bytes(bz2.compress(ARTICLES))
    Path("2.xml").write_bytes(REDIRECTS)
    found = evaluate("popularity", "1.xml.bz2", "2.xml")
    assert (found["unknown"], found["kept"], popularities()) == (["Tom Hale"], 1, [3, 3, 0, None, 70])
    evaluate("popularity", "1.xml.bz2", "2.xml", "--replace")
    assert popularities() == [3, 3, 0, None, 3]


@pytest.mark.usefixtures("samples")
@pytest.mark.parametrize("content", [ARTICLES[:-30], bz2.compress(ARTICLES)[:-9], b"<html/>", b"", b"BZ"])
def test_a_dump_that_is_not_whole_changes_nothing(command, content):
    before = Path("hopstone-eval/samples.jsonl").read_bytes()
    Path("dump").write_bytes(content)
    status, _, err = command("eval", "popularity", "dump")
    assert (status, "MediaWiki dump" in err, Path("hopstone-eval/samples.jsonl").read_bytes()) == (1, True, before)
