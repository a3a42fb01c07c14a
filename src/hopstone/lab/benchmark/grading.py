"""The automatic grade of an answer: yes, no or not given.

A reply is right if it has what the expected answer adds to the question. That is the numbers if the question asks for
a number, or else the names, or else most of the words. So "His uncle Tom Hale" is met by "Hale taught her", and not by
"Her uncle Sam Hale".

>>> grade("Who taught Ada Vane?", "His uncle Tom Hale", "Ada Vane's teacher was Hale.")
'yes'
>>> grade("Who taught Ada Vane?", "His uncle Tom Hale", "I have no information about Ada Vane.")
'not given'
"""

import itertools
import re
from collections.abc import Iterable

from rapidfuzz import fuzz

from hopstone.english import words
from hopstone.english.dates import MONTHS
from hopstone.english.morphology import in_dictionary
from hopstone.lab.benchmark.records import ANSWERABILITY, IMPORTED, Grade, Result, Run, Sample
from hopstone.lab.benchmark.refusals import assertion
from hopstone.query.verification.terms import terms

_ASKS_NUMBER = re.compile(r"^\W*when\b|\bhow (?:many|much|old|long)\b|\b(?:what|which) (?:year|age|date|day)\b", re.I)
_ASKS_REASON = re.compile(r"^\W*why\b|\b(?:what|which) reason", re.I)
_POLAR = re.compile(r"\W*(yes|no)\s*(?:[,.;:!(—–-]|$|(?=(?:s?he|it|they)\b))", re.I)
_NEGATION = r"(?:\b(?:not(?! only)|never|no|neither|rather than|instead of)\b(?!\.)|n['’]t\b)"
_DENIED = re.compile(rf"{_NEGATION}.*?(?=[,;.]|\b(?:but|until|because|before|after|due|as|since)\b|$)", re.I)
_BRACKETS = re.compile(r"\([^()]*\)")
_NAME = re.compile(r"[^\W\d_][\w'’-]*|[^\w\s]|\d+")
_ITEMS = re.compile(r";|,? (?:and|&) (?!of\b)|, (?=(?:his|her|their) \w+ (?:was|were|is)\b)")
_FILLER = frozenset(terms("about around approximately year old age aged called named titled because due both"))
_MONTHS = frozenset(MONTHS)
_GENERIC = words("noun", "honorific", "rank", "particle") | {"royal", "national", "saint", "st", "new", "great"}


def automatic(run: Run, sample: Sample, result: Result) -> Grade | None:
    """None where a person's grade is all that there is."""
    if run.system == ANSWERABILITY:
        return result.verdict
    if result.answer is None and result.assessment and run.system == IMPORTED:
        return None
    return grade(sample.question, sample.answer, result.answer)


def grade(question: str, expected: str, given: str | None) -> Grade:
    asserted = assertion(given or "", question, expected)
    if asserted is None:
        return "not given"
    return "yes" if is_right(question, expected, asserted) else "no"


def is_right(question: str, expected: str, given: str) -> bool:
    if terms(expected) == terms(given) != []:
        return True
    if polar := _POLAR.match(expected):
        return _polarity(given) == polar[1].lower()
    if not re.search(_NEGATION, f"{question} {expected}", re.I):
        given = _DENIED.sub(" ", given)
    asked = set(terms(question))
    if not _keys(expected, asked):
        return _chooses(question, expected, given)
    core = _BRACKETS.sub(" ", expected) if _keys(_BRACKETS.sub(" ", expected), asked) else expected
    return any(_meets(question, asked, option, given) for option in re.split(r" or | / ", core))


def _polarity(given: str) -> str:
    """A reply need not say "yes" or "no": "She never married" will do."""
    polar = _POLAR.match(given) or re.search(r"\b(yes|no)\W*$", given, re.I)
    return polar[1].lower() if polar else "no" if re.search(_NEGATION, given.split(". ")[0], re.I) else "yes"


def _chooses(question: str, expected: str, given: str) -> bool:
    """The question names the answer, as one of two perhaps. The reply must name it before the other."""
    wanted, said = set(terms(expected)), terms(given)
    named = {term for name in _names(question) for term in name} if " or " in question else set()
    others = named - wanted if named & wanted else set()
    before = itertools.takewhile(lambda term: term not in wanted, said)
    return bool(wanted) and _share(wanted, said) >= 0.5 and others.isdisjoint(before)


def _meets(question: str, asked: set[str], expected: str, given: str) -> bool:
    keys, said = _keys(expected, asked), terms(given)
    if any(map(_is_number, keys)) and (_ASKS_NUMBER.search(question) or all(map(_is_number, keys))):
        return _has_numbers(terms(expected), keys, said)
    if _ASKS_REASON.search(question):
        return _share(keys, said) >= 0.5
    items = [item for item in _ITEMS.split(expected) if _keys(item, asked)]
    if len(items) > 1:
        items = [piece for item in items for piece in item.split(",") if _keys(piece, asked)]
    return bool(items) and all(_has_item(item, asked, given) for item in items)


