import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopstone.amr import codec
from hopstone.errors import InputError, ParseError

FILE = """\
# Written by some parser

# ::id letter.1 ::date 1893
# ::snt Dvořák (aged 52) sailed.
(s / sail-01~e.4
   :ARG0~e.1 (p / person :name (n / name :op1 "Dvořák"~e.0)))

# ::snt He wants to stay.
(w / want-01 :ARG1 (s / stay-01 :ARG1 h) :ARG0 (h / he))
# the end
"""


def test_a_file_gives_its_graphs_with_their_sentences(tmp_path):
    path = tmp_path / "letter.amr"
    path.write_text(FILE.replace("\n", "\r\n"), encoding="utf-8-sig")
    first, second = codec.load(path)
    assert first.metadata == {"id": "letter.1", "date": "1893", "snt": "Dvořák (aged 52) sailed."}
    assert ("n", ":op1", '"Dvořák"') in first.triples
    assert ("s", ":instance", "sail-01") in first.triples
    assert second.metadata == {"snt": "He wants to stay."}
    assert ("s", ":ARG1", "h") in second.edges()


def test_writing_and_reading_again_changes_nothing():
    for graph in codec.iterdecode(FILE):
        again = codec.decode(codec.encode(graph))
        assert (again.triples, again.metadata) == (graph.triples, graph.metadata)


def test_consist_of_is_not_an_inverse():
    assert codec.decode("(r / ring :consist-of (g / gold))").edges() == [("r", ":consist-of", "g")]


@pytest.mark.parametrize(
    ("text", "line", "column", "problem"),
    [
        ("", 1, 1, "found the end of the text"),
        ("She sang.", 1, 1, "expected a graph"),
        ("(a / and\n  :op1 (b / boy)", 1, 1, "never closed"),
        ("(a / and\n  :op1 (b / boy)))", 2, 18, "text follows"),
        ("(b / boy) junk", 1, 11, "text follows"),
        ("(b / boy) (g / girl)", 1, 11, "one graph at a time"),
        ("(a / and :op1 (b / boy)\n :op2 (b / bird))", 2, 8, "b is defined twice"),
        ("(s / sing-01 :ARG0 p2)", 1, 20, "p2 is never defined"),
        ("(s / sing-01 :ARG0)", 1, 19, "a value for :ARG0"),
        ("(s / :ARG0 (b / boy))", 1, 6, "expected a concept"),
        ("(s :ARG0 (b / boy))", 1, 4, "the concept of s"),
        ("()", 1, 2, "expected a variable"),
        ('(n / name :op1 "Ada)', 1, 16, "string is never closed"),
        ("(s / sing-01 (b / boy))", 1, 14, "expected a role"),
    ],
)
def test_a_fault_is_reported_where_it_stands(text, line, column, problem):
    with pytest.raises(ParseError, match=problem) as caught:
        codec.decode(text)
    assert (caught.value.line, caught.value.column) == (line, column)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(a / ant))\n\n(b / bee)", "x.amr, line 1, column 10: this bracket closes nothing"),
        ("(a / ant)\n\n(b / bee\n\n# ::snt Cat.\n(c / cat)", "x.amr, line 3, column 1: this bracket is never closed"),
    ],
)
def test_a_fault_in_a_file_does_not_hide_the_graphs_after_it(text, message):
    with pytest.raises(ParseError, match=message):
        list(codec.iterdecode(text, "x.amr"))


def test_bottomless_nesting_is_refused():
    with pytest.raises(ParseError, match="nested more than"):
        codec.decode("".join(f"(v{depth} / box :part " for depth in range(5000)))


def test_a_file_that_cannot_be_read_says_why(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        codec.load(tmp_path / "absent.amr")
    (tmp_path / "old.amr").write_bytes(b"(c / caf\xe9)")
    with pytest.raises(InputError, match="not UTF-8"):
        codec.load(tmp_path / "old.amr")


@given(
    st.lists(st.sampled_from(["(", ")", "/", "a", "b", " ", ":ARG0", ":mod-of", '"', "~e.1", "~", "#", "\n", "(a / b"]))
)
def test_any_text_gives_a_graph_or_a_parse_error(pieces):
    try:
        graph = codec.decode("".join(pieces))
    except ParseError:
        return
    assert codec.decode(codec.encode(graph)).top == graph.top
