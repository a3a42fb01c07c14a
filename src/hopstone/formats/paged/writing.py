"""Lines, in the order of reading, written out as a document with its pages, notes, rows and deletions."""

import dataclasses
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from hopstone.formats.grids import GridCell, set_out, written
from hopstone.formats.paged.breaks import PARAGRAPH, SPACE
from hopstone.formats.paged.hyphens import Hyphens
from hopstone.formats.paged.marked import Mark, Marked, concatenated, cut
from hopstone.formats.paged.page import SOFT_HYPHEN, UNREAD, Line, TableCell
from hopstone.records import documents

_BROKEN = re.compile(r"\w-$")


@dataclasses.dataclass
class Item:
    """A line, the number of its page, and what parts it from the next."""

    line: Line
    page: int
    gap: str


def document(name: str, items: list[Item], page_count: int) -> documents.Document:
    hyphens = Hyphens([item.line.text for item in items])
    pages = {cell: item.page for item in items for row in item.line.table or () for cell in row}
    whole = cut(concatenated(_parts(_with_whole_tables(items), hyphens, pages)))
    text = whole.text.rstrip()
    marks: dict[str, list[Mark]] = defaultdict(list)
    for mark in whole.marks:
        marks[mark.kind].append(mark._replace(start=min(mark.start, len(text)), end=min(mark.end, len(text))))
    starts: list[int] = []
    for mark in marks["page"]:
        starts += [mark.start] * (mark.page + 1 - len(starts))
    return documents.Document(
        name,
        text,
        pages=(*starts, *[len(text)] * (page_count - len(starts))),
        rows=tuple(documents.Row(mark.start, mark.end) for mark in marks["row"]),
        cells=tuple(documents.Cell(mark.start, mark.end, mark.value) for mark in marks["cell"]),
        notes=tuple(_notes(marks["note"], marks["reference"])),
        deletions=tuple(documents.Deletion(mark.start, mark.value) for mark in sorted(marks["deletion"])),
        names=tuple(_names(marks["name"], text)),
    )


def _with_whole_tables(items: list[Item]) -> list[Item]:
    """A table may go on over the page, and so may a form, unless it begins again with its first label."""
    kept: list[Item] = []
    table = form = None
    for item in items:
        line, rows = item.line, item.line.table
        if rows and line.is_form:
            if form and form[0][0].lines[0].text not in (row[0].lines[0].text for row in rows):
                form += rows
                continue
            form = rows
        elif rows and table and table[0] < item.page and _width(table[1][-1]) == _width(rows[0]):
            table[1].extend(rows)
            table = item.page, table[1]
            continue
        elif not line.note:
            table = (item.page, rows) if rows else None
        kept.append(item)
    return kept


def _width(row: list[TableCell]) -> int:
    return sum(cell.columns for cell in row)


def _parts(items: list[Item], hyphens: Hyphens, pages: dict[TableCell, int]) -> Iterator[Marked]:
    page = -1
    for note, group in itertools.groupby(itertools.zip_longest(items, items[1:]), lambda pair: pair[0].line.note):
        parts = []
        for item, following in group:
            line = item.line
            if item.page > page:
                parts.append(Marked("", marks=(Mark("page", 0, 0, page=(page := item.page)),)))
            if line.table:
                parts.append(_table(line.table, line.is_form, hyphens, pages))
            else:
                parts.append(_ended(line, item.gap, following.line.text if following else "", hyphens, item.page))
        whole = concatenated(parts)
        if note:
            whole.marks += (Mark("note", 0, len(whole.text.rstrip()), note.label, note.author, page),)
        yield whole


def _ended(line: Line, gap: str, following: str, hyphens: Hyphens, page: int) -> Marked:
    """A line with the gap after it, or else without the hyphen that broke its last word."""
    text = line.text
    if text.endswith(SOFT_HYPHEN):
        text, gap = (text[:-1], "") if gap == SPACE else (f"{text[:-1]}-", gap)
    elif gap == SPACE and _BROKEN.search(text[-2:]):
        text, gap = text if hyphens.belongs(text, following) else text[:-1], ""
    elif gap == SPACE and re.fullmatch(r"\S[—–/]", text[-2:]):
        gap = ""
    marks = (m._replace(start=min(m.start, len(text)), end=min(m.end, len(text)), page=page) for m in line.marks)
    return Marked(text + gap, marks=tuple(marks))


def _table(rows: list[list[TableCell]], is_form: bool, hyphens: Hyphens, pages: dict[TableCell, int]) -> Marked:
    contents: dict[GridCell, tuple[Marked, int]] = {}
    grid: list[list[GridCell]] = []
    for row in rows:
        grid.append([])
        for cell in row:
            pairs = zip(cell.lines, [*(line.text for line in cell.lines[1:]), ""], strict=False)
            content = cut(concatenated(_ended(a, SPACE * bool(b), b, hyphens, pages[cell]) for a, b in pairs))
            grid[-1].append(GridCell(content.text, cell.columns, cell.rows))
            contents[grid[-1][-1]] = content, pages[cell]
    out = written([[(label.text.rstrip(":. "), value) for label, value in grid]]) if is_form else set_out(grid)
    marks = [Mark("row", row.start, row.end) for row in out.rows]
    marks += (Mark("cell", cell.start, cell.end, cell.column) for cell in out.cells)
    for written_cell, at in out.placed:
        if written_cell in contents:
            content, page = contents.pop(written_cell)
            marks += (mark.moved(at) for mark in content.marks)
            start = out.text.rfind("\n", 0, at) + 1
            marks += [Mark("page", start, start, page=page)] * (not is_form)
    marks += (m._replace(start=0, end=0) for left, _ in contents.values() for m in left.marks if m.kind != "name")
    return Marked(out.text + PARAGRAPH * bool(out.text), marks=tuple(marks))


def _notes(notes: Iterable[Mark], references: list[Mark]) -> Iterator[documents.Note]:
    """A note's mark is the one with its label on its own page, or else the first before it that has no note."""
    waiting: dict[str, list[Mark]] = defaultdict(list)
    for reference in references:
        waiting[reference.value].append(reference)
    for note in (note for note in notes if note.start < note.end):
        earlier = [mark for mark in waiting[note.value] if mark.page <= note.page]
        earlier = earlier or [mark for mark in waiting[UNREAD] if mark.page == note.page and note.value.isdigit()]
        mark = min(earlier, key=lambda mark: mark.page != note.page, default=note)
        if earlier:
            waiting[mark.value].remove(mark)
        yield documents.Note(note.start, note.end, mark.start, note.author)


def _names(marks: list[Mark], text: str) -> list[documents.TaggedName]:
    """Names are tagged word by word, so neighbours of one type are one name."""
    names: list[documents.TaggedName] = []
    for mark in (mark for mark in marks if mark.start < mark.end):
        goes_on = names and names[-1].type == mark.value and not text[names[-1].end : mark.start].strip(" -")
        names.append(documents.TaggedName(names.pop().start if goes_on else mark.start, mark.end, mark.value))
    return names
