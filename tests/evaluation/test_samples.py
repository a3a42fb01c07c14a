import json
from pathlib import Path

import openpyxl
import pytest

PUBLISHED = [
    *("ID", "Wiki page", "Gender", "Question", "Prompt", "Answer"),
    *("Sentence (from Wikipedia page) containing the answer", "MHERCL ID (sent_n)", "ChatGPT correct (yes/no)"),
    *("ChatGPT answer", "AMR graph (PENMAN)", "Does the AMR graph contain an answer to the question?"),
    *("If so, which is the subgraph containing the answer?", "Comment"),
]
BORN = {"question": "Where was Ada Vane born?", "answer": "Leeds"}


def kept(folder="hopstone-eval"):
    return [json.loads(line) for line in Path(folder, "samples.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture
def published(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(PUBLISHED)
    page = "https://en.wikipedia.org/wiki/Z%C3%A9lie_Vane"
    first = [1, page, "Female", "\nWhen did she sing?\n", "When? Be straight.\n", 1818, "She sang in 1818.", 7, "yes"]
    book.active.append([*first, "In 1818.\n\n", "(s / sing-01\n  :time 1818)", "Yes", ":time 1818)", "Cut badly"])
    book.active.append([3, page, "Female", "Why?", None, "Debt", "She was ill.", 8, "no", "I don't know."])
    book.active.append([5])
    book.save(tmp_path / "v0.1.xlsx")
    return tmp_path / "v0.1.xlsx"


def test_the_published_spreadsheet_and_its_json_lines_form(evaluate, published):
    added = evaluate("add", published)
    assert (added["added"], added["runs"]) == (2, {"amr": 1, "chatgpt": 2})
    assert added["warnings"] == {
        "the evidence lacks a number, or most of the words, of the answer": ["3"],
        "a graph or subgraph is not balanced PENMAN": ["1"],
    }
    evaluate("export", "all.jsonl")
    assert json.loads(Path("all.jsonl").read_text("utf-8").splitlines()[0]) == {
        "id": "1",
        "question": "When did she sing?",
        "answer": "1818",
        "provenance": "She sang in 1818.",
        "page": "https://en.wikipedia.org/wiki/Z%C3%A9lie_Vane",
        "gender": "female",
        "prompt": "When? Be straight.",
        "results": [
            {"run": "amr", "system": "answerability", "assessment": "yes", "graph": "(s / sing-01\n  :time 1818)"}
            | {"subgraph": ":time 1818)", "note": "Cut badly"},
            {"run": "chatgpt", "system": "imported", "answer": "In 1818.", "assessment": "yes"},
        ],
    }
    evaluate("add", "all.jsonl", "--benchmark", "copy")
    report = evaluate("report", "--benchmark", "copy")
    assert report == evaluate("report")
    agreement = report["runs"][1]["agreement"]
    assert (agreement["samples"], agreement["agreed"], agreement["exact"]) == (2, 2, None)


def test_a_sheet_as_a_person_saves_it(evaluate):
    text = "Mine\n\nQuestion;Answer;Sex;POPULARITY (QID_FREQUENCY);QID;Date\nWho?;Zélie;Female.;1.234;q42;Aug. 2023\n"
    Path("mine.csv").write_bytes(text.replace("\n", "\r\n").encode("cp1252"))
    evaluate("add", "mine.csv")
    assert kept() == [
        {"id": "1", "question": "Who?", "answer": "Zélie", "gender": "female", "date": "Aug. 2023", "qid": "Q42"}
        | {"popularity": 1234}
    ]


def test_samples_get_ids_and_are_added_once(evaluate, lines):
    Path("list.json").write_text(
        json.dumps([BORN, {"id": 7, "question": "Who?", "answer": ["Oost", "Piet"]}], indent=1)
    )
    evaluate("add", "list.json")
    again = evaluate("add", "list.json", lines({"question": "When?", "answer": 1850.0}))
    assert (again["added"], again["unchanged"]) == (1, 2)
    assert [(each["id"], each["answer"]) for each in kept()] == [("8", "Leeds"), ("7", "Oost / Piet"), ("9", "1850")]


def test_one_question_may_have_two_answers(evaluate, lines):
    twins = lines(BORN, BORN | {"answer": "Yorkshire"})
    assert evaluate("add", twins)["warnings"]["an earlier sample has the same question"] == ["2"]
    assert evaluate("add", twins)["unchanged"] == 2


def test_a_sample_may_gain_a_field_but_changes_only_on_request(evaluate, command, lines):
    evaluate("add", lines(BORN | {"id": "a", "x answer": "York"}))
    assert evaluate("add", lines(BORN | {"id": "a", "popularity": 0}))["changed"] == 1
    mended = lines(BORN | {"id": "a", "answer": "York"})
    assert 'sample "a" with another answer' in command("eval", "add", mended)[2]
    assert evaluate("report")["runs"][0]["by_gender"]["all"]["yes"] == 0
    evaluate("add", mended, "--replace")
    assert evaluate("report")["runs"][0]["by_gender"]["all"]["yes"] == 1
    assert kept()[0]["popularity"] == 0
    evaluate("add", lines({"id": "a", "question": "Where did Ada Vane die?", "answer": "York"}), "--replace")
    assert evaluate("report")["runs"][0]["by_gender"]["all"]["samples"] == 0


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"question": "Who?"}, "line 2: there is no answer"),
        (BORN | {"popularity": -3}, 'the popularity "-3" is not a count'),
        (BORN | {"qid": "42"}, '"42" is not a QID'),
        (BORN | {"gender": ["f"]}, '"gender" must be text'),
        (BORN | {"x correct": "maybe"}, '"maybe" is not a grade'),
        (BORN | {"results": [{"answer": "York"}]}, 'a result has no "run"'),
        (BORN | {"results": "yes"}, '"results" must be a list'),
        ({"id": 1, "question": "Who?", "answer": "Oost"}, 'an earlier sample has the id "1" too'),
    ],
)
def test_a_bad_sample_is_left_out_and_named(command, lines, bad, message):
    status, _, err = command("eval", "add", lines(BORN | {"id": 1}, bad))
    assert (status, message in err, kept()) == (1, True, [BORN | {"id": "1"}])


def test_checking_adds_nothing(evaluate, lines):
    other = BORN | {"id": 2, "page": "Ada Vane", "gender": "Femal", "provenance": "She was born in Leeds."}
    warnings = evaluate("add", "--check", lines(BORN | {"id": 1}, other))["warnings"]
    assert warnings["an earlier sample has the same question"] == ["2"]
    assert warnings['the gender "femal" is neither male nor female'] == ["2"]
    assert not Path("hopstone-eval").exists()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"question": "Who?", "answer": "Oost"}\n\n{"question"', "a.jsonl, line 3: not JSON"),
        ("a.csv", "name,age\nAda,3\n", "a.csv has no questions"),
        ("a.jsonl", '"Who?"', "a.jsonl, line 1: this is not an object"),
        ("a.csv", "", "a.csv has no questions"),
    ],
)
def test_a_file_that_is_not_one_of_samples(command, name, content, message):
    Path(name).write_text(content)
    assert message in command("eval", "add", name)[2]


@pytest.mark.parametrize(
    "arguments", ["add nowhere.csv", "run", "report", "compare a b", "export a.csv", "paths export a.csv"]
)
def test_without_a_benchmark_nothing_is_made(command, arguments):
    status, out, err = command("eval", *arguments.split())
    assert (status, out, len(err.splitlines()), list(Path().iterdir())) == (1, "", 1, [])
