"""What has been added to a page: the values of its form, comments, corrections and attached files."""

import ctypes
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from hopstone.english.headings import plain
from hopstone.formats.paged.marked import Marked
from hopstone.formats.paged.page import Blank, Box, Comment, Line, Sheet, TickBox, Word
from hopstone.formats.pdf.frame import Frame
from hopstone.formats.transcripts import tidied

_SILENT = raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP
_MEDIA = raw.FPDF_ANNOT_SOUND, raw.FPDF_ANNOT_MOVIE, raw.FPDF_ANNOT_SCREEN, raw.FPDF_ANNOT_RICHMEDIA
_TICKS = raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON
_CHOICES = raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX
_STAMPED = re.compile(r", \d+[/.-]\d.*")  # LibreOffice puts the date after an author
_NAMELESS = re.compile(r"(?i)(?:text|check|combo|list|radio|group|fill|f|c|undefined|untitled| |box|field|button|\d)*")


@dataclass
class Annotations:
    ticks: list[TickBox] = field(default_factory=list)
    blanks: list[Blank] = field(default_factory=list)
    struck: list[Box] = field(default_factory=list)
    strokes: list[Box] = field(default_factory=list)  # drawn with a pen or a ruler
    comments: list[tuple[int, Box, str, str | None]] = field(default_factory=list)  # kind, place, text, author
    attachments: list[pdfium.PdfAttachment] = field(default_factory=list)
    has_media: bool = False

    def add_to(self, sheet: Sheet) -> None:
        sheet.ticks[:0], sheet.blanks = self.ticks, list(self.blanks)
        for kind, box, text, author in self.comments:
            level = [word for word in sheet.words if box.top - 0.6 * word.size < word.middle < box.bottom]
            before = max((word for word in level if word.left < box.left), key=lambda word: word.left, default=None)
            if kind == raw.FPDF_ANNOT_CARET and before:
                inserted = Word(text, before.right, before.right, before.baseline, before.size, block=before.block)
                sheet.words.insert(sheet.words.index(before) + 1, inserted)
            elif kind == raw.FPDF_ANNOT_FREETEXT and before and _awaits_value(before, box):
                sheet.blanks.append(Blank(box, Marked(text)))
            elif text != " ".join(word.text for word in level if box.holds(word)):  # a highlight may copy its words
                sheet.comments.append(Comment(box, [Line(text, box.left, box.right, box.bottom, 10)], author))


def _awaits_value(word: Word, box: Box) -> bool:
    return word.text.endswith((":", "__", "...")) and box.left - word.right < 10 * word.size


def annotations(frame: Frame) -> Annotations:
    found = Annotations()
    for index in range(raw.FPDFPage_GetAnnotCount(frame.page)):
        if handle := raw.FPDFPage_GetAnnot(frame.page, index):
            if not raw.FPDFAnnot_GetFlags(handle) & raw.FPDF_ANNOT_FLAG_HIDDEN:
                _add(found, handle, frame)
            raw.FPDFPage_CloseAnnot(handle)
    return found


def _add(found: Annotations, handle: object, frame: Frame) -> None:
    kind, rectangle = raw.FPDFAnnot_GetSubtype(handle), raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(handle, rectangle)
    box = frame.box(rectangle.left, rectangle.top, rectangle.right, rectangle.bottom)
    if kind == raw.FPDF_ANNOT_WIDGET:
        _add_field(found, handle, box, frame.page.pdf.formenv)
        return
    if kind == raw.FPDF_ANNOT_STRIKEOUT:
        found.struck += list(_quadrilaterals(handle, frame)) or [box]
    elif kind in (raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_INK):
        found.strokes.append(box)
    elif kind == raw.FPDF_ANNOT_FILEATTACHMENT and (attached := raw.FPDFAnnot_GetFileAttachment(handle)):
        found.attachments.append(pdfium.PdfAttachment(attached, frame.page.pdf))
        return
    found.has_media |= kind in _MEDIA
    if kind not in _SILENT and (
        text := _value(handle, b"Contents") or tidied(re.sub("<[^>]*>", " ", _value(handle, b"RC")))
    ):
        found.comments.append((kind, box, text, _STAMPED.sub("", _value(handle, b"T")) or None))


def _quadrilaterals(handle: object, frame: Frame) -> Iterator[Box]:
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(handle)):
        raw.FPDFAnnot_GetAttachmentPoints(handle, index, quad := raw.FS_QUADPOINTSF())
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        yield frame.box(min(xs), min(ys), max(xs), max(ys))


def _add_field(found: Annotations, handle: object, box: Box, form: object) -> None:
    if not form:  # a page that was taken out of its form keeps its fields
        kind = {"Btn": raw.FPDF_FORMFIELD_CHECKBOX, "Sig": None}.get(
            _value(handle, b"FT"), raw.FPDF_FORMFIELD_TEXTFIELD
        )
        name, value = _value(handle, b"TU") or _name(_value(handle, b"T")), _value(handle, b"V")
    else:
        kind, value = (
            raw.FPDFAnnot_GetFormFieldType(form, handle),
            _string(raw.FPDFAnnot_GetFormFieldValue, form, handle),
        )
        name = _string(raw.FPDFAnnot_GetFormFieldAlternateName, form, handle)
        name = name if _name(name) else _name(_string(raw.FPDFAnnot_GetFormFieldName, form, handle))
    if kind in _TICKS:
        state = _value(handle, b"AS") or value
        found.ticks.append(
            TickBox(box, state not in ("", "Off"), name, "" if re.fullmatch(r"On|Yes|\d*", state) else state)
        )
    elif kind in _CHOICES:
        options = range(raw.FPDFAnnot_GetOptionCount(form, handle))
        chosen = [at for at in options if raw.FPDFAnnot_IsOptionSelected(form, handle, at)]
        shown = ", ".join(_string(raw.FPDFAnnot_GetOptionLabel, form, handle, at) for at in chosen)
        found.blanks.append(Blank(box, Marked(shown or value), name))
    elif kind == raw.FPDF_FORMFIELD_TEXTFIELD:
        is_password = form and raw.FPDFAnnot_GetFormFieldFlags(form, handle) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
        found.blanks.append(Blank(box, Marked("" if is_password else value), name))


def _name(name: str) -> str:
    """What a field's name says, if anything.

    >>> _name("form1[0].page1[0].PlaceOfBirth[0]"), _name("Text Box 3")
    ('Place of birth', '')
    """
    own = plain(re.sub(r"\[\d+\]", "", name).rstrip(".").rpartition(".")[2])
    return "" if _NAMELESS.fullmatch(own[:24]) else own.capitalize()


def _value(handle: object, key: bytes) -> str:
    return _string(raw.FPDFAnnot_GetStringValue, handle, key)


def _string(get: Callable[..., int], *arguments: object) -> str:
    buffer = ctypes.create_string_buffer(max(get(*arguments, None, 0), 2))
    get(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
    return tidied(buffer.raw[:-2].decode("utf-16-le", "replace"))
