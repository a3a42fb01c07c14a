"""The options that keep a command to a part of the collection."""

from typing import Annotated, Any

import typer

from hopstone.records.assertions import StatusFilter


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel="Scope")


WithinOption = Annotated[list[str] | None, _option("ID", "Only this document or folder. May be repeated.")]
AfterOption = Annotated[str | None, _option("DATE", "Only what is dated then or later.")]
BeforeOption = Annotated[str | None, _option("DATE", "Only what is dated then or earlier.")]
AuthorOption = Annotated[str | None, _option("NAME", "Only what this person wrote.")]
StatusOption = Annotated[StatusFilter, typer.Option(help="Only the facts that have this status.")]
