"""The commands that search passages and list facts."""

from typing import Annotated

import typer

from hopstone.api.collection import Collection
from hopstone.apps.cli import display
from hopstone.apps.cli.common import DEFAULT_STORE, JsonOption, StoreOption, print_json, say


def search(
    query: Annotated[list[str], typer.Argument(metavar="QUERY", help="Words, or a question.")],
    k: Annotated[int, typer.Option("-k", "--limit", min=1, help="How many passages.")] = 5,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Find the passages that bear on a query."""
    with Collection(store, create=False) as collection:
        hits = collection.search(" ".join(query), k)
    (print_json if as_json else display.hits)(hits)


def facts(
    document: Annotated[str | None, typer.Option(metavar="ID", help="Only this document's.")] = None,
    entity: Annotated[str | None, typer.Option(metavar="NAME", help="Only those about this entity.")] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """List what the sentences state about the entities."""
    with Collection(store, create=False) as collection:
        found = collection.facts(document=document, entity=entity)
    if as_json:
        print_json(found)
        return
    if not found:
        say("No facts found.")
    for fact in found:
        display.fact(fact)
