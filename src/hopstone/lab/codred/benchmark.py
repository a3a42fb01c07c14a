"""A folder of CodRED's files, as bags of paths over a library of documents."""

import functools
import hashlib
import heapq
import itertools
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopstone.errors import InputError
from hopstone.lab.codred import files
from hopstone.lab.codred.records import NO_RELATION, About, Evidence, LabelledPath, Property, TrueBridge, UnlabelledPath
from hopstone.lab.datasets import read_text

SPLITS = {
    "train": ("train_dataset.json",),
    "dev": ("dev_dataset.json",),
    "test": ("test_dataset.json", "CodRED_test_dataset_in_closed_setting.json"),
}
OPEN_TEST = "CodRED_test_dataset_in_open_setting.json"
ALL_PAGES, POPULAR_PAGES, DISTANT = "wiki_ent_link.jsonl", "popular_page_ent_link.jsonl", "distant_documents.jsonl"
KNOWLEDGE, TRUE_BRIDGES = "wikidata.tsv", "true_bridges.json"


class TextPath(NamedTuple):
    """The titles of a head's and a tail's document, and a class. PILOT adds a bridge and its own document."""

    head_document: str
    tail_document: str
    label: int = 0
    bridge: str | None = None
    bridge_document: str | None = None


@dataclass(frozen=True)
class Bag:
    """An ordered pair of entities and its paths. `gold` holds its classes other than n/a, or is None if unknown."""

    head: str
    tail: str
    paths: tuple[TextPath, ...]
    gold: frozenset[int] | None


