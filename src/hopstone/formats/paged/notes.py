"""Footnotes: the small print at the foot of a column, each opened by the label that its mark has in the text."""

import re

from hopstone.formats.paged.breaks import Column
from hopstone.formats.paged.page import UNREAD, Line, Note

_SMALL_PRINT = 0.92  # of the usual size
_LABEL = re.compile(r"\[?(\d{1,3}(?!\d)|[*†‡§¶]+|[a-z]\b|[ivx]+\b)")


def take(column: Column, body_size: float) -> list[Line]:
    """Cut off the small print, or whatever follows the first line that opens as a note to this page does."""
    lines = column.lines
    labels = {mark.value for line in column.page.lines for mark in line.marks if mark.kind == "reference"}
    at = 1 + max((i for i, line in enumerate(lines) if line.size > _SMALL_PRINT * body_size), default=len(lines))
    at = 0 if at > len(lines) and _label(lines[0], labels) else at
    if column.page.is_scan:  # where the size of type is only a guess
        is_foot = lines[-1].baseline >= max(line.baseline for line in column.page.lines)
        first = min(at, len(lines) - 3 * (is_foot and UNREAD not in labels))
        at = next((i for i, line in enumerate(lines) if i >= first and _label(line, labels)), len(lines))
    _label_notes(lines[at:], labels)
    _label_notes(lines[:at], set())
    if not at:
        return []
    column.lines, notes = lines[:at], lines[at:]
    return notes


def _label(line: Line, labels: set[str]) -> str:
    opening = _LABEL.match(line.text)
    return line.label or (opening[1] if opening and {opening[1], UNREAD} & labels else "")


def _label_notes(lines: list[Line], labels: set[str]) -> None:
    """Among other text, only a raised label after a gap or another note opens a note, as at the end of a book."""
    above = None
    for line in lines:
        is_close = above and line.baseline - above.baseline < 1.5 * line.size and abs(line.size - above.size) < 0.5
        if line.note or line.table:
            pass
        elif (label := _label(line, labels)) and (labels or not is_close or (above and above.note)):
            line.note, labels = Note(label), labels - {label} or labels
        elif above and is_close:
            line.note = above.note
        above = line
