"""A study's contests, the votes on them, and the table of wins, ties and losses."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from hopstone.errors import InputError
from hopstone.lab.benchmark.folder import Benchmark
from hopstone.lab.benchmark.statistics import sign_test

Outcome = Literal["win", "tie", "lose"]  # for the first of a contest's two paths
Pick = Literal["a", "b", "tie"]  # between two paths as they were shown
CRITERIA = ("informativeness", "relevancy")
OURS, SHARED, ANY = "ours", "shared", "all"
MATCHES = ((OURS, SHARED), (OURS, ANY), (SHARED, ANY))
PEOPLE = "people"


@dataclass(frozen=True)
class Route:
    """The sentences on the way through a `bridge`, which was chosen by the method `kind`."""

    kind: str
    bridge: str
    text: str


@dataclass(frozen=True)
class Contest:
    """Two paths between a head and a tail. People see the second as A if it `is_swapped`."""

    id: str
    head: str
    tail: str
    relation: str | None
    routes: tuple[Route, Route]
    is_swapped: bool

    @property
    def is_void(self) -> bool:
        """Chance gave the same path twice, so there is nothing to judge."""
        return self.routes[0].text == self.routes[1].text

    def shown(self, swapped: bool) -> tuple[str, str]:
        return self.routes[swapped].text, self.routes[not swapped].text


@dataclass
class Study:
    """`models` has each model's picks by contest, in order and then swapped, and in each by criterion.

    `people` has each rater's picks by contest and criterion. None is a reply that made no pick.
    """

    date: str
    seed: int
    contests: list[Contest]
    skipped: dict[str, str] = field(default_factory=dict)
    models: dict[str, dict[str, list[dict[str, Pick | None]]]] = field(default_factory=dict)
    people: dict[str, dict[str, dict[str, Pick]]] = field(default_factory=dict)


@dataclass(frozen=True)
class Tally:
    """A row of PILOT's Table 4. `unreadable` replies, and contests with the `same` path twice, are no votes.

    `flipped` are the ties in which a model picked the same place, A or B, in both orders.
    """

    judge: str
    match: str
    criterion: str
    win: int
    tie: int
    lose: int
    flipped: int
    unreadable: int
    same: int
    p_value: float | None


def load(benchmark: Benchmark, name: str) -> Study:
    if name not in benchmark.names("studies"):
        raise InputError(f'There is no study "{name}" in {benchmark.folder}. Begin with `hopstone eval paths draw`.')
    return benchmark.load("studies", name, Study)


def outcome(pick: Pick, swapped: bool) -> Outcome:
    return "tie" if pick == "tie" else "win" if (pick == "a") != swapped else "lose"


def tallies(study: Study) -> list[Tally]:
    """Only for judges who have voted. People's votes are pooled, as in the paper."""
    found = []
    for model in [*study.models, *([None] if study.people else [])]:
        for match in MATCHES:
            contests = [each for each in study.contests if tuple(route.kind for route in each.routes) == match]
            same = sum(contest.is_void for contest in contests)
            for criterion in CRITERIA:
                votes = Counter(vote for each in contests for vote in _votes(study, model, each, criterion))
                counts = votes["win"], votes["tie"] + votes["flipped"], votes["lose"], votes["flipped"], votes["none"]
                is_independent = model or len(study.people) == 1  # several raters of one contest are not
                p_value = sign_test(votes["win"], votes["lose"]) if is_independent else None
                if votes:
                    found.append(Tally(model or PEOPLE, " vs. ".join(match), criterion, *counts, same, p_value))
    return found


def _votes(study: Study, model: str | None, contest: Contest, criterion: str) -> list[str]:
    """A model's path wins only if it wins in both orders."""
    if model is None:
        picks = (rater.get(contest.id, {}).get(criterion) for rater in study.people.values())
        return [outcome(pick, contest.is_swapped) for pick in picks if pick]
    if contest.id not in study.models[model]:
        return []
    first, second = (each.get(criterion) for each in study.models[model][contest.id])
    if first is None or second is None:
        return ["none"]
    if outcome(first, swapped=False) == outcome(second, swapped=True):
        return [outcome(first, swapped=False)]
    return ["flipped" if first == second else "tie"]
