"""The commands that measure Hopstone's models on public data, and train them again."""

import importlib
from pathlib import Path
from typing import Annotated

import typer

from hopstone.apps.cli.common import print_json
from hopstone.errors import HopstoneError, InputError

app = typer.Typer(help="Measure and train, on data that you supply. Needs the lab extra.", no_args_is_help=True)

_Data = Annotated[Path, typer.Argument(metavar="DATA")]
_Folder = Annotated[Path, typer.Argument(metavar="FOLDER", help="Where the weights are written.")]

_MEASURES = {
    "coreference": ("coreference.measure", "Measure coreference. DATA is the folder with GAP, LitBank and GUM."),
    "linking": ("linking.measures.measure", "Measure entity linking. DATA is the Wiki-Fair file."),
    "senses": ("rdf.senses.measure", "Measure word senses. DATA is the folder with the unified Senseval/SemEval set."),
    "fred": ("rdf.fred.measure", "Compare the RDF with AMR2FRED's. DATA is the folder with the pairs."),
    "verbalize": ("verbalize.measures.measure", "Measure text made from gold graphs. DATA is PENMAN or JSON Lines."),
    "speed": ("speed.measure", "Time the stages of `add`, and the RDF. DATA is a JSON Lines file of documents."),
}
_TRAINERS = {
    "train-coreference": ("coreference.train", "The coreference model. DATA holds coreference/ and docred/."),
    "train-identity": ("identity.training.train", "The score of identity. DATA holds coreference/ and docred/."),
    "train-rules": ("bridges.rules.train", "The rules that infer a relation from hops. DATA is the DocRED folder."),
    "train-amr": ("amr.training.train_amr", "The parser's weights. DATA holds amr/ and propbank/."),
    "train-relations": ("relations.train", "The relation model. DATA holds docred/ and four more corpora."),
    "train-support": ("relations.train_support", "Its second stage. DATA holds docred/, knowledgenet/, coreference/."),
    "train-verbalize": ("verbalize.training.train", "The verbaliser's lexicon. DATA holds amr/ and propbank/."),
    "train-retriever": ("retriever.shipped.train", "The entity-aware retriever. DATA holds docred/ and wikipedia/."),
    "train-matching": ("answering.matcher.train", "The graph matcher. DATA holds qamr/ and knowledgenet/."),
    "train-answering": ("answering.calibrator.train", "The calibrator of `ask`. DATA holds fairytaleqa/ and more."),
    "train-planning": (
        "planning.train",
        "The decomposition of questions. DATA holds break/, 2wiki/ and more.",
    ),
    "train-verification": ("verification.train", "The confidence of `verify`. DATA holds wice/, boolq/ and qamr/."),
    "build-rolesets": ("rdf.rolesets.build", "The RDF's roleset tables. DATA is the PropBank folder."),
}


def _add_measure(name: str, target: str, summary: str) -> None:
    @app.command(name, help=summary)
    def command(data: _Data) -> None:
        _run(name, target, data)


def _add_trainer(name: str, target: str, summary: str) -> None:
    @app.command(name, help=summary)
    def command(data: _Data, folder: _Folder) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError.unwritable(folder, error) from error
        _run(name, target, data, folder)


def _run(name: str, target: str, data: Path, *more: Path) -> None:
    module, _, function = target.rpartition(".")
    try:
        figures = getattr(importlib.import_module(f"hopstone.lab.{module}"), function)(data, *more)
    except ModuleNotFoundError as error:
        remedy = 'In a clone of Hopstone, run `pip install ".[lab]"`.'
        raise HopstoneError(f"`lab {name}` needs {error.name}, which is not installed. {remedy}") from error
    except OSError as error:
        raise InputError.unreadable(error.filename or data, error) from error
    if figures is not None:
        print_json(figures)


for _name, (_target, _summary) in _MEASURES.items():
    _add_measure(_name, _target, _summary)
for _name, (_target, _summary) in _TRAINERS.items():
    _add_trainer(_name, _target, _summary)
