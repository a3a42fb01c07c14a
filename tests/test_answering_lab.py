import gzip
import json
import random

import pytest

from hopstone.lab.answering import calibrator, corpora
from hopstone.lab.answering.calibrator import Example, Outcome, Row
from hopstone.lab.answering.corpora import Case
from hopstone.query.answering.finding.calibration import Calibrator, calibrators


def examples(count):
    """Right nine times in ten if a fact is for it, and one in ten if not. `rival_fact` misleads."""
    chance = random.Random(0)
    for number in range(count):
        is_right = chance.random() < (0.9 if number % 2 else 0.1)
        row = Row({"fact": float(number % 2), "rival_fact": float(is_right)}, is_right)
        yield Example(Case("tales", f"document {number}", f"question {number}", ("yes",)), {"read": [row]})


def test_the_fit_is_calibrated_and_keeps_each_signal_to_its_sense():
    fitted = calibrator.fit(list(examples(2000)), "read")
    assert list(fitted.weights) == ["fact"]
    assert [fitted.probability({"fact": each}) for each in (0, 1)] == pytest.approx([0.1, 0.9], abs=0.05)
    measured = calibrator.measure(calibrator.held_out(list(examples(2000)), "read"), "tales")
    assert measured["precision"] == pytest.approx(90, abs=3)


def test_the_cascade_stops_only_where_going_on_would_change_nothing():
    mended = [(Outcome(chance, False), Outcome(0.9, True)) for chance in (0.3, 0.7)]
    same = [(each, each) for each in (Outcome(0.1, False), Outcome(0.6, True), Outcome(0.9, True))]
    found = calibrator.with_thresholds(Calibrator({}, 0.0), mended + same, may_give_up=True)
    assert (found.hopeless, found.sure) == (0.1, 0.9)


def write(path, value):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.compress((value if isinstance(value, str) else json.dumps(value)).encode()))


def test_each_corpus_gives_its_questions(tmp_path, monkeypatch):
    monkeypatch.setattr(corpora, "_SECTIONS_WITHHELD", 0)
    sentence = "Wiki:news:1:0:0"
    write(tmp_path / "qamr/wiki-sentences.tsv.gz", f"{sentence}\tIn 1900 Ruth Hale kept bees .\n")
    write(tmp_path / "qamr/dev.tsv.gz", f"{sentence}\t0\t0\t0\t0\tWhat did Ruth Hale keep?\t5\t1:5\n")
    evidences = [["Ebb Tide", "director", "Ruth Hale"], ["Ruth Hale", "place of birth", "Hull"]]
    question = "Where was the place of birth of the director of Ebb Tide?"
    chain = {"type": "compositional", "question": question, "evidences": evidences}
    write(tmp_path / "2wiki/questions.json.gz", [chain] * 3)
    page = {
        "title": "Ada Vane",
        "sents": ["Ada Vane was born in Leeds .".split()],
        "vertexSet": [[{"name": "Ada Vane", "type": "PER"}], [{"name": "Leeds", "type": "LOC"}]],
        "labels": [{"h": 0, "t": 1, "r": "P19", "evidence": [0]}],
    }
    write(tmp_path / "docred/revised_train.json.gz", [page])
    (tmp_path / "docred/rel_info.json").write_text('{"P19": "place of birth"}')
    asked = [("What did Jack sell?", "a cow", "1"), ("What did Jill find?", "a ring", "2")]
    rows = [{"question": q, "answer1": a, "cor_section": at, "ex-or-im1": "explicit"} for q, a, at in asked]
    tale = {"id": "tale", "sections": {"1": "Jack sold a cow.", "2": "Jill found a ring."}, "questions": rows}
    write(tmp_path / "fairytaleqa/train.jsonl.gz", tale)

    assert corpora.two_wiki(tmp_path) == {"place of birth": ["Where was the place of birth of {}?"]}
    assert corpora.qamr(tmp_path, 1, random.Random(0))[1][0].answers == ("bees", "bees")
    assert corpora.docred(tmp_path, 1, random.Random(0))[1][0].answers == ("Leeds",)
    *told, swapped = corpora.fairytales(tmp_path, 1, random.Random(0))[1]
    assert {each.answers for each in told} == {("a cow",), ("a ring",)}
    assert (swapped.question in ("What did Jill sell?", "What did Jack find?"), swapped.answers) == (True, ())


def test_every_stage_gives_the_signals_that_its_calibrator_weighs(collect):
    notes = collect("Ada Vane was born in Leeds. She died in York.")
    example = calibrator.example_of(notes._store, Case("written", "a", "Where was Ada Vane born?", ("Leeds",)))
    assert example.stages.keys() == calibrators().keys()
    for stage, (best, *others) in example.stages.items():
        assert (best.is_right, any(each.is_right for each in others)) == (True, False)
        assert calibrators()[stage].weights.keys() <= best.signals.keys()
