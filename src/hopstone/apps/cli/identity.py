"""The commands that show and correct entities."""

import dataclasses
import re
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from hopstone.api.collection import Collection
from hopstone.apps.cli import corrections, display
from hopstone.apps.cli.common import DEFAULT_STORE, JsonOption, StoreOption, count, print_json, say
from hopstone.apps.cli.documents import writing
from hopstone.errors import InputError
from hopstone.records import Entity


class _ShowByDefault(TyperGroup):
    """`hopstone entity NAME` is short for `hopstone entity show NAME`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_short = bool(args) and args[0] not in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, ["show", *args] if is_short else args)


entity = typer.Typer(
    cls=_ShowByDefault,
    help="Show who or what a name is (`hopstone entity NAME`), or correct that.",
    no_args_is_help=True,
    subcommand_metavar="NAME | COMMAND [ARGS]...",
)
_OneEntity = Annotated[str, typer.Argument(metavar="ENTITY", help="An id, or a name (in quotes) that only one has.")]


@entity.command()
def show(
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


@entity.command()
def merge(
    first: _OneEntity,
    others: Annotated[list[str], typer.Argument(metavar="ENTITY...", help="Those that are the same.")],
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Make one entity of several, under the first one's name."""
    with writing(store) as collection:
        _show_result("Merged into", collection.merge(first, *others), collection, as_json)


@entity.command()
def split(
    name: _OneEntity,
    documents: Annotated[list[str], typer.Argument(metavar="DOCUMENT...", help="Those that mean another.")],
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Make an entity's mentions in some documents an entity of their own."""
    with writing(store) as collection:
        _show_result("Split off", collection.split(name, documents), collection, as_json)


@entity.command()
def reassign(
    document: Annotated[str, typer.Argument(metavar="DOCUMENT", help="A document's id.")],
    words: Annotated[str, typer.Argument(metavar="WORDS", help="The mention, as the document has it.")],
    name: Annotated[str | None, typer.Argument(metavar="[ENTITY]", help="Whom it means, unless --new.")] = None,
    new: Annotated[bool, typer.Option("--new", help="It means someone who has no entity yet.")] = False,
    nth: Annotated[int | None, typer.Option(min=1, help="Which occurrence of the words, counting from 1.")] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Give one mention, with its facts, to another entity."""
    if new == (name is not None):
        raise InputError("Name the entity that the mention means, or give --new, but not both.")
    with writing(store) as collection:
        span = occurrence(collection.text(document), words, nth)
        _show_result("Given to", collection.reassign((document, *span), name), collection, as_json)


@entity.command()
def confirm(name: _OneEntity, store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False) -> None:
    """Say that all of an entity's mentions are rightly one."""
    with writing(store) as collection:
        _show_result("Confirmed", collection.confirm(name), collection, as_json)


@entity.command()
def distinguish(
    first: _OneEntity,
    others: Annotated[list[str], typer.Argument(metavar="ENTITY...", help="Those that are different.")],
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Say that several entities are different, and keep them so."""
    with writing(store) as collection:
        decision = collection.distinguish(first, *others)
    print_json(decision) if as_json else corrections.decisions([decision])


@entity.command()
def undo(
    decision: Annotated[int | None, typer.Argument(metavar="[NUMBER]", help="By default, the last.")] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Take back a decision."""
    with writing(store) as collection:
        undone = collection.undo(decision)
    if as_json:
        print_json(undone)
    else:
        say("Undone:")
        corrections.decisions([undone])


@entity.command()
def decisions(store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False) -> None:
    """List your decisions, with their numbers."""
    with Collection(store, create=False) as collection:
        (print_json if as_json else corrections.decisions)(collection.decisions())


def occurrence(text: str, words: str, nth: int | None) -> tuple[int, int]:
    wording = r"\s+".join(map(re.escape, words.split()))
    found = [each.span() for each in re.finditer(rf"(?<!\w){wording}(?!\w)", text)] if wording else []
    if not found:
        raise InputError(f'The document does not have the words "{words}". Give them as it writes them.')
    if nth is None and len(found) == 1:
        return found[0]
    if nth is None or nth > len(found):
        around = (" ".join(f"{text[max(a - 25, 0) : a]}[{text[a:b]}]{text[b : b + 25]}".split()) for a, b in found[:8])
        listing = "; ".join(f"{number}: “{each}”" for number, each in enumerate(around, 1))
        raise InputError(f'"{words}" occurs {count(len(found), "time")}. Say which with --nth. {listing}')
    return found[nth - 1]


def _show_result(done: str, result: Entity, collection: Collection, as_json: bool) -> None:
    if as_json:
        print_json(result)
        return
    documents = count(len({mention.quote.document for mention in collection.mentions(result)}), "document")
    say(f"{done} ", (result.name, "bold"), f" (id {result.id}), in {documents}.")
    say(("`hopstone entity undo` takes this back.", "dim"))


def register(app: typer.Typer) -> None:
    app.add_typer(entity, name="entity")
