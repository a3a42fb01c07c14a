"""What the benchmark's commands share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hopstone.api.collection import Collection
from hopstone.apps.cli.common import DEFAULT_STORE
from hopstone.errors import InputError

if TYPE_CHECKING:
    from hopstone.lab.benchmark.folder import Benchmark

DEFAULT_BENCHMARK = Path("hopstone-eval")
BenchmarkOption = Annotated[
    Path, typer.Option("--benchmark", envvar="HOPSTONE_BENCHMARK", metavar="FOLDER", help="The samples and runs.")
]
ForceOption = Annotated[bool, typer.Option("--force", help="Write over the file if it exists.")]


def opened(folder: Path) -> "Benchmark":
    from hopstone.lab.benchmark.folder import Benchmark

    return Benchmark(folder)


def output(path: Path, suffixes: tuple[str, ...], force: bool) -> Path:
    """A sheet that exists may hold hours of someone's grading. Not even `force` writes over a store or a source."""
    from hopstone.export.files import spare_stores

    if path.suffix.lower() not in suffixes:
        raise typer.BadParameter(f"The name of {path} must end in {' or '.join(suffixes)}.")
    if path.exists() and not force:
        raise InputError(f"{path} exists already. Give another name, or write over it with --force.")
    spare_stores(path)
    if (store := Path(os.environ.get("HOPSTONE_STORE", DEFAULT_STORE))).is_file() and path.exists():
        with Collection(store, create=False) as collection:
            collection._outputs().check(path)
    return path
