"""A benchmark in CodRED's format, derived from DocRED, for when CodRED's own text cannot be had.

DocRED's documents are pooled, and entities with the same name and type are merged. A fact (head, relation, tail) is
kept if it can be pieced together without any document that mentions both: one other document relates the head to a
bridge, and another relates that bridge to the tail. An n/a pair is chosen in just the same way, from the entities
that share a document with no label between them, so that having a chain gives nothing away.
"""

import itertools
import json
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel, Field, NonNegativeInt

from hopstone.english.names import name_key
from hopstone.errors import InputError
from hopstone.lab.codred import files
from hopstone.lab.codred.benchmark import DISTANT, KNOWLEDGE, POPULAR_PAGES, SPLITS
from hopstone.lab.codred.records import NO_RELATION, About, Document, Edge, Mention, Property

Pair = tuple[int, int]
_SHARES = ("train", "train", "train", "dev", "test")
_NEGATIVES = 4.5  # for each positive, as in CodRED


class _Mention(BaseModel):
    name: str
    type: str
    sent_id: NonNegativeInt
    pos: tuple[int, int]


class _Label(BaseModel):
    h: NonNegativeInt
    t: NonNegativeInt
    r: Property


class _Article(BaseModel):
    title: str
    sents: list[list[str]]
    entities: list[list[_Mention]] = Field(alias="vertexSet")
    labels: list[_Label]


