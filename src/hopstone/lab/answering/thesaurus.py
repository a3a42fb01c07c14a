"""The matcher's thesaurus: the little of WordNet that it needs, for machines that have no WordNet."""

import functools
import gzip
from collections.abc import Iterator
from pathlib import Path

from hopstone.english.morphology import in_dictionary
from hopstone.errors import InputError
from hopstone.rdf.senses.wordnet import Address, PartOfSpeech, WordNet, find_wordnet

_SENSES: dict[PartOfSpeech, int] = {"noun": 2, "verb": 2, "adj": 1}  # rarer senses make false friends
_LETTERS: dict[str, PartOfSpeech] = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_TOO_GENERAL = "noun.Tops"


def build(path: Path) -> None:
    """Write a line for each word: its category, synonyms, derived words, broader words and opposites."""
    wordnet = find_wordnet()
    if wordnet is None:
        raise InputError("The thesaurus is made from WordNet 3.0, which is not installed. See docs/experiments/amr.md.")
    known = (word for word in wordnet.lemmas() if word.replace("_", "").isalpha() and _is_current(wordnet, word))
    lines = ("\t".join(_fields(wordnet, word)).replace("_", "-") for word in known)
    path.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def _is_current(wordnet: WordNet, word: str) -> bool:
    """In LemmInflect's dictionary, or a phrasal verb."""
    return word.count("_") == 1 and bool(wordnet.senses(word, "verb")) if "_" in word else in_dictionary(word)


def _fields(wordnet: WordNet, word: str) -> list[str]:
    senses = [sense.address for part, count in _SENSES.items() for sense in wordnet.senses(word, part)[:count]]
    nouns = [wordnet.entry(address).supersense for address in senses if address[0] == "noun"]
    lists = (
        {other for address in senses for other in wordnet.entry(address).lemmas},
        {other for address in senses for other in _linked(wordnet, address, word, ("+", "\\"))},
        {other for address in senses for other in _broader(wordnet, address, 6 if address[0] == "noun" else 1)},
        {other for address in senses for other in _linked(wordnet, address, word, ("!",))},
    )
    plain = ({other for other in each if other.islower() and other.count("_") < 2} - {word} for each in lists)
    return [word, nouns[0].removeprefix("noun.") if nouns else "", *(" ".join(sorted(each)) for each in plain)]


def _linked(wordnet: WordNet, address: Address, word: str, symbols: tuple[str, ...]) -> Iterator[str]:
    """The words that this very word of a synset points to."""
    own = [each.lower() for each in wordnet.entry(address).lemmas].index(word) + 1
    for symbol, target, ends in _pointers(wordnet, address):
        if symbol in symbols and int(ends[:2], 16) == own:
            yield wordnet.entry(target).lemmas[int(ends[2:], 16) - 1]


def _broader(wordnet: WordNet, address: Address, depth: int) -> Iterator[str]:
    """An oboe is a "musical_instrument", and so an "instrument"."""
    for symbol, target, _ in _pointers(wordnet, address):
        if symbol == "@" and depth:
            entry = wordnet.entry(target)
            is_noun = target[0] == "noun"
            if entry.supersense != _TOO_GENERAL or entry.lemmas[0] in ("person", "animal", "plant", "food"):
                yield from (word.rpartition("_")[2] if is_noun else word for word in entry.lemmas[:2])
                yield from _broader(wordnet, target, depth - 1)


@functools.cache
def _pointers(wordnet: WordNet, address: Address) -> list[tuple[str, Address, str]]:
    """A synset's pointers with their symbols, which `Entry.related` leaves out."""
    data = wordnet._data[address[0]]
    fields = data[address[1] : data.index(b"|", address[1])].decode().split()
    at = 4 + 2 * int(fields[3], 16)
    rows = (fields[at + 1 + 4 * i : at + 5 + 4 * i] for i in range(int(fields[at])))
    return [(symbol, (_LETTERS[letter], int(offset)), ends) for symbol, offset, letter, ends in rows]
