"""When people were born and when they died, which is what tells namesakes apart."""

import re
from collections.abc import Iterator

from spacy.tokens import Span, Token

from hopstone.nlp.discourse import Discourse, Mention
from hopstone.nlp.syntax import clause_verb

Years = tuple[int, int]

_YEAR = r"(?<!\d)([12]?\d{3})(?!\d)"
_BRACKET = re.compile(
    r"(?:,? [A-Z]{2,5})*,? ?(?:\([^()\d]*\) ?)?\(([^()]*(?:\([^()]*\)[^()]*)?)\)|, (b\. \d{4}|\d{4}[–-]\d{4}(?=\.?$))"
)
_RANGE = re.compile(rf"{_YEAR}[^\d–—]*?(?:[–—-]|\bdied\b|\bd\.).*?{_YEAR}")
_BORN, _DIED = (re.compile(rf"\b(?:{word})\W.*?{_YEAR}") for word in (r"born|b(?=\.)", r"died|d(?=\.)"))
_BORN_TO = re.compile(r"\bborn (?:(?:in|on|at) (?:[A-Z\d]\S* )+)*to$")
_OLDER = re.compile(
    r"\b(?:(?:his|her|whose) (?:grand)?(?:father|mother|uncle),?(?: was| is)?(?: also)?|(?:son|daughter|nephew) of) $",
    re.I,
)
_YOUNGER = re.compile(
    r"\b(?:(?:his|her|their|whose|a) (?:\w+ )?(?:grand)?(?:son|daughter|nephew),?(?: was| is)?(?: also)?"
    r"|(?:father|mother) of) $",
    re.I,
)


def implied_generation(name: Span) -> str:
    """ "senior" after "his father", "son of" or "born to", "junior" after "his son" or "father of", or else ""."""
    before = name.doc[max(name.start - 6, name.sent.start) : name.start].text_with_ws
    is_parent = before.endswith(" to ") and _BORN_TO.search(name.doc[name.sent.start : name.start].text)
    return "senior" if is_parent or _OLDER.search(before) else "junior" if _YOUNGER.search(before) else ""


def life_span(name: Span) -> tuple[Years | None, int | None]:
    """The years in the bracket after a name: (1850–1920), (born 3 May 1850), (d. 1920)."""
    after = name.doc[name.end : min(name.end + 60, name.sent.end)].text
    bracket = _BRACKET.match(after)
    text = (bracket[1] or bracket[2] or "") if bracket else ""
    if re.search(r"\b(r\.|fl\.|reigned|ruled|BC)", text):
        return None, None
    slack = 8 if re.search(r"\b(c|ca|circa|about|before|after)\b|\?|\d/\d", text) else 0
    if (span := _RANGE.search(text)) and 0 <= int(span[2]) - int(span[1]) <= 115:
        return (int(span[1]) - slack, int(span[1]) + slack), int(span[2])
    born, died = _BORN.search(text), _DIED.search(text)
    return (int(born[1]) - slack, int(born[1]) + slack) if born else None, int(died[1]) if died else None


def find_lives(discourse: Discourse) -> None:
    """Add what sentences say: "she was born in 1850", "he died in 1920", "aged 70" under a dateline."""
    for sentence in discourse.sentences:
        mentions = discourse.mentions(sentence)
        for mention in (m for m in mentions if m.referent.may_be_person):
            referent = mention.referent
            for verb in _verbs_of(mention.head):
                year = _year_of(verb, mentions)
                if year and verb.lower_ == "born" and not referent.born:
                    referent.born = year, year
                elif year and verb.lemma_ == "die":
                    referent.died = referent.died or year
        ages = (each for each in discourse.timexes[sentence.index] if each.span[0].lower_ == "aged")
        dateline, age = discourse.datelines[sentence.index], next(ages, None)
        if dateline and age and (years := age.date.age):
            before = [m for m in mentions if m.span.end <= age.span.start]
            people = [m.referent for m in before if m.referent.kind == "person"]
            dated = [int(m.referent.name[:4]) for m in mentions if m.referent.kind == "date"]
            if len(set(people)) == 1 and not people[0].born:
                year = (dated or [int(dateline[:4])])[0] - years
                people[0].born = year - 2, year + 1


def _verbs_of(head: Token) -> Iterator[Token]:
    """The verbs that a word is the subject of."""
    if head.dep_.startswith("nsubj"):
        yield head.head
        yield from (verb for verb in head.head.conjuncts if not any(c.dep_.startswith("nsubj") for c in verb.children))
    yield from (child for child in head.children if child.dep_ == "acl")
    for clause in (child for child in head.children if child.dep_ == "relcl"):
        if any(child.lower_ == "who" for child in clause.children):
            yield clause


def _year_of(verb: Token, mentions: list[Mention]) -> int | None:
    for mention in (m for m in mentions if m.referent.kind == "date"):
        if clause_verb(mention.head) == verb:
            return int(mention.referent.name[:4])
    return None
