"""The command that scores Hopstone on a user's own documents and cases."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from hopstone.api.collection import Collection
from hopstone.apps.cli.common import JsonOption, complain, print_json, progress_bar, say

if TYPE_CHECKING:
    from hopstone.lab.scoring.scores import Scores

Mode = Literal["auto", "graph", "reader"]


def score(
    documents: Annotated[Path, typer.Argument(metavar="DOCUMENTS", help="A folder or a file, as for `add`.")],
    cases: Annotated[Path, typer.Argument(metavar="CASES", help="Questions, pairs, people, claims or facts.")],
    mode: Annotated[Mode, typer.Option(help="As for `ask`.")] = "auto",
    misses: Annotated[bool, typer.Option("--misses", help="Show each case that came out wrong.")] = False,
    keep: Annotated[Path | None, typer.Option(metavar="STORE", help="Keep the store, for the next run.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Score Hopstone on some documents, against what you know of them."""
    from hopstone.lab.scoring.cases import read

    known = read(cases)
    with tempfile.TemporaryDirectory() as scratch, Collection(keep or Path(scratch, "scored.hop")) as collection:
        with progress_bar("Reading") as progress:
            for failure in collection.add(documents, progress=progress).failed:
                complain(failure.reason)
        scores = _measured(collection, known, mode)
    if as_json:
        figures = {name: {"percent": share, "of": count} for name, (share, count) in scores.figures().items()}
        print_json(figures | ({"misses": [each._asdict() for each in scores.misses]} if misses else {}))
        return
    for miss in scores.misses if misses else ():
        say((miss.case, "bold"), f" Expected {miss.expected}, got {miss.given}.")
    for name, (share, count) in scores.figures().items():
        say(f"{name}: ", (f"{share}%", "bold"), (f" of {count:,}" * (name not in ("balanced", "F1")), "dim"))


def _measured(collection: Collection, known: list[Any], mode: Mode) -> "Scores":
    from hopstone.lab.scoring import cases, measures

    def each() -> Iterator[Any]:
        with progress_bar("Scoring") as progress:
            for done, case in enumerate(known):
                progress(done, len(known))
                yield case

    match known[0]:
        case cases.Question():
            return measures.questions(collection, each(), mode)
        case cases.Pair():
            return measures.pairs(collection, each())
        case cases.Claim():
            return measures.claims(collection, each())
        case cases.Person():
            return measures.people(collection, each())
    return measures.facts(collection, each(), {property for case in known for _, property, _ in case.facts})
