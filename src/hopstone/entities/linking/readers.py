"""Streaming the entries of a knowledge base from a file, whatever its size.

Wikidata's dump is one array with an item on each line; extracts are the same lines without the array,
or the indented answers of its API. A user's own list has a title on each line. All are sequences of JSON
objects, and each object shows by its fields which it is.
"""

import bz2
import gzip
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

from hopstone.entities.linking.entry import QID, Entry
from hopstone.entities.linking.mediawiki import is_truncated
from hopstone.errors import InputError

_CHUNK = 1 << 20
_LARGEST_RECORD = 1 << 26  # characters; Wikidata's largest items are a tenth of this
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")
_LANGUAGES = ("en", "mul")  # "mul" holds the names that are the same in every language
_FIELDS = {"title": str, "qid": str, "aliases": list, "description": str, "born": int, "died": int, "popularity": int}


def read_entries(path: Path) -> Iterator[Entry]:
    """The entries of a file, which may be compressed with gzip or bzip2.

    Raises `InputError`, with the file and line, on reaching a record that is malformed.
    """
    try:
        with _open(path) as file:
            for line, record in _records(file, path):
                try:
                    yield from _entries(record)
                except ValueError as error:
                    raise InputError(f"{path}:{line}: {error}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Give JSON or JSON Lines, plain or as .gz or .bz2.") from error
    except (EOFError, zlib.error) as error:
        raise InputError(f"{path} is cut short or damaged. Download it again.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error


def wikidata_entries(items: Iterable[dict[str, Any]]) -> list[Entry]:
    """Items in Wikidata's JSON as entries, less properties, lexemes and the wikis' own pages.

    An item that came by way of one that was merged into it is followed by an entry for that one.
    """
    entries = []
    for item in items:
        if item.get("type") == "item" and (entry := _wikidata_entry(item)).has_subject():
            entries.append(entry)
            if (former := item.get("redirects", {}).get("from", entry.qid)) != entry.qid:
                entries.append(Entry(former, former, article=False, merged_into=entry.qid))
    return entries


def _wikidata_entry(item: dict[str, Any]) -> Entry:
    """An item with no English name is kept for its claims, with its QID as its title."""
    qid = item.get("redirects", {}).get("to", item["id"])
    statements = item.get("claims") or {}  # old dumps write an empty object as []
    claims = [
        (property_, f"Q{value['numeric-id']}" if "numeric-id" in value else value["id"])
        for property_ in statements
        for value in _values(statements[property_])
        if value.get("entity-type") == "item"
    ]
    sitelinks = item.get("sitelinks") or {}
    article = [sitelinks["enwiki"]["title"]] if "enwiki" in sitelinks else []
    aliases = [alias["value"] for group in _english(item, "aliases") for alias in group]
    names = [*article, *(label["value"] for label in _english(item, "labels")), *aliases]
    title, *others = dict.fromkeys(names or [qid])
    return Entry(
        title=title,
        qid=qid,
        aliases=tuple(others),
        description=next((description["value"] for description in _english(item, "descriptions")), ""),
        claims=tuple(dict.fromkeys(claims)),
        born=_year(statements.get("P569", [])),
        died=_year(statements.get("P570", [])),
        popularity=len(sitelinks),
        article=bool(article),
    )


def _open(path: Path) -> TextIO:
    opener: Any = {".gz": gzip.open, ".bz2": bz2.open}.get(path.suffix.lower(), open)
    file: TextIO = opener(path, "rt", encoding="utf-8-sig")
    return file


def _records(file: TextIO, path: Path) -> Iterator[tuple[int, Any]]:
    """Each JSON value with the line on which it starts. Little more than one of them is in memory at a time."""
    decoder, text, start, line, ended = json.JSONDecoder(), "", 0, 1, False
    while True:
        gap = _BETWEEN_RECORDS.match(text, start)
        assert gap
        line, start = line + gap.group().count("\n"), gap.end()
        if ended and start == len(text):
            return
        try:
            record, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            may_go_on = text.find("\n", error.pos) < 0 and len(text) - start < _LARGEST_RECORD
            if ended or not may_go_on:
                raise InputError(
                    f"{path}:{line}: the record that starts here is not JSON ({error.msg.removesuffix(' at')}, "
                    f"at line {line + text.count(chr(10), start, error.pos)}). Give Wikidata's JSON or JSON Lines."
                ) from error
            more = file.read(max(_CHUNK, len(text) - start))
            text, start, ended = text[start:] + more, 0, not more
        else:
            yield line, record
            line, start = line + text.count("\n", start, end), end


def _entries(record: Any) -> list[Entry]:
    if not isinstance(record, dict):
        raise ValueError('a record must be an object, such as {"title": "Ada Vane"}.')
    if is_truncated(record):
        raise ValueError("Wikidata cut this reply short. Ask it for fewer items at a time.")
    if "entities" not in record and not ("id" in record and record.keys() & {"labels", "claims", "lemmas"}):
        return [_listed_entry(record)]
    try:
        items = record["entities"].values() if "entities" in record else [{"type": "item", **record}]
        return wikidata_entries(items)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ValueError(f"this item does not follow Wikidata's JSON format ({error!r}).") from error


def _listed_entry(record: dict[str, Any]) -> Entry:
    fields = {name: record[name] for name in _FIELDS if record.get(name) is not None}
    for name, value in fields.items():
        if type(value) is not _FIELDS[name]:
            wanted = {str: "a string", list: "a list of strings", int: "a whole number"}[_FIELDS[name]]
            raise ValueError(f'"{name}" must be {wanted}, but is {json.dumps(value)[:40]}.')
    if not fields.get("title", "").strip():
        raise ValueError('the record has no "title".')
    if not all(isinstance(alias, str) for alias in fields.get("aliases", ())):
        raise ValueError('"aliases" must be a list of strings.')
    if not QID.fullmatch(fields.get("qid", "Q1")):
        raise ValueError(f'"qid" must look like Q42, but is {fields["qid"]!r}.')
    title = fields["title"].replace("_", " ").strip()
    return Entry(**{**fields, "title": title, "aliases": tuple(fields.get("aliases", ()))})


def _english(item: dict[str, Any], field: str) -> list[Any]:
    by_language = item.get(field) or {}
    return [by_language[language] for language in _LANGUAGES if language in by_language]


def _values(statements: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """The structured values of the statements that Wikidata has not deprecated, the preferred first."""
    for statement in sorted(statements, key=lambda statement: statement.get("rank") != "preferred"):
        value = statement["mainsnak"].get("datavalue", {}).get("value")
        if statement.get("rank") != "deprecated" and isinstance(value, dict):
            yield value


def _year(statements: list[dict[str, Any]]) -> int | None:
    """The year of a date that is known to the year (precision 9) or better."""
    times = [value["time"] for value in _values(statements) if value.get("precision", 0) >= 9]
    return int(times[0].rsplit("-", 2)[0]) if times else None
