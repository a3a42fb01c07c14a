"""A benchmark in CodRED's format that has what PILOT feeds on, for when CodRED's own text cannot be had.

The labels are DocRED's, and the documents are an encyclopedia's pages. Take (Dresden, country, Germany):

    head's document    "Kurt Vonnegut" mentions Dresden and not Germany
    tail's document    "Bronze" mentions Germany and not Dresden, and shares an entity with the other
    true bridge        Elbe, which one of the two mentions, and whose own page has both names in one sentence

An n/a pair is two names that DocRED's annotators saw together and did not relate. Its paths are made in just the same
way, so that having a true bridge gives nothing away: a model has to read it.
"""

import itertools
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hopstone.english.names import split_qualifier
from hopstone.errors import InputError
from hopstone.lab.codred import docred
from hopstone.lab.codred.benchmark import DISTANT, KNOWLEDGE, POPULAR_PAGES, SPLITS, TRUE_BRIDGES
from hopstone.lab.codred.docred import Knowledge, Pair
from hopstone.lab.codred.gazetteer import Gazetteer, Page, read_pages
from hopstone.lab.codred.records import NO_RELATION, About, Document

_SHARES = ("train", "train", "train", "dev", "test")
_NEGATIVES = 2  # for each positive
_TRIES = 50  # at drawing each path


class _Path(NamedTuple):
    """Three titles."""

    head: str
    tail: str
    bridge: str


