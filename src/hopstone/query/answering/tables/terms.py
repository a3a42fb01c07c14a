"""The words of a question that a row has to account for, by its values or by its headings."""

import functools
import re
from dataclasses import dataclass
from typing import NamedTuple

from hopstone.english import classes, labels, words
from hopstone.english.dates import MONTHS
from hopstone.english.headings import EVENTS, is_prose, role, senses, terms
from hopstone.english.morphology import lemma
from hopstone.english.names import fold
from hopstone.query.answering.grammar.form import form, kind_of
from hopstone.query.answering.grammar.periods import When, when
from hopstone.query.answering.grammar.question import Question, Word, spelt
from hopstone.query.answering.matching.lexicon import PARAPHRASE, likeness
from hopstone.query.answering.tables.entries import Field
from hopstone.query.answering.values import Value, amount_in, date_in, units
from hopstone.records import Period

DENIAL = re.compile(r"\b(?:not|never|no|neither|nor|none|cannot|without)\b(?! only)|n['’]t\b", re.IGNORECASE)
FORMS = frozenset({"date", "place", "number", "name", "person", "remark"})  # senses that leave open what is meant
_SYNONYM = 0.65  # a likeness
_ENDING = re.compile(r"(?:ation|ion|e?ment|al|ance|ure|ing)s?$")
_LIMITS = {  # the ways in which an amount may stand to the one that follows
    "over|above|(?:more|older|longer|greater|higher|taller|heavier) than": (1,),
    "under|below|(?:less|fewer|younger|shorter|lower|lighter) than": (-1,),
    "at least": (0, 1),
    "at most": (-1, 0),
}
_IDIOMS = {  # in lemmas, with "@" for a name
    r"\bfor a live$|\b(?:work|employ) as$|\b(?:earn|make) (?:a|his|her) live$": {"occupation"},
    r"^what (?:work )?do @ (?:'s \w+ )?do$": {"occupation"},
    r"\bwork for$|^for whom\b.*\bwork$": {"employer"},
    r"^where be .*from$|\b(?:come|hail) from$": {"birth", "origin", "residence"},
    r"^what\b.*\bdie (?:of|from)$|^(?:how|of what) do .*\bdie$": {"cause"},
    r"^why\b|^for what\b|^what (?!do .*\bpay\b).*\bfor$": {"cause", "offence"},
}


class Limit(NamedTuple):
    """Words `start` to `end` admit the amounts whose comparison with `value` has one of the `outcomes`."""

    start: int
    end: int
    outcomes: tuple[int, ...]
    value: Value


