"""The commands that search, answer and connect."""

import dataclasses
from typing import Annotated, Literal

import typer

from hopstone.cli import display
from hopstone.cli.common import DEFAULT_STORE, JsonOption, StoreOption, print_json, say
from hopstone.collection import Collection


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


def ask(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION")],
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Answer a question with the sentence that proves the answer."""
    with Collection(store, create=False) as collection:
        answer = collection.ask(" ".join(question))
    (print_json if as_json else display.answer)(answer)


def relate(
    head: Annotated[str, typer.Argument(metavar="A", help="A name, or an entity's id.")],
    tail: Annotated[str, typer.Argument(metavar="B", help="Another.")],
    k: Annotated[int, typer.Option("-k", "--limit", min=1, help="How many paths.")] = 3,
    score: Annotated[Literal["default", "paper"], typer.Option(help="'paper' is PILOT's equation 3.")] = "default",
    strict: Annotated[
        bool, typer.Option("--strict", help="Only bridges that the knowledge base ties to both.")
    ] = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Show how two entities are connected across documents."""
    with Collection(store, create=False) as collection:
        connection = collection.relate(head, tail, k, score=score, strict=strict)
    (print_json if as_json else display.connection)(connection)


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
