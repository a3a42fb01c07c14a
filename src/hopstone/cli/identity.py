"""The commands that show and correct entities."""

import dataclasses
from typing import Annotated

import typer

from hopstone.cli import display
from hopstone.cli.common import DEFAULT_STORE, JsonOption, StoreOption, print_json
from hopstone.collection import Collection


def entity(
    name: Annotated[list[str], typer.Argument(metavar="NAME", help="A name, or an entity's id.")],
    limit: Annotated[int, typer.Option(min=1, help="How many documents to show, and sentences of each.")] = 10,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Show the aliases, documents and mentions of each entity that has a name."""
    with Collection(store, create=False) as collection:
        found = [(each, collection.mentions(each)) for each in collection.entities(" ".join(name))]
    if as_json:
        print_json(
            [
                dataclasses.asdict(each)
                | {"documents": sorted({m.quote.document for m in mentions}), "mentions": mentions}
                for each, mentions in found
            ]
        )
        return
    for number, (each, mentions) in enumerate(found):
        print(end="\n" if number else "")
        display.entity(each, mentions, limit)


def register(app: typer.Typer) -> None:
    app.command()(entity)
