"""The benchmark's figures, as text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hopstone.apps.cli.common import count, say
from hopstone.system.controls import plain

if TYPE_CHECKING:
    from hopstone.lab.benchmark.adding import Added
    from hopstone.lab.benchmark.popularity import Counted
    from hopstone.lab.benchmark.report import StudyFigures
    from hopstone.lab.benchmark.statistics import Estimate, Scores
    from hopstone.lab.benchmark.summary import Comparison, Summary

_MOST_LISTED = 12
_SCORES = ["samples", "yes", "no", "not given", "P", "R", "F1"]


def added(report: "Added", is_check: bool) -> None:
    others = "".join(f", {n:,} {label}" for label, n in (("changed", report.changed), ("known", report.unchanged)) if n)
    say(f"{'Would add' if is_check else 'Added'} {count(report.added, 'sample')}{others}.")
    for name, results in report.runs.items():
        say(f"{count(results, 'result')} for the run {name}", indent=2)
    for doubt, ids in report.warnings.items():
        say(("Check ", "yellow"), f"{'sample' if len(ids) == 1 else 'samples'} {_some(ids)}: {doubt}.")


def runs(summaries: Sequence["Summary"]) -> None:
    rows = [
        [each.run + " (unfinished)" * (not each.is_finished), *_scores(each.by_gender["all"])] for each in summaries
    ]
    _table(["run", *_SCORES], rows)
    for each in summaries:
        if found := each.answerability:
            failures = ", ".join(f"{failure} {times}" for failure, times in found.failures.items())
            shares = f"{_percent(found.passed)} pass, and {_percent(found.control)} on another sample's evidence."
            say(f"{each.run}: {shares}", f" Failed: {failures}." if failures else "")
        if agreement := each.agreement:
            share = f"{agreement.agreed} of {agreement.samples} ({_percent(agreement.share)})"
            disputed = f" They differ on {_some(agreement.disputed)}." if agreement.disputed else ""
            say(f"{each.run}: the automatic grade agrees with the person's on {share}.{disputed}")


def comparison(found: "Comparison") -> None:
    for change in found.changes:
        say((f"{change.id}. {change.question}", "bold"), f" Expected: {change.expected}")
        for run, grade, answer in zip(found.runs, change.grades, change.answers, strict=True):
            say((f"{run}, {grade}", "dim"), f": {answer[:200]}" if answer else "", indent=2)
    print(end="\n" * bool(found.changes))
    _table(["run", *_SCORES], [[run, *_scores(each)] for run, each in zip(found.runs, found.scores, strict=True)])
    say(f"The second gains {found.gained} and loses {found.lost} (McNemar's exact p = {found.p_value:.2g}).")


def popularity(counted: "Counted") -> None:
    say(f"Found {count(sum(counted.links.values()), 'link')} to {count(len(counted.links), 'page')}.")
    if counted.unknown:
        say(f"The dump has no page or link for {_some(counted.unknown, '; ')}.")
    if counted.kept:
        say(f"{count(counted.kept, 'sample')} kept an earlier popularity. --replace would change that.")


def study(figures: "StudyFigures") -> None:
    voters = f"Rated by {count(len(figures.raters), 'person', 'people')}." if figures.raters else "No person has voted."
    skipped = f", with {count(len(figures.skipped), 'pair')} left out" if figures.skipped else ""
    say(f'The study "{figures.name}" has {count(figures.contests, "contest")}{skipped}. {voters}')
    counts = ["win", "tie", "lose", "flipped", "unreadable", "same"]
    rows = [[t.judge, t.match, t.criterion, *(str(getattr(t, name)) for name in counts)] for t in figures.tallies]
    _table(["judge", "contest", "criterion", *counts], rows, labels=3)


def _scores(scores: "Scores") -> list[str]:
    shares = [f"{each.value:.2f}" if each else "-" for each in (scores.p, scores.r, scores.f1)]
    return [*map(str, (scores.samples, scores.yes, scores.no, scores.not_given)), *shares]


def _percent(estimate: "Estimate | None") -> str:
    return f"{estimate.value:.0%}" if estimate else "an unknown share"


def _some(names: Sequence[str], separator: str = ", ") -> str:
    more = len(names) - _MOST_LISTED
    return separator.join(names[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _table(headings: list[str], rows: list[list[str]], labels: int = 1) -> None:
    """The first columns are labels, and the rest are numbers."""
    lines = [[plain(cell) for cell in row] for row in [headings, *rows]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines if rows else ():
        print(
            *(cell.ljust(widths[at]) if at < labels else cell.rjust(widths[at]) for at, cell in enumerate(line)),
            sep="  ",
        )
