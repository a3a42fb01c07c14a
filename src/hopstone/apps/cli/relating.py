"""The command that connects."""

from typing import Annotated, Literal

import typer

from hopstone.api.collection import Collection
from hopstone.apps.cli import display
from hopstone.apps.cli.common import DEFAULT_STORE, JsonOption, StoreOption, print_json
from hopstone.apps.cli.saving import CitedOption, HtmlOption, save_cited, save_page
from hopstone.apps.cli.scope_options import AfterOption, AuthorOption, BeforeOption, WithinOption


def relate(
    head: Annotated[str, typer.Argument(metavar="A", help="A name, or an entity's id.")],
    tail: Annotated[str, typer.Argument(metavar="B", help="Another.")],
    k: Annotated[int, typer.Option("-k", "--limit", min=1, help="How many paths.")] = 3,
    score: Annotated[Literal["default", "paper"], typer.Option(help="'paper' is PILOT's equation 3.")] = "default",
    strict: Annotated[
        bool, typer.Option("--strict", help="Only bridges that the knowledge base ties to both.")
    ] = False,
    within: WithinOption = None,
    after: AfterOption = None,
    before: BeforeOption = None,
    author: AuthorOption = None,
    html: HtmlOption = None,
    cited: CitedOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Show how two entities are connected across documents."""
    with Collection(store, create=False) as collection:
        connection = collection.relate(
            head, tail, k, score=score, strict=strict, within=within, after=after, before=before, author=author
        )
        save_page(connection, html, collection)
        save_cited(connection, cited, collection)
    (print_json if as_json else display.connection)(connection)
