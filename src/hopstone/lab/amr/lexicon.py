"""Building the AMR parser's lexicon: each word's readings, and what PropBank says of each frame."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from hopstone.amr.concepts import Lexicon, Reading
from hopstone.amr.notation import without_sense
from hopstone.amr.rules.words import PARTICLES
from hopstone.amr.tree import Node
from hopstone.lab.amr import data as amr_data
from hopstone.lab.amr.alignment import Gold, is_cognate
from hopstone.lab.datasets import read_text

Sources = dict[str, dict[str, str]]  # a word's key, to its readings, to where each was found

# Words that may add no concept.
_FILLERS = PARTICLES | set("all any by even ever just like of really some than to very well".split())
_SUFFIX = re.compile(r"(ion|ment|ing|ed|ance|ence|al|ness|ity|er|or|ist|ive|ful|ous|ble|y)$")
_DERIVATION = re.compile(r'::DERIV-(VERB|NOUN-ACTOR|NOUN) "([^"]+)"')


def frames(data: Path) -> dict[str, list[str]]:
    """Each frame's numbered roles, then the traits by which it resembles other frames."""
    described = amr_data.amr_frames(data)
    table = {}
    propbank = {amr_data.frame_name(roleset["id"]): roleset for roleset in amr_data.rolesets(data)}
    for frame in sorted(described.keys() | {name for name, roleset in propbank.items() if roleset["in_amr"]}):
        roleset = propbank.get(frame, {"roles": [], "verbnet": []})
        roles = [role for role in roleset["roles"] if role["n"].isdigit()]
        descriptions = described.get(frame) or {role["n"]: role["descr"] for role in roles}
        traits = [role["n"] + role["f"].upper() for role in roles if role["n"] in descriptions]
        for number, description in descriptions.items():
            traits += [f"{number}{word}" for word in re.findall(r"[a-z]+", description.lower())[:3]]
        classes = sorted({name.split("-")[1] for name in roleset["verbnet"] if "-" in name})
        table[frame] = ["".join(sorted(descriptions)), *dict.fromkeys(traits), *(f"vn{name}" for name in classes[:2])]
    counts = Counter(trait for traits in table.values() for trait in traits[1:])
    return {frame: [traits[0], *(t for t in traits[1:] if counts[t] >= 12)] for frame, traits in table.items()}


def listed_readings(data: Path, known: Iterable[str]) -> Sources:
    """The readings that PropBank's aliases and AMR's word lists give."""
    sources: Sources = defaultdict(dict)
    usable = dict.fromkeys(known)
    aliased = set()
    for roleset in amr_data.rolesets(data):
        if (frame := amr_data.frame_name(roleset["id"])) in usable and not frame.endswith("-91"):
            aliased.add(frame)
            for alias, word_class in roleset["aliases"]:
                if word_class in ("v", "n", "j", "l"):
                    sources[f"{alias.lower().replace('_', '-')}/{word_class}"][frame] = "alias"
    for frame in usable:
        if frame not in aliased and not frame.endswith("-91"):
            sources[f"{without_sense(frame)}/{'v' if f'{without_sense(frame)}/j' not in sources else 'j'}"][frame] = (
                "frame"
            )
    _add_derivations(data, sources)
    _add_verbalisations(data, sources)
    return sources


def _add_derivations(data: Path, sources: Sources) -> None:
    for line in read_text(data / "amr" / "lists" / "morph-verbalization-v1.01.txt.gz").splitlines():
        forms = _DERIVATION.findall(line)
        senses = sorted(sources.get(f"{forms[0][1]}/v", ())) if forms else []
        for relation, noun in forms[1:]:
            is_actor = relation == "NOUN-ACTOR"
            for frame in senses[:2] if is_actor or f"{noun}/n" not in sources else ():
                sources[f"{noun}/n"].setdefault(f"person :ARG0-of {frame}" if is_actor else frame, relation.lower())


def _add_verbalisations(data: Path, sources: Sources) -> None:
    for line in read_text(data / "amr" / "lists" / "verbalization-list-v1.06.txt.gz").splitlines():
        if entry := re.fullmatch(r"(\S*VERBALIZE) (\S+) TO (\S+(?: :\S+ [\w-]+){0,2})", line.strip()):
            advice, word, reading = entry.groups()
            for word_class in "n" if " :ARG" in reading and "possible" not in reading else "nj":
                sources[f"{word}/{word_class}"][reading] = advice.lower()


def add_observed_readings(sources: Sources, sentences: Sequence[tuple[list[Node], Gold]]) -> None:
    """Add the readings that gold graphs show: cognates of a word that no other word of the sentence explains."""
    lexicon = Lexicon(dict.fromkeys(sources, ()), {})
    for words, gold in sentences:
        keys = [lexicon.key(word) for word in words]
        lemmas = {key.rpartition("/")[0] for key in keys}
        for key in keys:
            lemma, _, word_class = key.rpartition("/")
            for reading in gold.cognate_readings(lemma, word_class == "n" and not lemmas & {"thing", "what"}):
                if without_sense(reading) == lemma or without_sense(reading.split()[-1]) not in lemmas - {lemma}:
                    sources[key].setdefault(reading, "observed")
    for word in _FILLERS:
        sources[f"{word}/x"][""] = "nothing"


def with_traits(sources: Sources, attested: Counter[tuple[str, str]]) -> dict[str, list[Reading]]:
    """The lexicon's entries. `attested` counts PropBank's examples of each word with each frame."""
    entries: dict[str, list[Reading]] = {}
    for key, found in sorted(entry for entry in sources.items() if entry[1]):
        lemma, _, word_class = key.rpartition("/")
        readings = _alternatives(lemma, word_class, found)
        ending = match[1] if (match := _SUFFIX.search(lemma)) else ""
        senses = sorted(
            (reading for reading in readings if without_sense(reading) != reading), key=lambda r: (r[-2:], r)
        )
        entries[key] = []
        for reading, source in sorted(readings.items()):
            traits = [f"{key} {reading}", f"{word_class} {source}"]
            if reading in senses:
                form = "graph" if " " in reading else "same" if without_sense(reading) == lemma else f"-{ending}"
                examples = min(attested[key, reading], 6) // 2 + bool(attested[key, reading])
                traits.append(f"{word_class} {form} {is_cognate(lemma, reading)} {examples} {'-' in lemma}")
                traits.append(f"{word_class} sense {min(senses.index(reading), 2)}")
            entries[key].append([reading, *traits])
    return entries


def _alternatives(lemma: str, word_class: str, found: dict[str, str]) -> dict[str, str]:
    """A word may also stand for itself, but a listed agent noun always unfolds, so that graphs agree."""
    agents = {reading: source for reading, source in found.items() if ":ARG0-of" in reading}
    if any(source in ("verbalize", "maybe-verbalize") for source in agents.values()):
        return agents
    unfolded = {reading.split()[2] for reading in agents} if lemma.endswith(("er", "or", "ist")) else set()
    readings = {reading: source for reading, source in found.items() if reading not in unfolded or source == "alias"}
    if word_class not in ("v", "l"):
        readings[lemma] = "itself"
    return readings
