"""What the relation model is told about a word, a referent and a link, as strings that it has learned vectors for.

In "Ada was born in Leeds", the link from Ada to Leeds has "route:nsubjpass↑ bear prep↓ in pobj↓" among its features.
"""

import bisect
import functools
import itertools
from collections.abc import Iterator

from spacy.tokens import Token

from hopstone.english import classes, labels, words
from hopstone.english.names import Name, fold
from hopstone.nlp.discourse import Mention, Referent
from hopstone.nlp.relations.window import Link, Window
from hopstone.nlp.sentences import Sentence

WORD_FEATURES, REFERENT_FEATURES, LINK_FEATURES = 7, 10, 18  # at most
_STEPS = (1, 2, 3, 4, 6, 9, 14, 22, 40)
_LONGEST_ROUTE, _LONGEST_GAP = 7, 5  # tokens
_UNGENDERED = {"son": "child", "daughter": "child", "wife": "spouse", "husband": "spouse", "sister": "brother"}


class Features:
    """The features of one window."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._inside = {(m.sentence, i): m for m in window.mentions for i in range(m.span.start, m.span.end)}
        self._brackets = {sentence: list(_brackets(sentence)) for sentence in window.sentences}
        self._outlines = {sentence: list(self._outline(sentence)) for sentence in window.sentences}
        self._words = {sentence: [token.lower_ for token in sentence.span] for sentence in window.sentences}

    def words(self) -> Iterator[list[str]]:
        for sentence in self._window.sentences:
            for token, (_, side) in zip(sentence.span, self._brackets[sentence], strict=True):
                mention = self._inside.get((sentence, token.i))
                role = f"{mention.referent.kind} {mention.form} {token.i == mention.span.start}" if mention else ""
                yield [
                    f"word:{token.lower_}" if token.is_lower or not mention else "word:",
                    f"tag:{token.tag_}",
                    f"dep:{token.dep_}",
                    f"entity:{token.ent_type_}",
                    f"shape:{token.shape_[:4]}",
                    f"mention:{role}",
                    f"bracket:{side}",
                ]

    def referents(self) -> Iterator[list[str]]:
        for referent, number in self._window.referents.items():
            name = _name(referent.name)
            yield [
                f"kind:{referent.kind} {referent.sure}",
                f"subject:{referent.is_subject} {referent.kind}",
                f"gender:{gender(referent)}",
                f"rank:{_step(number)}",
                f"count:{_step(len(referent.mentions))}",
                f"country:{bool(_country(referent.name))} {referent.kind}",
                f"length:{_step(len(name))} {referent.is_value}",
                f"last:{'' if referent.may_be_person or referent.is_value else name[-1]}",
                *(f"noun:{noun}" for noun in sorted(referent.nouns)[:2]),
            ]

    def link(self, link: Link) -> list[str]:
        first, second = link.first, link.second
        kinds = f"{first.referent.kind} {second.referent.kind}"
        apart = second.sentence.index - first.sentence.index
        features = [
            f"apart:{_step(apart)} {kinds}",
            f"between:{_step(link.between)} {bool(apart)} {first.sentence.block == second.sentence.block}",
            f"names:{_likeness(first.referent, second.referent)}",
        ]
        if not apart:
            features += self._surface(first, second, kinds)
            features += self._lineage(first, second)
        if link.path:
            features += self._syntax(link, kinds)
        return features

    def _surface(self, first: Mention, second: Mention, kinds: str) -> Iterator[str]:
        sentence, base = first.sentence, first.sentence.span.start
        start, end = first.span.end - base, second.span.start - base
        opening, side = self._brackets[sentence][end]
        whose = "own" if 0 <= opening - start <= 2 else "same" if opening < start else "other"
        yield f"aside:{whose} {side} {kinds}" if side else f"distance:{_step(end - start)}"
        if end - start <= _LONGEST_GAP:
            gap = " ".join(self._words[sentence][start:end])
            yield from (f"gap:{gap}", f"gap:{gap}:{kinds}")
        else:
            yield f"before:{' '.join(self._words[sentence][end - 2 : end])}:{kinds}"

    def _lineage(self, first: Mention, second: Mention) -> Iterator[str]:
        """The parser loses its way in a pedigree, but "be child @ and spouse" can be read off the words."""
        outline = [mark for i, mark in self._outlines[first.sentence] if first.span.end <= i < second.span.start]
        if not words("kin").isdisjoint(outline):
            yield f"lineage:{' '.join(outline) if len(outline) <= _LONGEST_ROUTE else ''}"
            yield f"lineage ends:{' '.join(outline[-3:])}"

    def _outline(self, sentence: Sentence) -> Iterator[tuple[int, str]]:
        """The sentence's kinship words, its "and"s and, as "@", its named people, outside brackets."""
        for token, (_, side) in zip(sentence.span, self._brackets[sentence], strict=True):
            mention = self._inside.get((sentence, token.i))
            if side:
                continue
            if mention and mention.form == "name":
                if token.i == mention.span.start and mention.referent.kind == "person":
                    yield token.i, "@"
            elif (word := token.lemma_.lower()) in words("kin") or word in ("and", "marry", "be"):
                yield token.i, _UNGENDERED.get(word, word)

    def _syntax(self, link: Link, kinds: str) -> Iterator[str]:
        """The route leaves out "and", so that each of "starring Ada, Tom and Nell" has the same one."""
        named = [self._inside.get((link.first.sentence, token.i)) for token in link.path]
        steps: list[tuple[str, str]] = []
        for (here, left), (there, reached) in itertools.pairwise(zip(link.path, named, strict=True)):
            edge = f"{here.dep_}↑" if here.head == there else f"{there.dep_}↓"
            if not (steps and left and reached and edge.startswith("conj")):
                steps.append((edge, reached.referent.kind if reached else there.lemma_.lower()))
        edges = [edge for edge, _ in steps]
        route = [part for step in steps for part in step][:-1]
        stops = [f"stop:{edge} {word}" for edge, word in steps[:-1]]
        yield f"steps:{_step(len(edges))}"
        if len(edges) < _LONGEST_ROUTE:
            yield from (f"edges:{' '.join(edges)}", f"route:{' '.join(route)}")
        yield from (f"leaves:{' '.join(route[:4])}", f"arrives:{' '.join(route[-4:])}:{kinds}")
        yield from stops if len(stops) <= 5 else stops[:2] + stops[-3:]


