"""The commands that survey a collection: a person's dossier, the overview, and a register."""

from pathlib import Path
from typing import Annotated

import typer

from hopstone.api.collection import Collection
from hopstone.api.pages import kept, wording
from hopstone.api.pages.outline import Outline
from hopstone.apps.cli.common import DEFAULT_STORE, JsonOption, StoreOption, count, print_json, print_table, say
from hopstone.apps.cli.saving import save
from hopstone.apps.cli.scope_options import AfterOption, AuthorOption, BeforeOption, WithinOption
from hopstone.english.dates import in_words
from hopstone.records import Overview, Table


def dossier(
    name: Annotated[list[str], typer.Argument(metavar="NAME", help="A name, or an id.")],
    output: Annotated[
        list[Path] | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help="Save it as .html, .md or .docx, the family as .ged, or its sources as .ris or .json.",
        ),
    ] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Gather a person's life, family, correspondents and disagreements, with footnotes."""
    kinds = {file: kept.by_ending(file, kept.FORMATS) for file in output or ()}
    with Collection(store, create=False) as collection:
        found = collection.dossier(" ".join(name))
        for file, kind in kinds.items():
            save(kind.write(found), file, collection)
    if as_json:
        print_json(found)
    elif kinds:
        say(f"Saved the dossier of {found.entity.name} as {', '.join(map(str, kinds))}. {found.note or ''}".strip())
    else:
        _show_dossier(Outline(found))


def overview(
    limit: Annotated[int, typer.Option(min=1, help="How many of each kind.")] = 12,
    within: WithinOption = None,
    after: AfterOption = None,
    before: BeforeOption = None,
    author: AuthorOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Show the main people, places and years, and who wrote to whom."""
    with Collection(store, create=False) as collection:
        found = collection.overview(within=within, after=after, before=before, author=author, limit=limit)
    if as_json:
        print_json(found)
    else:
        _show_overview(found, limit)


def table(
    source: Annotated[str, typer.Argument(metavar="ID", help="A file's or a document's.")],
    number: Annotated[int, typer.Option(min=0, help="Which of its tables, from 0.")] = 0,
    containing: Annotated[str, typer.Option(metavar="WORDS", help='Only rows with these, or "column: words".')] = "",
    sort: Annotated[str | None, typer.Option(metavar="COLUMN", help="Put the rows in its order.")] = None,
    descending: Annotated[bool, typer.Option("--descending", help="The greatest or latest first.")] = False,
    limit: Annotated[int, typer.Option(min=1, help="How many rows.")] = 50,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Show a register as a table."""
    with Collection(store, create=False) as collection:
        found = collection.table(source, number, containing=containing, sort=sort, descending=descending, limit=limit)
    (print_json if as_json else _show_table)(found)


def _show_dossier(outline: Outline) -> None:
    say((outline.title, "bold"))
    if outline.preamble:
        say((outline.preamble, "dim"))
    if not outline.sections:
        say(wording.NOTHING_SAID)
    for section in outline.sections:
        _heading(section.heading)
        for line in [*section.lines, *(line for accounts in section.disagreements for line in accounts)]:
            lead, remark = f"{line.lead}: " if line.lead else "", f" ({line.remark})" if line.remark else ""
            say((lead, "bold"), line.text, (f" [{line.note}]", "cyan"), (remark, "dim"), indent=2)
    if outline.footnotes:
        _heading("Notes")
    for number, note in enumerate(outline.footnotes, 1):
        say((f"[{number}] ", "cyan"), note, indent=2)


def _show_overview(found: Overview, limit: int) -> None:
    main = {"People": found.people, "Organizations": found.organizations, "Places": found.places}
    lists = {
        heading: [
            (each.entity.name, f"{count(each.mentions, 'mention')} in {count(each.documents, 'document')}")
            for each in tallies
        ]
        for heading, tallies in main.items()
    }
    busiest = sorted(found.years, key=lambda each: -each.written - each.mentioned)[:limit]
    lists["Years"] = [
        (str(each.year), f"{count(each.written, 'document')}, {count(each.mentioned, 'mention')}")
        for each in found.years
        if each in busiest
    ]
    lists["Who wrote to whom"] = [
        (
            f"{each.author.name} to {each.recipient.name}",
            count(len(each.letters), "letter") + (f", {in_words(each.period)}" if each.period else ""),
        )
        for each in found.correspondence
    ]
    say(found.note or ("The collection at a glance" if any(lists.values()) else "Nobody and nothing is named here."))
    for heading, lines in lists.items():
        if lines:
            _heading(heading)
        for name, detail in lines:
            say(name, (f" ({detail})", "dim"), indent=2)


def _show_table(found: Table) -> None:
    print_table(found.columns, (row.cells for row in found.rows))
    others = f" This is one of {found.tables} tables: see --number." if found.tables > 1 else ""
    say((f"{len(found.rows):,} of {count(found.rows.total, 'row')}.{others}", "dim"))


def _heading(text: str) -> None:
    print()
    say((text, "bold underline"))
