r"""A row's cells of prose, as the models are to read them: with the subject that a clerk leaves out.

>>> from hopstone.nlp.normalisation.rewriting import Rewritten
>>> text = "Name: Ada Vane; Notes: Born in Leeds. Left for Ohio; shop sold."
>>> Rewritten(text).edited(completed(text, [(23, 64)], Party("person", "Ada Vane", gender="female"))).text
'Ada Vane is a woman.\n\nAda Vane was born in Leeds. Ada Vane left for Ohio; shop sold.'
"""

import functools
import re
from collections.abc import Iterator, Sequence

from hopstone.english import words
from hopstone.english.dates import MONTHS
from hopstone.english.morphology import inflections, possible_lemmas
from hopstone.english.names import is_given_name
from hopstone.nlp.normalisation.rewriting import Edit
from hopstone.nlp.registers.records import Party

_OPENING = re.compile(r"(?:^|(?<=[a-z\d)]{2}[.!?])\s+)([A-Z][a-z]+)\b(?=\s*([\w-]*))")
_NOUNS = {"female": "woman", "male": "man"}


def completed(text: str, cells: Sequence[tuple[int, int]], subject: Party) -> Iterator[Edit]:
    """Edits that leave only the `cells`, after a sentence which says whom they are about."""
    is_person = subject.kind == "person" and not subject.is_nameless
    lead = f"{subject.name} is a {_NOUNS.get(subject.gender, 'person')}." if is_person and cells[0][0] else ""
    at = 0
    for start, end in cells:
        if at < start:
            yield Edit(at, start, f"{'' if at else lead}\n\n")
        for opening in _OPENING.finditer(text[start:end]) if not subject.is_nameless else ():
            if (verb := _missing(opening[1].lower(), opening[2])) is not None:
                first = start + opening.start(1)
                yield Edit(first, first, f"{subject.name} {verb}")
                yield Edit(first, first + 1, text[first].lower())
        at = end
    if at < len(text):
        yield Edit(at, len(text), "")


def _missing(word: str, following: str) -> str | None:
    """What goes between the subject and a verb that opens a sentence. None for "Works closed" or "Will Birch"."""
    tags = _tags(word)
    if word in words("auxiliary"):
        return None if following.istitle() or following in ("he", "she", "it", "there") else ""
    if is_given_name(word) or not tags & {"VBD", "VBN", "VBZ"} or {"NN", "VB"} <= tags:
        return None
    if "NNS" in tags and (following == "of" or following in words("auxiliary") or "VBD" in _tags(following)):
        return None
    has_object = following[:1].isalpha() and following.lower() not in (*words("cell.after_passive"), *MONTHS)
    is_active = "VBN" not in tags or word in words("cell.active") or (has_object and "VBD" in tags)
    return "" if is_active else "was "


@functools.lru_cache(maxsize=1 << 12)
def _tags(word: str) -> frozenset[str]:
    """The forms that a word may be."""
    forms = [inflections(lemma) for lemma in possible_lemmas(word)]
    tags = {tag for each in forms for tag, spellings in each.items() if word in spellings}
    return frozenset(
        tags | {"VBN"} if any(word in each.get("VBD", ()) and "VBN" not in each for each in forms) else tags
    )
