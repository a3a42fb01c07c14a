"""A dossier as a Word file with real footnotes, which python-docx cannot write. Its parts are templates."""

import io
import zipfile

from hopstone.api.pages.html import render
from hopstone.api.pages.outline import Outline
from hopstone.records import Dossier

_PARTS = ("styles", "footnotes", "settings")


def package(dossier: Dossier) -> bytes:
    outline, related = Outline(dossier), {part: f"{part}.xml" for part in _PARTS}
    members = {
        "[Content_Types].xml": render("docx/types.xml", parts=_PARTS),
        "_rels/.rels": render("docx/relationships.xml", targets={"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": render("docx/relationships.xml", targets=related),
        **{f"word/{part}.xml": render(f"docx/{part}.xml", outline=outline) for part in ("document", *_PARTS)},
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()
