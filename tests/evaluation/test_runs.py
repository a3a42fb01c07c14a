import csv
import datetime
import json
from pathlib import Path

import openpyxl
import pytest

SAMPLES = [
    {"page": "Ada Vane", "gender": "f", "question": "Where was Ada Vane born?", "answer": "Leeds"}
    | {"provenance": "Ada Vane was born in Leeds in 1850."},
    {"page": "Piet Oost", "gender": "m", "question": "When did Piet Oost die?", "answer": "1902"}
    | {"provenance": "Piet Oost died in 1902.", "prompt": "When did Oost die? Be brief."},
    {"page": "Tom Hale", "gender": "m", "question": "Whom did Tom Hale marry?", "answer": "Ivy Marsh"}
    | {"provenance": "Tom Hale kept bees."},
]


@pytest.fixture
def closed_book(evaluate, lines, endpoint):
    """The arguments of one closed-book run, on a benchmark that has the samples."""
    evaluate("add", lines(*SAMPLES))
    return "run", "--llm", endpoint.url, "--model", "org/tiny", "--system", "closed-book", "--prompt", "straight"


def counts(run):
    return [run["by_gender"]["all"][grade] for grade in ("yes", "no", "not_given")]


def test_hopstones_own_systems_on_the_samples_evidence(evaluate, lines):
    evaluate("add", lines(*SAMPLES))
    runs = {run["system"]: run for run in evaluate("run")}
    assert {name: counts(run) for name, run in runs.items()} == {
        "auto": [2, 0, 1],
        "graph": [2, 0, 1],
        "reader": [2, 0, 1],
        "answerability": [2, 1, 0],
    }
    tested = runs["answerability"]["answerability"]
    assert (tested["control"]["value"], bool(tested["failures"])) == (0, True)
    evaluate("add", lines(SAMPLES[2] | {"provenance": "Tom Hale married Ivy Marsh."}), "--replace")
    assert counts(evaluate("run", "--system", "auto")[0]) == [3, 0, 0]
    assert counts(evaluate("report", "answerability")["runs"][0]) == [2, 0, 0]


def test_a_store_of_the_users(evaluate, lines, aldermere):
    evaluate("add", lines({"question": "Who taught Ada Vane?", "answer": "Piet Oost"}))
    (run,) = evaluate("run", "--system", "auto", "--store", aldermere.path)
    assert (counts(run), run["store"].endswith("/demo.hop")) == ([1, 0, 0], True)


def test_a_model_is_asked_under_each_wording_with_and_without_passages(evaluate, lines, endpoint):
    evaluate("add", lines(*SAMPLES[:2]))
    endpoint.replies = [
        lambda prompt: "Leeds" if "Leeds" in prompt else "I don't know." if "sure" in prompt else "York"
    ]
    runs = evaluate("run", "--llm", endpoint.url, "--model", "org/tiny", "--limit", "1")
    today = datetime.date.today().isoformat()
    assert {run["run"].removeprefix(f"{today}-tiny-"): counts(run) for run in runs} == {
        "closed-book-straight": [0, 1, 0],
        "closed-book-brief": [0, 1, 0],
        "closed-book-cautious": [0, 0, 1],
        "grounded-straight": [1, 0, 0],
        "grounded-brief": [1, 0, 0],
        "grounded-cautious": [1, 0, 0],
    }
    assert {(run["model"], run["date"][:10]) for run in runs} == {("org/tiny", today)}
    assert endpoint.prompts[0] == "Where was Ada Vane born? Give a straight answer."
    assert len(set(endpoint.prompts)) == 6


