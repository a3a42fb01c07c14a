"""The parser on whole sentences: a construction a case, with the edges that its graph must have."""

import penman
import pytest
from penman.constant import evaluate

from hopstone.amr.graph import Anchor, SentenceGraph
from hopstone.amr.parser import MAX_TOKENS, join, parse_sentence
from hopstone.models.syntax import pipeline


def parse(text):
    return parse_sentence(pipeline()(text)[:])


def labels(graph):
    """Each variable's name if it has one, otherwise its concept."""
    found = {node.source: node.target for node in graph.instances()}
    for edge in graph.edges(role=":name"):
        found[edge.source] = " ".join(evaluate(op.target) for op in graph.attributes(edge.target))
    return found


def edges(graph):
    label = labels(graph)
    return {f"{label[s]} {role} {label.get(t, t)}" for s, role, t in graph.triples if role != ":instance"}


CONSTRUCTIONS = {
    "passive": (
        "The mill was sold by John Hale in 1890.",
        "sell-01 :ARG0 John Hale; sell-01 :ARG1 mill; sell-01 :time date-entity; date-entity :year 1890",
    ),
    "relative clause": ("The man who bought the mill died.", "buy-01 :ARG0 man; buy-01 :ARG1 mill; die-01 :ARG1 man"),
    "relative without a pronoun": ("The house he bought was old.", "buy-01 :ARG1 house; old :domain house"),
    "relative of place": ("She moved to Vienna, where she died.", "die-01 :location Vienna; die-01 :ARG1 she"),
    "reduced relative": ("It is a film directed by Peter Lang.", "direct-01 :ARG1 film; direct-01 :ARG0 Peter Lang"),
    "opening participle": ("Born in Leeds, he studied law.", "bear-02 :ARG1 he; bear-02 :location Leeds"),
    "apposition": (
        "Her brother, Tom Vane, died.",
        "die-01 :ARG1 Tom Vane; have-rel-role-91 :ARG0 Tom Vane; have-rel-role-91 :ARG1 she",
    ),
    "address": ("He died in Calgary, Alberta.", "die-01 :location Calgary; Calgary :location Alberta"),
    "copula": ("She was an Italian soprano.", "soprano :domain she; soprano :mod Italy"),
    "locative copula": ("The key is in the drawer.", "be-located-at-91 :ARG1 key; be-located-at-91 :ARG2 drawer"),
    "subject control": ("She wanted to sing.", "want-01 :ARG1 sing-01; sing-01 :ARG0 she"),
    "object control": ("They persuaded him to sell the farm.", "sell-01 :ARG0 he"),
    "shared subject": ("He sold the farm and bought a ship.", "and :op2 buy-01; buy-01 :ARG0 he; sell-01 :ARG0 he"),
    "contrast": ("He sang but she slept.", "contrast-01 :ARG1 sing-01; contrast-01 :ARG2 sleep-01"),
    "negation": ("He never married.", "marry-01 :polarity -; marry-01 :time ever"),
    "negated object": ("They had no money.", "have-03 :polarity -"),
    "neither": ("He neither smoked nor drank.", "or :polarity -"),
    "inability": ("She could not swim.", "possible-01 :polarity -; possible-01 :ARG1 swim-01"),
    "prohibition": ("You must not sing.", "obligate-01 :ARG2 sing-01; sing-01 :polarity -"),
    "semi-modal": ("She had to sing.", "obligate-01 :ARG2 sing-01; sing-01 :ARG0 she"),
    "cause": ("He left because she sang.", "cause-01 :ARG0 sing-01; cause-01 :ARG1 leave-11"),
    "nominalisation": ("After her death he retired.", "retire-01 :time after; after :op1 die-01; die-01 :ARG1 she"),
    "agent noun": ("John Hale was the founder of the school.", "found-01 :ARG0 John Hale; found-01 :ARG1 school"),
    "kinship": (
        "Her father was John Vane.",
        "have-rel-role-91 :ARG0 John Vane; have-rel-role-91 :ARG1 she; have-rel-role-91 :ARG2 father",
    ),
    "office": (
        "He was elected mayor of Bradford.",
        "have-org-role-91 :ARG0 he; have-org-role-91 :ARG1 Bradford; have-org-role-91 :ARG2 mayor",
    ),
    "date": ("He died on the 3rd of June, 1901.", "date-entity :day 3; date-entity :month 6; date-entity :year 1901"),
    "interval": ("She taught from 1880 to 1893.", "teach-01 :time date-interval; date-interval :op2 date-entity"),
    "life span": (
        "Ada Vane (12 March 1850–4 May 1920) was a printer.",
        "bear-02 :ARG1 Ada Vane; die-01 :ARG1 Ada Vane; date-entity :year 1850; date-entity :day 4",
    ),
    "birth in brackets": ("John Hale (born 1861 in York) is a poet.", "bear-02 :location York; date-entity :year 1861"),
    "age": ("She died at the age of 29.", "die-01 :time age-01; age-01 :ARG1 she; temporal-quantity :quant 29"),
    "bare age": ("He died when he was twelve.", "age-01 :ARG1 he; temporal-quantity :quant 12"),
    "duration": (
        "She sang for twenty-five years.",
        "sing-01 :duration temporal-quantity; temporal-quantity :quant 25; temporal-quantity :unit year",
    ),
    "count, not a year": ("He commanded 1500 men.", "man :quant 1500"),
    "approximation": ("They sold more than 200 horses.", "horse :quant more-than; more-than :op1 200"),
    "pounds weighed": ("The child weighed nine pounds.", "mass-quantity :quant 9"),
    "pounds of goods": ("She bought ten pounds of sugar.", "mass-quantity :quant 10"),
    "pounds of money": ("She lost ten pounds of her savings.", "monetary-quantity :quant 10"),
    "old money": ("They paid £12 4s. 6d. for coal.", "monetary-quantity :quant 12.225; monetary-quantity :unit pound"),
    "comparison": ("She was taller than her husband.", "have-degree-91 :ARG1 she; have-degree-91 :ARG3 more"),
    "speech": ('"I sang," said the girl.', "say-01 :ARG1 sing-01; sing-01 :ARG0 girl; say-01 :ARG0 girl"),
    "command": ("Send me the proofs.", "send-01 :mode imperative; send-01 :ARG0 you; send-01 :ARG2 i"),
    "who": ("Who founded the school?", "found-01 :ARG0 amr-unknown"),
    "which": ("In which town did she die?", "die-01 :location town; town :mod amr-unknown"),
    "where": ("Where was the mother of John Hale born?", "bear-02 :location amr-unknown; bear-02 :ARG1 person"),
    "verb taken for a noun": ("Where did John Hale's mother study?", "study-01 :ARG0 person"),
    "stranded preposition": ("Who did Hale study with?", "study-01 :ARG2 amr-unknown"),
    "how many": ("How many books did he write?", "book :quant amr-unknown; write-01 :ARG1 book"),
    "how old": ("How old was she?", "age-01 :ARG1 she; age-01 :ARG2 amr-unknown"),
    "yes or no": ("Did she marry?", "marry-01 :polarity amr-unknown"),
}


