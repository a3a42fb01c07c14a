"""A collection at a glance: its main people, places and years, and who wrote to whom."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from hopstone.english.dates import iso_prefix
from hopstone.english.names import name_key
from hopstone.query.scope import Scope
from hopstone.records import Entity, Period
from hopstone.records.dossiers import Correspondence, Overview, Tally, Year
from hopstone.store import Store
from hopstone.store.overview import Counts, Letter
from hopstone.store.scopes import Scopes


def overview(store: Store, scope: Scope, limit: int) -> Overview:
    counts = Counts(store.database, scope.segments)

    def main(type: str) -> tuple[Tally, ...]:
        rows = counts.entities(type, limit)
        known = store.graph.known(id for id, *_ in rows)
        return tuple(Tally(known[id].entity, documents, mentions) for id, _, documents, mentions in rows)

    letters = tuple(correspondence(store, counts.letters())[:limit])
    return Overview(
        main("person"), main("organization"), main("place"), _years(store, counts, scope), letters, scope.note
    )


def correspondence(store: Store, letters: Iterable[Letter]) -> list[Correspondence]:
    """Letters by who wrote to whom, under whichever of their names. Those with the most letters come first."""
    exchanged: dict[tuple[Entity, Entity], list[Letter]] = defaultdict(list)
    for letter in letters:
        exchanged[_parties(store, letter)].append(letter)
    found = []
    for parties, own in exchanged.items():
        quotes, dates = store.texts.quotes(each.sentence for each in own), [each.date for each in own if each.date]
        period = Period(dates[0], dates[-1]) if dates else None
        found.append(Correspondence(*parties, tuple(quotes[each.sentence] for each in own), period))
    return sorted(found, key=lambda each: -len(each.letters))


def _parties(store: Store, letter: Letter) -> tuple[Entity, Entity]:
    ids = {name_key(name): id for id, name in reversed(Counts(store.database).bearers(letter))}

    def party(name: str) -> Entity:
        id = ids.get(name_key(name))
        return store.graph.known([id])[id].entity if id else Entity("", name, "person")

    return party(letter.author), party(letter.recipient)


def _years(store: Store, counts: Counts, scope: Scope) -> tuple[Year, ...]:
    dated = (each.date for each in Scopes(store.database).described() if each.segment in scope)
    written = Counter(int(date[:4]) for date in dated if date)
    mentioned: Counter[int] = Counter()
    for _, date, _, mentions in counts.entities("date"):
        if iso_prefix(date) == date:
            mentioned[int(date[:4])] += mentions
    return tuple(Year(year, written[year], mentioned[year]) for year in sorted({*written, *mentioned}))