def gender(referent: Referent) -> str:
    """The gender that the text gives a person, or else the usual one for their first name, or else ""."""
    return referent.gender or (Name.parse(referent.name).usual_gender if referent.kind == "person" else "")


def governors(mention: Mention) -> list[Token]:
    """The words that a mention hangs from, nearest first: "in" and "born" for the Leeds of "born in Leeds"."""
    return [token for token in mention.head.ancestors if token.pos_ != "PROPN"]


def _brackets(sentence: Sentence) -> Iterator[tuple[int, str]]:
    """For each token, where its bracket opens and which end of a life it is at: (Leeds, 1850 – York, 1920)."""
    opened: list[tuple[int, str]] = [(-1, "")]
    for place, token in enumerate(sentence.span):
        word = token.lower_
        if word == "(":
            opened.append((place, "start"))
        elif word == ")" and len(opened) > 1:
            opened.pop()
        elif len(opened) > 1 and (word in ("–", "—", "died", "d.", "†") or (word == "-" and _is_dash(token))):
            opened[-1] = opened[-1][0], "end"
        yield opened[-1]


def _is_dash(hyphen: Token) -> bool:
    before = hyphen.nbor(-1)
    return before.is_digit or bool(before.whitespace_) or hyphen.doc[hyphen.i + 1 : hyphen.i + 2].text.isdigit()


def _likeness(one: Referent, other: Referent) -> str:
    """Leeds and Leeds Mercury; Ada Vane and Tom Vane; Belgian and Belgium."""
    ours, theirs = _name(one.name), _name(other.name)
    if _country(one.name) and _country(one.name) == _country(other.name):
        return "one country"
    shared = set(ours).intersection(theirs) - words("function")
    if not shared:
        return ""
    return f"{len(shared) == len(ours)} {len(shared) == len(theirs)} {ours[-1] == theirs[-1]} {one.kind == 'person'}"


@functools.lru_cache(maxsize=4096)
def _name(name: str) -> tuple[str, ...]:
    return tuple(fold(name)) or (name,)


@functools.lru_cache(maxsize=4096)
def _country(name: str) -> str:
    plain = " ".join(_name(name))
    return plain if plain in labels("nationality") else classes("nationality").get(plain, "")


def _step(count: int) -> int:
    return bisect.bisect_right(_STEPS, count)
