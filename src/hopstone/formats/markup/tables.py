"""A table amid the text. Its cells keep their links, names and notes."""

import functools
from dataclasses import dataclass

from hopstone.formats import grids
from hopstone.formats.markup.writer import PARAGRAPH, Writer
from hopstone.records.documents import Cell, Link, Row, TaggedName

_PAGE_OF_TEXT = 400  # characters in a cell, from which its paragraphs are taken for those of the page


@dataclass
class TableCell:
    """As in HTML, a place that another cell spans is left out of its row."""

    content: Writer
    columns: int = 1
    rows: int = 1
    is_heading: bool = False


def write(writer: Writer, rows: list[list[TableCell]]) -> None:
    """The paragraphs of a cell run together, unless the table only lays out the page."""
    if _lays_out(rows):
        for cell in (cell for row in rows for cell in row):
            writer.embed(cell.content)
        return
    contents: dict[grids.GridCell, Writer] = {}
    grid: list[list[grids.GridCell]] = []
    for row in rows:
        grid.append([_flat(cell) for cell in row])
        contents.update(zip(grid[-1], (cell.content for cell in row), strict=True))
    table = grids.set_out(grid)
    start = _insert(writer, table)
    placed: set[grids.GridCell] = set()
    for each, at in table.placed:
        if content := contents.get(each):
            content.annotations = [
                annotation for annotation in content.annotations if _is_kept(annotation, each in placed)
            ]
            writer.adopt(content, functools.partial(_moved, content.text(), start + at))
            placed.add(each)
    for each in (each for each in contents if each not in placed):  # a heading, or a cell that is all struck out
        contents[each].annotations = [found for found in contents[each].annotations if not hasattr(found, "start")]
        writer.adopt(contents[each], lambda _: start)
    writer.space()


def merged(rows: list[list[tuple[TableCell, str]]]) -> list[list[TableCell]]:
    """Word has a cell in every place, and says of some that they are part of the one "above" or to the "left"."""
    kept: list[list[TableCell]] = []
    above: dict[int, TableCell] = {}
    for row in rows:
        kept.append([])
        column, here = 0, {}
        for cell, part_of in row:
            if part_of == "above" and column in above:
                here[column] = above[column]
                here[column].rows += 1
            elif part_of == "left" and kept[-1]:
                kept[-1][-1].columns += cell.columns
            else:
                kept[-1].append(cell)
                here[column] = cell
            column += cell.columns
        above = here
    return kept


def form(writer: Writer, fields: list[tuple[str, str]]) -> None:
    """Labels and their values as one record."""
    _insert(writer, grids.form(fields))


def _insert(writer: Writer, table: grids.SetOut) -> int:
    start = writer.insert(table.text)
    structure = Writer()
    structure.annotations = [*table.rows, *table.cells]
    writer.adopt(structure, lambda at: start + at)
    return start


def _lays_out(rows: list[list[TableCell]]) -> bool:
    cells = [cell for row in rows for cell in row]
    if all(len(row) < 2 for row in rows):
        return True
    return not any(cell.is_heading for cell in cells) and any(_is_page(cell.content) for cell in cells)


def _is_page(content: Writer) -> bool:
    text = content.text()
    return (len(text) > _PAGE_OF_TEXT and PARAGRAPH in text) or any(isinstance(a, Row) for a in content.annotations)


def _flat(cell: TableCell) -> grids.GridCell:
    text = cell.content.text().replace(PARAGRAPH, " ").replace("\n", " ")
    return grids.GridCell(text, min(max(cell.columns, 1), 1000), max(cell.rows, 1), cell.is_heading)


def _is_kept(annotation: object, is_repeat: bool) -> bool:
    """A cell that spans rows has its links and names in each, and its notes and deletions once."""
    return not isinstance(annotation, Row | Cell) and (not is_repeat or isinstance(annotation, Link | TaggedName))


def _moved(text: str, start: int, at: int) -> int:
    return start + at - text.count(PARAGRAPH, 0, at)
