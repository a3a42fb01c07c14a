"""The lab's part of the command line: `hopstone score`, `hopstone eval` and `hopstone lab`."""

import typer

from hopstone.lab.commands import benchmark, codred, models, paths, scoring


def register(parent: typer.Typer) -> None:
    benchmark.app.add_typer(paths.app, name="paths")
    models.app.command()(codred.retriever)
    models.app.add_typer(codred.app, name="codred")
    parent.command()(scoring.score)
    parent.add_typer(benchmark.app, name="eval")
    parent.add_typer(models.app, name="lab")
