"""Choosing a sense by the words that it shares with its surroundings: Lesk's method, with a prior.

A sense's *signature* is the words of its lemmas, definition and examples, and those of the synsets that
WordNet relates to it. In "the bank lent her money", the signature of the financial sense has "money" and
"lend" where the riverside's has "slope" and "water". With every word weighted by its rarity among glosses,

    score = log prior + SENTENCE * cos(signature, sentence) + TOPIC * cos(signature, document)

and the word itself left out of both contexts. It needs WordNet and no model. The two weights were
fitted on the Senseval-2 part of the evaluation set, and on nothing else.
"""

import functools
import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from hopstone.models.cache import cached
from hopstone.rdf.senses.wordnet import Address, PartOfSpeech, Sense, Synset, WordNet

SENTENCE = 19.0
TOPIC = 33.0
TOPIC_SENTENCES = 200  # a longer document is taken in stretches, since a book has no one topic

Vector = Mapping[str, float]

_WORD = re.compile(r"[a-z]+")
_ENDINGS = [("ies", "y"), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")]
_FUNCTION_WORDS = frozenset(
    """
    a about after again against all also among an and another any as at be because before between both but by can
    could do down during each either even ever every few for from have he her here him his how however i if in into it
    its just many may me might more most much must my neither no nor not now of off often on once one only onto or other
    our out over own s same several shall she should since so some someone something still such t than that the their
    them then there these they this those though through to too under until up upon us very we well what when where
    whether which while who whom whose why will with within without would yet you your
    """.split()
)


class Lesk:
    """What is known of WordNet's words and senses before any document is read."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.synset = functools.lru_cache(2**15)(wordnet.synset)
        self.signature = functools.lru_cache(2**14)(self._signature)
        self._definition = functools.lru_cache(2**15)(self._own_words)
        self._stem = functools.lru_cache(2**17)(self._base_form)

    def stems(self, text: str) -> list[str]:
        """The base forms of the words that carry meaning: "She sang two operas" has sing, two and opera."""
        stems = (self._stem(word) for word in _WORD.findall(text.lower()) if word not in _FUNCTION_WORDS)
        return [stem for stem in stems if stem not in _FUNCTION_WORDS]

    def vector(self, stems: Iterable[str]) -> Vector:
        """Each word's rarity, times the square root of its count. Words that no gloss has are left out."""
        rarity = self._rarity
        return {stem: math.sqrt(count) * rarity[stem] for stem, count in Counter(stems).items() if stem in rarity}

    def _base_form(self, word: str) -> str:
        if word in self.wordnet.irregular:
            return self.wordnet.irregular[word]
        for ending, replacement in _ENDINGS:
            if word.endswith(ending) and len(word) > len(ending) + 2 and not word.endswith("ss"):
                base = word.removesuffix(ending) + replacement
                if base in self.wordnet:
                    return self._stem(base)  # so that "buildings" meets "building" at "build"
        return word

    def _signature(self, address: Address) -> Vector:
        """A unit vector. A synset with many relatives hears less from each of them."""
        weights = dict(self._definition(address))
        related = self.wordnet.entry(address).related
        share = 1 / math.sqrt(len(related) or 1)
        for other in related:
            for stem, weight in self._definition(other).items():
                weights[stem] = weights.get(stem, 0.0) + share * weight
        total = sum(weights.values())
        return {stem: math.sqrt(weight / total) for stem, weight in weights.items()}

    def _own_words(self, address: Address) -> Vector:
        entry = self.wordnet.entry(address)
        vector = self.vector(dict.fromkeys(self.stems(" ".join([*entry.lemmas, entry.gloss]))).keys())
        length = math.hypot(*vector.values())
        return {stem: weight / length for stem, weight in vector.items() if weight}

    @functools.cached_property
    def _rarity(self) -> Vector:
        """Inverse document frequency over the glosses, which are read through once and for all."""
        folder = cached(f"wordnet-rarity-{self.wordnet.fingerprint}", "this machine's WordNet", self._count_glosses)
        rarity: Vector = json.loads((folder / "rarity.json").read_bytes())
        return rarity

    def _count_glosses(self, folder: Path) -> None:
        texts = [" ".join([*entry.lemmas, entry.gloss]) for entry in self.wordnet.entries()]
        counts = Counter(stem for text in texts for stem in set(self.stems(text)))
        rarity = {stem: round(math.log(len(texts) / count), 3) for stem, count in sorted(counts.items())}
        (folder / "rarity.json").write_text(json.dumps(rarity), encoding="utf-8")


class Context:
    """The sentences of one document, in which senses are to be chosen."""

    def __init__(self, lesk: Lesk, sentences: Sequence[str]) -> None:
        self._lesk = lesk
        self._stems = [lesk.stems(sentence) for sentence in sentences]
        self._topics = [
            lesk.vector(stem for stems in self._stems[start : start + TOPIC_SENTENCES] for stem in stems)
            for start in range(0, len(sentences), TOPIC_SENTENCES)
        ]

    def choose(self, sentence: int, lemma: str, part: PartOfSpeech) -> Sense | None:
        """The lemma's likeliest sense in the sentence of this index, or None if WordNet lacks the lemma."""
        senses = self._lesk.wordnet.senses(lemma, part)
        if len(senses) < 2:
            return next(iter(senses), None)
        itself = self._lesk.stems(lemma)
        near = _Surroundings(self._lesk.vector(self._stems[sentence]), itself)
        far = _Surroundings(self._topics[sentence // TOPIC_SENTENCES], itself)

        def score(sense: Sense) -> float:
            signature = self._lesk.signature(sense.address)
            prior = math.log(sense.tagged + 1 + 2 / sense.number)
            return prior + SENTENCE * near.cosine(signature) + TOPIC * far.cosine(signature)

        return max(senses, key=score)

    def synset(self, sentence: int, word: str, part: PartOfSpeech) -> Synset | None:
        """The synset of a word from the sentence's graph, such as "opera house" or "brother-in-law".

        A concept that the sentence does not utter, like the `city` of "in Leeds", has none.
        """
        if not set(self._lesk.stems(word)).issubset(self._stems[sentence]):
            return None
        lemma = word.lower().replace(" ", "_")
        sense = self.choose(sentence, lemma, part) or self.choose(sentence, lemma.replace("-", "_"), part)
        return self._lesk.synset(sense.address) if sense else None


class _Surroundings:
    """A context's vector, less the word whose sense is sought."""

    def __init__(self, vector: Vector, itself: Iterable[str]) -> None:
        self._vector = dict(vector)
        for stem in itself:
            self._vector.pop(stem, None)
        self._length = math.hypot(*self._vector.values()) or 1.0

    def cosine(self, unit: Vector) -> float:
        shared = self._vector.keys() & unit.keys()
        return math.fsum(self._vector[stem] * unit[stem] for stem in shared) / self._length  # fsum: in any order
