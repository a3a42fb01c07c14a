"""PDF: PDFium says what stands where on each page, and `paged` puts it in order."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from hopstone.errors import InputError
from hopstone.formats import archives, isolation, kinds, limits, ocr, transcripts
from hopstone.formats.file import File, Notice, Part, overgrown
from hopstone.formats.paged import Page, compose, lay_out
from hopstone.formats.pdf import page as one_page
from hopstone.formats.transcripts import numbered
from hopstone.records import Document

Attached = tuple[str, bytes]


@dataclass
class _Pages:
    """The pages, and the numbers of those that there is something to say about."""

    read: list[Page] = field(default_factory=list)
    recognised: list[int] = field(default_factory=list)
    unread_scans: list[int] = field(default_factory=list)
    unread_pictures: list[int] = field(default_factory=list)
    with_media: list[int] = field(default_factory=list)
    attachments: list[pdfium.PdfAttachment] = field(default_factory=list)


def read(file: File) -> Iterator[Part | File]:
    with file.on_disk() as path:
        parts, attached = isolation.call(
            file.label, _read, path, file.name, file.label, ocr.program(), file.allowance.left
        )
    yield from parts
    for name, content in attached:
        if kinds.is_known(name):
            file.allowance.spend(len(content), file.label)
            yield file.inner(io.BytesIO(content), name, f"/{name}")
    yield from archives.passed_over(file.label, [name for name, _ in attached if not kinds.is_known(name)])


def _read(
    path: Path, name: str, label: str, tesseract: str | None, allowance: int
) -> tuple[list[Part], list[Attached]]:
    with _open(path, label) as pdf:
        is_xfa = pdf.get_formtype() == raw.FORMTYPE_XFA_FULL
        pdf.init_forms()
        pages = _pages(pdf, tesseract)
        document = compose(name, pages.read, pdf.get_metadata_value("Title").strip())
        listed = [pdf.get_attachment(index) for index in range(pdf.count_attachments())]
        attached, failures = _attached(listed + pages.attachments, label, min(allowance, limits.TEXT))
    parts = [*_parts(label, document, pages, tesseract, bool(attached)), *failures]
    if is_xfa:
        parts.append(Notice(f"{label} is an XFA form, whose values are not read. Print it to a PDF, and add that."))
    return parts, attached


def _open(path: Path, label: str) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(path.open("rb"), autoclose=True)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(
                f"{label} is encrypted. Open it with its password, and save a copy without one."
            ) from error
        raise


def _pages(pdf: pdfium.PdfDocument, tesseract: str | None) -> _Pages:
    pages = _Pages()
    for number in range(1, len(pdf) + 1):
        isolation.headway()
        source = pdf[number - 1]
        reading = one_page.read(source, tesseract)
        pages.read.append(lay_out(reading.sheet))
        if reading.is_recognised:
            pages.recognised.append(number)
        elif reading.is_scan or reading.has_picture:
            (pages.unread_scans if reading.is_scan else pages.unread_pictures).append(number)
        pages.with_media += [number] * reading.added.has_media
        pages.attachments += reading.added.attachments
        source.close()
    for bookmark in pdf.get_toc():
        if (place := bookmark.get_dest()) and (at := place.get_index()) is not None and at < len(pages.read):
            pages.read[at].bookmarks.append(" ".join(bookmark.get_title().split()))
    return pages


def _attached(attachments: list[pdfium.PdfAttachment], label: str, most: int) -> tuple[list[Attached], list[Part]]:
    found: dict[Attached, None] = {}  # one may be listed for the file and for a page
    failures: list[Part] = []
    for attachment in attachments:
        name = transcripts.tidied(re.split(r"[/\\]", attachment.get_name())[-1]) or "attachment"
        try:
            content = bytes(attachment.get_data()) if kinds.is_known(name) else b""
        except pdfium.PdfiumError as error:
            failures.append(isolation.damaged(f"{label}/{name}", error))
            continue
        if (most := most - len(content)) < 0:
            return list(found), [*failures, overgrown(f"{label}/{name}")]
        found[name, content] = None
    return list(found), failures


def _parts(
    label: str, document: Document, pages: _Pages, tesseract: str | None, has_attachments: bool
) -> Iterator[Part]:
    unread = pages.unread_scans
    if document.text or document.deletions:
        yield from transcripts.parts(label, document, pages.read)
    elif unread:
        cause = f"has no text that Tesseract can read. {ocr.ILLEGIBLE}" if tesseract else f"was not read. {ocr.INSTALL}"
        yield InputError(f"{label} is a scan, and {cause}")
        return
    elif not has_attachments:
        yield InputError(f"{label} has no text: its pages are blank, or only drawn on. Add a copy that has some.")
    if unread and not tesseract:
        yield InputError(f"{label} has a scan on {numbered(unread)}, which was not read. {ocr.INSTALL}")
    else:
        yield from ocr.notices(label, pages.recognised, unread)
    if pages.unread_pictures:
        remedy = "Tesseract found no text there." if tesseract else f"For any text in them: {ocr.INSTALL}"
        yield Notice(f"{label}: the pictures on {numbered(pages.unread_pictures)} were left out. {remedy}")
    if pages.with_media:
        yield Notice(f"{label}: the sound or video on {numbered(pages.with_media)} was left out.")