def _has_numbers(expected: list[str], keys: list[str], said: list[str]) -> bool:
    """A date may lack its day and month, but not have others. A count must be of the same thing."""
    numbers = [key for key in keys if _is_number(key)]
    years = [number for number in numbers if len(number) == 4]
    if years and (months := _MONTHS.intersection(keys)):
        days = {term for term in said if term.isdigit() and len(term) < 3}
        is_same_day = not days or numbers == years or not days.isdisjoint(numbers)
        return set(years) <= set(said) and is_same_day and (months <= set(said) or _MONTHS.isdisjoint(said))
    counts, given = ({noun: n for n, noun in itertools.pairwise(each) if n.isdigit()} for each in (expected, said))
    is_swapped = len(numbers) > 1 and any(given.get(noun, n) != n for noun, n in counts.items())
    return set(numbers) <= set(said) and not is_swapped


def _has_item(expected: str, asked: set[str], given: str) -> bool:
    """Of "Leeds, England" the first name is enough; of "Oost's opera Ebb Tide", the last."""
    keys, said = _keys(expected, asked), _keys(given, asked)
    head = expected.split(",")[0]
    names = [name for text in (head, expected) for name in _names(text) if set(name) - asked - _MONTHS]
    if names and 3 * sum(map(len, names)) >= len(keys):
        owned = re.split(r"(?<=\w)['’]s +(?=[a-z])", head)[-1]
        main = next((name for name in _names(owned) if name in names), names[0])
        return _has_name(main, asked, given)
    head_word = _keys(expected.split()[-1], asked) or keys[-1:]  # all of "mezzo-soprano"
    return _share(keys, said) >= 0.5 and (len(keys) > 2 or _share(head_word, said) == 1)


def _has_name(name: list[str], asked: set[str], given: str) -> bool:
    """A shorter form will do if it keeps a telling word, and adds none: "Hale" for "Tom Hale", but not "Sam Hale"."""
    own = [term for term in name if term not in asked]
    if _share(own, [term for term in terms(given) if term not in asked]) == 1:
        return True
    telling = [term for term in own if term not in _GENERIC and len(term) > 1] or own
    for other in (each for each in _names(given) if not asked.issuperset(each)):
        foreign = [term for term in other if term not in _GENERIC and _share([term], [*name, *asked]) == 0]
        has_other_kind = all(words("noun").intersection(set(a) - set(b)) for a, b in [(name, other), (other, name)])
        is_initials = set(foreign) <= {word[0] for word in name} - {"v", "x"}
        if (_share(telling[-1:], other) or _share(telling, other) > 0.5) and is_initials and not has_other_kind:
            return True
    return False


def _names(text: str) -> list[list[str]]:
    """The terms of each run of capitalised words. A common word that opens a sentence alone is no name."""
    tokens = _NAME.findall(text)
    found = []
    for is_name, group in itertools.groupby(enumerate(tokens), key=lambda each: _is_in_name(tokens, each[0])):
        (start, first), *rest = group
        opens = start == 0 or tokens[start - 1] in ".!?"
        if is_name and (rest or not opens or not in_dictionary(first.lower())):
            found.append(terms(" ".join([first, *(token for _, token in rest)])))
    return [name for name in found if name]


def _is_in_name(tokens: list[str], at: int) -> bool:
    is_between = 0 < at < len(tokens) - 1 and tokens[at - 1][0].isupper() and tokens[at + 1][0].isupper()
    is_joining = (
        tokens[at] in words("particle") or tokens[at] == "of" or (tokens[at] == "." and len(tokens[at - 1]) < 3)
    )
    return tokens[at][0].isupper() or (is_between and is_joining)


def _keys(expected: str, asked: set[str]) -> list[str]:
    return [term for term in terms(expected) if term not in asked and term not in _FILLER]


def _is_number(term: str) -> bool:
    return term[0].isdigit()


def _share(wanted: Iterable[str], said: list[str]) -> float:
    found = [any(_is_alike(term, other) for other in said) for term in wanted]
    return sum(found) / len(found) if found else 0


def _is_alike(one: str, other: str) -> bool:
    """Spellings of a name, and words of one stem.

    >>> _is_alike("mendelsohn", "mendelssohn"), _is_alike("photographer", "photography"), _is_alike("1818", "1819")
    (True, True, False)
    """
    if one == other or _is_number(one) or min(len(one), len(other)) < 5:
        return one == other
    stem = max(5, min(len(one), len(other)) - 2)
    is_common = in_dictionary(one) and in_dictionary(other)
    return one[:stem] == other[:stem] if is_common else fuzz.ratio(one, other) > 87
