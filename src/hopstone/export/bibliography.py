"""What was cited, for a reference manager such as Zotero: CSL-JSON or RIS."""

import dataclasses
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from hopstone.english import words
from hopstone.errors import InputError
from hopstone.records import Citation
from hopstone.system.controls import escaped, legible, plain


def bibliography(citations: Iterable[Citation], format: str) -> str:
    """One entry for each document, or each letter of a volume, however many of its pages are cited."""
    if format not in FORMATS:
        raise InputError(f'There is no format "{format}" for a bibliography. Use "csl-json" or "ris".')
    return FORMATS[format](list(dict.fromkeys(dataclasses.replace(each, page=None, note="") for each in citations)))


def cited_in(result: object) -> Iterator[Citation]:
    """The citation of every quote that a result rests on. The passages nearest to a refusal are no evidence."""
    if isinstance(result, Citation):
        yield result
    elif dataclasses.is_dataclass(result):
        yield from cited_in([value for name, value in vars(result).items() if name != "nearest"])
    elif isinstance(result, list | tuple):
        for each in result:
            yield from cited_in(each)


def _csl(citations: list[Citation]) -> str:
    return escaped(json.dumps([_item(each) for each in citations], ensure_ascii=False, indent=2)) + "\n"


def _item(citation: Citation) -> dict[str, Any]:
    item = {
        "id": hashlib.blake2b(repr(citation).encode(), digest_size=6).hexdigest(),
        "type": "personal_communication" if citation.recipient else "manuscript",
        "title": _title(citation),
        "author": citation.author and [_name(citation.author)],
        "recipient": citation.recipient and [_name(citation.recipient)],
        "issued": citation.date and {"date-parts": [[int(part) for part in citation.date[:10].split("-")]]},
        "publisher-place": citation.place,
        "archive_location": citation.shelf_mark,
        "note": f"File: {citation.document}",
    }
    return {key: value for key, value in item.items() if value}


def _ris(citations: list[Citation]) -> str:
    lines = (line for each in citations for line in _tags(each) if line[1] is not None)
    return "".join(f"{tag}  - {legible(plain(value or ''))}\r\n" for tag, value in lines)


def _tags(citation: Citation) -> Iterator[tuple[str, str | None]]:
    yield "TY", "PCOMM" if citation.recipient else "MANSCPT"
    yield "TI", _title(citation)
    yield "AU", citation.author and ", ".join(_name(citation.author).values())
    yield "A2", citation.recipient and ", ".join(_name(citation.recipient).values())
    yield "PY", citation.date and citation.date[:4]
    yield "DA", citation.date and "/".join([*citation.date[:10].split("-"), "", "", ""][:4])
    yield "CY", citation.place
    yield "AN", citation.shelf_mark
    yield "N1", f"File: {citation.document}"
    yield "ER", ""


def _title(citation: Citation) -> str:
    return citation.title or (f"Letter to {citation.recipient}" if citation.recipient else citation.document)


def _name(name: str) -> dict[str, str]:
    """Only a plain name is taken apart.

    >>> _name("Jonas Pell"), _name("Mrs. Vane"), _name("Pell & Sons")
    ({'family': 'Pell', 'given': 'Jonas'}, {'literal': 'Mrs. Vane'}, {'literal': 'Pell & Sons'})
    """
    *given, family = parts = name.split() or [name]
    is_titled = any(part.lower().rstrip(".") in words("honorific") for part in parts)
    is_plain = all(part[0].isupper() and "," not in part for part in parts) and not family.endswith(".")
    return {"family": family, "given": " ".join(given)} if given and is_plain and not is_titled else {"literal": name}


FORMATS: dict[str, Callable[[list[Citation]], str]] = {"csl-json": _csl, "ris": _ris}
