"""Building the tables of `hopstone.rdf.tables` from PropBank's frame files, AMR's list of frames and WordNet."""

import gzip
import json
import re
from collections.abc import Iterable
from dataclasses import astuple
from pathlib import Path

from hopstone.errors import InputError
from hopstone.lab.datasets import read_text
from hopstone.rdf import tables
from hopstone.rdf.senses import WordNet, find_wordnet
from hopstone.rdf.tables import Roleset


def build(data: Path, folder: Path) -> dict[str, int]:
    """Write both tables into `folder`. `data` is PropBank's folder, with AMR's beside it."""
    wordnet = find_wordnet()
    if wordnet is None:
        raise InputError("WordNet 3.0 was not found. Install it, or set HOPSTONE_WORDNET to its folder.")
    propbank = dict(map(_from_propbank, _read(data / "rolesets.jsonl.gz")))
    amr = dict(map(_from_amr, _read(data.resolve().parent / "amr/lists/propbank-amr-frames-arg-descr.txt.gz")))
    rolesets = propbank | {name: _twin(name, amr[name], propbank) for name in amr.keys() - propbank.keys()}
    qualities = [lemma for lemma in wordnet.lemmas() if "_" not in lemma and _is_quality(wordnet, lemma)]
    rows = (f"{name}\t{json.dumps(astuple(roleset), separators=(',', ':'))}" for name, roleset in rolesets.items())
    _write(folder / tables.ROLESETS, rows)
    _write(folder / tables.QUALITIES, qualities)
    return {"rolesets": len(rolesets), "qualities": len(qualities)}


def slug(description: str) -> str:
    """The last part of a role's IRI.

    >>> slug("role of entity A (must be specified)"), slug("agent, seeker"), slug("price/value")
    ('role-of-entity-a', 'agent', 'price-value')
    """
    first = next((part for part in re.split(r"[,;()\[\]]| / ", description) if re.search(r"\w", part)), "")
    return "-".join(re.findall(r"\w+", first.lower()))


def _from_propbank(line: str) -> tuple[str, Roleset]:
    """PropBank's `look_up.05` is AMR's `look-up-05`."""
    entry = json.loads(line)
    roles = _roles((role["n"], role["descr"]) for role in entry["roles"] if role["n"].isdigit())
    roleset = Roleset(" ".join(entry["name"].split()), roles, sorted(set(entry["framenet"])))
    return re.sub(r"[._]", "-", entry["id"]), roleset


def _from_amr(line: str) -> tuple[str, Roleset]:
    """Read `bear-02  ARG0: mother  ARG1: child`."""
    name, *fields = re.split(r"\s+ARG([0-9]):", line)
    return name.split()[0], Roleset("", _roles(zip(fields[::2], fields[1::2], strict=True)), [])


def _roles(descriptions: Iterable[tuple[str, str]]) -> dict[str, str]:
    return {f"ARG{number}": slug(description) or f"arg{number}" for number, description in descriptions}


def _twin(name: str, roleset: Roleset, propbank: dict[str, Roleset]) -> Roleset:
    """PropBank has renumbered some senses that AMR still uses: `found-01` has the word and the roles of `found-04`."""
    word = name.rpartition("-")[0]
    twins = [
        other for key, other in propbank.items() if key.rpartition("-")[0] == word and other.roles == roleset.roles
    ]
    return twins[0] if len(twins) == 1 else roleset


def _is_quality(wordnet: WordNet, lemma: str) -> bool:
    """Whether WordNet's corpus has the word as an adjective or adverb at least as often as it has it as a noun."""
    modifier = [*wordnet.senses(lemma, "adj"), *wordnet.senses(lemma, "adv")]
    noun = wordnet.senses(lemma, "noun")
    return bool(modifier) and sum(sense.tagged for sense in modifier) >= sum(sense.tagged for sense in noun)


def _read(path: Path) -> list[str]:
    if not path.is_file():
        raise InputError(f"{path} is missing. Give PropBank's folder, with AMR's beside it.")
    return [line for line in read_text(path).split("\n") if line.strip()]


def _write(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes(gzip.compress("\n".join(sorted(lines)).encode(), mtime=0))
