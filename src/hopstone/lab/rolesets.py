"""Building the tables of `hopstone.rdf.tables` from PropBank's frame files and WordNet."""

import gzip
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hopstone.errors import InputError
from hopstone.rdf import tables
from hopstone.senses import WordNet, find_wordnet


def build(data: Path, folder: Path = tables.FOLDER) -> dict[str, int]:
    """Write both tables into `folder`, from the `rolesets.jsonl.gz` in `data` and this machine's WordNet."""
    source, wordnet = data / "rolesets.jsonl.gz", find_wordnet()
    if not source.is_file():
        raise InputError(f"{data} has no {source.name}. Give the folder of PropBank's frames.")
    if wordnet is None:
        raise InputError("WordNet 3.0 was not found. Install it, or set HOPSTONE_WORDNET to its folder.")
    with gzip.open(source, "rt", encoding="utf-8") as file:
        rolesets = dict(_row(json.loads(line)) for line in file)
    qualities = [lemma for lemma in wordnet.lemmas() if "_" not in lemma and _is_quality(wordnet, lemma)]
    _write(folder / tables.ROLESETS, (f"{concept}\t{row}" for concept, row in rolesets.items()))
    _write(folder / tables.QUALITIES, qualities)
    return {"rolesets": len(rolesets), "qualities": len(qualities)}


def slug(description: str) -> str:
    """The last part of a role's IRI.

    >>> slug("role of entity A (must be specified)"), slug("agent, seeker"), slug("price/value")
    ('role-of-entity-a', 'agent', 'price-value')
    """
    first = next((part for part in re.split(r"[,;()\[\]]| / ", description) if re.search(r"\w", part)), "")
    return "-".join(re.findall(r"\w+", first.lower()))


def _row(roleset: dict[str, Any]) -> tuple[str, str]:
    """PropBank's `look_up.05` is AMR's `look-up-05`."""
    roles = {f"ARG{role['n']}": slug(role["descr"]) for role in roleset["roles"] if role["n"].isdigit()}
    roles = {role: name or role.lower() for role, name in roles.items()}
    row = [" ".join(roleset["name"].split()), roles, sorted(set(roleset["framenet"]))]
    return re.sub(r"[._]", "-", roleset["id"]), json.dumps(row, separators=(",", ":"))


def _is_quality(wordnet: WordNet, lemma: str) -> bool:
    """Whether WordNet's corpus has the word as an adjective or adverb at least as often as it has it as a noun."""
    modifier = [*wordnet.senses(lemma, "adj"), *wordnet.senses(lemma, "adv")]
    noun = wordnet.senses(lemma, "noun")
    return bool(modifier) and sum(sense.tagged for sense in modifier) >= sum(sense.tagged for sense in noun)


def _write(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes(gzip.compress("\n".join(sorted(lines)).encode(), mtime=0))
