"""Measuring word senses on the unified Senseval and SemEval set of Raganato and others (2017)."""

import gzip
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import IO
from xml.etree import ElementTree

from hopstone.errors import InputError
from hopstone.rdf.senses import Context, Lesk, PartOfSpeech, Sense, find_wordnet

TUNED_ON = "senseval2"
_PARTS: dict[str, PartOfSpeech] = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}


def measure(data: Path) -> dict[str, float]:
    """F1 of the chosen senses and of WordNet's first, on the folder with `ALL.data.xml` and `ALL.gold.key.txt`.

    Every instance is answered, so F1 is also accuracy. `held_out` is all but the part that the weights come from.
    """
    wordnet = find_wordnet()
    if wordnet is None:
        raise InputError("WordNet 3.0 was not found. Install it, or set HOPSTONE_WORDNET to its folder.")
    with _open(data / "ALL.gold.key.txt") as file:
        gold = {instance: keys for instance, *keys in (line.decode().split() for line in file if line.strip())}
    marks: dict[str, list[bool]] = defaultdict(list)
    for instance, chosen, first in _answers(Lesk(wordnet), data):
        subset = instance.partition(".")[0]
        for suffix in ["", *(["_held_out"] if subset != TUNED_ON else []), f"_{subset}"]:
            marks[f"f1{suffix}"].append(chosen is not None and chosen.key in gold[instance])
            marks[f"first_sense{suffix}"].append(first is not None and first.key in gold[instance])
    return {"instances": len(marks["f1"])} | {name: round(100 * fmean(right), 1) for name, right in marks.items()}


def _answers(lesk: Lesk, data: Path) -> Iterator[tuple[str, Sense | None, Sense | None]]:
    """Each instance's id, chosen sense and first sense. Only the instance's own lemma and tag are taken as given."""
    with _open(data / "ALL.data.xml") as file:
        documents = ElementTree.parse(file).getroot()
    for document in documents:
        context = Context(lesk, [" ".join(word.text or "" for word in sentence) for sentence in document])
        for index, sentence in enumerate(document):
            for word in sentence.iter("instance"):
                lemma, part = word.attrib["lemma"], _PARTS[word.attrib["pos"]]
                first = next(iter(lesk.wordnet.senses(lemma, part)), None)
                yield word.attrib["id"], context.choose(index, lemma, part), first


def _open(path: Path) -> IO[bytes] | gzip.GzipFile:
    packed = path.with_name(f"{path.name}.gz")
    if not path.is_file() and not packed.is_file():
        raise InputError(f"{path.parent} has no {path.name}, packed or not. Give the folder of the evaluation set.")
    return path.open("rb") if path.is_file() else gzip.open(packed)
