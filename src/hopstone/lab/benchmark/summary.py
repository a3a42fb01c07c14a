"""A run's part of the paper's Tables 3 to 5, and two runs side by side."""

from collections import Counter
from dataclasses import dataclass

from hopstone.errors import InputError
from hopstone.lab.benchmark.grading import automatic
from hopstone.lab.benchmark.records import FEMALE, GRADES, MALE, Grade, Result, Run, Sample
from hopstone.lab.benchmark.statistics import Estimate, Scores, Spread, scores, share, sign_test, spearman, spread

ALL = "all"
BANDS = {
    "0 to 9": range(10),
    "10 to 99": range(10, 100),
    "100 to 999": range(100, 1000),
    "1,000 up": range(1000, 10**16),
}


@dataclass(frozen=True)
class Graded:
    """A result with the `grade` that counts: a person's if there is one, and otherwise the `automatic` one."""

    sample: Sample
    result: Result
    automatic: Grade | None
    grade: Grade


@dataclass(frozen=True)
class Agreement:
    """Of the `samples` that have both grades, on how many the two agree whether the answer is right.

    `exact` also tells "no" from "not given", and is None if the person never did.
    """

    samples: int
    agreed: int
    share: Estimate | None
    exact: int | None
    disputed: list[str]


@dataclass(frozen=True)
class Answerability:
    """The share of samples that pass on their own evidence, and on another's; and how often each test failed."""

    passed: Estimate | None
    control: Estimate | None
    failures: dict[str, int]


@dataclass(frozen=True)
class Summary:
    """`by_gender` is Table 3, `popularity` is Table 4, by gender and then by grade, and `correlations` is Table 5."""

    run: str
    system: str
    model: str | None
    date: str | None
    prompt: str | None
    store: str | None
    is_finished: bool
    graded_by_people: int
    by_gender: dict[str, Scores]
    by_popularity: dict[str, Scores]
    popularity: dict[str, dict[str, Spread]]
    correlations: dict[str, Estimate | None]
    agreement: Agreement | None
    answerability: Answerability | None


@dataclass(frozen=True)
class Change:
    """A sample that two runs have different grades for."""

    id: str
    question: str
    expected: str
    answers: tuple[str | None, str | None]
    grades: tuple[Grade, Grade]


@dataclass(frozen=True)
class Comparison:
    """Two runs on the samples that both have. Only the second is right on `gained`, only the first on `lost`."""

    runs: tuple[str, str]
    scores: tuple[Scores, Scores]
    gained: int
    lost: int
    p_value: float
    changes: list[Change]


def graded(run: Run, samples: list[Sample]) -> list[Graded]:
    found = ((sample, result, automatic(run, sample, result)) for sample, result in run.current(samples))
    return [Graded(sample, result, own, grade) for sample, result, own in found if (grade := result.assessment or own)]


def summarize(run: Run, samples: list[Sample]) -> Summary:
    rows = graded(run, samples)
    genders = sorted({row.sample.gender for row in rows if row.sample.gender})
    groups = {gender: [row for row in rows if row.sample.gender == gender] for gender in genders} | {ALL: rows}
    counted = _popularities(rows)
    bands = {name: [grade for links, grade in counted if links in band] for name, band in BANDS.items()}
    binary = [(row.sample.gender == MALE, row.grade == "yes") for row in rows if row.sample.gender in (MALE, FEMALE)]
    return Summary(
        *(run.name, run.system, run.model, run.date, run.prompt, run.store, run.is_finished),
        graded_by_people=sum(row.result.assessment is not None for row in rows),
        by_gender={name: scores(row.grade for row in group) for name, group in groups.items()},
        by_popularity={name: scores(grades) for name, grades in bands.items() if grades},
        popularity={name: _spreads(_popularities(group)) for name, group in groups.items() if counted},
        correlations={
            "popularity": spearman([(links, grade == "yes") for links, grade in counted]),
            "gender": spearman(binary),
        },
        agreement=_agreement([row for row in rows if row.automatic and row.result.assessment]),
        answerability=_answerability([row.result for row in rows if row.result.verdict]),
    )


def compare(first: Run, second: Run, samples: list[Sample]) -> Comparison:
    earlier = {row.sample.id: row for row in graded(first, samples)}
    pairs = [(earlier[row.sample.id], row) for row in graded(second, samples) if row.sample.id in earlier]
    if not pairs:
        raise InputError(f"The runs {first.name} and {second.name} have no sample in common. Compare two that do.")
    changes = [
        Change(a.sample.id, a.sample.question, a.sample.answer, (a.result.answer, b.result.answer), (a.grade, b.grade))
        for a, b in pairs
        if a.grade != b.grade
    ]
    lost, gained = (sum(change.grades[side] == "yes" for change in changes) for side in (0, 1))
    both = scores(a.grade for a, _ in pairs), scores(b.grade for _, b in pairs)
    return Comparison((first.name, second.name), both, gained, lost, sign_test(gained, lost), changes)


def _popularities(rows: list[Graded]) -> list[tuple[int, Grade]]:
    return [(row.sample.popularity, row.grade) for row in rows if row.sample.popularity is not None]


def _spreads(counted: list[tuple[int, Grade]]) -> dict[str, Spread]:
    return {each: spread([links for links, grade in counted if each in (grade, ALL)]) for each in (*GRADES, ALL)}


def _agreement(rows: list[Graded]) -> Agreement | None:
    disputed = [row.sample.id for row in rows if (row.automatic == "yes") != (row.grade == "yes")]
    is_threefold = any(row.grade == "not given" for row in rows)
    exact = sum(row.automatic == row.grade for row in rows) if is_threefold else None
    agreed = len(rows) - len(disputed)
    return Agreement(len(rows), agreed, share(agreed, len(rows)), exact, disputed) if rows else None


def _answerability(results: list[Result]) -> Answerability | None:
    controls = [result.control for result in results if result.control is not None]
    failures = Counter(failure for result in results for failure in result.failures)
    passed = share(sum(result.verdict == "yes" for result in results), len(results))
    return Answerability(passed, share(sum(controls), len(controls)), dict(failures.most_common())) if results else None
