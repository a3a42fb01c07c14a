"""The command that answers."""

from typing import Annotated

import typer

from hopstone.cli import display
from hopstone.cli.common import DEFAULT_STORE, JsonOption, StoreOption, print_json
from hopstone.collection import Collection


def ask(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION")],
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Answer a question with the sentence that proves the answer."""
    with Collection(store, create=False) as collection:
        answer = collection.ask(" ".join(question))
    (print_json if as_json else display.answer)(answer)
