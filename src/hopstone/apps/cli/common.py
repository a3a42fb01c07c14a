"""What the commands share: their options, and how results, progress and errors reach the terminal."""

import contextlib
import dataclasses
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.padding import Padding
from rich.progress import BarColumn, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bar
from rich.table import Table
from rich.text import Text

from hopstone.records import Progress
from hopstone.system.controls import escaped, plain

DEFAULT_STORE = Path("hopstone.hop")
StoreOption = Annotated[Path, typer.Option("--store", envvar="HOPSTONE_STORE", metavar="FILE", help="The store.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ParserOption = Annotated[
    str | None, typer.Option(metavar="FOLDER_OR_HUB_NAME", help="A seq2seq AMR parser to use for the built-in one.")
]

Styled = str | tuple[str, str]  # text, or text and its style


def say(*parts: Styled, indent: int = 0) -> None:
    """Print one paragraph. Whatever a document holds is shown as text, never taken for markup or terminal codes."""
    console = Console(highlight=False)
    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    text = Text.assemble(*((plain(words), style) for words, style in styled))
    if console.is_terminal:
        console.print(Padding(text, (0, 0, 0, indent), expand=False), width=min(console.width, 110))
    else:
        print(" " * indent + text.plain)


def complain(message: str) -> None:
    print(f"hopstone: {plain(message)}", file=sys.stderr)


def print_json(value: object) -> None:
    is_utf8 = (sys.stdout.encoding or "").lower().startswith("utf")
    print(escaped(json.dumps(value, default=dataclasses.asdict, ensure_ascii=not is_utf8, indent=2)))


def print_table(columns: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    """In a file or a pipe, no cell is wrapped."""
    table = Table(box=None, pad_edge=False)
    for column in columns:
        table.add_column(Text(plain(column)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    Console(highlight=False, width=None if sys.stdout.isatty() else 10_000).print(table)


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@contextlib.contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar on standard error, which appears at the first report. In a log it is a line for each tenth."""
    console = Console(stderr=True)
    columns = TextColumn(label), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    bar = Bar(*columns, console=console, transient=True, redirect_stdout=False)
    task = bar.add_task(label, total=None)
    logged = 0

    def report(done: float, total: int | None) -> None:
        nonlocal logged
        bar.update(task, completed=done, total=total)
        if console.is_terminal:
            bar.start()
        elif total and (tenths := int(10 * done / total)) > logged and (bar.tasks[0].elapsed or 0) > 10:
            logged = tenths
            print(f"{label} {10 * tenths}%", file=sys.stderr)

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
