"""The relational nouns of a sentence, each with its modifiers: "her only surviving step - son"."""

from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Token

from hopstone.english import labels, words
from hopstone.english.kinship import Kin, term
from hopstone.nlp.relations.constructions.cast import Cast

_LONGEST_TERM = 7  # tokens, as in "great - grand - mother"
_MODIFIERS = ("JJ", "JJR", "JJS", "CD", "HYPH")
SPOUSE = Kin(("spouse",))


@dataclass(frozen=True)
class Noun:
    """A relational noun: its `word`, and its tokens from the `opening` of its modifiers to its `end`."""

    word: Token
    opening: int
    end: int
    kin: Kin | None
    is_plural: bool


def relational_nouns(cast: Cast) -> Iterator[Noun]:
    """The longest term at each place, so that a "brother - in - law" is no brother. "Grey Sisters" is a name."""
    at = cast.start
    while at < cast.end:
        first = cast.word(at)
        may_open = term(first) or first in words("relative_prefix") or first in labels("relative_by")
        ends = range(min(at + _LONGEST_TERM, cast.end), at, -1) if may_open else ()
        end = next((end for end in ends if cast.word(end - 1).isalpha() and term(cast.doc[at:end].text)), at + 1)
        span = cast.doc[at:end]
        kin = term(span.text)
        word = next((token for token in reversed(span) if term(token.text)), span[-1]) if kin else span[0]
        if (kin or word.lemma_.lower() in words("stating.bond")) and word.pos_ != "VERB" and _heads(cast, word, end):
            is_plural = word.tag_ == "NNS" or word.lower_.endswith("children") or word.lower_[-2:] in ("rs", "ns")
            yield Noun(word, opening(cast, at), end, kin, is_plural)
        at = end


def _heads(cast: Cast, word: Token, end: int) -> bool:
    """Not in a name, nor in "my infant tongue". But "her brother poet Tom Vane" has a brother."""
    is_modifier = word.dep_ in ("compound", "amod") and cast.tag(end) == "NN" and cast.tag(end + 1)[:1] in ("V", "M")
    return not (is_modifier or cast.name_at(word.i))


def opening(cast: Cast, at: int) -> int:
    """Where the modifiers of "second and only surviving son" begin."""

    def modifies(i: int) -> bool:
        is_adjective = cast.tag(i) in _MODIFIERS or (i >= cast.start and cast.doc[i].dep_ == "amod")
        return is_adjective or cast.word(i) in ("first", "only", "surviving", "then", "twin", "beloved", "late")

    while modifies(at - 1) or (cast.word(at - 1) == "and" and modifies(at) and cast.tag(at - 2).startswith("JJ")):
        at -= 1
    return at


def determiner(cast: Cast, at: int) -> int:
    """Where "the", "her" or "Mr. Vane's" begins."""
    if cast.tag(at - 1) == "POS" and (owner := cast.name_at(at - 2)):
        return owner.span.start - (cast.word(owner.span.start - 1).rstrip(".") in words("honorific"))
    return at - (cast.tag(at - 1) in ("DT", "PRP$") or cast.word(at - 1) == "her")
