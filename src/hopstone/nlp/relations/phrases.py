"""The set phrases of biography, read by pattern.

"The third son of A, Earl of B, and his second wife C" defeats the dependency parse, and with it the relation model,
though it can mean only one thing. So each sentence is also written out with a mark for each mention, such as
`<person 0> was the third son of <person 1> and <person 2> second wife <person 3>`, and matched against a few patterns.
"""

import re
from collections.abc import Iterator, Mapping

from hopstone.english import words
from hopstone.english.names import Name, is_widely_known
from hopstone.nlp.capitals import plain
from hopstone.nlp.discourse import Discourse, Mention, Referent
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.factuality import is_asserted
from hopstone.nlp.sentences import Sentence

_CONFIDENCE = 0.9  # set by hand

_ANY = r"<\w+ (\d+)>"
_PRONOUN = r"<pronoun (\d+)>"
_PERSON = r"<person (\d+)>"
_SOMEONE = r"<(?:person|name) (\d+)>"
_SOMEWHERE = r"<(?:place|name) (\d+)>"
_PLACES = r"((?:<(?:place|name) \d+> (?:, )?)+)"  # Elm, Norfolk
_WORDS = r"(?:(?!of |and |by |to |with |who )[a-z0-9-]+ |<group \d+> ){0,4}?"  # the late Belgian engraver
_TITLE = r'(?:[a-z0-9" -]+ of <(?:place|name) \d+>|<title \d+>)'
_STYLE = rf"(?:, {_TITLE}(?: and (?:<(?:place|title) \d+>|<name \d+>(?= , and)))? )*"  # , Count of Namur and Hainaut
_PARTNER = rf"(?:(?:<pronoun \d+>|his|her) {_WORDS}(?:wife|husband|consort) (?:, )?)?"  # his second wife,
_FIRST_PARENT = rf"{_WORDS}{_SOMEONE} {_STYLE}"
_SECOND_PARENT = rf"(?:, )?(?:and|by) (?:of )?{_PARTNER}{_WORDS}{_SOMEONE} "

_CHILD_OF = re.compile(rf"\b(?:son|daughter|child) of {_FIRST_PARENT}(?!'s)(?:{_SECOND_PARENT}(?!'s))?")
_PARENTS_WERE = re.compile(rf"{_ANY} (?:'s )?parents (?:were|are) {_FIRST_PARENT}{_SECOND_PARENT}")
_SPOUSE_OF = re.compile(
    rf"\b(?:wife|husband|widow|consort|queen|empress|by marriage) (?:of|to) {_WORDS}{_PERSON} (?!'s)"
)
_HIS_WIFE = re.compile(rf"{_PRONOUN} {_WORDS}(?:wife|husband) , (?:{_WORDS}and )?{_WORDS}{_PERSON} (?!'s)")
_IS_SPOUSE = re.compile(rf"{_SOMEONE} (?:is|was) {_PRONOUN} (?:wife|husband) (?!'s)")
_HAD_SIBLING = re.compile(rf"^{_ANY} (?:had|has) (?:<number \d+> )?{_WORDS}(?:brother|sister)s? (?:[,:] )?{_SOMEONE} ")
_LIFE = re.compile(rf"{_SOMEONE} \( ([^()–]*<date [^()–]*) – ([^()–]*<date [^()–]*)\)")
_WHEN = r"(?:(?:on|in) <date \d+> (?:, )?)?"
_BORN_IN = re.compile(rf"(?:^|{_ANY} (?:was|is) )born (?:and raised |into {_WORDS}family )?{_WHEN}(?:in|at) {_PLACES}")
_BURIED_IN = re.compile(rf"\b(?:was|is|lies) (?:buried|interred) {_WHEN}(?:in|at) {_PLACES}")
_BIRTHPLACE = re.compile(rf"{_PRONOUN} (?:birthplace|native (?:town|village|city)) (?:of |[,:] )?{_SOMEWHERE} ")

Triple = tuple[Mention | None, str, Mention]


def set_phrases(discourse: Discourse, sentence: Sentence, labels: Mapping[str, str]) -> Iterator[Claim]:
    marked = _Marked(discourse, sentence)
    for head, property_, tail in (*marked.parents(), *marked.other_kin(), *marked.places()):
        verb = next((token for token in tail.head.ancestors if token.pos_ in ("VERB", "AUX")), tail.head)
        if head and head.referent is not tail.referent and head.referent.may_be_person and is_asserted(verb):
            via = frozenset(token.i for token in tail.head.ancestors)
            yield Claim(head.referent, labels[property_], tail.referent, _CONFIDENCE, (sentence,), property_, via)


