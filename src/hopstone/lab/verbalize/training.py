"""Learning the verbaliser's lexicon by counting how PropBank's examples put things.

"Ann *studied* harmony with Goss" is a vote that `study-01` takes ARG0 as its subject, ARG1 bare and ARG2
after "with". Where a role has no example, its description ("thing conformed to") or its function decides.
"""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hopstone.amr.verbalize.lexicon import LEXICON
from hopstone.lab.datasets import read_jsonl, read_text
from hopstone.models.syntax import pipeline

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_BY_FUNCTION = {"GOL": "to", "LOC": "in", "DIR": "from", "MNR": "with", "COM": "with", "PRD": "as", "EXT": "by"}
_BY_FUNCTION |= {"PRP": "for", "CAU": "for", "SRC": "from", "VSP": "of", "TMP": "at"}
_DESCRIBED = re.compile(r"(?:ed|en|ing|t)[ -](to|with|from|for|on|in|about|against|into|at|of|as)(?:$|[,;/])")
_PREPOSITIONS = {"about", "against", "as", "at", "by", "for", "from", "in", "into", "like", "of", "on", "over"}
_PREPOSITIONS |= {"to", "with", "upon", "through", "under", "toward", "towards", "between", "after", "among", "onto"}
_PARTS_OF_SPEECH = {"v": "verb", "j": "adjective", "n": "noun"}


def train(data: Path, folder: Path) -> dict[str, int]:
    """Write the lexicon from `data/propbank` and `data/amr/lists`, and say how much is in it."""
    rolesets = read_jsonl(data / "propbank/rolesets.jsonl.gz")
    examples = read_jsonl(data / "propbank/examples.jsonl.gz")
    usage = _Usage()
    for example, sentence in zip(examples, _parsed(examples), strict=True):
        usage.count_roles(example, sentence)
        usage.count_words(sentence)
    derivations = read_text(data / "amr/lists/morph-verbalization-v1.01.txt.gz").splitlines()
    nouns = dict(pair for line in derivations for pair in re.findall(r'VERB "(\w+)" ::DERIV-NOUN "(\w+)"', line))
    lexicon: dict[str, Any] = {
        "frames": {_concept(roleset["id"]): _frame(roleset, usage, nouns) for roleset in rolesets},
        "participants": _actors(derivations, usage)
        | _participants(read_text(data / "amr/lists/verbalization-list-v1.06.txt.gz").splitlines(), usage),
        "classes": {word: _commonest(votes) for word, votes in usage.classes.items()},
        "mass": sorted(noun for noun, votes in usage.articles.items() if _is_mass(votes)),
        "places": {noun: _commonest(votes) for noun, votes in usage.places.items() if votes.total() > 2},
    }
    (folder / LEXICON.name).write_bytes(
        gzip.compress(json.dumps(lexicon, sort_keys=True, separators=(",", ":")).encode(), mtime=0)
    )
    return {"examples": len(examples)} | {part: len(table) for part, table in lexicon.items()}


class _Usage:
    """Votes, by frame and role or by word."""

    def __init__(self) -> None:
        self.voices: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.markers: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.clauses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.classes: dict[str, Counter[str]] = defaultdict(Counter)
        self.articles: dict[str, Counter[str]] = defaultdict(Counter)
        self.places: dict[str, Counter[str]] = defaultdict(Counter)

    def count_roles(self, example: dict[str, Any], sentence: "Doc") -> None:
        places = [int(place) for place in re.findall(r"\d+", example["rel"])]
        if not places or places[0] >= len(sentence):
            return
        predicate = sentence[places[0]]
        if predicate.pos_ not in ("VERB", "AUX") and predicate.lower_ != example["roleset"].rpartition(".")[0]:
            return  # "afraid of" says nothing about "fear"
        passive = predicate.tag_ == "VBN" and not any(child.lemma_ == "have" for child in predicate.lefts)
        passive = passive or any(child.dep_ == "auxpass" for child in predicate.lefts)
        for role, first, last, _ in example["args"]:
            argument = sentence[int(first) : int(last) + 1] if f"{first}{last}".isdigit() else None
            if not argument or not re.fullmatch(r"ARG\d", role) or predicate.pos_ not in ("VERB", "AUX", "ADJ"):
                continue
            key = example["roleset"], f":{role}"
            if argument.start > predicate.i:
                self._count_complement(key, argument, passive)
            elif predicate.pos_ != "ADJ" and argument.root.dep_ in ("nsubj", "nsubjpass"):
                self.voices[key]["passive" if passive else "active"] += 1
                if passive:
                    self.markers[key][""] += 1

    def _count_complement(self, key: tuple[str, str], argument: "Span", passive: bool) -> None:
        opening = argument[0].lower_
        marker = opening if opening in _PREPOSITIONS else ""
        verb = argument[min(bool(marker), len(argument) - 1)]
        if verb.tag_ == "VB" and marker == "to":
            self.clauses[key]["to"] += 1
        elif verb.tag_ == "VBG":
            self.clauses[key][f"{marker} -ing".strip()] += 1
        elif opening == "that" or argument.root.dep_ == "ccomp":
            self.clauses[key]["to" if any(child.tag_ == "TO" for child in argument.root.lefts) else "that"] += 1
        elif not (passive and marker == "by") and (marker or argument.root.pos_ not in ("ADV", "ADP")):
            self.markers[key][marker] += 1

    def count_words(self, sentence: "Doc") -> None:
        for word in sentence:
            if word.pos_ in ("NOUN", "ADJ", "ADV") and word.is_alpha:
                self.classes[word.lemma_.lower()][word.pos_] += 1
            if word.pos_ == "NOUN" and word.dep_ in ("nsubj", "dobj", "pobj", "attr"):
                self.articles[word.lemma_.lower()][_article(word)] += 1
                if word.dep_ == "pobj" and word.head.lower_ in ("in", "on", "at"):
                    self.places[word.lemma_.lower()][word.head.lower_] += 1


