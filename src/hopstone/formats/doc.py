"""Word 97 to 2003. The file is converted to DOCX, so that the two read alike."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import doc2docx
from doc2docx.errors import Doc2DocxError, EncryptedDocumentError

from hopstone.errors import InputError
from hopstone.formats import docx, isolation
from hopstone.formats.file import File, Notice, Part

_LOSSES = ("PICTURE", "SHAPE_TYPES", "OBJECT", "NOTE_REFERENCE", "TABLE_MARKER", "BINARY_DATA", "COMMENT_MARKER")


def read(file: File) -> Iterator[Part]:
    with file.on_disk() as path, tempfile.TemporaryDirectory(prefix="hopstone-") as folder:  # it writes only to a name
        parts = isolation.call(file.label, _parts, path, Path(folder, "copy.docx"), file.name, file.label)
    yield from parts


def _parts(path: Path, copy: Path, name: str, label: str) -> list[Part]:
    try:
        report = doc2docx.convert(path, copy).report
        parts = docx.parts(copy, name, label)
    except EncryptedDocumentError as error:
        raise InputError(f"{label} is encrypted. Open it with its password, and save a copy without one.") from error
    except Doc2DocxError as error:
        raise InputError(f"{label} is damaged, or older than Word 97 ({error}). Save it as .docx.") from error
    finally:
        copy.unlink(missing_ok=True)  # even if the process that asked has been killed
    codes = (each.code for each in report.diagnostics if each.code.endswith(("DEFERRED", "OMITTED", "SKIPPED")))
    if any(loss in code for code in codes for loss in _LOSSES):
        parts.append(Notice(f"{label}: left out drawings, objects or marks that only Word can read. Save it as .docx."))
    return parts