class _Corpus:
    """`stating` holds, for each pair, the pages about a third entity that name both in one sentence."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self.names: dict[str, set[str]] = {}
        self.mentioning: dict[str, set[str]] = defaultdict(set)
        self.stating: dict[Pair, set[str]] = defaultdict(set)
        for document in documents:
            title, sentences = document.title, defaultdict(set)
            for mention in itertools.chain.from_iterable(document.entities):
                sentences[mention.pos[:2]].add(mention.name)
                self.mentioning[mention.name].add(title)
            self.names[title] = set().union(*sentences.values())
            if _subject(title) in self.names[title]:
                for names in sentences.values():
                    for pair in itertools.permutations(names - {_subject(title)}, 2):
                        self.stating[pair].add(title)

    def paths(self, pair: Pair, most: int, rng: random.Random) -> list[_Path]:
        """Paths between different documents, drawn at random. There are none if the pair has no true bridge."""
        heads, tails = (self.mentioning[end] - self.mentioning[other] for end, other in (pair, pair[::-1]))
        leads = [
            (bridge, title)
            for bridge in sorted(self.stating[pair])
            for title in sorted(self.mentioning[_subject(bridge)] & (heads | tails))
        ]
        if not (heads and tails and leads):
            return []
        found: dict[Pair, _Path] = {}
        head_choices, tail_choices = sorted(heads), sorted(tails)
        for bridge, lead in rng.choices(leads, k=_TRIES * most):
            head, tail = (lead, rng.choice(tail_choices)) if lead in heads else (rng.choice(head_choices), lead)
            if not self.names[head].isdisjoint(self.names[tail]):
                found.setdefault((head, tail), _Path(head, tail, bridge))
            if len(found) == most:
                break
        return list(found.values())


def derive(
    sources: Sequence[Path], pages: Path | None, folder: Path, positives: int | None, paths: int, seed: int
) -> None:
    """Write the benchmark to `folder`, with at most `positives` related pairs and `paths` paths for a pair.

    Without a file of `pages`, DocRED's own articles are the pages, though few of those mention each other.
    """
    articles = {article.title: article for article in docred.articles(sources)}.values()
    own = (Page(title=each.title, text="\n\n".join(map(" ".join, each.sents))) for each in articles)
    texts = {page.title: page for page in (read_pages(pages) if pages else own)}
    knowledge, rng = Knowledge(articles), random.Random(seed)
    gazetteer = Gazetteer({*knowledge.types, *map(_subject, texts)})
    documents = [gazetteer.link(page, at) for at, page in enumerate(texts.values())]
    corpus = _Corpus(documents)
    bags = dict(_bags(corpus, knowledge, positives, paths, rng))
    splits = _split(list(bags), knowledge, corpus, rng)
    if len(splits) < len(SPLITS):
        raise InputError(f"Only {len(bags)} pairs have a bridge with a page, too few to split. Give more --pages.")

    folder.mkdir(parents=True, exist_ok=True)
    (folder / DISTANT).unlink(missing_ok=True)  # another benchmark's, whose entities have other numbers
    items = {name: f"Q{number}" for name, number in gazetteer.numbers.items()}
    keys = {pair: "#".join(items[end] for end in pair) for pair in bags}
    for split, pairs in splits.items():
        rows = [
            [keys[pair], path.head, path.tail, label]
            for pair in pairs
            for path in bags[pair]
            for label in sorted(knowledge.facts.get(pair, [NO_RELATION]))
        ]
        _write(folder / SPLITS[split][0], rows)
    bridges = [[keys[pair], *path, items[_subject(path.bridge)]] for pair in bags for path in bags[pair]]
    _write(folder / TRUE_BRIDGES, bridges)
    _write(folder / "relations.json", sorted({label for pair in bags for label in knowledge.facts.get(pair, ())}))
    _write(folder / "about.json", About(name="a stand-in for CodRED", mask_names=True).model_dump())
    claims = _claims(knowledge, items, withheld=[*splits["dev"], *splits["test"]])
    (folder / KNOWLEDGE).write_text("".join(claims), encoding="utf-8")
    lines = (document.model_dump_json(by_alias=True, exclude={"edges"}) + "\n" for document in documents)
    (folder / POPULAR_PAGES).write_text("".join(lines), encoding="utf-8")


def _subject(title: str) -> str:
    return split_qualifier(title)[0]


def _referents(pair: Pair, knowledge: Knowledge) -> frozenset[str]:
    return frozenset(map(knowledge.referent, pair))


def _bags(
    corpus: _Corpus, knowledge: Knowledge, positives: int | None, most: int, rng: random.Random
) -> Iterator[tuple[Pair, list[_Path]]]:
    """The related pairs, and then for each pair of entity types n/a pairs in proportion, as far as there are any."""
    pairs = sorted(pair for pair in knowledge.together & corpus.stating.keys() if len(_referents(pair, knowledge)) == 2)
    rng.shuffle(pairs)
    wanted: Counter[tuple[str, str]] = Counter()
    bridged = ((pair, found) for pair in pairs if pair in knowledge.facts and (found := corpus.paths(pair, most, rng)))
    for (head, tail), found in itertools.islice(bridged, positives):
        wanted[knowledge.types[head], knowledge.types[tail]] += _NEGATIVES
        yield (head, tail), found
    related = {_referents(pair, knowledge) for pair in knowledge.facts}
    for pair in (pair for pair in pairs if _referents(pair, knowledge) not in related):
        types = knowledge.types[pair[0]], knowledge.types[pair[1]]
        if wanted[types] and (found := corpus.paths(pair, most, rng)):
            wanted[types] -= 1
            yield pair, found


def _split(pairs: list[Pair], knowledge: Knowledge, corpus: _Corpus, rng: random.Random) -> dict[str, list[Pair]]:
    """A pair goes where its rarer end goes: with its reverse, its other spellings and that end's other facts."""
    frequency: Counter[str] = Counter()
    for name, titles in corpus.mentioning.items():
        frequency[knowledge.referent(name)] += len(titles)
    rarer = {pair: min(_referents(pair, knowledge), key=lambda end: (frequency[end], end)) for pair in pairs}
    ends = sorted(set(rarer.values()))
    rng.shuffle(ends)
    share = dict(zip(ends, itertools.cycle(_SHARES)))
    splits = defaultdict(list)
    for pair in rng.sample(pairs, len(pairs)):
        splits[share[rarer[pair]]].append(pair)
    return splits


def _claims(knowledge: Knowledge, items: dict[str, str], withheld: Iterable[Pair]) -> Iterator[str]:
    """The lines of the knowledge base, which has no fact about any pair that is evaluated."""
    hidden = {_referents(pair, knowledge) for pair in withheld}
    for (head, tail), relations in sorted(knowledge.facts.items()):
        if head in items and tail in items and _referents((head, tail), knowledge) not in hidden:
            yield from (f"{items[head]}\t{relation}\t{items[tail]}\n" for relation in sorted(relations))


def _write(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False), encoding="utf-8")
