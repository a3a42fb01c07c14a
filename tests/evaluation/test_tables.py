"""The tables, and the paper's figures from the counts behind them."""

import random
from pathlib import Path

import pytest
from scipy import stats
from selectolax.lexbor import LexborHTMLParser

from hopstone.lab.benchmark.statistics import scores, share, sign_test, spearman

# Yes, no and not given.
COUNTS = {"chatgpt": {"female": (9, 20, 12), "male": (22, 16, 3)}, "amr": {"female": (21, 20, 0), "male": (20, 20, 1)}}


def grades(system, gender):
    return [
        grade for grade, n in zip(("yes", "no", "not given"), COUNTS[system][gender], strict=True) for _ in range(n)
    ]


def test_the_papers_table_3_and_gender_correlations(evaluate, lines):
    samples = [
        {"Question": f"{gender} {n}?", "Answer": "Leeds", "Gender": gender[0].upper()}
        | {"ChatGPT answer assessment (yes/no/not given)": chatgpt, "AMR graph's answerability (yes/no/not given)": amr}
        for gender in ("female", "male")
        for n, (chatgpt, amr) in enumerate(zip(grades("chatgpt", gender), grades("amr", gender), strict=True))
    ]
    evaluate("add", lines(*samples))
    amr, chatgpt = evaluate("report")["runs"]

    def table(run):
        return {
            gender: [round(row[x]["value"], 2) for x in ("p", "r", "f1")] for gender, row in run["by_gender"].items()
        }

    assert table(chatgpt) == {"female": [0.22, 0.31, 0.26], "male": [0.54, 0.58, 0.56], "all": [0.38, 0.46, 0.42]}
    # The paper prints the last R, 41/81, as 0.50.
    assert table(amr) == {"female": [0.51, 0.51, 0.51], "male": [0.49, 0.50, 0.49], "all": [0.50, 0.51, 0.50]}
    assert [round(run["correlations"]["gender"]["value"], 3) for run in (chatgpt, amr)] == [0.327, -0.024]
    page = LexborHTMLParser(Path("hopstone-eval/report.html").read_text("utf-8"))
    last = [cell.text().strip() for cell in page.css("#table-3 tr")[-1].css("td")]
    assert last[:5] == ["all", "31", "36", "15", "0.38 0.28 to 0.49"]


def test_popularity_in_tables_4_and_5_and_the_plot(evaluate, lines):
    rows = [("m", 1000, "yes"), ("m", 200, "yes"), ("m", 30, "no"), ("f", 30, "no"), ("f", 0, "not given")]
    columns = "gender", "popularity", "<b>x</b> assessment"
    samples = [dict(zip(columns, row, strict=True), question=f"{n}?", answer="a") for n, row in enumerate(rows)]
    evaluate("add", lines(*samples, {"question": "No count?", "answer": "a", "gender": "<i>", columns[2]: "no"}))
    (run,) = evaluate("report", "--html", "out.html")["runs"]
    assert run["popularity"]["male"]["yes"] == {"samples": 2, "mean": 600, "deviation": pytest.approx(565.685425)}
    assert run["popularity"]["all"]["not given"] == {"samples": 1, "mean": 0, "deviation": None}
    assert run["correlations"]["popularity"]["value"] == pytest.approx(0.8885233)
    assert {band: row["samples"] for band, row in run["by_popularity"].items()} == {
        "0 to 9": 1,
        "10 to 99": 2,
        "100 to 999": 1,
        "1,000 up": 1,
    }
    page = LexborHTMLParser(Path("out.html").read_text("utf-8"))
    assert [len(plot.css("circle")) for plot in page.css("svg")] == [3, 4]
    assert page.css("script, link, img, i, b, [src], [href]") == []


def test_the_statistics_agree_with_scipy():
    chance = random.Random(1)
    pairs = [(chance.randrange(8), chance.random() < 0.4) for _ in range(60)]
    assert spearman(pairs).value == pytest.approx(stats.spearmanr(*zip(*pairs, strict=True)).statistic)
    for part, whole in [(0, 7), (31, 82), (7, 7)]:
        found, test = share(part, whole), stats.binomtest(part, whole)
        assert (found.low, found.high) == pytest.approx(tuple(test.proportion_ci(method="wilson")))
        assert sign_test(part, whole - part) == pytest.approx(test.pvalue)


def test_what_cannot_be_computed_is_missing_and_not_zero():
    assert spearman([]) is spearman([(1, 0), (1, 1)]) is scores([]).p is None
    silent = scores(["not given"])
    assert (silent.p.value, silent.r, silent.f1) == (0, None, None)
    assert scores(["no"]).f1.value == 0
