import penman
import pytest

import hopstone
from hopstone.api.text import verbalize
from hopstone.entities.lookup import find
from hopstone.query.answering.matching import matches

LIFE = """Ada Vane (1850–1920) was an English printer. She was born in Leeds. Her father, Tom Vane, was born in Hull.

She studied with Emil Roth in Paris. In 1875 she married Hugh Platt. She bought a press from Joan Tebbutt for £40.

She printed forty-two books. She taught Ruth Calder. At the age of sixty she retired because her eyes were weak.

She died of influenza at Rye."""

DOUBTS = """Nora Quill was a painter. Her brother, Sam Quill, was born in Derby.

She hired Peter Lowe. She was the daughter of Anne Marsh.

The Alder Mill stood by the river. The Regent Theatre closed in 1931."""

NAMES = ["Ada Vane", "Ruth Calder", "Tom Vane", "Nora Quill", "Anne Marsh", "Joan Tebbutt", "Alder Mill"]
SURE = 0.25


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Gives the best match for a question, with its words."""
    with hopstone.Collection(tmp_path_factory.mktemp("matching") / "lives.hop") as collection:
        collection.add([hopstone.Document("ada", LIFE), hopstone.Document("nora", DOUBTS)])
        store = collection._store
        passages = store.texts.passages(store.concordance().passages.tolist())

        def best(question):
            named = [name for name in NAMES if name.lower() in question.lower()]
            asked = {name: [known.entity.id for known in find(store, name)] for name in named}
            found = matches(store, question, list(passages), asked)
            assert [match.score for match in found] == sorted((match.score for match in found), reverse=True)
            if not found or found[0].score < SURE:
                return None, None
            return collection.text(passages[found[0].passage].name)[found[0].start : found[0].end], found[0]

        yield best


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Where was Ada Vane born?", "Leeds"),
        ("Where was Ada Vane's father born?", "Hull"),
        ("When was Ada Vane born?", "1850"),
        ("In what year did Ada Vane die?", "1920"),
        ("Whom did Ada Vane marry?", "Hugh Platt"),
        ("How many books did Ada Vane print?", "forty-two"),
        ("How much did Ada Vane pay for the press?", "£40"),
        ("How old was Ada Vane when she retired?", "age of sixty"),
        ("Why did Ada Vane retire?", "her eyes were weak"),
        ("How did Ada Vane die?", "influenza"),
        ("Who was Ada Vane's father?", "Tom Vane"),
        ("What was Ada Vane's occupation?", "English printer"),
    ],
)
def test_the_hole_is_filled(ask, question, answer):
    assert ask(question)[0] == answer


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("From whom did Ada Vane purchase a press?", "Joan Tebbutt"),
        ("What was Ada Vane's birthplace?", "Leeds"),
        ("When was Ada Vane's marriage?", "1875"),
        ("Who was Ada Vane's teacher?", "Emil Roth"),
        ("Who was Anne Marsh's daughter?", "She"),
        ("Who was Nora Quill's mother?", "Anne Marsh"),
    ],
)
def test_paraphrase_nominalisation_and_inverse_roles(ask, question, answer):
    assert ask(question)[0] == answer


@pytest.mark.parametrize(
    "question",
    [
        "Where was Nora Quill born?",  # her brother was
        "Who hired Nora Quill?",  # the other way round
        "Who was Nora Quill's father?",  # Anne is no father
        "When did the Alder Mill close?",  # the theatre did
        "When did Nora Quill die?",
        "Where was Ada Vane buried?",
        "Did Ada Vane marry?",
        "",
        "?",
        "Who",
        "How",
    ],
)
def test_no_match_is_sure_without_the_fact(ask, question):
    assert ask(question)[0] is None


@pytest.mark.parametrize("question", ["where was ada vane born", "WHERE WAS ADA VANE BORN?", "Where Was Ada Vane Born"])
def test_case_and_punctuation_do_not_matter(ask, question):
    assert ask(question)[0] == "Leeds"


def test_the_subgraph_names_the_pronoun_and_leaves_out_the_rest(ask):
    _, match = ask("Whom did Ada Vane marry?")
    concepts = sorted(instance.target for instance in penman.decode(match.subgraph).instances())
    assert concepts == ["marry-01", "name", "name", "person", "person"]
    assert verbalize(match.subgraph) == "Ada Vane married Hugh Platt."
    assert match.entity.startswith("hugh-platt")
