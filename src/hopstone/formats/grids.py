r"""Setting a table out as text. A row means nothing without its headings, so each repeats them and can be quoted alone.

>>> grid = [["Vessel", "Built"], ["Petrel", "1857"], ["Tern", "1860"]]
>>> set_out([[GridCell(text) for text in row] for row in grid]).text
'Vessel: Petrel; Built: 1857\n\nVessel: Tern; Built: 1860'
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hopstone.english.headings import is_prose
from hopstone.formats.header import GridCell, Record, filled
from hopstone.formats.sections import sections, spread
from hopstone.records.documents import Cell, Row

__all__ = ["GridCell", "SetOut", "form", "set_out", "written"]


@dataclass(frozen=True)
class SetOut:
    """`placed` has each offset at which a cell's text was written. One that spans rows is written in each."""

    text: str
    rows: tuple[Row, ...]
    cells: tuple[Cell, ...]
    placed: list[tuple[GridCell, int]]


def set_out(grid: Sequence[Sequence[GridCell]], start: int = 0) -> SetOut:
    """A table whose text will begin at the offset `start`. As in HTML, a place that another cell spans is left out."""
    lines = list(spread(grid))
    if all(len(filled(line)) < 2 for line in lines):
        return written(([("", cell)] for cell in filled([cell for line in lines for cell in line])), start)
    records: list[Record] = []
    for section in sections(enumerate(lines)):
        records += ([("", cell)] for _, line in section.titles for cell in filled(line))
        records += [record for _, record in section.records] or [[("", GridCell("; ".join(section.headings)))]]
    return written(records, start)


def form(fields: Iterable[tuple[str, str]], start: int = 0) -> SetOut:
    """Labels and their values as one record."""
    return written([[(" ".join(label.split()).rstrip(": "), GridCell(value)) for label, value in fields]], start)


def written(records: Iterable[Record], start: int = 0) -> SetOut:
    """A paragraph for each record, with any prose last. One cell under no heading is a caption, and not a row."""
    paragraphs, rows, cells, placed = [], [], [], []
    for record in records:
        shown = [(heading, cell) for heading, cell in dict.fromkeys(record) if cell.text]
        shown.sort(key=lambda each: is_prose(each[1].text))
        parts, own, end = [], [], start - len("; ")
        for heading, cell in shown:
            parts.append(f"{heading}: {cell.text}" if heading else cell.text)
            end += len("; ") + len(parts[-1])
            own.append(Cell(end - len(cell.text), end, heading, cell.date))
            placed.append((cell, end - len(cell.text)))
        if len(shown) > 1 or any(heading for heading, _ in shown):
            rows.append(Row(start, end))
            cells += own
        if shown:
            paragraphs.append("; ".join(parts))
            start = end + len("\n\n")
    return SetOut("\n\n".join(paragraphs), tuple(rows), tuple(cells), placed)
