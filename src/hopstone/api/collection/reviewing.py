"""Where the sources disagree, what needs a second look, and a user's decisions about facts."""

from hopstone.api.collection.browsing import Browsing, window
from hopstone.errors import InputError
from hopstone.records import Conflict, Decision, Entity, Fact, Page, Period, Quote, Suggestion
from hopstone.records.assertions import Factuality
from hopstone.records.identity import SuggestionKind

Triple = tuple[Entity | str, str, Entity | str]
Place = tuple[str, int, int]


class Reviewing(Browsing):
    def conflicts(
        self, entity: Entity | str | None = None, *, offset: int = 0, limit: int | None = None
    ) -> Page[Conflict]:
        """The assertions that cannot all hold, about one entity or about any."""
        from hopstone.query.conflicts import all_conflicts, conflicts_of

        offset, limit = window(offset, limit)
        with self._store.database.reading():
            found = all_conflicts(self._store) if entity is None else conflicts_of(self._store, self._id(entity))
        return Page(found[offset : offset + limit], len(found))

    def review(
        self,
        entity: Entity | str | None = None,
        *,
        kind: SuggestionKind | None = None,
        offset: int = 0,
        limit: int | None = None,
    ) -> Page[Suggestion]:
        """Likely merges, doubtful merges, conflicts and unsure facts. The most consequential come first."""
        from hopstone.query.review import review

        with self._store.database.reading():
            return review(self._store, None if entity is None else self._id(entity), kind, *window(offset, limit))

    def reject_fact(self, fact: Fact | Triple, where: str | Place | None = None) -> Decision:
        """Say that a fact's quotes do not state it, so that no query gives it.

        The fact is a `Fact`, or a head, a label and a tail, which stand for it in every document. `where` narrows
        it to one document's id, or to an id with a start and an end.
        """
        return self._judge(fact, where, is_stated=False)

    def confirm_fact(self, fact: Fact | Triple, where: str | Place | None = None) -> Decision:
        """Say that a fact's quotes do state it. Its confidence becomes 1, and no new analysis takes it away."""
        return self._judge(fact, where, is_stated=True)

    def add_fact(
        self,
        head: Entity | str,
        label: str,
        tail: Entity | str,
        quote: Quote | Place,
        *,
        status: Factuality = "asserted",
        time: Period | str | None = None,
    ) -> Decision:
        """Add a fact that a sentence states. The quote is a `Quote`, or a document's id with a start and an end.

        The tail may be a date, a number or words in lower case, such as "baker". The document must mention any other.
        """
        from hopstone.entities import fact_decisions

        name, start, end = (quote.document, quote.start, quote.end) if isinstance(quote, Quote) else quote
        when = _period(time)
        with self._changing("adding a fact"):
            self._require(name)
            self._require_unchanged([quote] if isinstance(quote, Quote) else [])
            fact = fact_decisions.Triple(head, label, tail)
            return fact_decisions.add(self._store, fact, name, (start, end), status, when)

    def _judge(self, fact: Fact | Triple, where: str | Place | None, is_stated: bool) -> Decision:
        from hopstone.entities.fact_decisions import Triple, judge

        document, within = (where[0], [where[1:]]) if isinstance(where, tuple) else (where, [])
        quotes: list[Quote] = []
        if isinstance(fact, Fact):
            document = document or fact.evidence[0].document
            quotes = [quote for quote in fact.evidence if quote.document == document]
            fact = (fact.tail, fact.label, fact.head) if fact.inverse else (fact.head, fact.label, fact.tail)
        with self._changing("confirming a fact" if is_stated else "rejecting a fact"):
            if document is not None:
                self._require(document)
            self._require_unchanged(quotes)
            within = within or [(quote.start, quote.end) for quote in quotes]
            return judge(
                self._store, "fact confirmation" if is_stated else "fact rejection", Triple(*fact), document, within
            )

    def _require_unchanged(self, quotes: list[Quote]) -> None:
        for quote in quotes:
            if self.text(quote.document)[quote.start : quote.end] != quote.text:
                raise InputError(f"{quote.document} has changed since that quote was taken from it. Look it up again.")


def _period(time: Period | str | None) -> Period | None:
    from hopstone.english.dates import iso_prefix, period, precedes

    if time is None:
        return None
    found = period(time) if isinstance(time, str) else time
    if not found or any(iso_prefix(end) != end for end in (found.start, found.end)) or precedes(found, found):
        raise InputError(f'{time!r} is no date or period. Give one such as "1851", "May 1851" or "1851 to 1860".')
    return found
