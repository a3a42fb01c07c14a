"""The commands that search passages and list facts."""

from typing import Annotated, Any

import typer

from hopstone.api.collection import Collection
from hopstone.apps.cli import display
from hopstone.apps.cli.common import DEFAULT_STORE, JsonOption, StoreOption, complain, print_json, say
from hopstone.apps.cli.scope_options import AfterOption, AuthorOption, BeforeOption, StatusOption, WithinOption
from hopstone.models.startup import short_lived
from hopstone.records import Page
from hopstone.records.assertions import chosen


def search(
    query: Annotated[
        list[str], typer.Argument(metavar="QUERY", help='Words or a question; "a phrase", -word, OR, prefix*.')
    ],
    k: Annotated[int, typer.Option("-k", "--limit", min=1, help="How many passages.")] = 5,
    offset: Annotated[int, typer.Option(min=0, help="How many to pass over.")] = 0,
    within: WithinOption = None,
    after: AfterOption = None,
    before: BeforeOption = None,
    author: AuthorOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Find the passages that bear on a query."""
    with short_lived(), Collection(store, create=False) as collection:
        hits = collection.search(
            " ".join(query), k, offset=offset, within=within, after=after, before=before, author=author
        )
    if as_json:
        _print_page(hits)
    else:
        display.hits(hits, offset)


def facts(
    document: Annotated[str | None, typer.Option(metavar="ID", help="Only this document's.")] = None,
    entity: Annotated[str | None, typer.Option(metavar="NAME", help="Only those about this entity.")] = None,
    within: WithinOption = None,
    after: AfterOption = None,
    before: BeforeOption = None,
    author: AuthorOption = None,
    status: StatusOption = "asserted",
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """List what the sentences state about the entities."""
    with Collection(store, create=False) as collection:
        found = collection.facts(
            document=document,
            entity=entity,
            status=chosen(status),
            within=within,
            after=after,
            before=before,
            author=author,
        )
    if as_json:
        _print_page(found)
        return
    if not found:
        say("No facts found.")
    for fact in found:
        display.fact(fact)
    display.note(found.note)


def _print_page(page: Page[Any]) -> None:
    """As a plain list, with its note on standard error."""
    print_json(page)
    if page.note:
        complain(page.note)