@dataclass(frozen=True, eq=False)
class Term:
    """One that `leads`, as "father" does in "Ada's father", must be in the answer's own heading.

    If one that `is_vital` is left over, there is no answer. `event` is the last that was spoken of before it, as
    birth is before Louth in "born in Louth". One with a `limit` stands for all of "before 1850" or "over thirty".
    """

    word: Word
    leads: bool
    is_vital: bool
    event: frozenset[str]
    limit: "When | Limit | None" = None

    @functools.cached_property
    def senses(self) -> frozenset[str]:
        return (senses(self.word.lower) or senses(self.word.lemma)) - {"other"}

    @property
    def is_someone(self) -> bool:
        return self.word.name is not None and self.word.name.type == "person"

    @property
    def is_idle(self) -> bool:
        return not self.limit and (self.senses == {"person"} or self.word.lemma in words("cell.idle"))

    def means(self, heading: str) -> bool:
        """Whether any word of a heading is this one, or means the same."""
        return bool(self.word.lower) and not self.limit and any(map(self._means, terms(heading)))

    def names(self, heading: str) -> bool:
        """As `means`, but not by mere likeness: "died" names the column "Death", and "drowned" is a value in it."""
        own = {self.word.lower, self.word.singular, self.word.lemma}
        is_same = any(own & {each, lemma(each), _ENDING.sub("", each)} for each in terms(heading))
        return self.means(heading) and (is_same or bool(self.senses))

    @property
    def gender(self) -> str:
        """Of "men" or "girls"."""
        return classes("cell.sex").get(self.word.singular, "") if len(self.word.singular) > 1 else ""

    def _means(self, other: str) -> bool:
        theirs = senses(other) - {"other"}
        if other in (self.word.lower, self.word.singular):
            return True
        if self.senses and theirs:
            return bool((self.senses - FORMS) & theirs) or self.senses == theirs == {"person"}
        is_derived = len(self.word.lemma) > 3 and _ENDING.sub("", other) == self.word.lemma.removesuffix("e")
        return is_derived or likeness(self.word.lemma, lemma(other)) >= (PARAPHRASE if self.senses else _SYNONYM)

    def goes_with(self, heading: str) -> bool:
        return self.means(heading) or self.follows_from(heading)

    def follows_from(self, heading: str) -> bool:
        """As "imprisoned" does from "Offence"."""
        implied = (words(f"implied.{each}") for each in senses(heading) if each in labels("implied"))
        return any({self.word.lemma, self.word.lower} & each for each in implied)

    def is_in(self, field: Field) -> bool:
        """Whether it is a cell's value, or part of that. "Irish" is in "Ireland", and "May" is in 1851-05-03."""
        name, entities = self.word.name, field.entities.values()
        if name and name.is_slot:  # each row's own person in turn
            return field.is_name
        if name and name.ids & {each.id for each in entities}:
            return not (self.is_someone and is_prose(field.text))
        if self.limit:
            return self._admits(field)
        if self.is_someone or self.is_idle or (field.is_name and not name):
            return False
        if is_prose(field.text) and self.word.tag in ("VBN", "VBD") and self.word.lower not in fold(field.text):
            return False  # one who hopes for a pardon has not been pardoned
        said = _affirmed(field.text).union(*(_parts(each.name) for each in entities if each.type == "date"))
        asked = fold(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", self.word.text if name else self.word.singular))
        return all(_forms(each) & said for each in asked if each not in words("function") or len(asked) == 1)

    def _admits(self, field: Field) -> bool:
        if isinstance(self.limit, Limit):
            amount = None if field.is_dated or field.is_remark else amount_in(field.text)
            is_alike = amount and (amount.unit == self.limit.value.unit or "" in (amount.unit, self.limit.value.unit))
            return bool(amount and is_alike and amount.compare(self.limit.value) in self.limit.outcomes)
        date = date_in(field.text, field.entities.values()) if field.is_dated or field.is_remark else None
        iso = date and "-".join(f"{part:0{2 if at else 4}}" for at, part in enumerate(date.size))
        return bool(self.limit and iso and self.limit.admits(Period(iso, iso)))


@functools.lru_cache(maxsize=64)
def terms_of(question: Question) -> list[Term]:
    found, event = [], frozenset[str]()
    spent = _naming_the_table(question.words)
    limits = [each for each in (when(question), _limit(question)) if each]
    for at, word in enumerate(question.words):
        if limit := next((each for each in limits if each.start <= at < each.end), None):
            found += [Term(word, False, True, event, limit)] if at == limit.start else []
            continue
        is_idiom = idiom(question) and word.lemma in ("live", "work", "earn", "make", "employ", "come", "hail")
        if (word.name or word.is_content or word.lower in ("first", "last", "may")) and not (is_idiom or at in spent):
            found.append(_term(question, at, event))
            event = senses(word.lower) & EVENTS or event
    return found


@functools.lru_cache(maxsize=64)
def idiom(question: Question) -> frozenset[str]:
    """The senses that the question's whole wording asks for, as "What did he die of?" does for a cause."""
    spent = _naming_the_table(question.words)
    kept = (word for at, word in enumerate(question.words) if at not in spent and word.text != ",")
    said = " ".join("@" if word.name else word.lemma for word in kept)
    return frozenset(next((meant for pattern, meant in _IDIOMS.items() if re.search(pattern, said)), ()))


def _term(question: Question, at: int, event: frozenset[str]) -> Term:
    row, shape, word = question.words, form(question), question.words[at]
    if word.name:
        return Term(word, False, word.name.type == "person", event)
    is_owned = at > 1 and row[at - 1].tag == "POS"
    is_of_someone = at + 2 < len(row) and row[at + 1].lower == "of" and bool(row[at + 2].name)
    is_role = bool(role(word.lower)) or kind_of(word) == "person"
    is_asked = word is shape.noun if shape.noun else at == shape.verb
    is_telling = word.text[0].isdigit() or bool(senses(word.lower) - FORMS - {"other"})
    return Term(word, is_role and (is_owned or is_of_someone), is_owned or is_role or is_asked or is_telling, event)


def _naming_the_table(row: tuple[Word, ...]) -> range:
    """The places of "in the admission book" or "according to the register"."""
    for end in (at for at, word in enumerate(row) if word.lower in words("cell.table")):
        for start in reversed(range(max(end - 5, 0), end)):
            if row[start].lower in ("in", "to", "on", "from") and row[start + 1].lower in ("the", "this"):
                return range(start - (start > 0 and row[start - 1].lower == "according"), end + 1)
    return range(0)


def _limit(question: Question) -> Limit | None:
    row = question.words
    for pattern, outcomes in _LIMITS.items():
        if match := re.search(rf"\b(?:{pattern}) ", question.lowered):
            start, first = (question.lowered[:edge].count(" ") for edge in match.span())
            end = next((at for at in range(first, len(row)) if not _is_of_amount(row[at])), len(row))
            if value := amount_in(spelt(row[first:end])):
                return Limit(start, end, outcomes, value)
    return None


def _is_of_amount(word: Word) -> bool:
    return (word.lower in units() and word.lower != "in") or amount_in(word.text) is not None


@functools.lru_cache(maxsize=1 << 14)
def _affirmed(text: str) -> frozenset[str]:
    """The forms of a cell's words, but for those of a sentence that denies something or speaks of a relative."""
    kept = (
        each
        for each in re.split(r"[.;] ", text)
        if not DENIAL.search(each) and not (is_prose(text) and words("kin") & set(fold(each)[:3]))
    )
    return frozenset().union(*(_forms(word) for each in kept for word in fold(each)))


def _forms(word: str) -> set[str]:
    return {word, lemma(word), classes("nationality").get(word, word)}


def _parts(date: str) -> list[str]:
    year, *rest = date.split("-")
    return [year, *(MONTHS[int(month) - 1] for month in rest[:1]), *(str(int(day)) for day in rest[1:])]