def test_runs_are_kept_and_compared(evaluate, closed_book, endpoint, command, monkeypatch):
    monkeypatch.setenv("HOPSTONE_LLM_KEY", "made-up-key-123")
    endpoint.replies = ["Leeds", "1901", "Nobody", "York", "1902", "Ivy Marsh"]
    (first,), (second,) = evaluate(*closed_book), evaluate(*closed_book)
    assert endpoint.prompts[1] == SAMPLES[1]["prompt"]
    assert second["run"] == f"{first['run']}-2"
    found = evaluate("compare", "straight", "straight-2")
    assert (found["gained"], found["lost"], found["changes"][0]["answers"]) == (2, 1, ["Leeds", "York"])
    assert "The second gains 2 and loses 1" in command("eval", "compare", "straight", "straight-2")[1]
    assert "fits several runs" in command("eval", "compare", "tiny", "tiny")[2]
    assert not any("made-up-key" in path.read_text() for path in Path("hopstone-eval").rglob("*.json*"))


def test_a_run_that_fails_goes_on_where_it_stopped(evaluate, closed_book, endpoint, command):
    endpoint.replies = ["Leeds", (503, {}, {})]
    status, _, err = command("eval", *closed_book)
    assert (status, "HTTP 503" in err, "the same command goes on" in err) == (1, True, True)
    assert "(unfinished)" in command("eval", "report")[1]
    endpoint.replies = ["1902", ""]
    evaluate(*closed_book)
    (run,) = evaluate("report")["runs"]
    assert (counts(run), run["is_finished"]) == ([2, 0, 1], True)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--system grounded", 1, "needs a language model"),
        ("--model m", 2, "takes both --llm URL and --model NAME"),
        ("--prompt brief", 1, "are for the systems closed-book and grounded"),
        ("--llm URL --model m --prompt short", 1, '"short" is no prompt'),
        ("--system auto --store nowhere.hop", 1, "nowhere.hop"),
    ],
)
def test_a_run_that_cannot_be(closed_book, endpoint, command, arguments, status, message):
    found, _, err = command("eval", "run", *arguments.replace("URL", endpoint.url).split())
    assert (found, message in err, Path("hopstone-eval/runs").exists()) == (status, True, False)


def test_a_persons_grade_overrides_through_a_spreadsheet(evaluate, closed_book, endpoint, command):
    endpoint.replies = ["Leodis", "=1902+1", "Ivy Marsh"]
    evaluate(*closed_book)
    evaluate("export", "grades.xlsx")
    book = openpyxl.load_workbook("grades.xlsx")
    assert [cell.value for cell in book.active["E"]] == ["Given", "Leodis", "'=1902+1", "Ivy Marsh"]
    book.active["G2"], book.active["G4"] = "Yes", "yes"
    book.save("grades.xlsx")
    assert "exists already" in command("eval", "export", "grades.xlsx")[2]
    assert evaluate("grade", "grades.xlsx") == {"changed": 2}
    (run,) = evaluate("report")["runs"]
    assert (run["by_gender"]["female"]["yes"], run["graded_by_people"], run["agreement"]["disputed"]) == (1, 2, ["1"])

    evaluate("export", "grades.csv")
    header, *rows = csv.reader(Path("grades.csv").read_text("utf-8-sig").splitlines())

    def save(*grades):
        with Path("grades.csv").open("w", newline="") as file:
            filled = [[*row[:6], grade, *row[7:]] for row, grade in zip(rows, grades, strict=True)]
            csv.writer(file, delimiter=";").writerows([header, *reversed(filled)])

    save("perhaps", "no", "no")
    assert 'grades.csv, row 4: "perhaps" is not a grade' in command("eval", "grade", "grades.csv")[2]
    save("automatic", "", "")
    assert evaluate("grade", "grades.csv") == {"changed": 1}
    (run,) = evaluate("report")["runs"]
    assert (run["by_gender"]["female"]["yes"], run["graded_by_people"]) == (0, 1)


def test_a_damaged_run_is_named(evaluate, closed_book, command):
    evaluate(*closed_book)
    (path,) = Path("hopstone-eval/runs").iterdir()
    path.write_text(json.dumps({"name": "a", "system": "auto", "results": {"1": {"assessment": "maybe"}}}))
    assert f"{path} is damaged (results 1 assessment" in command("eval", "report")[2]