class _Pool:
    """Entities and documents are numbers. Dates and quantities are left unlinked."""

    def __init__(self, articles: Iterable[_Article]) -> None:
        self.documents: list[Document] = []
        self.types: dict[int, str] = {}
        self.mentioned: dict[int, set[int]] = defaultdict(set)
        self.facts: dict[Pair, set[str]] = defaultdict(set)
        self.entities: list[set[int]] = []
        self._numbers: dict[tuple[str, str], int] = {}
        self._related: dict[tuple[int, int], set[int]] = defaultdict(set)
        for article in articles:
            self._add(article)

    def has_chain(self, pair: Pair) -> bool:
        head, tail = (set().union(*related.values()) for related in self._sides(pair))
        return not head.isdisjoint(tail)

    def paths(self, pair: Pair, most: int, rng: random.Random) -> list[tuple[int, int, bool]]:
        """Pairs of documents, and whether they make a chain. Up to half do, and the rest only share an entity."""
        heads, tails = self._sides(pair)
        chains, others = [], []
        for first, second in itertools.product(heads, tails):
            if not heads[first].isdisjoint(tails[second]):
                chains.append((first, second, True))
            elif not self.entities[first].isdisjoint(self.entities[second]):
                others.append((first, second, False))
        chosen = rng.sample(chains, min(len(chains), max(most // 2, 1)))
        chosen += rng.sample(others, min(len(others), most - len(chosen)))
        return rng.sample(chosen, len(chosen))

    def unlabelled_pairs(self) -> list[Pair]:
        recurring = ([e for e in entities if len(self.mentioned[e]) > 1] for entities in self.entities)
        pairs = {pair for entities in recurring for pair in itertools.permutations(entities, 2)}
        return sorted(pair for pair in pairs if pair not in self.facts and pair[::-1] not in self.facts)

    def _sides(self, pair: Pair) -> Iterator[dict[int, set[int]]]:
        """For each end, the documents that mention it without the other end, and what they relate it to."""
        for end, other in (pair, pair[::-1]):
            yield {at: self._related[at, end] for at in sorted(self.mentioned[end] - self.mentioned[other])}

    def _add(self, article: _Article) -> None:
        at = len(self.documents)
        numbers = [self._number(mentions) for mentions in article.entities]
        self.entities.append({number for number in numbers if number})
        for number in self.entities[at]:
            self.mentioned[number].add(at)
        edges = defaultdict(list)
        for label in article.labels:
            head, tail = numbers[label.h], numbers[label.t]
            if head and tail and head != tail:
                edges[label.h, label.t].append(int(label.r[1:]))
                self.facts[head, tail].add(label.r)
                self._related[at, head].add(tail)
                self._related[at, tail].add(head)
        entities = [
            sorted((Mention(pos=(0, m.sent_id, *m.pos), name=m.name, Q=number) for m in mentions), key=lambda m: m.pos)
            for number, mentions in zip(numbers, article.entities, strict=True)
        ]
        joined = [Edge(h=h, t=t, rs=rs) for (h, t), rs in edges.items()]
        self.documents.append(
            Document(id=at, title=article.title, tokens=[article.sents], vertexSet=entities, edgeSet=joined)
        )

    def _number(self, mentions: list[_Mention]) -> int | None:
        if not mentions or mentions[0].type in ("NUM", "TIME"):
            return None
        key = name_key(max((mention.name for mention in mentions), key=len)), mentions[0].type
        number = self._numbers.setdefault(key, len(self._numbers) + 1)
        self.types[number] = mentions[0].type
        return number


def derive(sources: Sequence[Path], folder: Path, positives: int | None = None, paths: int = 4, seed: int = 0) -> None:
    """Write the benchmark to `folder`, with at most `positives` related pairs and `paths` paths for a pair."""
    pool, rng = _Pool({article.title: article for article in _articles(sources)}.values()), random.Random(seed)
    related = [pair for pair in sorted(pool.facts) if pool.has_chain(pair)]
    related = rng.sample(related, min(positives or len(related), len(related)))
    splits = _split([*related, *_negatives(pool, related, rng)], rng)
    if len(splits) < len(SPLITS):
        raise InputError(
            f"Only {len(related)} facts in these files cross documents, too few to split. Give more files."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for split, pairs in splits.items():
        _write(folder / SPLITS[split][0], [row for pair in pairs for row in _rows(pool, pair, paths, rng)])
    _write(folder / "relations.json", sorted(set().union(*pool.facts.values())))
    about = About(name="a benchmark derived from DocRED", hide_joint_documents=True)
    _write(folder / "about.json", about.model_dump())
    _write_knowledge(pool, folder, {frozenset(pair) for pair in (*splits["dev"], *splits["test"])})


def _articles(sources: Sequence[Path]) -> Iterator[_Article]:
    for where, value in itertools.chain.from_iterable(map(files.array, sources)):
        article = files.check(_Article, value, where)
        for at, label in enumerate(article.labels):
            if max(label.h, label.t) >= len(article.entities):
                raise InputError(f"{where}: field labels.{at}: it points past the end of vertexSet.")
        yield article


def _negatives(pool: _Pool, related: list[Pair], rng: random.Random) -> Iterator[Pair]:
    """For each pair of entity types, n/a pairs in proportion to its positives, as far as there are any."""
    wanted: dict[tuple[str, str], float] = defaultdict(float)
    for head, tail in related:
        wanted[pool.types[head], pool.types[tail]] += _NEGATIVES
    candidates = pool.unlabelled_pairs()
    rng.shuffle(candidates)
    for head, tail in candidates:
        types = pool.types[head], pool.types[tail]
        if wanted[types] >= 1 and pool.has_chain((head, tail)):
            wanted[types] -= 1
            yield head, tail


def _split(pairs: list[Pair], rng: random.Random) -> dict[str, list[Pair]]:
    """A pair and its reverse stay together, since "contains" would give "is located in" away."""
    unordered = sorted({(min(pair), max(pair)) for pair in pairs})
    rng.shuffle(unordered)
    share = dict(zip(unordered, itertools.cycle(_SHARES)))
    splits = defaultdict(list)
    for pair in rng.sample(pairs, len(pairs)):
        splits[share[min(pair), max(pair)]].append(pair)
    return splits


def _rows(pool: _Pool, pair: Pair, most: int, rng: random.Random) -> Iterator[list[str]]:
    """A chain bears each of the pair's labels, in a row each, and any other path is n/a."""
    for first, second, is_chain in pool.paths(pair, most, rng):
        for label in sorted(pool.facts[pair]) if is_chain and pair in pool.facts else [NO_RELATION]:
            yield [f"Q{pair[0]}#Q{pair[1]}", pool.documents[first].title, pool.documents[second].title, label]


def _write_knowledge(pool: _Pool, folder: Path, withheld: set[frozenset[int]]) -> None:
    """The documents and the knowledge base, with no fact about any pair that is evaluated."""
    facts = sorted(fact for fact in pool.facts.items() if frozenset(fact[0]) not in withheld)
    rows = (f"Q{head}\t{relation}\tQ{tail}\n" for (head, tail), relations in facts for relation in sorted(relations))
    (folder / KNOWLEDGE).write_text("".join(rows), encoding="utf-8")

    def is_shown(document: Document, edge: Edge) -> bool:
        return frozenset(document.entities[end][0].Q for end in (edge.h, edge.t)) not in withheld

    distant = (d.model_copy(update={"edges": [e for e in d.edges if is_shown(d, e)]}) for d in pool.documents)
    for name, documents, left_out in ((POPULAR_PAGES, pool.documents, {"edges"}), (DISTANT, distant, set())):
        lines = (each.model_dump_json(by_alias=True, exclude_none=True, exclude=left_out) + "\n" for each in documents)
        (folder / name).write_text("".join(lines), encoding="utf-8")


def _write(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False), encoding="utf-8")
