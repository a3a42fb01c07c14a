"""What a question is parsed into. No collection is needed: square brackets mark the names."""

import csv
import gzip
import json
import re

import pytest

from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.grammar.spelling import corrected
from hopstone.query.answering.grammar.statements import straightened
from hopstone.query.answering.planning.plan import outline
from hopstone.query.answering.planning.planner import Planner


def planned(text):
    parts = [Named(part, (), frozenset()) if at % 2 else part for at, part in enumerate(re.split(r"[][]", text))]
    return [re.sub(r"#\d+", "#", line.strip()) for line in outline(Planner().plan(straightened(Question(*parts))))]


@pytest.mark.parametrize(
    ("question", "steps"),
    [
        ("Who taught [Ada]", ["look up: Who taught Ada?"]),
        (
            "Where did the miller who sued [Ada] live",
            ["look up #: Which miller sued Ada?", "look up: Where did # live?"],
        ),
        ("Where was the man born who built [Holm]", ["look up #: Who built Holm?", "look up: Where was # born?"]),
        ("What was the date of death of [Ada]'s uncle", ["look up: What was the date of death of #?"]),
        ("[Ada] sailed in a ship that was built in what town", ["look up #: Ada sailed in which ship?"]),
        ("Where lived man who married [Ada]", ["look up #: Who married Ada?"]),
        ("Who came to [Kansas] first, [Ada] or [Tom]", ["compare: earlier", "look up: When did Tom come to Kansas?"]),
        ("Who came to [Kansas] first", ["list #: Who came to Kansas?", "look up: When did # come to Kansas?"]),
        ("Which farm, [Holm] or [Elm], was sold first", ["compare: earlier", "look up: When was Elm sold?"]),
        (
            "Who is the youngest, [Ada], [Tom] or [Jane]",
            ["look up: When was Ada born?", "look up: When was Jane born?"],
        ),
        ("Did [Ada] leave before the barn burned", ["compare: earlier", "look up: When did the barn burn?"]),
        ("How many had measles", ["count", "list: Who had measles?"]),
        ("What is the number of tenants who paid", ["count", "list: Which tenants paid?"]),
        ("How much did [Ada] pay altogether", ["sum", "list: How much did Ada pay?"]),
        ("Was [Ada] buried at [Holm] or at [Elm]", ["filter", "verify: Was Ada buried at #?"]),
        ("Where was [Ada]'s father from", ["look up #: Who was Ada's father?", "look up: Where was # from?"]),
        ("Who paid the designer of the bridge", ["look up #: Who was the designer of the bridge?"]),
        ("Who did not pay", ["list: Who did not pay?"]),
        ("Who was steward in 1888", ["during 1888: Who was steward?"]),
        ("Did [Ada]'s son marry", ["look up #: Who was Ada's son?", "verify: Did # marry?"]),
    ],
)
def test_a_plan_has_these_steps(question, steps):
    assert set(steps) <= set(planned(question))


@pytest.mark.parametrize(
    "question",
    [
        "How did the eldest girl feel when the carter would not stop",
        "What did the youngest do when the landlord came",
        "Who met the eldest daughter at the gate",
        "What happened after the widow lent her spade to her neighbour",
        "Why did the jury think that the lodger was lying",
        "Where was [Tom], the ship's cook, born",
        "Where did [Tom], who was the son of the miller's widow, die",
        "From whom did the printer [Tom] buy his type",
    ],
)
def test_a_simple_question_has_one_step(question):
    assert len(planned(question)) == 1


def test_what_is_asked_for_is_no_inner_step():
    assert "chain" not in planned("Which of the sons of [Ada] went to sea") + planned("Who became [Ada]'s agent")


def test_slips_are_put_right_but_not_the_documents_own_words():
    assert corrected("Whcih shp carreid the maslin", {"maslin", "ship"}.__contains__) == "Which ship carried the maslin"


def test_training_writes_to_the_named_folder(tmp_path):
    from hopstone.lab.planning import train

    for name in ("break", "2wiki", "qamr", "fairytaleqa"):
        (tmp_path / name).mkdir()
    with gzip.open(tmp_path / "break" / "high-level.csv.gz", "wt", newline="") as file:
        steps = "return the man who sank Tern ;return where was #1 tried"
        row = ["HOTPOT_1", "Where was the man who sank Tern tried?", steps, "['select', 'project']"]
        csv.writer(file).writerows([["question_id", "question_text", "decomposition", "operators"], row])
    (tmp_path / "2wiki" / "questions.json.gz").write_bytes(gzip.compress(b"[]"))
    (tmp_path / "qamr" / "dev.tsv.gz").write_bytes(gzip.compress(b"s\t\t\t\t\tWho sold the old mare?\t1\n"))
    tale = {"id": "t", "questions": [{"question": "What did the miller's son see?", "ex-or-im1": "explicit"}]}
    (tmp_path / "fairytaleqa" / "train.jsonl.gz").write_bytes(gzip.compress(json.dumps(tale).encode()))
    figures = train(tmp_path, tmp_path / "out")
    weights = json.loads(gzip.decompress((tmp_path / "out" / "weights.json.gz").read_bytes()))
    assert figures["operator, own"]["first"] > 50
    assert weights["sum|total"] > 0
