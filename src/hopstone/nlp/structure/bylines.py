"""Whose words a memoir, a deposition, a petition, an interview or a speech is in.

>>> text = "Statement of Jonas Pell, cooper\\n\\nI was at home."
>>> [text[start:end] for start, end in bylines(text, front=31)]
['Jonas Pell']
"""

import re

from hopstone.nlp.structure.datelines import Stretch
from hopstone.nlp.structure.name_shapes import FIRST_PERSON, NAME, agree, any_of, is_person, may_be_person

_OWN_WORDS = any_of("byline.own_words")
_ONE = rf"(?P<name>(?>{NAME}))(?! (?:and|&) [A-Z])"
_HEADED = [
    re.compile(rf"\b{_OWN_WORDS}[ :]+(?i:of|by|with|from) (?i:the (?:late )?)?{_ONE}"),
    re.compile(rf"\b(?i:interviews|(?:interviewee|narrator|informant|witness|deponent|speaker):) {_ONE}"),
    re.compile(rf"(?m)^{_ONE}(?:'s|[:,]| [—–-]) (?:\w+ ){{0,2}}{_OWN_WORDS}"),
    re.compile(rf"(?m)(?:^(?i:by|author:)|\b(?i:(?:written|told|delivered|kept) by)) {_ONE}(?!:)"),
]
_DECLARED = [
    re.compile(rf"\b(?i:your (?:humble )?(?:petitioner|memorialist)),? {_ONE}"),
    re.compile(rf"\bThe (?i:(?:humble )?(?:petition|memorial|deposition|examination|information)) of {_ONE}"),
    re.compile(rf"(?m)(?:^\W?|(?<=[.,:] ))I,? (?:the undersigned,? )?{_ONE}(?:,| of | do | being )"),
    re.compile(rf"\b(?i:(?:will|testament|codicil|deed) of me),? {_ONE}"),
    re.compile(rf"(?m)^\W?My name is {_ONE}"),
    re.compile(rf"\b(?i:personally (?:appeared|came))(?: before me)?,? {_ONE}"),
]
_RARE = 600  # characters to each "I" or "we", past which a text is not about its speaker
_OPENING = 1500  # characters


def bylines(text: str, front: int) -> list[Stretch]:
    """Where the lines before `front`, or the opening words, name the speaker. A life told by another has none."""
    declared = [found for pattern in _DECLARED for found in pattern.finditer(text, 0, front + _OPENING)]
    headed = [found for pattern in _HEADED for found in pattern.finditer(text, 0, front)]
    named = [found for found in headed if may_be_person(found["name"]) and _is_own(found, text[front:])]
    named += [found for found in declared if is_person(found["name"]) or _is_set_off(found)]
    return [found.span("name") for found in named if agree(found["name"], named[0]["name"])]


def _is_set_off(declared: re.Match[str]) -> bool:
    """ "I, Zebulon Quill," and "Your petitioner, Zebulon Quill", but not a chapter's number and its first words."""
    return " " in declared["name"] and "I " not in declared[0] and may_be_person(declared["name"])


def _is_own(byline: re.Match[str], body: str) -> bool:
    """Whether the text speaks in the first person, and seldom names the one who would be "I"."""
    spoken = len(FIRST_PERSON.findall(re.sub(r'(?<=[^\n])"[^"\n]*"', "", body)))
    is_sworn = re.match(r"(?i:affidavit|deposition|examination|petition|statement|testimony)", byline[0])
    return bool(is_sworn and is_person(byline["name"])) or spoken > max(
        body.count(byline["name"].split()[-1]), len(body) // _RARE
    )
