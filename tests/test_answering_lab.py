import gzip
import json
import random

import pytest

from hopstone.lab import answering, answering_data
from hopstone.lab.answering import Row
from hopstone.lab.answering_data import Case


def rows(count):
    """Right nine times in ten if the reader is for it, and one in ten if not. `rival_fact` misleads."""
    chance = random.Random(0)
    for number in range(count):
        is_right = chance.random() < (0.9 if number % 2 else 0.1)
        signals = {"reader_for": float(number % 2), "rival_fact": float(is_right)}
        yield Row(Case("made", f"document {number}", f"question {number}", ()), signals, is_right)


def test_the_fit_is_calibrated_and_keeps_each_signal_to_its_sense():
    weights = answering.fit(list(rows(2000)))
    assert weights["rival_fact"] == 0
    assert (weights["bias"], weights["reader_for"]) == (pytest.approx(-2.2, abs=0.3), pytest.approx(4.4, abs=0.5))
    measured = answering.held_out(list(rows(2000)))
    assert measured["precision"] == pytest.approx(90, abs=3)
    assert measured["calibration_error"] < 3


def write(path, value):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.compress((value if isinstance(value, str) else json.dumps(value)).encode()))


def test_candidates_are_gathered_and_labelled_from_all_three_corpora(tmp_path):
    sentence = "Wiki:news:1:0:0"
    write(tmp_path / "qamr/wiki-sentences.tsv.gz", f"{sentence}\tIn 1900 Ruth Hale kept bees .\n")
    write(tmp_path / "qamr/dev.tsv.gz", f"{sentence}\t0\t0\t0\t0\tWhat did Ruth Hale keep?\t5\t1:5\n")
    evidences = [["Ebb Tide", "director", "Ruth Hale"], ["Ruth Hale", "place of birth", "Hull"]]
    question = "Where was the place of birth of the director of Ebb Tide?"
    write(
        tmp_path / "2wiki/questions.json.gz",
        [{"type": "compositional", "question": question, "evidences": evidences}] * 3,
    )
    page = {
        "title": "Ada Vane",
        "sents": ["Ada Vane was born in Leeds .".split()],
        "vertexSet": [[{"name": "Ada Vane", "type": "PER"}], [{"name": "Leeds", "type": "LOC"}]],
        "labels": [{"h": 0, "t": 1, "r": "P19", "evidence": [0]}],
    }
    write(tmp_path / "docred/revised_train.json.gz", [page])
    (tmp_path / "docred/rel_info.json").write_text('{"P19": "place of birth"}')

    assert answering_data.two_wiki(tmp_path) == {"place of birth": ["Where was the place of birth of {}?"]}
    gathered = answering.gather(tmp_path, tmp_path / "store.hop", ["auto"])["auto"]
    assert {(row.case.source, row.case.answers[0]) for row in gathered if row.is_right} == {
        ("qamr", "bees"),
        ("docred", "Leeds"),
    }
