"""Measuring wikification on Wiki-Fair's hyperlinks. docs/experiments/linking.md has the results.

No name in the knowledge base comes from an anchor: titles are the links' targets and aliases are Wikidata's labels.
The descriptions were written from the titles, by a model that had seen two articles and about 180 of the mentions.
"""

import hashlib
import html
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

from hopstone.entities.linking import Entry, entry_keys, link
from hopstone.entities.linking.names import split_title
from hopstone.entities.linking.ranking import kind_of
from hopstone.lab.datasets import read_jsonl
from hopstone.models.syntax import pipeline
from hopstone.nlp.mentions.kinds import TAGGED
from hopstone.records.kinds import Kind


@dataclass(frozen=True)
class Mention:
    """A hyperlink whose anchor starts with a capital. `label` is Wikidata's label for the target, if known."""

    article: str
    name: str
    kind: Kind
    context: tuple[str, ...]
    target: str
    label: str | None


def measure(path: Path) -> dict[str, Any]:
    """Percentages for the half of the articles on which the ranker's constants were picked, the other half, and all.

    `right` counts the right link and rightly none. `false_people` counts withheld people who were given a link.
    """
    mentions = list(read_mentions(path))
    halves = {
        "tuning": [mention for mention in mentions if _draw("half", mention.article) % 2 == 0],
        "held_out": [mention for mention in mentions if _draw("half", mention.article) % 2 == 1],
        "all": mentions,
    }
    figures = {}
    for setting, namesakes in [("with_namesakes", True), ("without_namesakes", False)]:
        entries = knowledge_base(mentions, namesakes)
        figures[setting] = {half: score(part, entries) for half, part in halves.items()}
    return figures


def read_mentions(path: Path) -> Iterator[Mention]:
    """Each mention, with spaCy's guess at its kind. Its context is its sentence, the one before, and the first."""
    for article in _articles(path):
        text = article["text"]
        document = pipeline()(text)
        sentences = list(document.sents)
        labels = {tuple(label["span"]): label["name"] for label in article["labels"] if label["parent"] is None}
        for (start, end), target in article.get("hyperlinks", []):
            span = document.char_span(start, end, alignment_mode="expand")
            if span and text[start].isupper() and not target.startswith("http"):
                place = max(index for index, sentence in enumerate(sentences) if sentence.start <= span.start)
                context = tuple(sentences[index].text for index in dict.fromkeys([place, max(place - 1, 0), 0]))
                kind = TAGGED.get(span.root.ent_type_, "thing")
                label = labels.get((start, end))
                yield Mention(article["title"], text[start:end], kind, context, html.unescape(target), label)


def knowledge_base(mentions: Sequence[Mention], namesakes: bool) -> list[Entry]:
    """Four fifths of the targets, and perhaps a namesake for each person and each title with a qualifier."""
    rows = resources.files(__package__).joinpath("descriptions.tsv").read_text(encoding="utf-8").splitlines()
    descriptions = dict(row.split("\t") for row in rows if not row.startswith("#"))
    labels: dict[str, set[str]] = defaultdict(set)
    articles: dict[str, set[str]] = defaultdict(set)
    for mention in mentions:
        articles[mention.target].add(mention.article)
        labels[mention.target].update({mention.label or "Unknown"} - {"Unknown", mention.target})
    targets = [
        Entry(title, aliases=tuple(sorted(labels[title])), description=descriptions.get(_digest(title)[:8], ""))
        for title in sorted(articles)
    ]
    entries = [entry for entry in targets if _draw("withheld", entry.title) % 5]
    for entry in targets if namesakes else []:
        strangers = [other for other in targets if not articles[other.title] & articles[entry.title]]
        if (namesake := _namesake(entry, strangers)) and namesake.title not in articles:
            entries.append(namesake)
    return entries


def score(mentions: Sequence[Mention], entries: Sequence[Entry]) -> dict[str, float]:
    """The ranker beside the plain look-up, which links a name to the title that is spelt the same."""
    index: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        for key in entry_keys(entry):
            index[key].append(entry)

    def look_up(keys: Collection[str]) -> list[Entry]:
        return [entry for key in keys for entry in index[key]]

    titles = {entry.title for entry in entries}
    gold = [mention.target if mention.target in titles else None for mention in mentions]
    plain = [mention.name if mention.name in titles else None for mention in mentions]
    chosen = [link([mention.name], mention.kind, mention.context, look_up) for mention in mentions]
    ranked = [entry.title if entry else None for entry in chosen]
    absent = [row for row, mention in enumerate(mentions) if mention.kind == "person" and gold[row] is None]
    figures: dict[str, float] = {"mentions": len(mentions), "withheld_people": len(absent)}
    for prefix, links in [("", ranked), ("by_title_", plain)]:
        pairs = list(zip(links, gold, strict=True))
        figures[f"{prefix}right"] = _percent([ours == theirs for ours, theirs in pairs])
        figures[f"{prefix}precision"] = _percent([ours == theirs for ours, theirs in pairs if ours])
        figures[f"{prefix}recall"] = _percent([ours == theirs for ours, theirs in pairs if theirs])
        figures[f"{prefix}false_people"] = _percent([links[row] is not None for row in absent])
    return figures


def _namesake(entry: Entry, strangers: Sequence[Entry]) -> Entry | None:
    """The entry's name with the description of another target of its kind. It takes the bare title if that is free."""
    name, qualifier = split_title(entry.title)
    kind = kind_of(entry)
    donors = [
        other for other in strangers if kind_of(other) == kind and other.description not in ("", entry.description)
    ]
    if not donors or not (qualifier or kind == "person"):
        return None
    description = donors[_draw("donor", entry.title) % len(donors)].description
    return Entry(name if qualifier else f"{name} ({description.split(' (')[0]})", description=description)


def _articles(path: Path) -> list[dict[str, Any]]:
    return read_jsonl(path / "wiki-fair.jsonl.gz" if path.is_dir() else path)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _draw(purpose: str, title: str) -> int:
    """A random number that is the same on every run."""
    return int(_digest(f"{purpose} {title}"), 16)


def _percent(outcomes: Sequence[bool]) -> float:
    return round(100 * sum(outcomes) / max(len(outcomes), 1), 1)
