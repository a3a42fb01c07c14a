"""People's votes, through a sheet that does not say which path is ours."""

from pathlib import Path

from hopstone.english.names import fold
from hopstone.errors import InputError
from hopstone.lab.benchmark import sheets
from hopstone.lab.benchmark.folder import Benchmark
from hopstone.lab.benchmark.paths.study import CRITERIA, OURS, Pick, Study, load

_QUESTIONS = {
    "Informativeness: more clues? (A/B/tie)": 17,
    "Relevancy: more relevant? (A/B/tie)": 17,
}
_COLUMNS = {"Item": 13, "Subject": 18, "Object": 18, "Relation": 14, "Text A": 60, "Text B": 60} | _QUESTIONS
_PICKS: dict[str, Pick] = {"a": "a", "b": "b", "tie": "tie", "equal": "tie", "same": "tie"}


def export(benchmark: Benchmark, name: str, path: Path) -> int:
    """The contests of our paths, as in the paper, in an order that tells nothing. Gives how many."""
    contests = [each for each in load(benchmark, name).contests if each.routes[0].kind == OURS and not each.is_void]
    rows = [
        [each.id, each.head, each.tail, each.relation or "", *each.shown(each.is_swapped), "", ""] for each in contests
    ]
    if not rows:
        raise InputError(f'In the study "{name}", chance always gave our own path. Draw from more pairs.')
    sheets.write(path, _COLUMNS, sorted(rows), dict.fromkeys(_QUESTIONS, "A,B,tie"), benchmark.folder)
    return len(rows)


def take_votes(benchmark: Benchmark, name: str, path: Path, rater: str) -> Study:
    """Keep all of a sheet's votes, or none if a row is wrong. They take the place of this rater's earlier ones."""
    known, votes = {contest.id for contest in load(benchmark, name).contests}, dict[str, dict[str, Pick]]()
    for where, cells in sheets.read(path, ("item", "text a")):
        filled = {each: cell for heading, cell in cells.items() for each in CRITERIA if heading.startswith(each)}
        if filled and str(cells.get("item")).lower() not in known:
            raise InputError(f'{where}: the study "{name}" has no item "{cells.get("item", "")}". Check --study.')
        for criterion, cell in filled.items():
            if (pick := _PICKS.get(" ".join(fold(str(cell))).removeprefix("text "))) is None:
                raise InputError(f'{where}: "{cell}" is not a vote. Write A, B or tie, or leave the cell empty.')
            votes.setdefault(cells["item"].lower(), {})[criterion] = pick
    if not votes:
        raise InputError(f"{path} has no votes. Fill in the last two columns of a sheet from `eval paths export`.")
    with benchmark.changing():
        study = load(benchmark, name)
        for id, picks in votes.items():
            study.people.setdefault(rater, {}).setdefault(id, {}).update(picks)
        benchmark.save("studies", name, study)
    return study
