"""A filled form is one record, of each value under the label that is printed beside it.

A value that completes a sentence ("I, ___, of Leeds") or stands in a grid is read where it stands.
"""

import re

from hopstone.english.headings import is_familiar
from hopstone.formats.paged.marked import cut
from hopstone.formats.paged.page import Blank, Box, Line, Sheet, TableCell, Word, phrase

_LEADERS = re.compile(r"_{2,}|\.{4,}|…{2,}")
_FILLED = re.compile(r"([A-Z][^:]{1,30}): (?!.*:)(\S.{0,60})")
_LONGEST_LABEL = 8  # words, unless it ends as a question does


def read_leaders(sheet: Sheet) -> None:
    """Dots and underscores that have been written on are blanks. Others may stand for a name: "Mr. B___"."""
    kept: list[Word] = []
    written: list[Word] = []
    for word in sheet.words:
        parts, used = [word] if word.text.isalpha() else word.split(_LEADERS), []
        for part in (part for part in parts if _LEADERS.fullmatch(part.text)):
            box = Box(part.left, part.baseline - part.size, part.right, part.baseline)
            over = [each for each in sheet.words if box.holds(each) and not _LEADERS.search(each.text)]
            if over or any(blank.box.meets(box) for blank in sheet.blanks):
                used.append(part)
                sheet.blanks.append(Blank(box, phrase(over)))
                written += over
        kept += [part for part in parts if part not in used] if used else [word]
    sheet.words = [word for word in kept if word not in written] if written else kept


def fill(lines: list[Line], blanks: list[Blank], em: float) -> list[Line]:
    printed, fields = list(lines), []
    for blank in (blank for blank in blanks if blank.value.text.strip()):
        box, level = blank.box, [line for line in printed if _is_level(line, blank.box)]
        before = max((line for line in level if line.right < box.left + em), key=lambda x: x.right, default=None)
        after = min((line for line in level if line.left > box.right - em), key=lambda x: x.left, default=None)
        value = _placed(blank, before or after, em)
        goes_on = after and after.left < box.right + 2 * em and re.match(r"[a-z,.;]", after.text)
        if goes_on or _is_in_grid(box, blanks, printed) or not cut(value).text:
            lines = [*lines, value]
        elif label := _label(box, before, printed, blanks):
            fields.append((label, value))
        elif blank.name and not (before and box.left - before.right < 2 * em):
            fields.append((Line(blank.name, box.left, box.left, value.baseline, em, value.order), value))
        else:
            lines = [*lines, value]
    return _with_record(lines, fields) if fields else lines


def _is_level(line: Line, box: Box) -> bool:
    return box.top - 0.2 * line.size < line.middle < min(box.bottom, box.top + 2.5 * line.size) + 0.2 * line.size


def _placed(blank: Blank, beside: Line | None, em: float) -> Line:
    box, text = blank.box, blank.value.text
    baseline, size, order = (beside.baseline, beside.size, beside.order) if beside else (box.middle + 0.3 * em, em, 0)
    block = beside.block if beside else 0
    return Line(text, box.left, box.right, baseline, size, order, marks=blank.value.marks, block=block)


def _is_in_grid(box: Box, blanks: list[Blank], lines: list[Line]) -> bool:
    """Whether it has other blanks beside it and above or below it, with no label between."""
    others = [blank.box for blank in blanks if blank.box is not box]
    across = [other for other in others if abs(other.middle - box.middle) < 2]
    down = [other for other in others if abs(other.left - box.left) < 2 and abs(other.top - box.top) < 3 * box.height]
    return all(any(not any(map(box.joined(other).holds, lines)) for other in side) for side in (across, down))


def _label(box: Box, before: Line | None, lines: list[Line], blanks: list[Blank]) -> Line | None:
    """It is on the left, or just above, or in small type just below."""
    if before:
        return before if _is_label(before.text) else None
    aligned = [line for line in lines if line.left < box.right and line.left > box.left - 2.5 * line.size]
    aligned = [
        x for x in aligned if not any(_is_level(x, b.box) and b.box.left > x.right > b.box.left - 60 for b in blanks)
    ]
    above = [line for line in aligned if -0.3 < (box.top - line.baseline) / line.size < 1.5]
    below = [line for line in aligned if 0 < (line.baseline - box.bottom) / line.size < 1.5 and is_familiar(line.text)]
    return next((line for line in [*above, *below] if _is_label(line.text)), None)


def _is_label(text: str) -> bool:
    is_short = len(text.split()) <= _LONGEST_LABEL and not text.endswith(",") and not re.match(r"(?:I|We)\b", text)
    return text.endswith((":", "?")) or (is_short and bool(re.match(r"[\W\d]*(?:[a-z]\W+)?[A-Z]", text)))


def _with_record(lines: list[Line], fields: list[tuple[Line, Line]]) -> list[Line]:
    """What was printed already filled in ("Parish: Louth") is part of it."""
    taken = {label for label, _ in fields}
    top, bottom = (end(value.baseline for _, value in fields) for end in (min, max))
    for line in lines:
        is_near = top - 8 * line.size < line.baseline < bottom + 4 * line.size
        if is_near and line not in taken and (pair := _FILLED.fullmatch(line.text)) and is_familiar(pair[1]):
            place = line.left, line.right, line.baseline, line.size, line.order
            fields.append((Line(pair[1], *place), Line(pair[2], *place, marks=line.between(*pair.span(2)))))
            taken.add(line)
    fields.sort(key=lambda pair: (round(pair[1].baseline / 4), pair[1].left))
    table: dict[Line, list[TableCell]] = {}
    for label, value in fields:
        table.setdefault(label, [TableCell([label]), TableCell([])])[1].lines.append(value)
    first, left = fields[0][0], min(label.left for label, _ in fields)
    right = max(value.right for _, value in fields)
    record = Line(first.text, left, right, first.baseline, first.size, first.order, block=first.block)
    record.table, record.is_form = list(table.values()), True
    return [*(line for line in lines if line not in taken), record]
