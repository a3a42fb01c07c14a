"""Whose words a memoir, a deposition, a petition, an interview or a speech is in.

>>> text = "Statement of Jonas Pell, cooper\\n\\nI was at home."
>>> [text[start:end] for start, end in bylines(text, front=31)]
['Jonas Pell']
"""

import re

from hopstone.nlp.datelines import Stretch
from hopstone.nlp.name_shapes import FIRST_PERSON, NAME, agree, any_of, is_person, may_be_person

_OWN_WORDS = any_of("byline.own_words")
_HEADED = [
    re.compile(rf"\b(?:{_OWN_WORDS}|(?i:escape))[ :]+(?i:of|by|with|from) (?i:the (?:late )?)?(?P<name>(?>{NAME}))(?! (?:and|&) [A-Z])"),
    re.compile(rf"\b(?i:interviews|interviewee:|narrator:|informant:|witness:|deponent:|speaker:) (?P<name>(?>{NAME}))(?! (?:and|&) [A-Z])"),
    re.compile(rf"^(?P<name>{NAME})(?:'s|[:,]| [—–-]) (?:\w+ ){{0,2}}{_OWN_WORDS}", re.MULTILINE),
    re.compile(rf"(?:^(?i:by|author:)|\b(?i:written by|told by|delivered by)) (?P<name>{NAME})", re.MULTILINE),
]
_DECLARED = [
    re.compile(rf"\b(?i:your (?:humble )?(?:petitioner|memorialist)|the (?:humble )?(?:petition|memorial) of),? (?P<name>{NAME})"),
    re.compile(rf"(?:^\W?|(?<=[.,:] ))I,? (?:the undersigned,? )?(?P<name>{NAME})(?:,| of | do | being )", re.MULTILINE),
    re.compile(rf"^\W?My name is (?P<name>{NAME})", re.MULTILINE),
    re.compile(
        rf"\b(?i:personally (?:appeared|came))(?: before me)?,? (?P<name>{NAME})"
        rf"|\bThe (?i:deposition|examination|information) of (?P<other>{NAME})"
    ),
]
_OPENING = 1500  # characters


def bylines(text: str, front: int) -> list[Stretch]:
    """Where the lines before `front`, or the opening words, name the one who speaks. A life told by another has none."""
    declared = [found for pattern in _DECLARED for found in pattern.finditer(text, 0, front + _OPENING)]
    headed = [found for pattern in _HEADED for found in pattern.finditer(text, 0, front)]
    spans = [found.span(found.lastgroup or 0) for found in headed if _is_own(found, text[front:])]
    spans += [span for found in declared if is_person(text[slice(*(span := found.span(found.lastgroup or 0)))]) or "etitioner" in found[0]]
    spans = [span for span in spans if may_be_person(text[slice(*span)])]
    return [span for span in spans if agree(text[slice(*span)], text[slice(*spans[0])])]


def _is_own(byline: re.Match[str], body: str) -> bool:
    """Whether the text speaks in the first person, and seldom names the one who would be "I"."""
    spoken = len(FIRST_PERSON.findall(re.sub(r'(?<=[^\n])"[^"\n]*"', "", body)))
    is_sworn = re.match(r"(?i:affidavit|deposition|examination|petition|statement|testimony)", byline[0])
    return bool(is_sworn and is_person(byline["name"])) or spoken > body.count(byline["name"].split()[-1])
