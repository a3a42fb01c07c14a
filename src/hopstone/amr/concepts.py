"""Choosing a word's concept: is this "play" `play-01`, `play-11` or plain `play`?

The lexicon lists each word's *readings*. A reading is a concept, a small graph (`person :ARG0-of teach-01`), or
nothing at all. It is scored by its own weights over the word's context and by those of its *traits*, such as "a noun
that PropBank lists under a verb", which is how a word that no gold graph contains still gets a sensible concept.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat

from hopstone.amr.notation import symbol
from hopstone.amr.rules.words import LIGHT_VERBS, PARTICLES
from hopstone.amr.tree import Node

Reading = Sequence[str]  # the concept, then the names of its tables of weights

_CLASSES = {"VERB": "v", "AUX": "v", "NOUN": "n", "PROPN": "n", "ADJ": "j"}
_ADJECTIVE_ENDINGS = (
    ("ically", "ic"),
    ("ily", "y"),
    ("bly", "ble"),
    ("lly", "ll"),
    ("ly", ""),
    ("ly", "le"),
    ("ly", "e"),
)
_NEGATIVE = re.compile(r"un(.+)|i[nm](.+(?:ble|ent|ate|ct))")
_VERB_ENDINGS = (("ied", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""))


@dataclass(frozen=True)
class Lexicon:
    """`readings` are listed under a key such as "play/v", and `weights` holds a table for each of their traits."""

    readings: Mapping[str, Sequence[Reading]]
    weights: Mapping[str, Mapping[str, float]]

    def key(self, node: Node) -> str:
        """Where the word is listed. An adverb in -ly is found under its adjective, a participle under its verb."""
        key = f"{symbol(node.lemma)}/{_CLASSES.get(node.pos, 'x')}"
        if node.pos == "ADV" and node.lemma.endswith("ly") and node.lemma not in ("only", "early", "hardly"):
            stems = [f"{stem}/j" for stem in _stems(node.lemma, _ADJECTIVE_ENDINGS)]
            return next((stem for stem in stems if stem in self.readings), f"{symbol(_adjective(node.lemma))}/j")
        if key not in self.readings and (node.pos != "NOUN" or node.lemma.endswith("ing")):
            stems = [f"{stem}/v" for stem in _stems(node.lemma, _VERB_ENDINGS)]
            return next((stem for stem in stems if stem in self.readings), key)
        return key

    def candidates(self, node: Node) -> list[Reading]:
        """The word's readings, with those that it has together with a particle or an object."""
        key = self.key(node)
        lemma, _, word_class = key.rpartition("/")
        found = [*self.readings.get(key, ())] or self._unlisted(lemma, word_class)
        if word_class == "v":
            for child in node.children:
                if _is_particle(child):
                    found += self.readings.get(f"{lemma}-{child.lemma}/v", ())
                elif child.dep == "dobj" and lemma in LIGHT_VERBS:
                    found += self.readings.get(f"{lemma}-{child.lemma}/l", ())
        return found if not node.children and not node.is_root else [r for r in found if r[0]] or [(lemma,)]

    def _unlisted(self, lemma: str, word_class: str) -> list[Reading]:
        if word_class == "j" and (negative := _NEGATIVE.fullmatch(lemma)):  # "unhappy"
            positive = self.readings.get(f"{negative[negative.lastindex or 0]}/j", ())
            if readings := [(f"{concept} :polarity -", *traits) for concept, *traits in positive if " " not in concept]:
                return [*readings]
        return [(f"{lemma}-01" if word_class == "v" else lemma,)]

    def choose(self, node: Node) -> str:
        readings = self.candidates(node)
        if len(readings) == 1:
            return readings[0][0]
        features = context(node)
        return max(readings, key=lambda reading: self.score(reading, features))[0]

    def score(self, reading: Reading, features: Sequence[str]) -> float:
        tables = (self.weights.get(trait) for trait in reading[1:])
        return sum(sum(map(table.get, features, repeat(0.0))) for table in tables if table)


def _stems(word: str, endings: Sequence[tuple[str, str]]) -> Iterator[str]:
    return (word[: -len(ending)] + stem for ending, stem in endings if word.endswith(ending))


def _adjective(adverb: str) -> str:
    return next(_stems(adverb, [pair for pair in _ADJECTIVE_ENDINGS if pair[0] != "lly"]))


def _is_particle(node: Node) -> bool:
    return node.dep in ("prt", "advmod") and node.lemma in PARTICLES and not node.children


def context(node: Node) -> list[str]:
    """What the word's neighbours in the tree say about its sense."""
    features = ["", node.tag, f"as {node.dep}", f"under {node.head.lemma}", *sorted(node.marks)]
    for child in node.children:
        slot = f"{child.dep} {child.case}"
        features += (slot, f"{slot} {child.kind or child.pos}", f"{slot} {child.lemma}")
    if not node.child("dobj"):
        features.append("no object")
    return features


def choose_concepts(top: Node, lexicon: Lexicon) -> None:
    """Give a concept to every word that no rule has given one. A word that means nothing by itself is dropped."""
    for node in top.descendants():
        if node.concept or node.antecedent or not node.attached:
            continue
        node.concept = lexicon.choose(node)
        if not node.concept:
            node.drop()
        elif node.pos == "VERB":
            for child in node.children[:]:
                if child.dep in ("prt", "advmod", "dobj") and f"-{child.lemma}-" in node.concept:
                    node.end = child.end if child.start == node.end + 1 else node.end
                    child.drop()