def _article(noun: "Token") -> str:
    determiners = [child.lower_ for child in noun.lefts if child.dep_ in ("det", "poss", "nummod")]
    if noun.tag_ == "NNS" or {"a", "an"}.intersection(determiners):
        return "counted"
    return "other" if determiners else "bare"


def _is_mass(votes: Counter[str]) -> bool:
    return votes["bare"] > max(1, 1.5 * votes["counted"])


def _frame(roleset: dict[str, Any], usage: _Usage, nouns: dict[str, str]) -> dict[str, Any]:
    lemma = roleset["id"].rpartition(".")[0]
    aliases = {kind: [word for word, its in roleset["aliases"] if its == kind] for kind in _PARTS_OF_SPEECH}
    kind = next((kind for kind in aliases if lemma in aliases[kind]), "v" if aliases["v"] else "j")
    roles = {f":ARG{role['n']}": role for role in roleset["roles"] if role["n"].isdigit()}
    first = min(roles, default=":ARG0")
    frame: dict[str, Any] = {"category": _PARTS_OF_SPEECH[kind], "subjects": [first], "markers": {}, "clauses": {}}
    for name, role in roles.items():
        key = roleset["id"], name
        if name != first and usage.voices[key]["active"] > usage.voices[key]["passive"] + 1:
            frame["subjects"].append(name)
        if name != first:
            is_object = kind == "v" and name == sorted(roles)[1]
            frame["markers"][name] = _commonest(usage.markers[key], _guess_marker(role, is_object))
        if usage.clauses[key]:
            frame["clauses"][name] = _commonest(usage.clauses[key])
    named = [noun for noun in aliases["n"] if not noun.endswith(("ing", "er", "or")) and noun.isalpha()]
    named.sort(key=lambda noun: -usage.articles[noun].total())
    adjectives = [word for word in aliases["j"] if word.isalpha()]
    return frame | {"noun": next(iter(named), nouns.get(lemma, "")), "adjective": next(iter(adjectives), "")}


def _guess_marker(role: dict[str, str], is_object: bool) -> str:
    if described := _DESCRIBED.search(role["descr"]):
        return described[1]
    return "" if is_object else _BY_FUNCTION.get(role["f"].upper(), "with")


def _actors(derivations: Iterable[str], usage: _Usage) -> dict[str, str]:
    """As in "director" for `person :ARG0-of direct-01`, if the noun is in use."""
    pairs = [pair for line in derivations for pair in re.findall(r'VERB "(\w+)".*ACTOR "(\w+)"', line)]
    return {f"person :ARG0-of {verb}-01": noun for verb, noun in pairs if usage.articles[noun].total() > 1}


def _participants(lines: Iterable[str], usage: _Usage) -> dict[str, str]:
    """As in "teacher" for `person :ARG0-of teach-01`. Of several nouns, the commonest."""
    found = [match for line in lines if (match := re.fullmatch(r"VERBALIZE (\w+) TO (\w+ :ARG\d-of \S+)", line))]
    return {match[2]: match[1] for match in sorted(found, key=lambda match: usage.articles[match[1]].total())}


def _parsed(examples: list[dict[str, Any]]) -> Iterator["Doc"]:
    from spacy.tokens import Doc

    nlp = pipeline()
    return nlp.pipe((Doc(nlp.vocab, example["text"].split()) for example in examples), disable=["ner"], batch_size=128)


def _concept(roleset: str) -> str:
    return roleset.replace(".", "-").replace("_", "-")


def _commonest(votes: Counter[str], default: str = "") -> str:
    return max(sorted(votes), key=votes.__getitem__, default=default)
