"""The `hopstone` command: a thin adapter over `Collection`."""

import os
import sys

import typer

from hopstone.apps.cli import (
    asking,
    assistant,
    citing,
    demo,
    documents,
    dossiers,
    identity,
    knowledge,
    queries,
    relating,
    reviewing,
    serving,
    verifying,
)
from hopstone.apps.cli.common import complain
from hopstone.apps.cli.termination import unwinding
from hopstone.errors import HopstoneError, InputError

app = typer.Typer(
    help="Read your documents into a knowledge graph, and get answers with the sentence that proves them.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    demo.demo,
    documents.add,
    documents.remove,
    documents.status,
    queries.search,
    asking.ask,
    verifying.verify,
    relating.relate,
    queries.facts,
    dossiers.dossier,
    dossiers.overview,
    dossiers.table,
    citing.describe,
    citing.bibliography,
    citing.facsimile,
    knowledge.parse,
    knowledge.verbalize,
    knowledge.sparql,
    knowledge.export,
    documents.models,
):
    app.command()(command)
for module in (identity, reviewing, serving, assistant):
    module.register(app)
app.add_typer(knowledge.kb, name="kb")


@app.callback(invoke_without_command=True)
def _options(version: bool = typer.Option(False, "--version", help="Show the version.")) -> None:
    if version:
        from importlib.metadata import version as installed

        print(f"hopstone {installed('hopstone')}")


def main() -> None:
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")  # its retries and hints would bury the one line that matters
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        with unwinding():
            app(prog_name="hopstone")
    except HopstoneError as error:
        complain(str(error))
        sys.exit(1)
    except UnicodeEncodeError as error:
        if error.reason != "surrogates not allowed":
            raise
        complain(str(InputError.undecoded(error)))
        sys.exit(1)
