"""Equations 2 to 4 on a corpus small enough to score by hand."""

from hopstone.query.bridges.pilot import Bridge, bridges

COUNTS = {
    "head's": {"head": 2, "band": 3, "city": 1, "label": 1, "aunt": 1},
    "tail's": {"tail": 1, "band": 2, "city": 1, "prize": 4},
    "band's": {"band": 9, "head": 1, "tail": 2},
    "city's": {"city": 5},
    "label's": {"label": 2, "tail": 3},
    "prize's": {"head": 7, "tail": 7},
    "aunt's": {"aunt": 1, "head": 4},
    "other": {"head": 1, "city": 6},
}


class Corpus:
    def __init__(self):
        self.asked = []

    def counts(self, document):
        return COUNTS[document]

    def retrieve(self, entity):
        self.asked.append(entity)
        return f"{entity}'s"


def scores(*heads, **options):
    return [(b.entity, b.score) for b in bridges(Corpus(), "head", "tail", heads, ["tail's"], **options)]


def test_equation_3():
    """The label is in one document only, and its own supplies the tail. The aunt never meets the tail."""
    assert scores("head's") == [("band", (3 + 1) * (2 + 2)), ("label", (1 + 0) * (0 + 3)), ("city", 1)]


def test_a_retrieved_document_must_mention_its_entity():
    assert "prize" not in dict(scores("head's"))


def test_each_bridge_takes_the_documents_that_suit_it():
    found = bridges(Corpus(), "head", "tail", ["head's", "other"], ["tail's"])
    assert found[:2] == [
        Bridge("band", "head's", "band's", "tail's", 16),
        Bridge("city", "other", "city's", "tail's", 6),
    ]


def test_the_knowledge_base_must_connect_both_ends():
    claims = {("city", "head"), ("city", "tail"), ("band", "head"), ("label", "tail")}
    corpus = Corpus()
    found = bridges(corpus, "head", "tail", ["head's"], ["tail's"], lambda a, b: (a, b) in claims)
    assert [bridge.entity for bridge in found] == corpus.asked == ["city"]


def test_nothing_to_go_on():
    assert scores() == []
    assert scores("head's", connected=lambda a, b: False) == []
