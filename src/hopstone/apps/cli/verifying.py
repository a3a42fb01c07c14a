"""The command that checks a draft."""

import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from hopstone.api.collection import Collection
from hopstone.api.drafts import read_draft, read_streamed_draft
from hopstone.api.pages import kept, wording
from hopstone.apps.cli import display
from hopstone.apps.cli.common import DEFAULT_STORE, JsonOption, StoreOption, complain, print_json, progress_bar, say
from hopstone.apps.cli.saving import CitedOption, HtmlOption, save, save_cited, save_page
from hopstone.apps.cli.scope_options import AfterOption, AuthorOption, BeforeOption, WithinOption
from hopstone.errors import InputError
from hopstone.records import CheckedDraft, Finding

FAILED_CHECK = 3  # as an exit status, apart from 1 for an error and 2 for a wrong option
_COLOURS = {"supported": "green", "contradicted": "red", "disputed": "magenta", "unsupported": "yellow"}


def verify(
    draft: Annotated[list[str], typer.Argument(metavar="DRAFT", help="A claim, a file, or - for standard input.")],
    fail_on: Annotated[
        Literal["unsupported", "contradicted"] | None,
        typer.Option(help="Exit with 3 if any claim is not supported, or only if one is contradicted or disputed."),
    ] = None,
    html: HtmlOption = None,
    markdown: Annotated[
        Path | None, typer.Option("--markdown", metavar="FILE", help="Also save the draft with footnotes as Markdown.")
    ] = None,
    cited: CitedOption = None,
    within: WithinOption = None,
    after: AfterOption = None,
    before: BeforeOption = None,
    author: AuthorOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Check each claim of a sentence or a draft against the documents."""
    with Collection(store, create=False) as collection, progress_bar("Checking") as progress:
        text, file = _read(draft)
        _check_outputs(file, html, markdown, cited)
        found = collection.verify(text, within=within, after=after, before=before, author=author, progress=progress)
        if not found:
            raise InputError(f"{file or 'The draft'} has only headings and questions. Give a statement to check.")
        checked, title = CheckedDraft(text, tuple(found)), file.name if file else None
        save_page(checked, html, collection, title)
        save_cited([each for each in found if each.verdict != "unsupported"], cited, collection)
        if markdown:
            save(checked.to_markdown(title).encode(), markdown, collection)
    if as_json:
        print_json(checked)
    else:
        for number, finding in enumerate(found, 1):
            _show(number, finding)
        say((wording.tally(found), "bold"))
    passing = ("supported",) if fail_on == "unsupported" else ("supported", "unsupported")
    if fail_on and (failed := [each for each in found if each.verdict not in passing]):
        complain(f"The draft fails the check on {wording.tally(failed)}")
        raise typer.Exit(FAILED_CHECK)


def _read(arguments: list[str]) -> tuple[str, Path | None]:
    """The draft's text, and its file if it has one. A mistyped file name must not be checked as a claim."""
    from hopstone.formats import can_read

    text = " ".join(arguments)
    if text == "-":
        return read_streamed_draft(sys.stdin.buffer, "Standard input"), None
    files = [each for each in arguments if os.path.isfile(each)]  # noqa: PTH113 (a claim may be too long for `Path`)
    if len(files) == len(arguments) > 1:
        raise InputError(f"{len(files)} files were given. Check one draft at a time.")
    if text in files or len(text.split()) == 1 or (Path(text).suffix[1:].isalpha() and can_read(Path(text))):
        return read_draft(text), Path(text).expanduser()
    return text, None


def _check_outputs(draft: Path | None, html: Path | None, markdown: Path | None, cited: Path | None) -> None:
    """Before the work, which for a book is long."""
    if cited:
        kept.by_ending(cited, kept.BIBLIOGRAPHIES)
    for path in (each.expanduser() for each in (html, markdown, cited) if each):
        if draft and path.exists() and path.samefile(draft):
            raise InputError(f"{draft} is the draft itself, and would be overwritten. Give the result another name.")
        if not path.parent.is_dir():
            raise InputError(f"{path} cannot be written, since there is no folder {path.parent}. Create it first.")


def _show(number: int, finding: Finding) -> None:
    verdict = (finding.verdict, f"bold {_COLOURS[finding.verdict]}")
    say(f"{number}. ", verdict, (f" ({finding.confidence:.0%})", "dim"), f" {finding.claim}")
    if finding.note:
        say((finding.note, "dim"), indent=3)
    for quote in finding.evidence:
        if finding.verdict != "supported":
            say((f"{wording.bearing(quote, finding)}:", "dim"), indent=3)
        display.quote(quote, 3)
