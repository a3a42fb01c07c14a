"""Getting the entries that the collection's entities may be from Wikidata's API, and nothing else.

An entity that a document links is asked for by that title or QID. Any other is searched for by name, and all the
items that bear the name are fetched, so that the choice among them is made here, where the text is. Each reply is
stored in the transaction that notes its request as done, so an interrupted run goes on where it stopped.
"""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

from hopstone.entities.linking import QID, Api, Entry, search_terms, wikibase
from hopstone.entities.wikification import given_link, put_entries
from hopstone.records import Progress
from hopstone.records.kinds import VALUES
from hopstone.store import Store
from hopstone.store.knowledge import Fetches

_MOST_NAMES = 4  # searches for one entity


def fetch_entries(store: Store, api: Api, refresh: bool, progress: Progress | None) -> int:
    """Ask for whatever has not been asked for before, or with `refresh` for all. Return how many entries came."""
    fetches = Fetches(store.database, api.endpoint)
    names, titles, ids = _wanted(store)
    with store.database.writing():
        if refresh:
            fetches.forget()
        fetches.queue(ids)
    done = fetches.done()
    names = [name for name in names if _digest("name", name.casefold()) not in done]
    titles = [title for title in titles if _digest("title", title) not in done]

    def keep(entries: Sequence[Entry], subjects: Sequence[str]) -> int:
        with store.database.writing():
            put_entries(store, entries)
            fetches.finish([*subjects, *(entry.qid for entry in entries if entry.qid)])
        return sum(not entry.merged_into for entry in entries)

    def fetch_waiting(fewest: int) -> int:
        count = 0
        while len(batch := fetches.waiting(wikibase.BATCH)) >= fewest:
            count += keep(wikibase.items(api, batch), batch)
        return count

    count = 0
    for batch in _batches(titles):
        count += keep(wikibase.articles(api, batch), [_digest("title", title) for title in batch])
    for number, name in enumerate(names, 1):
        bearers = wikibase.search(api, name)
        with store.database.writing():
            fetches.queue(bearers)
            fetches.finish([_digest("name", name.casefold())])
        count += fetch_waiting(fewest=wikibase.BATCH)
        if progress:
            progress(number, len(names))
    return count + fetch_waiting(fewest=1)


def _wanted(store: Store) -> tuple[list[str], list[str], list[str]]:
    """All that may be sent: names, Wikipedia titles and QIDs. They are sorted, to say nothing of which go together."""
    names: dict[str, str] = {}
    targets: set[str] = set()
    with store.database.reading():
        for _, known in sorted(store.graph.known(store.feed.entities()).items()):
            entity = known.entity
            kind: Any = entity.type
            if kind in VALUES or not known.has_name:
                continue
            if target := given_link(store, entity):
                targets.add(target)
            else:
                terms = search_terms([entity.name, *entity.aliases], kind)[:_MOST_NAMES]
                names |= {term.casefold(): term for term in terms}
    ids = set(filter(QID.fullmatch, targets))
    return sorted(names.values()), sorted(targets - ids), sorted(ids)


def _batches(titles: Sequence[str]) -> Iterator[Sequence[str]]:
    return (titles[start : start + wikibase.BATCH] for start in range(0, len(titles), wikibase.BATCH))


def _digest(kind: str, text: str) -> str:
    """What is noted of a request, so that a removed document's names do not stay behind in the store."""
    return hashlib.blake2b(f"{kind} {text}".encode(), digest_size=12).hexdigest()
