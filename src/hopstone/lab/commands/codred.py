"""The commands for cross-document relation extraction, and for the entity-aware retriever that it uses."""

import contextlib
import dataclasses
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from hopstone.apps.cli.common import print_json
from hopstone.errors import HopstoneError, InputError

if TYPE_CHECKING:
    from hopstone.lab.codred.experiment import Experiment

app = typer.Typer(help="Run the PILOT paper's experiments, on CodRED or a stand-in for it.", no_args_is_help=True)

Data = Annotated[Path, typer.Argument(metavar="DATA", help="The folder with the benchmark's files.")]
Work = Annotated[Path, typer.Argument(metavar="WORK", help="The folder that keeps runs, so that they can be resumed.")]
Preset = Annotated[
    Literal["lexical", "small", "paper"],
    typer.Option(help="lexical trains on hashed words, small on a frozen encoder's output, and paper fine-tunes."),
]
Encoder = Annotated[str | None, typer.Option(metavar="FOLDER_OR_HUB_NAME", help="A BERT-style encoder.")]
Epochs = Annotated[int | None, typer.Option(min=1, help="In place of the preset's number.")]
Length = Annotated[int | None, typer.Option(min=32, help="Word pieces in a path, in place of 512.")]
Bf16 = Annotated[bool, typer.Option("--bf16", help="Run the encoder in bfloat16.")]
Bridges = Annotated[int, typer.Option(min=1, help="Bridges for each path.")]
OpenPaths = Annotated[int, typer.Option(min=1, help="Paths for each pair in the open setting.")]


@app.command()
def derive(
    sources: Annotated[list[Path], typer.Argument(metavar="FILE...", help="DocRED's files, with labels.")],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write the benchmark.")],
    pages: Annotated[
        Path | None, typer.Option(metavar="FILE", help="JSON Lines of title and text, in place of DocRED's articles.")
    ] = None,
    positives: Annotated[int | None, typer.Option(min=1, help="At most this many related pairs.")] = None,
    paths: Annotated[int, typer.Option(min=1, help="At most this many paths for each pair.")] = 2,
    seed: int = 0,
) -> None:
    """Derive a benchmark in CodRED's format from DocRED's labels, and count what it holds."""
    with _explained():
        from hopstone.lab.codred import standin

        standin.derive(sources, pages, out, positives, paths, seed)
    check(out)


@app.command()
def check(data: Data) -> None:
    """Read every record of a benchmark, and count what it holds."""
    with _explained():
        from hopstone.lab.codred.benchmark import Benchmark

        benchmark = Benchmark(data)
        print_json({split: benchmark.statistics(split) for split in benchmark.bags} | {"all": benchmark.holdings()})


@app.command()
def train(
    data: Data,
    work: Work,
    model: Literal["end-to-end", "ecrim", "names"] = "end-to-end",
    choice: Annotated[Literal["pilot", "shared", "random", "true", "none"], typer.Option(help="Of bridges.")] = "pilot",
    bridges: Bridges = 2,
    wikidata: Annotated[bool, typer.Option(help="Filter PILOT's bridges through wikidata.tsv.")] = True,
    intra: Annotated[bool, typer.Option(help="Also learn from relations within the distant documents.")] = True,
    seed: int = 0,
    submission: Annotated[Path | None, typer.Option(metavar="FILE", help="Write CodaLab's file for test.")] = None,
    setting: Annotated[Literal["closed", "open"], typer.Option(help="Of the submission.")] = "closed",
    preset: Preset = "small",
    encoder: Encoder = None,
    epochs: Epochs = None,
    length: Length = None,
    bf16: Bf16 = False,
    open_paths: OpenPaths = 16,
) -> None:
    """Train one model, unless WORK has it, and print its scores."""
    with _explained():
        from hopstone.lab.codred.settings import Variant

        if model == "names" or choice == "none":
            variant = Variant(model, intra=intra and model != "names")
        else:
            variant = Variant(model, choice, 1 if choice == "true" else bridges, wikidata and choice == "pilot", intra)
        experiment = _experiment(
            data, work, preset, open_paths, encoder=encoder, epochs=epochs, length=length, bf16=bf16
        )
        if variant.knowledge and not experiment.benchmark.has_knowledge:
            raise InputError(f"There is no wikidata.tsv in {data}. Add one, or pass --no-wikidata.")
        if variant.choice == "true" and not experiment.benchmark.true_bridges:
            raise InputError(f"There is no true_bridges.json in {data}. Only a benchmark from `derive` has one.")
        print_json(experiment.figures(variant, seed))
        if submission:
            experiment.submit(variant, seed, setting, submission)


@app.command()
def report(
    data: Data,
    work: Work,
    out: Annotated[Path | None, typer.Option(metavar="FOLDER", help="For the report, in place of WORK/report.")] = None,
    seeds: Annotated[int, typer.Option(min=1, help="Runs of each variant.")] = 3,
    ecrim: Annotated[bool, typer.Option(help="Run ECRIM as well as End-to-End.")] = True,
    bridges: Bridges = 2,
    preset: Preset = "small",
    encoder: Encoder = None,
    epochs: Epochs = None,
    length: Length = None,
    bf16: Bf16 = False,
    open_paths: OpenPaths = 16,
) -> None:
    """Run every experiment that WORK does not yet have, and write the tables and plots."""
    with _explained():
        from hopstone.lab.codred.report import Report

        experiment = _experiment(
            data, work, preset, open_paths, encoder=encoder, epochs=epochs, length=length, bf16=bf16
        )
        print(Report(experiment, seeds, bridges, ecrim).write(out or work / "report"))


def retriever(
    store: Annotated[Path, typer.Argument(metavar="STORE", help="A store of documents added without their titles.")],
    documents: Annotated[Path, typer.Argument(metavar="DOCUMENTS", help="JSON Lines with each id and its title.")],
) -> None:
    """Measure the entity-aware retriever, by asking for each document by its withheld title."""
    with _explained():
        from hopstone.lab.retriever.shipped import measure

        print_json(measure(store, documents))


def _experiment(data: Path, work: Path, preset: str, open_paths: int, **changes: object) -> "Experiment":
    import transformers

    from hopstone.lab.codred.benchmark import Benchmark
    from hopstone.lab.codred.experiment import Experiment
    from hopstone.lab.codred.settings import PRESETS

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    recipe = dataclasses.replace(PRESETS[preset], **{k: v for k, v in changes.items() if v})  # type: ignore[arg-type]
    return Experiment(Benchmark(data), recipe, work, open_paths, lambda message: print(message, file=sys.stderr))


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        remedy = 'In a clone of Hopstone, run `pip install ".[lab]"`.'
        raise HopstoneError(f"This command needs {error.name}, which is not installed. {remedy}") from error
    except OSError as error:
        raise InputError(f"{error.filename} cannot be used ({error.strerror}). Check the path.") from error
