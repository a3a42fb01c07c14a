"""One page's words to its lines, tables, form and comments."""

from hopstone.formats.paged import capitals, forms, lines, numbering, ruled, ticks
from hopstone.formats.paged.page import Comment, Line, Note, Page, Sheet, Word, usual_size


def lay_out(sheet: Sheet) -> Page:
    page = Page(sheet.width, sheet.height, [], aside=sheet.aside, is_scan=sheet.is_scan, is_ordered=sheet.is_ordered)
    page.has_guessed_strokes = sheet.has_guessed_strokes
    sheet.words = capitals.restore(sheet.words)
    if sheet.is_scan:
        capitals.rejoin(sheet.words)
    page.has_unread_ticks = ticks.read(sheet)
    forms.read_leaders(sheet)
    runs = numbering.strip(lines.runs(sheet.words, sheet.rules))
    words = [word for run in runs for word in run]
    for number, comment in enumerate(sheet.comments):
        page.notes += _anchored(comment, Note(f"comment {number}", comment.author), words)
    found = [line for order, run in enumerate(runs) if (line := lines.line(run, order)).text]
    for table in sheet.tables:  # whose order is that of its block, until here
        table.order = max((line.order for line in found if line.block < table.order), default=-1)
    page.lines = ruled.tables(forms.fill(found, sheet.blanks, usual_size(found)), sheet.rules) + sheet.tables
    return page


def _anchored(comment: Comment, note: Note, words: list[Word]) -> list[Line]:
    box = comment.box

    def distance(word: Word) -> float:
        return max(box.left - word.right, word.left - box.right, 0) + 50 * abs(word.middle - box.top - word.size / 2)

    if anchors := [word for word in words if box.holds(word)] or sorted(words, key=distance)[:1]:
        anchors[-1].refer(note.label)
    for line in comment.lines:
        line.note = note
    return comment.lines
