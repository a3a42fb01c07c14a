"""The part of a collection that a query may draw on.

`within=["letters"], after="1850", author="Ada Vane"` is resolved once, to the segments that meet every condition. A
segment is a whole document, or one letter of a bound volume. From then on a query only asks whether one is in scope.
"""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from hopstone.english import dates
from hopstone.english.names import Name, name_key
from hopstone.entities.lookup import find
from hopstone.errors import InputError, UnknownDocumentError, UnknownNameError
from hopstone.records import Period
from hopstone.store import Store
from hopstone.store.graph import StoredFact
from hopstone.store.scopes import Scopes
from hopstone.system.controls import require_utf8

Within = str | Iterable[str] | None

_MOST_LISTED = 5  # names in a message


@dataclass(frozen=True)
class Scope:
    """Some values of `Passage.segment`, or None for all. `note` tells the user what was left out for want of a date."""

    segments: frozenset[int] | None = None
    note: str | None = None

    def __contains__(self, segment: int) -> bool:
        return self.segments is None or segment in self.segments

    def sentences(self, store: Store, rows: Iterable[int]) -> set[int]:
        """Those of the sentences that lie in the scope."""
        if self.segments is None:
            return set(rows)
        return {row for row, segment in Scopes(store.database).of_sentences(rows).items() if segment in self}

    def facts(self, store: Store, facts: list[StoredFact]) -> list[StoredFact]:
        """Those of the facts whose evidence all lies in the scope."""
        inside = self.sentences(store, (row for fact in facts for row in fact.evidence))
        return [fact for fact in facts if inside.issuperset(fact.evidence)]

    def during(self, store: Store, period: Period) -> "Scope":
        """The part that is known to have been written in a period, ends included. It may hold nothing."""
        scopes = Scopes(store.database)
        segments = scopes.everything() if self.segments is None else self.segments
        written = {each.segment: each.date for each in scopes.described() if each.date}
        verdicts = {segment: _falls_in(written.get(segment), period) for segment in segments}
        unknown = sum(verdict is None for verdict in verdicts.values())
        note = _undated(unknown) if unknown else self.note
        return Scope(frozenset(segment for segment, verdict in verdicts.items() if verdict), note)


EVERYTHING = Scope()


def resolve(
    store: Store,
    within: Within = None,
    after: str | None = None,
    before: str | None = None,
    author: str | None = None,
) -> Scope:
    """The scope that meets every condition. Raises an error if one cannot be understood, or if nothing meets them."""
    period = _period(after, before)
    scope = EVERYTHING if within is None else Scope(_under(store, [within] if isinstance(within, str) else within))
    if author is not None:
        scope = Scope(frozenset(segment for segment in _written_by(store, author) if segment in scope))
        if not scope.segments:
            raise InputError(f'None of the documents that you named is by "{author}". Name others, or another author.')
    if period:
        scope = scope.during(store, period)
        if not scope.segments:
            undated = f" {scope.note}" if scope.note else ""
            raise InputError(f"Nothing in the scope is dated {dates.in_words(period)}.{undated} Widen the dates.")
    return scope


def _under(store: Store, names: Iterable[str]) -> frozenset[int]:
    scopes, segments = Scopes(store.database), set()
    for name in map(str, names):
        require_utf8(name)
        if not (found := scopes.under(name) or scopes.under(posixpath.normpath(name))):
            ids = store.documents.names()
            raise UnknownDocumentError.among(name, sorted({*ids, *map(posixpath.dirname, ids)} - {""}))
        segments |= found
    if not segments:
        raise InputError("`within` is empty, so the scope holds nothing. Name a document or a folder, or leave it out.")
    return frozenset(segments)


def _written_by(store: Store, name: str) -> set[int]:
    """A name that fits several authors must be the very name that one of them signs."""
    require_utf8(name)
    signed = {each.segment: each.author for each in Scopes(store.database).described() if each.author}
    writers = _writers(store, name, signed)
    own = [segments for segments in writers if any(name_key(signed[segment]) == name_key(name) for segment in segments)]
    if own and not Name.parse(name).is_single:
        return set().union(*own)
    if len(writers) == 1:
        return writers[0]
    if writers:
        names = sorted({signed[segment] for segments in writers for segment in segments})
        raise InputError(f'The author "{name}" may be {_listed(names)}. Give one full name.')
    names = sorted(set(signed.values()), key=lambda each: (Name.parse(each).stem != Name.parse(name).stem, each))
    remedy = f"The authors are {_listed(names)}." if names else "None of them has a known author."
    raise UnknownNameError(f'None of these documents is by "{name}". {remedy}', names[:_MOST_LISTED])


def _writers(store: Store, name: str, signed: dict[int, str]) -> list[set[int]]:
    """The segments of each author whom a name may mean, under whichever of their names they wrote."""
    bearers = {known.entity.id: known.entity for known in find(store, name)}
    keys = {id: {name_key(each) for each in (entity.name, *entity.aliases)} for id, entity in bearers.items()}
    whose = {
        segment: id
        for id, segment in store.graph.segments_of(bearers)
        if segment in signed and name_key(signed[segment]) in keys[id]
    }
    writers: dict[str, set[int]] = defaultdict(set)
    for segment, author in signed.items():
        if segment in whose or Name.parse(name).fits(Name.parse(author)):
            writers[whose.get(segment) or name_key(author)].add(segment)
    return list(writers.values())


def _period(after: str | None, before: str | None) -> Period | None:
    if after is None and before is None:
        return None
    period = Period(None if after is None else _dated(after).start, None if before is None else _dated(before).end)
    if dates.precedes(period, period):
        raise InputError(f"Nothing can be both after {after} and before {before}. Give the earlier date as `after`.")
    return period


def _dated(typed: str) -> Period:
    require_utf8(text := str(typed))
    if (period := dates.period(text)) is None or not (period.start and period.end):
        raise InputError(f'"{text}" cannot be read as a date. Write it as 1851, 1851-03 or 4 March 1851.')
    return period


def _falls_in(date: str | None, period: Period) -> bool | None:
    """None if the date is missing, or too rough to tell.

    >>> [_falls_in(date, Period("1851-03", "1852")) for date in ("1851-03-01", "1852-12", "1851-02", "1851", None)]
    [True, True, False, None, None]
    """
    if date is None:
        return None
    written = Period(date, date)
    return dates.overlaps(period, written) and (dates.contains(period, written) or None)


def _undated(count: int) -> str:
    which = "1 document or letter" if count == 1 else f"{count:,} documents or letters"
    return f"Left out: {which} with no date, or none exact enough."


def _listed(names: list[str]) -> str:
    more = f"; and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return "; ".join(names[:_MOST_LISTED]) + more
