"""Whom and what a question names, and whether the collection has heard of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz import fuzz

from hopstone.english import words
from hopstone.entities.lookup import Spotted, find
from hopstone.names import Name, fold
from hopstone.store import Store
from hopstone.store.graph import Known

_WORD = re.compile(r"[^\W_]+(?:['’](?![sS]\b)[^\W_]+|-[^\W_]+)*\.?")
_MISSPELT = 80  # the least similarity, out of 100, of a name to a misspelling of it


@dataclass(frozen=True)
class Asked:
    """A name as the question writes it, and the entities that it may mean. With none, it is unknown here."""

    text: str
    entities: list[Known]


def asked_names(store: Store, question: str, spotted: list[Spotted]) -> list[Asked]:
    """The names that were spotted, widened to the whole run of capitals where they are only a part of one.

    So "Florence Vane" is not taken for the city of Florence and some other Vane.
    """
    tokens = [(match, word) for match in _WORD.finditer(question) for word in fold(match[0])]
    if [word for _, word in tokens] != fold(question):
        tokens = [(match, word) for match in re.finditer(r"[^\W_]+|&", question) for word in fold(match[0])]

    def written(start: int, end: int) -> str:
        return question[tokens[start][0].start() : tokens[min(end, len(tokens)) - 1][0].end()].rstrip(".")

    found, remaining = [], [name for name in spotted if name.start < len(tokens)]
    for start, end in _capital_runs([match for match, _ in tokens]):
        inside = [name for name in remaining if name.start < end and start < name.end]
        covered = {
            i for name in inside if name.end - name.start > 1 or end - start == 1 for i in range(name.start, name.end)
        }
        loose = [
            i
            for i in range(start, end)
            if i not in covered and tokens[i][1] not in words("honorific") | words("function")
        ]
        if loose and not any(name.end - name.start > 1 and len(loose) < 2 and name.end == end for name in inside):
            entities = find(store, written(start, end)) or _misspelt(store, written(start, end))
            if entities or not covered:
                found.append(Asked(written(start, end), entities))
                remaining = [name for name in remaining if name not in inside]
    return found + [Asked(written(name.start, name.end), name.entities) for name in remaining]


def is_yes_or_no(question: str) -> bool:
    """ "Did she marry?" is; "Was Ada or Tom born first?" is not."""
    folded = fold(question)
    return bool(folded) and folded[0] in words("auxiliary") and "or" not in folded


def _capital_runs(matches: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
    start = None
    for i, match in enumerate(matches):
        is_capital = match[0][0].isupper() and match[0].lower() not in words("function")
        is_capital &= i > 0 or bool(Name.parse(match[0]).usual_gender)
        gap = match.string[matches[i - 1].end() : match.start()]
        if start is not None and (not is_capital or gap.strip()):
            yield start, i
            start = None
        if is_capital and start is None:
            start = i
    if start is not None:
        yield start, len(matches)


def _misspelt(store: Store, name: str) -> list[Known]:
    """The one entity whose name differs by a slip of the pen in a single word."""
    typed = [word for word in fold(name) if word not in words("honorific")]
    near = set()
    for key in store.graph.keys():
        known = key.split()
        slips = [(a, b) for a, b in zip(typed, known, strict=True) if a != b] if len(known) == len(typed) else []
        if len(slips) == 1 and len(slips[0][0]) > 4 and fuzz.ratio(*slips[0]) >= _MISSPELT:
            near.add(key)
    entities = {entity for _, entity, _ in store.graph.named(near)}
    return list(store.graph.known(entities).values()) if len(entities) == 1 else []