@pytest.mark.parametrize(("text", "wanted"), CONSTRUCTIONS.values(), ids=CONSTRUCTIONS)
def test_construction(text, wanted):
    assert set(wanted.split("; ")) <= edges(parse(text).graph)


def test_a_whole_graph():
    graph = parse("She did not want to sell her farm.").graph
    assert penman.encode(graph, indent=None) == (
        "(w / want-01 :ARG0 (s / she) :ARG1 (s2 / sell-01 :ARG0 s :ARG1 (f / farm :poss s)) :polarity -)"
    )


def test_a_term_of_office_is_not_a_life():
    assert "die-01" not in labels(parse("John Hale (1901–1904) signed it.").graph).values()


def test_names_are_typed():
    graph = parse("Ruth Ames left Norway for the University of Edinburgh.").graph
    types = {labels(graph)[node.source]: node.target for node in graph.instances()}
    assert [types[name] for name in ("Ruth Ames", "Norway", "University of Edinburgh")] == [
        "person",
        "country",
        "university",
    ]


def test_spans_are_offsets_into_the_document():
    doc = pipeline()("It rained. John Hale sold the mill on 4 May 1920.")
    result = parse_sentence(doc[3:])
    quoted = {labels(result.graph)[variable]: doc.text[start:end] for variable, (start, end) in result.spans.items()}
    assert quoted == {"John Hale": "John Hale", "sell-01": "sold", "mill": "mill", "date-entity": "4 May 1920"}


