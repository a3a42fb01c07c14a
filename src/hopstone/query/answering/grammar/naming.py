"""Whom and what a question names, and which documents have heard of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from hopstone.english import words
from hopstone.english.dates import MONTHS
from hopstone.english.morphology import in_dictionary
from hopstone.english.names import Name, fold, is_given_name, located_words, split_qualifier
from hopstone.entities.lookup import Spotted, find, spot
from hopstone.store import Store
from hopstone.store.graph import Known

_Places = dict[tuple[int, int], list[Known]]
_TAIL = re.compile(r"[!.]*(?: ?\([^()]*\))?")  # of a title: "Help!", "Ebb Tide (1931 film)"
_HONORIFICS = re.compile(r"(?:[A-Z]\w*\.? )+$")


@dataclass(frozen=True)
class Named:
    """A name as the question writes it, the entities that it may mean, and the segments that have it."""

    text: str
    entities: tuple[Known, ...]
    segments: frozenset[int]

    @classmethod
    def of(cls, store: Store, text: str, entities: list[Known]) -> "Named":
        if entities:
            segments = {segment for _, segment in store.graph.segments_of(known.entity.id for known in entities)}
        else:
            phrase = " ".join(word for word in fold(text) if word not in words("honorific"))
            segments = store.concordance().segments_with(phrase)
        return cls(text, tuple(entities), frozenset(segments))

    @classmethod
    def slot(cls, number: int) -> "Named":
        """The place of whoever an earlier step will find."""
        return cls(f"#{number}", (), frozenset())

    @property
    def is_slot(self) -> bool:
        return self.text.startswith("#") and not self.segments

    @property
    def plain(self) -> str:
        """Without its qualifier."""
        return split_qualifier(self.text)[0]

    @property
    def ids(self) -> set[str]:
        return {known.entity.id for known in self.entities}

    @property
    def type(self) -> str:
        return self.entities[0].entity.type if self.entities else ""


def split(store: Store, question: str) -> list[str | Named]:
    """A question as its names and the stretches between them.

    A run of capitals is one name, so "Florence Vane" is not taken for the city of Florence and some other Vane.
    """
    question = _with_capitals(store, question) if question[1:].islower() else question
    parts: list[str | Named] = []
    at = 0
    for (start, end), entities in sorted(_places(store, question).items()):
        is_adjective = all(word in words("nationality") for word in fold(question[start:end]))
        if start >= at and not is_adjective:
            start, end = _whole(question, start, end, at)
            parts += [question[at:start], Named.of(store, question[start:end], entities)]
            at = end
    return [*parts, question[at:]]


def respelt(store: Store, name: str) -> Named | None:
    """The one name in the documents that differs from this one by a slip of the pen, or that it is a fuller form of."""
    vocabulary = store.current(_words_of_names)
    spellings = set()
    for word, start, end in located_words(name):
        if len(word) > (2 if start else 4) and not is_given_name(word):
            slips = 1 + (len(word) > 8 and word not in vocabulary)
            near = process.extract(word, vocabulary, scorer=OSA.distance, score_cutoff=slips, limit=None)
            spellings |= {name[:start] + other.title() + name[end:] for other, _, _ in near}
    tried = (Named.of(store, spelling, find(store, spelling)) for spelling in sorted(spellings))
    known = list({named.segments: named for named in tried if named.segments}.values())
    known = [named for named in known if named.entities] or known
    return known[0] if len(known) == 1 else None


def _words_of_names(store: Store) -> frozenset[str]:
    return frozenset(word for key in store.graph.name_keys() for word in key.split())


def is_someone(parts: list[str | Named], at: int) -> bool:
    """Whether a name that no document has is one that the question turns on: a person's, or the only one."""
    name = parts[at]
    assert isinstance(name, Named)
    folded = fold(name.text)
    is_personal = is_given_name(folded[0]) or folded[0] in words("honorific", "rank")
    return is_personal or not any(isinstance(part, Named) and part.segments for part in parts)


def taken_for(name: Named) -> str | None:
    """The name under which the documents know someone, if the question calls them by a fuller one."""
    if len(name.entities) != 1 or name.type != "person":
        return None
    entity = name.entities[0].entity
    written = {word for form in (entity.name, *entity.aliases) for word in fold(form)}
    return entity.name if set(fold(" ".join(Name.parse(name.text).given))) - written else None


def _with_capitals(store: Store, question: str) -> str:
    """Capitals for the names in a question that was typed without any, unknown people's too: "florence vane"."""
    located = located_words(question)
    known = {at for each in _spotted(store, question) for at in range(each.start, each.end)}
    strange = {at for at, (word, _, _) in enumerate(located) if _is_no_plain_word(word)}
    capitals = set(known)
    for at, (word, _, _) in enumerate(located[:-1]):
        is_given = is_given_name(word) and word not in words("function")
        if (is_given and at + 1 in known | strange) or (at in strange and at + 1 in known):
            capitals |= {at, at + 1}
    starts = {located[at][1] for at in capitals if located[at][0] not in words("function")}
    return "".join(letter.title()[0] if at in starts else letter for at, letter in enumerate(question))


