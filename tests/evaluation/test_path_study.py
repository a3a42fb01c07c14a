import csv
import json
from pathlib import Path

import pytest

from hopstone.lab.benchmark.paths.judging import read_picks


@pytest.fixture
def draw(evaluate, aldermere):
    Path("pairs.csv").write_text("Head,Tail\nAda Vane,Harlow Observatory\nAda Vane,Nobody Known\n")
    return "paths", "draw", "pairs.csv", "--store", aldermere.path


@pytest.fixture
def contest(evaluate, draw):
    """Ours against a bridge from either document, in the first draw where the two differ."""
    for seed in range(20):
        evaluate(*draw, "--seed", seed)
        for each in json.loads(Path("hopstone-eval/studies/paths.json").read_text("utf-8"))["contests"]:
            ours, other = each["routes"]
            if (ours["kind"], other["kind"]) == ("ours", "all") and ours["text"] != other["text"]:
                return each
    pytest.fail("Chance always drew our bridge.")


def rows(found, judge):
    tallies = (each for each in found["tallies"] if (each["judge"], each["match"]) == (judge, "ours vs. all"))
    return [[each[name] for name in ("win", "tie", "lose", "flipped", "unreadable")] for each in tallies]


def test_a_draw_is_repeatable_and_has_no_results_yet(evaluate, draw, command):
    found = evaluate(*draw)
    first = Path("hopstone-eval/studies/paths.json").read_text("utf-8")
    assert json.loads(first)["contests"][0]["routes"][0]["bridge"] == "Piet Oost"
    assert (list(found["skipped"]), found["tallies"]) == (["Ada Vane / Nobody Known"], [])
    evaluate(*draw)
    assert Path("hopstone-eval/studies/paths.json").read_text("utf-8") == first
    assert "No person has voted" in command("eval", "report")[1]


def test_swapping_the_order_cancels_a_models_bias(evaluate, contest, endpoint, draw, command):
    def fair_then_biased(prompt):
        is_first = f"Text A:\n{contest['routes'][0]['text']}\n\n" in prompt
        return f"1) Informativeness: {'A' if is_first else 'B'}\n2) Relevancy: A"

    endpoint.replies = [fair_then_biased]
    judge = "paths", "judge", "--llm", endpoint.url, "--model"
    assert rows(evaluate(*judge, "tiny"), "tiny") == [[1, 0, 0, 0, 0], [0, 1, 0, 1, 0]]
    asked = len(endpoint.requests)
    evaluate(*judge, "tiny")
    assert len(endpoint.requests) == asked
    endpoint.replies = ["What a nice day."]
    found = evaluate(*judge, "vague")
    assert rows(found, "vague") == [[0, 0, 0, 0, 1]] * 2
    assert {each["judge"] for each in found["tallies"]} == {"tiny", "vague"}
    assert "a new draw would lose" in command("eval", *draw)[2]


def test_people_vote_on_a_blind_sheet(evaluate, contest, command):
    evaluate("paths", "export", "blind.csv")
    with Path("blind.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *sheet = csv.reader(file)
    assert not {"ours", "shared", "all", "Piet Oost"} & {cell for row in sheet for cell in row}
    assert "has no votes" in command("eval", "paths", "grade", "blind.csv", "--rater", "1")[2]
    row = next(row for row in sheet if row[0] == contest["id"])
    ours, other = "AB" if row[4] == contest["routes"][0]["text"] else "BA"

    def vote(rater, *picks):
        with Path("filled.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, [*row[:6], *picks]])
        return "paths", "grade", "filled.csv", "--rater", rater

    assert '"C" is not a vote' in command("eval", *vote("1", "A", "C"))[2]
    evaluate(*vote("1", other, "Tie"))
    evaluate(*vote("1", ours.lower(), "tie"))
    found = evaluate(*vote("2", other, ""))
    assert (found["raters"], rows(found, "people")) == (["1", "2"], [[1, 0, 1, 0, 0], [0, 1, 0, 0, 0]])
    assert evaluate("report")["studies"] == [found]


def test_ours_is_shown_on_either_side(evaluate, draw):
    sides = set()
    for seed in range(6):
        evaluate(*draw, "--seed", seed)
        study = json.loads(Path("hopstone-eval/studies/paths.json").read_text("utf-8"))
        sides.add(study["contests"][0]["is_swapped"])
    assert sides == {False, True}


@pytest.mark.parametrize(
    ("reply", "picks"),
    [
        ("1) Informativeness: A\n2) Relevancy: Tie", ["a", "tie"]),
        ("Informativeness: Case B. Relevancy: b", ["b", "b"]),
        ("Informativeness: a lot of clues. Relevancy: Both are fine", [None, None]),
    ],
)
def test_a_reply_is_read_or_left_unread(reply, picks):
    assert list(read_picks(reply).values()) == picks
