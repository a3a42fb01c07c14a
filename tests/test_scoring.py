import json

import pytest

from hopstone import demo
from hopstone.lab.scoring.correctness import is_right


@pytest.mark.parametrize(
    ("given", "expected", "verdict"),
    [
        ("Oost", "Piet Oost", True),
        ("Sam Oost", "Piet Oost", False),
        ("the old engraver Piet Oost", "Piet Oost", True),
        ("Piet Oost went home by the long road over the moor", "Piet Oost", False),
        ("1864-05-05", "5th May 1864", True),
        ("1864 or 1865", "1864", False),
        ("No", "no, she did not", True),
        ("Leeds", "Leeds; York", False),
        ("Ada Vane", "Tom Orr", False),
    ],
)
def test_an_answer_is_matched_by_its_words(given, expected, verdict):
    assert is_right(given, expected, "Who taught Ada Vane, or Tom Orr?") == verdict


@pytest.fixture
def score(command, aldermere, tmp_path):
    def run(name, content):
        (tmp_path / name).write_text(content if isinstance(content, str) else "\n".join(map(json.dumps, content)))
        status, output, errors = command("score", demo.FOLDER, name, "--keep", aldermere.path, "--json")
        return errors if status else {name: each["percent"] for name, each in json.loads(output).items()}

    return run


def test_questions_from_a_spreadsheet(score, aldermere):
    born = aldermere.ask("Where was Ada Vane born?").text
    rows = f"Where was Ada Vane born?,Nowhere | {born}\nWhere was Ada Vane born?,Lima\nWho taught Zed Quimby?,\n"
    figures = score("cases.csv", f"Question,Answer\n{rows}")
    assert (figures["right"], figures["refused"], figures["precision"], figures["quoted"]) == (50, 100, 50, 100)


def test_pairs_claims_people_and_facts(score):
    pair = {"head": "Ada Vane", "tail": "Harlow Observatory"}
    figures = score("a.jsonl", [pair | {"bridges": [["Piet Oost"]]}, pair | {"bridges": [["Nobody"]]}, pair])
    assert (figures["bridge@1"], figures["kept apart"]) == (50, 0)
    claim = {"claim": "Oost engraved the star charts of the Harlow Observatory."}
    assert score("b.jsonl", [claim | {"supported": True}, claim | {"supported": False}])["balanced"] == 50
    forms = [{"document": "engravers.md", "text": name} for name in ("Piet Oost", "Oost", "Marta Claes", "Piet Oost")]
    assert score("c.jsonl", [{"name": "Oost", "forms": forms}])["names"] == 75
    case = {"document": "aldermere/engravers.md", "entities": [["Piet Oost"], ["Lima"]], "facts": [[0, "P19", 1]]}
    assert score("d.jsonl", [case])["recall"] == 0


def test_a_faulty_case_is_named(score):
    assert 'line 2: "supported" is wrong' in score("a.jsonl", [{"claim": "a", "supported": True}, {"claim": "b"}])
    assert "has no cases" in score("a.jsonl", [{"riddle": "a"}])


def test_a_labelled_name_is_not_the_start_of_a_longer_word(score):
    case = {"name": "Oost", "forms": [{"document": "engravers.md", "text": "Piet Oos"}]}
    assert 'does not have the words "Piet Oos"' in score("a.jsonl", [case])


def test_claims_that_are_all_true_have_no_balanced_accuracy(score):
    claim = {"claim": "Oost engraved the star charts of the Harlow Observatory.", "supported": True}
    assert score("a.jsonl", [claim]) == {"accepted": 100, "precision": 100, "quoted": 100}
