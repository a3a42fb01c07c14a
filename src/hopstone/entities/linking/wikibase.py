"""Asking Wikidata, or another Wikibase, which items bear a name and what it knows of them."""

import re
from collections.abc import Sequence
from typing import Any

from hopstone.entities.linking.entry import QID, Entry
from hopstone.entities.linking.mediawiki import Api, RefusalError, TruncatedError
from hopstone.entities.linking.names import match
from hopstone.entities.linking.readers import wikidata_entries

WIKIDATA = "https://www.wikidata.org/w/api.php"
BATCH = 50  # the most ids, titles or hits that the API allows in a request

_MOST_HITS = 100
# All the sitelinks, and not only the English one, because their number is the item's popularity.
_PARTS = {"props": "labels|aliases|descriptions|claims|sitelinks", "languages": "en|mul"}


def search(api: Api, name: str) -> list[str]:
    """The ids of the items that have this name as a label or an alias.

    The API also gives names that only begin so, "Leeds United" for "Leeds". A page of nothing else is the last.
    """
    found: list[str] = []
    request = {"search": name, "language": "en", "uselang": "en", "type": "item", "limit": BATCH}
    offset = 0
    while offset < _MOST_HITS:
        reply = api.get("wbsearchentities", request | {"continue": offset})
        try:
            bearers = [hit["id"] for hit in reply["search"] if QID.fullmatch(hit["id"]) and _bears(hit, name)]
            following = int(reply.get("search-continue", 0))
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise api.malformed(f"is not a list of search results ({error!r})") from error
        found += bearers
        if not bearers or following <= offset:
            break
        offset = following
    return found


def items(api: Api, ids: Sequence[str]) -> list[Entry]:
    """The entries for at most `BATCH` ids, less those that do not exist."""
    try:
        return _entries(api, "ids", ids) if ids else []
    except RefusalError as refusal:  # one impossible id fails the whole request
        if refusal.details.get("code") != "no-such-entity" or refusal.details.get("id") not in ids:
            raise
        return items(api, [id for id in ids if id != refusal.details["id"]])


def articles(api: Api, titles: Sequence[str]) -> list[Entry]:
    """The entries for at most `BATCH` titles of the English Wikipedia, less those that have no item."""
    possible = [title for title in titles if not re.search(r"[|\x00-\x1f]", title)]  # these would split a title
    try:
        return _entries(api, "titles", possible, sites="enwiki") if possible else []
    except RefusalError as refusal:
        if refusal.details.get("code") != "param-missing":  # what a Wikibase that knows no "enwiki" says
            raise
        return []


def _bears(hit: dict[str, Any], name: str) -> bool:
    """A hit lists the alias that was matched, if the label was not."""
    return bool(match([name], Entry(hit.get("label", ""), aliases=tuple(hit.get("aliases", ())))))


def _entries(api: Api, by: str, wanted: Sequence[str], **more: str) -> list[Entry]:
    """Fifty large items, such as countries, are more than one reply may hold. They are then asked for by halves."""
    try:
        reply = api.get("wbgetentities", {by: "|".join(wanted), **more, **_PARTS})
    except TruncatedError:
        if not (half := len(wanted) // 2):
            raise
        return _entries(api, by, wanted[:half], **more) + _entries(api, by, wanted[half:], **more)
    try:
        return wikidata_entries(reply["entities"].values())
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise api.malformed(f"does not follow Wikidata's JSON format ({error!r})") from error
