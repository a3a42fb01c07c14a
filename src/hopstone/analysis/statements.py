"""What a sentence states about two of its referents, in its own words.

"In 1884 she studied with Piet Oost" gives (Ada Vane, "studied with", Piet Oost) and (Ada Vane, "studied in", 1884).
What is negated, planned, doubted or asked gives nothing.
"""

from collections.abc import Iterator

from spacy.tokens import Token

from hopstone.analysis.descriptions import describing_nouns
from hopstone.analysis.discourse import Discourse, Mention, Referent
from hopstone.analysis.lives import life_span
from hopstone.analysis.sentences import Sentence
from hopstone.english import words

Triple = tuple[Referent, str, Referent]
PROPERTIES = {"date of birth": "P569", "date of death": "P570"}


def statements(discourse: Discourse, sentence: Sentence) -> list[Triple]:
    if sentence.span[-1].text == "?":
        return []
    reading = _Reading(discourse, sentence)
    found = [*reading.life_dates(), *reading.roles(), *reading.events()]
    return [(head, label, tail) for head, label, tail in dict.fromkeys(found) if head is not tail and not head.is_value]


class _Reading:
    def __init__(self, discourse: Discourse, sentence: Sentence) -> None:
        self._discourse, self._sentence = discourse, sentence
        self._mentions = discourse.mentions(sentence)
        self._described: dict[Token, Mention] = {}
        for mention in (m for m in self._mentions if not m.referent.is_value):
            for noun in describing_nouns(mention):
                self._described.setdefault(noun, mention)

    def life_dates(self) -> Iterator[Triple]:
        """Ada Vane (3 May 1850 – 1920)."""
        for mention in (m for m in self._mentions if m.form == "name" and m.referent.kind == "person"):
            born, died = life_span(mention.span)
            dates = [
                m.referent for m in self._mentions if m.referent.kind == "date" and m.span.start > mention.span.start
            ]
            for label, year in (("date of birth", born and sum(born) // 2), ("date of death", died)):
                if date := next((date for date in dates if int(date.name[:4]) == year), None):
                    yield mention.referent, label, date

    def roles(self) -> Iterator[Triple]:
        """His niece, Ada Vane; Ada Vane was the founder of the Lyric Press."""
        for noun, mention in self._described.items():
            if noun.dep_ == "attr" and not _is_real(noun.head):
                continue
            for owner in (child for child in noun.children if child.dep_ == "poss"):
                yield from ((other, noun.lower_, mention.referent) for other in self._referents(owner))
            for marker, other in self._obliques(noun):
                yield mention.referent, f"{noun.lower_} {marker}", other

    def events(self) -> Iterator[Triple]:
        """She married Tom Vane; the hall was designed by Piet Oost; she took lessons from Oost."""
        for verb in (t for t in self._sentence.span if t.pos_ in ("VERB", "AUX") and not t.dep_.startswith("aux")):
            if _is_real(verb):
                for subject in self._subjects(verb):
                    yield from ((subject, label, other) for label, other in self._complements(verb))

    def _complements(self, verb: Token) -> Iterator[tuple[str, Referent]]:
        label = " ".join(token.lower_ for token in (verb, *(c for c in verb.rights if c.dep_ == "prt")))
        for child in (c for c in verb.children if c.dep_ in ("dobj", "oprd", "npadvmod") and verb.lemma_ != "be"):
            objects = list(self._referents(child))
            yield from ((label, other) for other in objects)
            if not objects and child.dep_ != "npadvmod":
                if _is_negated(child):
                    return
                label += f" {child.lower_}" if child.pos_ == "NOUN" else ""
                yield from ((f"{label} {marker}", other) for marker, other in self._obliques(child))
            elif child.dep_ == "dobj":
                label += f" {objects[0].name}"
        yield from ((f"{label} {marker}", other) for marker, other in self._obliques(verb))

    def _obliques(self, word: Token) -> Iterator[tuple[str, Referent]]:
        """With Piet Oost; in the village of Elm."""
        for marker in (c for c in word.children if c.dep_ in ("prep", "agent", "dative") and c.lower_ != "without"):
            for noun in (c for c in marker.children if c.dep_ == "pobj"):
                found = list(self._referents(noun))
                if not found and noun.lower_ in words("noun.place"):
                    found = [other for inner, other in self._obliques(noun) if inner == "of"]
                yield from ((marker.lower_, other) for other in found)
                if found and self._at(noun):  # "born on 3 May 1850 in Leeds" is often parsed as a date in Leeds
                    yield from (pair for pair in self._obliques(noun) if found[0].is_value or pair[1].is_value)

    def _subjects(self, verb: Token) -> list[Referent]:
        own = next((child for child in verb.children if child.dep_.startswith("nsubj")), None)
        if verb.dep_ in ("acl", "relcl") and (own is None or own.tag_ in ("WP", "WDT")):
            return list(self._referents(verb.head, alone=True))
        if own is not None:
            return list(self._referents(own))
        shares = verb.dep_ in ("conj", "advcl", "xcomp") and verb.head.pos_ in ("VERB", "AUX")
        return self._subjects(verb.head) if shares else []

    def _referents(self, word: Token, alone: bool = False) -> Iterator[Referent]:
        """Who a word stands for, with those that "and" joins to it."""
        for token in (word, *(() if alone else (c for c in word.conjuncts if c.i > word.i))):
            if mention := self._at(token) or self._described.get(token):
                yield mention.referent

    def _at(self, token: Token) -> Mention | None:
        return self._discourse.at(self._sentence, token)


def _is_negated(word: Token) -> bool:
    return any(c.dep_ == "neg" or c.lower_ in ("no", "neither", "nor") for c in word.children)


def _is_real(verb: Token) -> bool:
    """Whether the sentence asserts that this happened."""
    for child in verb.children:
        is_hedge = child.lower_ in ("if", "unless", "whether") or child.lower_ in words("verb.doubting")
        if child.tag_ == "MD" or is_hedge or (child.dep_.startswith("nsubj") and _is_negated(child)):
            return False
    if _is_negated(verb) or verb.lemma_ in words("verb.unreal") or any(c.tag_ == "TO" for c in verb.lefts):
        return False
    has_own_tense = verb.tag_ in ("VBD", "VBZ") or any(c.dep_.startswith("nsubj") for c in verb.children)
    if verb.dep_ in ("ccomp", "xcomp") or (verb.dep_ == "conj" and not has_own_tense):
        is_reported = verb.head.lemma_ in words("verb.saying") or verb.dep_ != "ccomp" or verb.i < verb.head.i
        return is_reported and _is_real(verb.head)
    return True