class Benchmark:
    """Class 0 is n/a, and the rest are the relations sorted as strings. Raises `InputError` for a bad file."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        about = files.locate(folder, "about.json")
        self.about = files.check(About, files.parse(read_text(about), f"{about}:1") if about else {}, f"{about}:1")
        listed = files.array(self._require("relations.json"))
        self.relations = [NO_RELATION, *sorted({files.check(Property, value, where) for where, value in listed})]
        self.classes = {relation: number for number, relation in enumerate(self.relations)}
        self._first_seen: dict[tuple[str, str], str] = {}
        self.bags = {
            split: self._read_bags(path) for split, names in SPLITS.items() if (path := files.locate(folder, *names))
        }

    def split(self, name: str) -> list[Bag]:
        """The closed setting: each pair with the paths that it was given."""
        self._require(*SPLITS[name])
        return self.bags[name]

    def open_split(self, name: str, most: int) -> list[Bag]:
        """The open setting: each pair with the paths between popular pages that most often mention its two ends."""
        separate = files.locate(self.folder, OPEN_TEST) if name == "test" else None
        bags = self._read_bags(separate) if separate else self.split(name)
        return [replace(bag, paths=self._retrieve_paths(bag, most)) for bag in bags]

    @functools.cached_property
    def library(self) -> files.Library:
        """The popular pages, and those other pages that a path names."""
        self._require(POPULAR_PAGES, ALL_PAGES)
        library, named = files.Library(), {title for title, _ in self._first_seen}
        if path := files.locate(self.folder, ALL_PAGES):
            library.add(path, named.__contains__)
        path = files.locate(self.folder, POPULAR_PAGES)
        self._popular = set(library.add(path) if path else library.counts)
        for (title, item), where in self._first_seen.items():
            if title not in library.counts:
                raise InputError(f'{where}: there is no document "{title}" in {POPULAR_PAGES} or {ALL_PAGES}.')
            if item not in library.counts[title]:
                raise InputError(f'{where}: the document "{title}" does not mention {item}.')
        return library

    @functools.cached_property
    def distant(self) -> files.Library:
        """The documents with relations marked within them. It is empty if there is no such file."""
        library = files.Library()
        if path := files.locate(self.folder, DISTANT):
            library.add(path)
        return library

    @functools.cached_property
    def documents_of(self) -> dict[str, list[str]]:
        """The titles of the documents that mention each entity."""
        titles = defaultdict(list)
        for title, counts in self.library.counts.items():
            for item in counts:
                titles[item].append(title)
        return dict(titles)

    def evidence(self, split: str) -> list[Evidence]:
        path = files.locate(self.folder, f"{split}_evi.json")
        return [files.check(Evidence, value, where) for where, value in files.array(path)] if path else []

    @functools.cached_property
    def true_bridges(self) -> dict[tuple[str, str, str], tuple[str, str]]:
        """An entity and its page, by a pair's key and a path's two titles. Only a stand-in knows them."""
        path, found = files.locate(self.folder, TRUE_BRIDGES), {}
        for where, value in files.array(path) if path else ():
            row = files.check(TrueBridge, value, where)
            if row.bridge not in self.library.counts.get(row.doc_b, ()):
                raise InputError(f'{where}: field doc_b: no document "{row.doc_b}" mentions {row.bridge}.')
            found[row.key, row.doc_h, row.doc_t] = row.bridge, row.doc_b
        return found

    @property
    def has_knowledge(self) -> bool:
        return files.locate(self.folder, KNOWLEDGE) is not None

    def connected(self, one: str, other: str) -> bool:
        """Whether the knowledge base has a claim between the two, in either direction."""
        return (one, other) in self._claims or (other, one) in self._claims

    def is_hidden(self, title: str, bag: Bag) -> bool:
        counts = self.library.counts[title]
        return self.about.hide_joint_documents and bag.head in counts and bag.tail in counts

    def shared(self, path: TextPath) -> list[str]:
        """The entities that both of a path's documents mention: bridges in CodRED's own sense."""
        counts = self.library.counts
        return [item for item in counts[path.head_document] if item in counts[path.tail_document]]

    def statistics(self, split: str) -> dict[str, int]:
        """The paper's Table 5. What needs labels, documents or evidence is left out where there are none."""
        bags = self.split(split)
        paths = [path for bag in bags for path in bag.paths]
        counts = {"Pairs": len(bags), "Paths": len(paths)}
        if bags[0].gold is not None:
            counts["Positive pairs"] = sum(bool(bag.gold) for bag in bags)
            counts["Positive facts"] = sum(len(bag.gold or ()) for bag in bags)
            counts["n/a pairs"] = sum(not bag.gold for bag in bags)
            counts["Positive paths"] = sum(path.label > 0 for path in paths)
            counts["Relations"] = len({path.label for path in paths} - {0})
        if files.locate(self.folder, POPULAR_PAGES, ALL_PAGES):
            counts["Shared entities, over all paths"] = sum(len(self.shared(path)) for path in paths)
        if evidence := self.evidence(split):
            counts["Evidence sets"] = len(evidence)
        return counts

    def holdings(self) -> dict[str, int]:
        """What all splits share."""
        return {
            "Relations": len(self.relations) - 1,
            "Documents": len(self.library.counts) if files.locate(self.folder, POPULAR_PAGES, ALL_PAGES) else 0,
            "Distant documents": len(self.distant.counts),
            "Pairs in the knowledge base": len(self._claims) if self.has_knowledge else 0,
            "True bridges": len(self.true_bridges),
        }

    @functools.cached_property
    def digest(self) -> str:
        """Changes when any file that is read does, so that kept results are never taken for another benchmark's."""
        names = ("about.json", "relations.json", OPEN_TEST, ALL_PAGES, POPULAR_PAGES, DISTANT, KNOWLEDGE, TRUE_BRIDGES)
        total = hashlib.sha256()
        for name in (*itertools.chain(*SPLITS.values()), *names):
            if path := files.locate(self.folder, name):
                with path.open("rb") as file:
                    total.update(hashlib.file_digest(file, "sha256").digest())
        return total.hexdigest()

    def write_submission(self, target: Path, setting: str, bags: Sequence[Bag], scores: NDArray[np.float32]) -> None:
        """CodaLab's file: a score for every pair and relation, from a row of class scores for each bag."""
        predictions = [
            {"h_id": bag.head, "t_id": bag.tail, "relation": relation, "score": score}
            for bag, row in zip(bags, scores.tolist(), strict=True)
            for relation, score in zip(self.relations[1:], row[1:], strict=True)
        ]
        target.write_text(json.dumps({"setting": setting, "predictions": predictions}), encoding="utf-8")

    @functools.cached_property
    def _claims(self) -> set[tuple[str, str]]:
        return {(head, tail) for head, _, tail in files.claims(self._require(KNOWLEDGE))}

    def _require(self, *names: str) -> Path:
        if path := files.locate(self.folder, *names):
            return path
        raise InputError(
            f"There is no {names[0]} in {self.folder}. docs/experiments/codred.md lists the files of a benchmark."
        )

    def _retrieve_paths(self, bag: Bag, most: int) -> tuple[TextPath, ...]:
        counts = self.library.counts

        def pages(item: str) -> list[str]:
            found = (t for t in self.documents_of.get(item, ()) if t in self._popular and not self.is_hidden(t, bag))
            return heapq.nlargest(most, found, key=lambda title: counts[title][item])

        pairs = itertools.product(pages(bag.head), pages(bag.tail))
        best = heapq.nlargest(most, pairs, key=lambda pair: counts[pair[0]][bag.head] * counts[pair[1]][bag.tail])
        return tuple(TextPath(*pair) for pair in best)

    def _read_bags(self, path: Path) -> list[Bag]:
        paths: dict[tuple[str, str], list[TextPath]] = {}
        is_labelled = True
        for where, head, tail, titles, label in self._rows(path):
            is_labelled &= label is not None
            found = paths.setdefault((head, tail), [])
            if titles:
                found.append(TextPath(*titles, label or 0))
                self._first_seen.setdefault(
                    (titles[0], head), f"{where}: field {'doc.0' if label is None else 'doc_h'}"
                )
                self._first_seen.setdefault(
                    (titles[1], tail), f"{where}: field {'doc.1' if label is None else 'doc_t'}"
                )
        if not paths:
            raise InputError(f"{path}:1: the file has no records.")
        return [
            Bag(*pair, tuple(found), frozenset(p.label for p in found if p.label) if is_labelled else None)
            for pair, found in paths.items()
        ]

    def _rows(self, path: Path) -> Iterator[tuple[str, str, str, tuple[str, str] | None, int | None]]:
        """Only a test file may leave out the labels."""
        for where, value in files.array(path):
            if isinstance(value, dict) and "test" in path.name:
                record = files.check(UnlabelledPath, value, where)
                if record.doc is None and not path.name.startswith(OPEN_TEST):
                    raise InputError(f"{where}: field doc: the closed setting needs the titles of two documents.")
                yield where, record.h_id, record.t_id, record.doc, None
                continue
            row = files.check(LabelledPath, value, where)
            if row.label not in self.classes:
                raise InputError(f'{where}: field label: "{row.label}" is neither n/a nor in relations.json.')
            head, _, tail = row.key.partition("#")
            yield where, head, tail, (row.doc_h, row.doc_t), self.classes[row.label]