def _spotted(store: Store, question: str) -> Iterator[Spotted]:
    """Not a plain word in lower case that some document uses as a name, as a trial does "Prisoner"; but a surname."""
    located = located_words(question)
    for each in spot(store, question):
        word, start, _ = located[each.start]
        is_plain = each.end == each.start + 1 and question[start].islower() and in_dictionary(word)
        is_counted = each.start > 0 and located[each.start - 1][0] in ("which", "what", "many", "the", "all")
        is_surname = any(k.entity.type == "person" and Name.parse(k.entity.name).is_full for k in each.entities)
        if not is_plain or (not is_counted and (is_surname or question.islower())):
            yield each


def _is_no_plain_word(word: str) -> bool:
    return word.isalpha() and len(word) > 3 and word not in words("function") and not in_dictionary(word)


def _places(store: Store, question: str) -> _Places:
    located = located_words(question)
    spotted = {(located[s.start][1], located[s.end - 1][2]): s for s in _spotted(store, question)}
    found = {place: each.entities for place, each in spotted.items()}
    for start, end in _capital_runs(question):
        inside = {place: each for place, each in spotted.items() if place[0] < end and start < place[1]}
        content = [(a, b) for word, a, b in located if start <= a < end and word not in words("function")]
        if any(all(first <= a and b <= last for a, b in content) for first, last in inside):
            continue
        entities = _bearers(store, question[start:end])
        is_title = any(word in words("function") for word, a, _ in located if start < a < end)
        longer = [place for place, each in inside.items() if each.end - each.start > 1 and not (entities or is_title)]
        found = {place: known for place, known in found.items() if place not in inside or place in longer}
        if not longer:
            found[start, end] = entities
    return _with_seats(store, question, found)


def _with_seats(store: Store, question: str, found: _Places) -> _Places:
    """ "Louis" and "Lorraine" are one name in "Louis of Lorraine" and "Louis II, Duke of Lorraine"."""
    joined: _Places = {}
    for start, end in sorted(found):
        first, last = max(joined, default=(0, 0))
        gap, before = fold(question[last:start]), fold(question[first:last])
        is_link = gap[-1:] == ["of"] and all(word in words("rank") or word[0].isdigit() for word in gap[:-1])
        is_bare = all(w in words("honorific", "rank") or is_given_name(w) or set(w) <= set("ivx") for w in before)
        if joined and is_link and (is_bare or len(gap) > 1 or before[0] in words("rank")):
            del joined[first, last]
            joined[first, end] = _bearers(store, question[first:end])
        else:
            joined[start, end] = found[start, end]
    return joined


def _bearers(store: Store, name: str) -> list[Known]:
    """Not every Louis is Louis of Lorraine."""
    seat = set(Name.parse(name).seat)
    found = find(store, name)
    return [k for k in found if not seat or seat & set(fold(" ".join((k.entity.name, *k.entity.aliases))))]


def _whole(question: str, start: int, end: int, least: int) -> tuple[int, int]:
    """A name with its "The" or "Dr.", its closing bracket and its qualifier."""
    before = _HONORIFICS.search(question, max(least, 1), start)
    if before and all(word in ("a", "an", "the") or word in words("honorific") for word in fold(before[0])):
        start = before.start()
    if question.count("(", start, end) > question.count(")", start, end):
        end = question.find(")", end) + 1 or end
    tail = _TAIL.match(question, end)
    return start, tail.end() if tail else end


def _capital_runs(question: str) -> Iterator[tuple[int, int]]:
    """Where capitalised words stand together. The first word of a sentence counts only if it is a given name."""
    run: list[tuple[str, int, int]] = []
    for word, start, end in (*located_words(question), ("", 0, 0)):
        opens = not question[:start].strip() or (word in words("function") and question[:start].rstrip()[-1] in ".:")
        is_capital = question[start:end][:1].isupper() and (is_given_name(word) or not opens)
        is_capital &= not (word == "s" and question[start - 1] in "'’")
        if run and not (is_capital and re.fullmatch(r"[.'’-]? ?", question[run[-1][2] : start])):
            if any(_may_be_name(each) for each, _, _ in run) or len(run) > 2:
                yield run[0][1], run[-1][2]
            run = []
        if is_capital:
            run.append((word, start, end))


def _may_be_name(word: str) -> bool:
    """Not an office, a month or a common abbreviation that happens to have a capital."""
    is_common = word in words("function", "honorific", "person", "noun", "kin", "nationality") or word in MONTHS
    return len(word) > 2 and not is_common
