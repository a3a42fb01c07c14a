"""Numbers, ordinals, quantities and ages."""

import re
from collections.abc import Sequence
from decimal import Decimal

from hopstone.amr.rules.english import APPROXIMATORS, CARDINALS, CURRENCY_SIGNS, ORDINALS, SCALES, UNITS
from hopstone.amr.tree import Node, fuse

_DIGITS = re.compile(r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d{1,9})?", re.ASCII)
_NTH = re.compile(r"(\d{1,9})(?:st|nd|rd|th)", re.ASCII)
_NUMBER_WORDS = CARDINALS | SCALES | ORDINALS


def value(pieces: Sequence[str]) -> str:
    """The number that these words spell.

    >>> value(["two", "thousand", "and", "twenty", "-", "five"]), value(["1.5", "million"])
    ('2025', '1500000')
    """
    total = group = Decimal(0)
    for piece in pieces:
        if piece in SCALES:
            group = (group or Decimal(1)) * SCALES[piece]
            if SCALES[piece] >= 1000:
                total, group = total + group, Decimal(0)
        elif piece in _NUMBER_WORDS:
            group += _NUMBER_WORDS[piece]
        elif piece[0].isdigit():
            group += Decimal(piece.replace(",", "").rstrip("stndrh"))
    return f"{(total + group).normalize():f}"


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
    return word.lemma in _NUMBER_WORDS and not (word.lemma == "second" and word.pos in ("NOUN", "VERB"))


def _number_end(words: Sequence[Node], start: int) -> int:
    end = start + 1
    while end < len(words):
        last = words[end - 1].lemma
        joined = words[end].lemma == "-" or (words[end].lemma == "and" and last in SCALES)
        following = words[min(end + joined, len(words) - 1)]
        is_unit = last in CARDINALS and CARDINALS[last] >= 20 and _NUMBER_WORDS.get(following.lemma, 10) < 10
        continues = following.lemma in SCALES or is_unit or (last in SCALES and following.lemma in _NUMBER_WORDS)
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


def quantity(node: Node) -> None:
    """She sang for 25 years, at $40 a night."""
    if node.kind == "number" and (sign := node.modifier(CURRENCY_SIGNS)) and not sign.concept:
        node.give_place(sign)
        for child in node.children[:]:
            if child.role != ":op1":
                sign.adopt(child)
        sign.adopt(node, "nummod")
        node = sign
    unit = CURRENCY_SIGNS.get(node.lemma, node.lemma)
    if node.concept or (unit not in UNITS and unit != "percent") or node.pos == "VERB":
        return
    amount = node.child("nummod") or node.modifier(("few", "many", "several", "some"))
    if unit == "percent" and amount:
        node.concept, amount.role = "percentage-entity", ":value"
    elif amount or ("a" in node.marks and not node.child("amod")):
        node.concept = UNITS.get(unit, "percentage-entity")
        node.add(":unit", unit)
        if amount:
            amount.role = ":quant"
        else:
            node.set(":quant", 1)
    else:
        return
    node.kind, node.referent = "quantity", amount.referent if amount else None


def _in_years(amount: Node) -> Node:
    if amount.kind == "quantity":
        return amount
    years = amount.wrap("temporal-quantity", ":quant")
    years.add(":unit", "year")
    years.kind, years.referent = "quantity", amount.referent
    for child in amount.children[:]:
        if child.role != ":op1":
            years.adopt(child)
    return years


def age(node: Node) -> None:
    """He was nine years old; she died aged 71, or at the age of 71."""
    if node.lemma not in ("old", "age", "aged") or node.concept or node.tag == "JJR":
        return
    for child in node.children:
        if child.kind in ("number", "quantity") or child.lemma == "how":
            years = child if child.lemma == "how" else _in_years(child)
            years.case = ""
            if node.dep in ("amod", "acl", "appos", "compound", "nmod"):
                node.promote(years)
                years.dep, years.role = "age", ":age"
            else:
                node.concept, node.kind, years.role = "age-01", "age", ":ARG2"
                node.role = ":time" if node.dep in ("obl", "advcl", "npadvmod") else ""
            return


def relative_time(node: Node) -> None:
    """Three years later; a week ago; two days before the wedding."""
    direction = {"ago": "before", "later": "after", "earlier": "before", "afterwards": "after"}.get(node.text.lower())
    if not direction or node.concept or node.pos != "ADV":
        return
    amount = node.child("npadvmod")
    if amount or direction == "before":
        node.concept, node.kind, node.tag = direction, "date", "RB"
        node.role = ":time" if node.dep == "advmod" else ""
        if amount:
            amount.role = ":quant"
        if node.lemma == "ago":
            node.add(":op1", "now")


def bare_number(node: Node) -> None:
    """Only two survived: a number that is more than an attribute needs a node to count."""
    if node.constant and (node.children or node.is_root or node.role.endswith("-of")):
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
