"""The kinds of file in which a result can be kept."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from hopstone.errors import InputError
from hopstone.export.bibliography import bibliography, cited_in


class Kind(NamedTuple):
    ending: str
    media_type: str
    write: Callable[[Any], bytes]


_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
BIBLIOGRAPHIES = {
    "csl-json": Kind(".json", "application/json", lambda result: bibliography(cited_in(result), "csl-json").encode()),
    "ris": Kind(".ris", "application/x-research-info-systems", lambda r: bibliography(cited_in(r), "ris").encode()),
}
FORMATS = {
    "html": Kind(".html", "text/html", lambda dossier: dossier.to_html().encode()),
    "markdown": Kind(".md", "text/markdown", lambda dossier: dossier.to_markdown().encode()),
    "docx": Kind(".docx", _WORD, lambda dossier: dossier.to_docx()),
    "gedcom": Kind(".ged", "text/plain", lambda dossier: dossier.to_gedcom().encode()),
    **BIBLIOGRAPHIES,
}


def by_ending(path: Path, kinds: dict[str, Kind]) -> Kind:
    if found := next((each for each in kinds.values() if each.ending == path.suffix.lower()), None):
        return found
    endings = ", ".join(each.ending for each in kinds.values())
    raise InputError(f"The ending of {path} does not tell what to write. Use one of: {endings}.")