def test_anchors_name_their_referents():
    doc = pipeline()("Vane sold her share in the film on 3 May.")
    result = parse_sentence(
        doc[:],
        [
            Anchor(0, 1, 7, "Ada Vane", "person", "name"),
            Anchor(2, 3, 7, "Ada Vane", "person", "pronoun"),
            Anchor(6, 7, 8, "Night Train", "work", "description"),
            Anchor(8, 10, 9, "1893-05-03", "date", "value"),
        ],
    )
    label = labels(result.graph)
    assert {label[v]: r for v, r in result.referents.items()} == {"Ada Vane": 7, "Night Train": 8, "date-entity": 9}
    assert list(label.values()).count("Ada Vane") == 1
    assert "film" in {node.target for node in result.graph.instances()}
    assert {"sell-01 :ARG0 Ada Vane", "date-entity :year 1893"} <= edges(result.graph)


def test_an_anchor_holds_where_the_parse_cuts_across_it():
    doc = pipeline()("She wrote Gone with the Wind in 1936.")
    graph = parse_sentence(doc[:], [Anchor(2, 6, 0, "Gone with the Wind", "work", "name")]).graph
    assert "write-01 :ARG1 Gone with the Wind" in edges(graph)


def test_a_number_passes_its_referent_to_its_quantity():
    doc = pipeline()("It cost about two million francs.")
    result = parse_sentence(doc[:], [Anchor(3, 5, 4, "2000000", "number", "value")])
    assert [labels(result.graph)[variable] for variable in result.referents] == ["monetary-quantity"]
    assert {"monetary-quantity :quant about", "about :op1 2000000"} <= edges(result.graph)


def test_a_name_keeps_its_quotes_and_accents():
    name = 'Dvořák "the \\ Elder"'
    graph = parse_sentence(pipeline()("He sang.")[:], [Anchor(0, 1, 0, name, "person", "pronoun")]).graph
    assert f"sing-01 :ARG0 {name}" in edges(penman.decode(penman.encode(graph)))


ODD_TEXTS = [
    "",
    " \n ",
    "?!",
    "7",
    "(a) / :b ~c #d",
    "Ἀθῆναι εἰσὶ πόλις.",
    "東京 😀",
    "| 1850 | 12 | £4 | 3% |",
    'He met A\\B "Q\x00\x07" Smith.',
    "((( [ born 1850 )",
    "the of and to be",
    "9" * 60 + " ²³ ٣ men",
    "who which what?",
]


@pytest.mark.parametrize("text", ODD_TEXTS)
def test_any_text_gives_a_graph_that_survives_penman(text):
    result = parse(text)
    decoded = penman.decode(penman.encode(result.graph))
    assert sorted(decoded.triples) == sorted(result.graph.triples)
    assert len(decoded.instances()) == len(decoded.variables()) > 0
    assert not result.degraded


def test_a_sentence_without_words_is_empty():
    assert penman.encode(parse("...").graph) == "(a / amr-empty)"


def test_a_sentence_that_is_too_long_degrades():
    doc = pipeline()("She said that " * 170 + "it rained.")
    result = parse_sentence(doc[:], [Anchor(510, 511, 0, "Rain", "thing", "name")])
    assert result.degraded
    assert max(end for _, end in result.spans.values()) <= doc[MAX_TOKENS].idx
    assert penman.decode(penman.encode(result.graph)).top == result.graph.top


def test_join_keeps_variables_apart():
    first, second = parse("She sang."), parse("She slept.")
    assert join([first]) is first.graph
    assert penman.encode(join([first, second]), indent=None) == (
        "(m / multi-sentence :snt1 (s / sing-01 :ARG0 (s2 / she)) :snt2 (s3 / sleep-01 :ARG0 (s4 / she)))"
    )


def test_join_takes_any_parsers_graphs():
    graphs = [SentenceGraph(penman.decode("(z1 / boy :ARG0-of (z2 / go-02 :polarity -))"))] * 2
    assert penman.encode(join(graphs), indent=None) == (
        "(m / multi-sentence :snt1 (b / boy :ARG0-of (g / go-02 :polarity -))"
        " :snt2 (b2 / boy :ARG0-of (g2 / go-02 :polarity -)))"
    )
