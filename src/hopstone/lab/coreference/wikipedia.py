"""The corpora of encyclopedia text, in which only some mentions have labels: GAP and DocRED."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from hopstone.english import classes
from hopstone.lab.coreference.labels import Gold, Labelled
from hopstone.lab.datasets import read_json, read_text
from hopstone.records import Document


def read_gap(path: Path) -> Iterator[Labelled]:
    """The first mention is the pronoun, and the others are the two names that it may refer to."""
    for row in csv.DictReader(read_text(path).split("\n"), delimiter="\t", quoting=csv.QUOTE_NONE):
        meant = next((name for name in "AB" if row[f"{name}-coref"] == "TRUE"), "neither")
        mentions = [
            Gold(at := int(row[f"{column}-offset"]), at + len(row[column]), entity, True)
            for column, entity in (("Pronoun", meant), ("A", "A"), ("B", "B"))
        ]
        unlike = mentions[1:] if meant == "neither" else []
        text = re.sub("``|''", '" ', re.sub("(?<![^ (])(?:``|'')", ' "', row["Text"]))
        yield Labelled(Document(row["ID"], text), mentions, unlike=unlike)


def read_docred(path: Path, articles: int) -> Iterator[Labelled]:
    """Names have their annotators' labels. Those of pronouns and descriptions are guessed from the subject."""
    for number, article in enumerate(read_json(path)[:articles]):
        whole = _article(article)
        yield whole if number % 2 else replace(whole, document=replace(whole.document, title=None))
        yield from _excerpt(whole)


def _excerpt(article: Labelled) -> Iterator[Labelled]:
    """Two sentences from the middle, whose pronouns have only the title to go back to."""
    text = article.document.text
    cuts = [0, *(stop.end() for stop in re.finditer(r"(?<=[a-z0-9]{3})\. (?=[A-Z])", text)), len(text)]
    for start, end in list(zip(cuts[1:], cuts[3:], strict=False))[::3] if article.subject else ():
        inside = sorted((gold for gold in article.mentions if start <= gold.start < end), key=lambda gold: gold.start)
        first = next((text[gold.start : gold.end] for gold in inside if gold.entity == article.subject), "")
        if first.lower() in classes("pronoun.gender") or first in ("It", "Its"):
            mentions = [replace(gold, start=gold.start - start, end=gold.end - start) for gold in inside]
            yield replace(article, document=replace(article.document, text=text[start:end]), mentions=mentions)


def _article(article: dict[str, Any]) -> Labelled:
    text, places = "", {}
    for number, sentence in enumerate(article["sents"]):
        for index, word in enumerate(sentence):
            text += "" if not text or text[-1] in "(-" or re.fullmatch(r"[,.;:)-]|'s", word) else " "
            places[number, index] = len(text), len(text) + len(word)
            text += word
    mentions = [
        Gold(places[m["sent_id"], m["pos"][0]][0], places[m["sent_id"], m["pos"][1] - 1][1], str(n), m["type"] == "PER")
        for n, entity in enumerate(article["vertexSet"])
        for m in entity
        if m["type"] not in ("TIME", "NUM")
    ]
    if subject := next((each for each in mentions if text[: each.start] in ("", "The ", '" ')), None):
        mentions += (Gold(*found.span(), subject.entity, subject.is_person) for found in _of_subject(text, subject))
    return Labelled(Document("", text, article["title"]), mentions, subject=subject.entity if subject else None)


def _of_subject(text: str, subject: Gold) -> Iterator[re.Match[str]]:
    """A person has each pronoun of the commoner gender. A film, say, has "the film" and an opening "It"."""
    if subject.is_person:
        genders = classes("pronoun.gender")
        pronouns = [word for word in re.finditer(r"\w+", text) if word[0].lower() in genders]
        usual = Counter(genders[word[0].lower()] for word in pronouns).most_common(1)
        yield from (word for word in pronouns if genders[word[0].lower()] == usual[0][0])
    else:
        yield from re.finditer(r"(?<=\. )Its?\b(?! (?:is|was) \w+ that)", text)
        definition = re.search(r" (?:is|was) an? (.{1,60}?)(?: (?:in|of|by|and|that|from|on|which)\b|[,.])", text[:300])
        if definition and (nouns := re.findall(r"\b[a-z]{4,}\b(?<!ed)", definition[1])):
            yield from re.finditer(rf"\b[Tt]he {nouns[-1]}\b(?! of)", text)