class _Marked:
    """A sentence in lower case, with marks for its mentions and without honorifics."""

    def __init__(self, discourse: Discourse, sentence: Sentence) -> None:
        self._mentions = discourse.mentions(sentence)
        pieces = []
        for token in sentence.span:
            mention = discourse.at(sentence, token)
            if mention and token.i == mention.span.start:
                pieces.append(f"<{_mark(mention)} {self._mentions.index(mention)}>")
            elif not mention and not (token.is_title and plain(token) in words("honorific") - words("rank", "kin")):
                pieces.append(token.lower_)
        self._whole = " ".join(pieces).replace("> - <date", "> – <date") + " "
        self._text = re.sub(r"\( [^()]*\) ", "", self._whole)

    def parents(self) -> Iterator[Triple]:
        """She was the daughter of Tom Vane and his wife Ruth; her parents were Tom Vane and Ruth Hale."""
        found = [(self._described(match.start()), match.groups()) for match in _CHILD_OF.finditer(self._text)]
        found += [(self._at(match[1]), match.groups()[1:]) for match in _PARENTS_WERE.finditer(self._text)]
        for child, numbers in found:
            parents = [self._at(number) for number in numbers if number]
            genders = [_by_name(parent.referent) for parent in parents]
            genders = genders if any(genders) else [parent.referent.gender for parent in parents]
            for parent, own, other in zip(parents, genders, reversed(genders), strict=True):
                is_father = own == "male" or (not own and other == "female")
                if (own or other) and (len(parents) == 1 or own != other):
                    yield child, "P22" if is_father else "P25", parent

    def other_kin(self) -> Iterator[Triple]:
        """A financier and husband of Ada Vane; Ada Vane is his wife; he had two brothers, Tom and Edmund."""
        for match in _SPOUSE_OF.finditer(self._text):
            yield self._described(match.start()), "P26", self._at(match[1])
        for match in _IS_SPOUSE.finditer(self._text):
            yield self._at(match[2]), "P26", self._at(match[1])
        for match in _HIS_WIFE.finditer(self._text):
            yield self._at(match[1]), "P26", self._at(match[2])
        for match in _HAD_SIBLING.finditer(self._text):
            yield self._at(match[1]), "P3373", self._at(match[2])

    def places(self) -> Iterator[Triple]:
        """Ada Vane (1850, Leeds – 1921, Ghent); born and raised in Elm, Norfolk; her birthplace, Leeds."""
        for match in _LIFE.finditer(self._whole):
            for property_, side in (("P19", match[2]), ("P20", match[3])):
                last_part = side.rpartition("; ")[2]  # what comes before is other names
                yield from ((self._at(match[1]), property_, self._at(n)) for n in re.findall(_SOMEWHERE, last_part)[:2])
        for match in _BORN_IN.finditer(self._text):
            born = self._at(match[1]) if match[1] else self._subject()
            places = (self._at(number) for number in re.findall(_SOMEWHERE, match[2])[:2])
            yield from ((born, "P19", place) for place in places if not place.head.dep_.startswith("nsubj"))
        for match in _BURIED_IN.finditer(self._text):
            subjects = [m for m in self._mentions if m.head.dep_.startswith("nsubj")]
            if len({m.referent for m in subjects}) == 1 and re.search(r"(> |\band )$", self._text[: match.start()]):
                yield from ((subjects[0], "P119", self._at(number)) for number in re.findall(_SOMEWHERE, match[1])[:1])
        for match in _BIRTHPLACE.finditer(self._text):
            yield self._at(match[1]), "P19", self._at(match[2])

    def _described(self, at: int) -> Mention | None:
        """Who the noun at this place describes: the name just before it, or the subject if it is predicated."""
        before = self._text[:at]
        if beside := re.search(rf"(?<!\bin )(?<!\bat )<(person|name) (\d+)> , {_WORDS}$", before):
            return self._at(beside[2]) if beside[1] == "person" else None
        predicate = re.search(r"\b(?:was|is) (.*)", before)
        is_plain = predicate and not re.search(r"<pronoun|'s |\b(?:who|whose|whom|which|not|never)\b", predicate[1])
        follows_on = re.search(rf"(?:\b(?:was|is|and|as)|,) {_WORDS}$|<(?:place|name|title) \d+> $", before)
        return self._subject() if is_plain and follows_on else None

    def _subject(self) -> Mention | None:
        return next((m for m in self._mentions if m.head.dep_.startswith("nsubj")), None)

    def _at(self, number: str) -> Mention:
        return self._mentions[int(number)]


def _by_name(referent: Referent) -> str:
    """A parent is often named once only, so the name says more of their gender than a pronoun nearby does."""
    names = [Name.parse(spelling) for spelling in (referent.name, *sorted(referent.spellings))]
    return next((name.gender for name in names if name.gender), names[0].usual_gender)


def _mark(mention: Mention) -> str:
    """A "name" is one of doubtful kind, and a "title" is such as "Duke of York"."""
    referent = mention.referent
    if mention.form == "pronoun":
        return "pronoun"
    if plain(mention.span[0]) in words("rank") and mention.span[1:2].text == "of":
        return "title"
    is_doubtful = not referent.sure and referent.kind != "group" and referent.parsed[0].is_single
    is_plain = referent.parsed[0].usual_gender or is_widely_known(referent.name)
    return "name" if is_doubtful and not is_plain else referent.kind
