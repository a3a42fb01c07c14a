"""The commands that measure Hopstone on public data, and rebuild its trained weights."""

import importlib
from pathlib import Path
from typing import Annotated

import typer

from hopstone.apps.cli import codred
from hopstone.apps.cli.common import print_json
from hopstone.errors import HopstoneError, InputError

app = typer.Typer(help="Measure and train, on data that you supply. Needs the lab extra.", no_args_is_help=True)

_COMMANDS = {
    "coreference": ("coreference.measure", "Measure coreference. DATA is the folder with GAP, LitBank and GUM."),
    "linking": ("linking.measure", "Measure wikification. DATA is the Wiki-Fair file."),
    "senses": ("senses.measure", "Measure word senses. DATA is the folder with the unified Senseval/SemEval set."),
    "fred": ("fred.measure", "Compare the RDF with AMR2FRED's. DATA is the folder with the pairs."),
    "verbalize": ("verbalize.measure", "Measure text made from gold graphs. DATA is a PENMAN or JSON Lines file."),
    "speed": ("speed.measure", "Time the stages of `add`, and the RDF. DATA is a JSON Lines file of documents."),
    "train-coreference": ("coreference.train", "Rebuild the coreference model. DATA holds coreference/ and docred/."),
    "train-identity": ("identity.train", "Rebuild the score of identity. DATA holds coreference/ and docred/."),
    "train-rules": ("rules.train", "Rebuild the rules that infer a relation from hops. DATA is the DocRED folder."),
    "train-amr": ("amr_training.train_amr", "Rebuild the parser's weights. DATA holds amr/ and propbank/."),
    "train-relations": ("relations.train", "Rebuild the relation model. DATA holds docred/ and three more corpora."),
    "train-verbalize": ("verbalize_training.train", "Rebuild the verbaliser's lexicon. DATA holds amr/ and propbank/."),
    "train-retriever": ("retriever.train", "Rebuild the entity-aware retriever. DATA holds docred/ and wikipedia/."),
    "train-matching": ("matching.train", "Rebuild the graph matcher's weights. DATA holds qamr/ and knowledgenet/."),
    "train-answering": ("answering.train", "Rebuild the calibration of `ask`. DATA holds qamr/, 2wiki/ and docred/."),
    "build-rolesets": ("rolesets.build", "Rebuild the RDF's roleset tables. DATA is the PropBank folder."),
}


def _register(name: str, target: str, summary: str) -> None:
    @app.command(name, help=summary)
    def command(data: Annotated[Path, typer.Argument(metavar="DATA")]) -> None:
        module, _, function = target.partition(".")
        try:
            figures = getattr(importlib.import_module(f"hopstone.lab.{module}"), function)(data)
        except ModuleNotFoundError as error:
            remedy = 'In a clone of Hopstone, run `pip install ".[lab]"`.'
            raise HopstoneError(f"`lab {name}` needs {error.name}, which is not installed. {remedy}") from error
        except OSError as error:
            raise InputError.unreadable(error.filename or data, error) from error
        if figures is not None:
            print_json(figures)


for _name, (_target, _summary) in _COMMANDS.items():
    _register(_name, _target, _summary)
app.command()(codred.retriever)
app.add_typer(codred.app, name="codred")
