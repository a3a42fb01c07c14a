"""Numbers and ordinals, in digits or in words."""

import re
from collections.abc import Sequence

from hopstone.amr.rules.words import APPROXIMATORS, LABELS
from hopstone.amr.tree import SUBJECTS, Node, covering, fuse
from hopstone.english.numbers import CARDINALS, NUMBER_WORDS, ORDINALS, SCALES, value

_DIGITS = re.compile(r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d{1,9})?", re.ASCII)
_NTH = re.compile(r"(\d{1,9})(?:st|nd|rd|th)", re.ASCII)
_OLD_MONEY = re.compile(r"£\s?(\d[\d,]{0,11})\s+(\d\d?)s\b\.?(?:\s*(\d\d?)d\b\.?)?", re.ASCII)


def find_old_money(words: Sequence[Node], text: str) -> None:
    """A balance of £12 4s. 6d. is 12.225 pounds."""
    for match in _OLD_MONEY.finditer(text) if "£" in text else ():
        covered = covering(words, words[0].start + match.start(), words[0].start + match.end())
        if all(word.attached and not word.concept for word in covered):
            pounds, shillings, pence = (int(digits.replace(",", "")) for digits in match.groups("0"))
            node = fuse(covered)
            node.concept, node.kind, node.pos = "monetary-quantity", "quantity", "NOUN"
            node.set(":quant", round(pounds + shillings / 20 + pence / 240, 3))
            node.add(":unit", "pound")


def find_numbers(words: Sequence[Node]) -> None:
    """Twenty-five of the 1,200 seats were sold on the third day."""
    for start, word in enumerate(words):
        if word.attached and not word.concept and _starts_number(word):
            run = words[start : _number_end(words, start)]
            pieces = [piece.text.lower() for piece in run]
            node = fuse(run)
            if pieces[-1] in ORDINALS or _NTH.fullmatch(pieces[-1]):
                node.concept, node.kind, node.pos, node.lemma = "ordinal-entity", "ordinal", "ADJ", "ordinal-entity"
                node.role = ":ord" if node.dep in ("amod", "advmod", "compound", "nummod") else ""
                node.set(":value", value(pieces))
            elif word.tag == "NNS" and word.lemma in SCALES:
                node.concept, node.kind = "multiple", "number"
                node.set(":op1", SCALES[word.lemma])
            else:
                node.concept, node.kind, node.pos, node.constant = value(pieces), "number", "NUM", True


def _starts_number(word: Node) -> bool:
    if word.text[0].isdigit():
        return bool(_DIGITS.fullmatch(word.text) or _NTH.fullmatch(word.text))
    if word.lemma == "one":  # also a pronoun
        return word.dep in ("nummod", "compound") or any(child.lemma == "of" for child in word.children)
    return word.lemma in NUMBER_WORDS and not (word.lemma == "second" and word.pos in ("NOUN", "VERB"))


def _number_end(words: Sequence[Node], start: int) -> int:
    end = start + 1
    while end < len(words):
        last = words[end - 1].lemma
        joined = words[end].lemma == "-" or (words[end].lemma == "and" and last in SCALES)
        following = words[min(end + joined, len(words) - 1)]
        is_unit = last in CARDINALS and CARDINALS[last] >= 20 and NUMBER_WORDS.get(following.lemma, 10) < 10
        continues = following.lemma in SCALES or is_unit or (last in SCALES and following.lemma in NUMBER_WORDS)
        if following.concept or not following.attached or not continues:
            break
        end += joined + 1
    return end


def approximation(node: Node) -> None:
    """More than 200 people, or about 250."""
    if node.kind != "number" or not node.children or node.dep == "wrapped":
        return
    concept = ""
    for child in node.children[:]:
        if child.lemma in ("more", "less", "few", "fewer", "than") or child.lemma in APPROXIMATORS:
            concept = concept or {"more": "more-than", "than": "more-than"}.get(child.lemma, child.lemma)
            child.drop()
    if concept:
        outer = node.wrap(concept if concept in APPROXIMATORS or concept == "more-than" else "less-than", ":op1")
        outer.referent = node.referent
        for child in node.children[:]:
            if child.role != ":op1":
                outer.adopt(child)


def day_of_month(node: Node) -> None:
    """We leave on the 14th."""
    if node.kind == "ordinal" and node.case in ("on", "by", "until", "since") and _NTH.fullmatch(node.text):
        for day in node.children:
            if day.role == ":value" and int(day.concept) <= 31:
                node.concept, node.kind, day.role = "date-entity", "date", ":day"


def label(node: Node) -> None:
    """Chapter 9."""
    if node.constant and node.head.lemma in LABELS and node.start > node.head.start and not node.role:
        node.role = ":mod"


def bare_number(node: Node) -> None:
    """Only two survived: a number that is more than an attribute needs a node to count."""
    if node.constant and (node.children or node.is_root or node.dep in SUBJECTS or node.role.endswith("-of")):
        thing = node.wrap("thing", ":quant")
        thing.referent = node.referent
        for child in node.children[:]:
            thing.adopt(child)


def anchor_number(covered: Sequence[Node], referent: int) -> None:
    """Tie a number to its referent, which passes to the quantity that it measures."""
    for word in covered:
        if word.attached and word.kind in ("number", "ordinal"):
            word.referent = referent
            return
