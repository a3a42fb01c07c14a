"""The anatomy of a name, and when two names can belong to one person.

>>> Name.parse("Vane, Dr. Ada M.")
Name(honorifics=('dr',), given=('ada', 'm'), last='vane', numeral='', generation='', seat=())
>>> Name.parse("Dr. A. Vane").fits(Name.parse("Ada Vane"))
True
>>> Name.parse("Hugh III of Burgundy").fits(Name.parse("Hugh IV, Duke of Burgundy"))
False
"""

import functools
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from hopstone.english import classes, labels, words

_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "ð": "d", "þ": "th", "ʻ": "'"}
)
_WORD = re.compile(r"[^\W_]+")
_NUMERAL = re.compile(r"(?=[ivx])x{0,3}(ix|iv|v?i{0,3})|\d+(st|nd|rd|th)")
_QUALIFIER = re.compile(r"(?<=\S)\s*\(([^()]*)\)\s*$")


def fold(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation. Only for comparing: names keep their spelling."""
    if text.isascii():
        return _WORD.findall(text.lower().replace("&", " and "))
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS).replace("&", " and "))
    return _WORD.findall("".join(c for c in decomposed if not unicodedata.combining(c)))


def located_words(text: str) -> list[tuple[str, int, int]]:
    """Each word of `fold(text)`, with its start and end in the text."""
    pieces = re.finditer(r"(?:[^\W_ʻ]|[\u0300-\u036f])+|[^\w\s]", text)
    return [(word, *piece.span()) for piece in pieces for word in fold(piece[0])]


@functools.lru_cache(maxsize=1 << 16)
def name_key(name: str) -> str:
    """What spellings of one name have in common.

    >>> name_key("the Théâtre-Royal")
    'theatre royal'
    """
    return " ".join(fold(name)).removeprefix("the ") or name


def split_qualifier(title: str) -> tuple[str, str]:
    """A title, and the bracket that tells it from its namesakes.

    >>> split_qualifier("Ebb Tide (1931 film)")
    ('Ebb Tide', '1931 film')
    """
    bracket = _QUALIFIER.search(title)
    return (title[: bracket.start()], bracket[1]) if bracket else (title, "")


@dataclass(frozen=True)
class Name:
    """A name read as a person's. `seat` is the place in "Mary of Guise" or "Hugh IV, Duke of Burgundy"."""

    honorifics: tuple[str, ...]
    given: tuple[str, ...]
    last: str
    numeral: str
    generation: str
    seat: tuple[str, ...]

    @staticmethod
    @functools.lru_cache(maxsize=1 << 16)
    def parse(text: str) -> "Name":
        core, rest = _core_and_rest(re.sub(r'\([^()]*\)|"[^"]+"(?=.)', " ", text))
        honorifics = []
        while len(core) > 1 and (core[0] in words("honorific") or core[0] == "the" or _is_grand(core)):
            honorifics.append(core.pop(0))
        while len(core) > 1 and (core[-1] in words("generation") or core[-1] == "the" or _NUMERAL.fullmatch(core[-1])):
            rest.insert(0, core.pop())
        *given, last = core or [text]
        not_seat = words("generation", "rank", "function", "particle")
        return Name(
            honorifics=(
                *(word for word in honorifics if word in words("honorific")),
                *(w for w in rest if w in words("rank")),
            ),
            given=tuple(part for word in given for part in word.split() if part not in words("particle")),
            last=last,
            numeral=next((word for word in rest if _NUMERAL.fullmatch(word)), ""),
            generation=next((classes("generation")[word] for word in rest if word in words("generation")), ""),
            seat=tuple(word for word in rest if word not in not_seat and not _NUMERAL.fullmatch(word)),
        )

    @functools.cached_property
    def stem(self) -> str:
        """The word that every form of the name keeps: the surname, or a monarch's given name."""
        return usual_form(self.last.rpartition(" ")[2])

    @property
    def is_single(self) -> bool:
        """Whether this is one word, as "Vane" and "Mrs. Vane" are."""
        return not (self.given or self.numeral or self.seat)

    @functools.cached_property
    def is_full(self) -> bool:
        """Whether it says enough to pick out a person: "Ada Vane" does, "A. Vane" does not."""
        return any(len(word) > 1 for word in self.given) or bool(self.seat)

    @functools.cached_property
    def gender(self) -> str:
        """What the honorifics say: "female", "male" or ""."""
        said = (classes("honorific").get(word) or classes("rank")[word] for word in self.honorifics)
        return next((gender for gender in said if gender != "either"), "")

    @functools.cached_property
    def first(self) -> str:
        """The first given name that is spelt out, or else the first word."""
        return next((word for word in self.given if len(word) > 1), (*self.given, self.last)[0])

    @property
    def usual_gender(self) -> str:
        """Who usually bears the first name: "female", "male", or "" if it is not a common one."""
        return classes("given").get(usual_form(self.first), "")

    def fits(self, other: "Name") -> bool:
        """Whether nothing in the two names rules out one bearer."""
        if self.stem != other.stem or self.is_styled_otherwise(other):
            return False
        if bool(self.given) != bool(other.given):  # "Vane" may be Ada Vane; "Henry VIII" is not Patrick Henry
            short, long = (other, self) if self.given else (self, other)
            return short.is_single and " ".join((*long.given, long.last)).endswith(short.last)
        fewer, more = sorted((self.given, other.given), key=len)
        return abridges(fewer, more, _same_given)

    def is_styled_otherwise(self, other: "Name") -> bool:
        """Whether what stands around the two names parts them: Mr. and Mrs., Sr. and Jr., III and IV, or the seat."""
        return (
            differ(self.gender, other.gender)
            or differ(self.generation, other.generation)
            or (differ(self.numeral, other.numeral) and self.numeral[0].isdigit() == other.numeral[0].isdigit())
            or bool(self.seat and other.seat and set(self.seat).isdisjoint(other.seat))
        )


def is_given_name(word: str) -> bool:
    """Whether a folded word is a common given name."""
    return usual_form(word) in words("given")


def usual_form(word: str) -> str:
    """
    >>> usual_form("thos")
    'thomas'
    """
    return classes("given_form").get(word, word)


def is_widely_known(name: str) -> bool:
    """Whether this is the name of a country, or of a great city or region."""
    key = name_key(name)
    return key in labels("nationality") or key.replace(" ", "_") in words("big_place")


def differ(one: object, other: object) -> bool:
    """Whether both are known and they are not the same."""
    return bool(one and other and one != other)


def _core_and_rest(text: str) -> tuple[list[str], list[str]]:
    """The personal name proper, and what follows it. "Vane, Ada" is turned round."""
    before, _, after = text.partition(",")
    core, rest = _words(before), _words(after)
    trailing = words("rank", "generation") | {"of", "the"}
    if rest and sum(word not in words("particle") for word in core) == 1 and not trailing & set(rest[:2]):
        return rest + core, []
    if "of" in core[1:]:
        at = core.index("of", 1)
        return core[:at], core[at:] + rest
    return core, rest


def _is_grand(core: list[str]) -> bool:
    """Grand Duchess Xenia, Crown Prince Rudolf, Saint Thomas More."""
    return len(core) > 2 and (core[0] == "saint" or (core[0] in ("grand", "crown") and core[1] in words("rank")))


def _words(text: str) -> list[str]:
    """Folded words, of which "O'Brien" and "Fenwick-Dale" are one each."""
    pieces = re.split(r"[\s.,]+", re.sub(r"(?<=\b\w['’]) |(?<=\w-) ", "", text))
    return [" ".join(parts) for piece in pieces if (parts := fold(piece))]


def abridges(short: tuple[str, ...], long: tuple[str, ...], same: Callable[[str, str], object]) -> bool:
    """Whether the short list of given names starts as the long one does and goes on in its order."""
    if not short:
        return True
    if len(long) > len(short) and len(long[0]) == 1 and len(short[0]) > 1 and short[0] == long[1]:
        long = long[1:]  # M. Ada Vane goes by Ada
    remaining = iter(long[1:])
    return bool(same(short[0], long[0])) and all(any(same(a, b) for b in remaining) for a in short[1:])


def _same_given(one: str, other: str) -> bool:
    return one[0] == other[0] if 1 in (len(one), len(other)) else usual_form(one) == usual_form(other)
