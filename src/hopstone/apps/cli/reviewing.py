"""The commands that show what is in doubt, and that correct facts."""

from typing import Annotated

import typer

from hopstone.api.collection import Collection
from hopstone.apps.cli import corrections, identity
from hopstone.apps.cli.common import DEFAULT_STORE, JsonOption, StoreOption, print_json, say
from hopstone.apps.cli.documents import writing
from hopstone.records import Decision
from hopstone.records.assertions import Factuality
from hopstone.records.identity import SuggestionKind

fact = typer.Typer(help="Reject, confirm or add a fact.", no_args_is_help=True)

_About = Annotated[str | None, typer.Argument(metavar="[ENTITY]", help="By default, everyone.")]
_Limit = Annotated[int, typer.Option(min=1, help="How many to show.")]
_Head = Annotated[str, typer.Argument(metavar="HEAD", help="An id, or a name (in quotes) that only one has.")]
_Label = Annotated[str, typer.Argument(metavar="LABEL", help='Such as "mother" or "date of birth".')]
_Tail = Annotated[str, typer.Argument(metavar="TAIL", help="An id, a name or a value.")]
_Only = Annotated[str | None, typer.Option(metavar="ID", help="Only in this document.")]


def conflicts(
    name: _About = None, limit: _Limit = 20, store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """List where the sources disagree."""
    with Collection(store, create=False) as collection:
        (print_json if as_json else corrections.conflicts)(collection.conflicts(name, limit=limit))


def review(
    name: _About = None,
    kind: Annotated[SuggestionKind | None, typer.Option(help="Only those of this kind.")] = None,
    limit: _Limit = 10,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """List the merges, conflicts and facts that most need a look."""
    with Collection(store, create=False) as collection:
        (print_json if as_json else corrections.suggestions)(collection.review(name, kind=kind, limit=limit))


@fact.command()
def reject(
    head: _Head,
    label: _Label,
    tail: _Tail,
    document: _Only = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Say that a fact's quotes do not state it."""
    with writing(store) as collection:
        _show(collection.reject_fact((head, label, tail), document), as_json)


@fact.command()
def confirm(
    head: _Head,
    label: _Label,
    tail: _Tail,
    document: _Only = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Say that a fact's quotes do state it."""
    with writing(store) as collection:
        _show(collection.confirm_fact((head, label, tail), document), as_json)


@fact.command()
def add(
    head: _Head,
    label: _Label,
    tail: _Tail,
    document: Annotated[str, typer.Option(metavar="ID", help="The document that states it.")],
    quote: Annotated[str, typer.Option(metavar="WORDS", help="Some words of the sentence that states it.")],
    nth: Annotated[int | None, typer.Option(min=1, help="Which occurrence of the words, counting from 1.")] = None,
    status: Annotated[Factuality, typer.Option(help="How the sentence puts it.")] = "asserted",
    time: Annotated[str | None, typer.Option(metavar="WHEN", help='Such as "May 1851" or "1851 to 1860".')] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Add a fact that a sentence states."""
    with writing(store) as collection:
        cited = (document, *identity.occurrence(collection.text(document), quote, nth))
        _show(collection.add_fact(head, label, tail, cited, status=status, time=time), as_json)


def _show(decision: Decision, as_json: bool) -> None:
    if as_json:
        print_json(decision)
        return
    corrections.decisions([decision])
    say(("`hopstone fact undo` takes this back.", "dim"))


def register(app: typer.Typer) -> None:
    for command in (conflicts, review):
        app.command()(command)
    for shared in (identity.undo, identity.decisions):
        fact.command()(shared)
    app.add_typer(fact, name="fact")
