"""Labelled texts from the patterns in `records.txt`, which explains their notation."""

import random
import re
from collections.abc import Iterator
from importlib.resources import files

from hopstone.english import words
from hopstone.lab.coreference.labels import Gold, Labelled
from hopstone.records import Document

_COPIES = 12
_CHOICE = re.compile(r"\{([^{}]*)\}")
_PART = re.compile(
    r"<(?P<kind>[mfop])(?P<number>\d?)(?: of (?P<family>\d))?(?: (?P<form>\w+))?>|\[|:(?P<of>[\d+]+)\]|."
)
_SURNAMES = """Abney Barlow Cotter Dunn Eccles Farrow Gedge Hurst Ingram Jessop Kemble Lorne Moss Nuttall Oakes Purdy
    Quill Rudd Sayer Tapp Usher Vosper Wragg Yates""".split()
_PLACES = "Bristol Richmond Dover Albany Norwich Halifax Perth Salem Exeter Mobile".split()
_FIRMS = ("{} & Sons", "the {} Iron Company", "{} Brothers", "{} & Co.", "the {} Glass Works")


def written_records() -> Iterator[Labelled]:
    lines = (files(__package__) / "records.txt").read_text("utf-8").splitlines()
    for pattern in (line for line in lines if line and not line.startswith("#")):
        for copy in range(_COPIES):
            chance = random.Random(f"{copy} {pattern}")
            yield _filled(_chosen(pattern, chance).replace(" / ", "\n\n"), chance)


def _chosen(pattern: str, chance: random.Random) -> str:
    """`{=}` repeats the first choice that was a mention."""
    chosen = _CHOICE.sub(lambda choice: chance.choice(choice[1].split("|")), pattern)
    first = re.search(r"\[([a-z]{4,}):", chosen)
    return chosen.replace("[=", f"[{first[1]}") if first else chosen


def _filled(pattern: str, chance: random.Random) -> Labelled:
    surnames = chance.sample(_SURNAMES, 10)
    given = {sex[0]: chance.sample(sorted(words(f"given.{sex}")), 10) for sex in ("male", "female")}
    text, opened = "", []
    mentions: list[Gold] = []
    quotations: list[Gold] = []
    for part in _PART.finditer(pattern.replace("\n", "\r")):
        if part[0] == "[":
            opened.append(len(text))
        elif part["of"]:
            start = opened.pop()
            (quotations if text[start] == '"' else mentions).append(
                Gold(start, len(text), part["of"], part["of"] != "5")
            )
        elif part["kind"] == "p":
            text += chance.choice(_PLACES)
        elif part["kind"]:
            number, last = int(part["number"]), surnames[int(part["family"] or part["number"])]
            name = (
                chance.choice(_FIRMS).format(last)
                if part["kind"] == "o"
                else _form(given[part["kind"]][number].title(), last, part["form"])
            )
            mentions.append(Gold(len(text), len(text) + len(name), part["number"], part["kind"] != "o"))
            text += name
        else:
            text += part[0].replace("\r", "\n")
    text = text[0].upper() + text[1:]
    return Labelled(Document("", text), mentions, quotations, complete=True)


def _form(first: str, last: str, form: str | None) -> str:
    forms = {"first": first, "last": last, "initial": f"{last[0]}.", "card": f"{last}, {first}"}
    return forms[form] if form else f"{first} {last}"
