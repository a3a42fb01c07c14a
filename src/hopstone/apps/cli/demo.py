"""A first look: a small fictional archive, an answer, a refusal and a bridged path."""

import dataclasses
import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from hopstone import demo as corpus
from hopstone.api.collection import Collection
from hopstone.apps.cli import display
from hopstone.apps.cli.asking import show
from hopstone.apps.cli.common import JsonOption, count, print_json, progress_bar, say

_NEXT = [
    ["ask", "Where was the father of Ada Vane born?"],
    ["relate", "Silas Crewe", "Thomas Vane"],
    ["entity", "Thomas Vane"],
    ["search", "star charts"],
]


def demo(
    store: Annotated[Path, typer.Option(metavar="FILE", help="The demo's own store.")] = Path("demo.hop"),
    as_json: JsonOption = False,
) -> None:
    """Try Hopstone on a small fictional archive."""
    from hopstone.models.all import fetch_all

    fetch_all()
    with Collection(store) as collection:
        with progress_bar("Reading") as progress:
            collection.add(corpus.FOLDER, progress=progress)
        answers = {question: collection.ask(question) for question in (corpus.ANSWERABLE, corpus.UNANSWERABLE)}
        connection = collection.relate(*corpus.PAIR, k=1)
        documents = len(collection.documents())
    if as_json:
        print_json({"answers": answers, "connection": connection})
        return
    say(f"{store} holds {count(documents, 'document')} about the town of Aldermere. All of it is fictional.")
    for question, answer in answers.items():
        _prompt("ask", question)
        show(dataclasses.replace(answer, nearest=()))
    _prompt("relate", *corpus.PAIR)
    display.connection(connection)
    print("\nWhat to type next:\n")
    for arguments in _NEXT:
        print(f"  {_command(*arguments, '--store', str(store))}")
    print(f"\nAnd for your own documents:\n\n  {_command('add', 'path/to/folder')}")


def _prompt(*arguments: str) -> None:
    print()
    say((f"$ hopstone {_joined(*arguments)}", "dim"))


def _command(*arguments: str) -> str:
    """As it must be typed here, where the virtual environment may not be active."""
    program = "hopstone" if shutil.which("hopstone") else sys.argv[0]
    return _joined(*([sys.executable, "-m", "hopstone"] if program.endswith(".py") else [program]), *arguments)


def _joined(*arguments: str) -> str:
    return " ".join(
        f'"{word}"' if " " in word and word.replace(" ", "").rstrip("?").isalnum() else shlex.quote(word)
        for word in arguments
    )
