r"""What is put to a witness is so, or not, as the witness answers.

>>> text = "Q. Do you live at Hull? A. Yes.\n\n12. Did you work for Crewe?—No, for Pell."
>>> [(text[start:end], reply) for start, end, reply in replies(text)]
[('Q. Do you live at Hull?', 'yes'), ('12. Did you work for Crewe?', 'no')]
"""

import re
from collections.abc import Iterator
from typing import Literal

from hopstone.english import words
from hopstone.english.names import fold
from hopstone.nlp.structure.name_shapes import NAME, any_of

# A witness has "told" what an open question asks for, and so grants what it takes for granted.
Reply = Literal["yes", "no", "told"]

_ANSWER = r"(?:A|Ans|Answer|ANSWER)(?:[.:]|\t|  )"
_REPLY = re.compile(
    rf"(?:(?<=\?)|(?<=\.)(?=\s+(?:\d\d?\s+)?{_ANSWER}))"
    rf"(?=[\s—–-]+(?:\d\d?\s+)?(?:{_ANSWER}|(?:[Tt]he )?(?!No\b|Never\b){NAME}[.:](?=[ —–-]))?[\s\"“‘'—–-]*"
    r"(?P<said>(?=[A-Z])(?:(?:Oh|Well|Sir),? )?[^.,;:!?\n—–]{1,200}))"
)
_DENIES = re.compile(
    rf"(?!(?i:yes|aye|no doubt)\b)(?:\S+ ){{0,3}}?(?:{any_of('transcript.denial')}(?! only| doubt)|\w+n['’]t\b)"
)
_AFFIRMS = re.compile(
    rf"(?:\w+, )?(?i:{any_of('transcript.assent')}|no doubt|that is (?:so|true|right|correct))\b"
    r"|(?:I|We|He|She|It|They|There) (?:did|do|does|am|is|are|was|were|have|has|had)(?: so)?$"
)
_EVADES = re.compile(rf"(?i:\b(?:not|cannot|\w+n['’]t) (?:\w+ )?{any_of('transcript.unsure')}\b|\bdecline|\bforg[eo]t)")
_REPUDIATES = re.compile(r"(?:Never|\w+ never \w+|\w+ (?:did|was|were|have|had) ?n[o'’]t)$")
_BEFORE = re.compile(r"(?s).*(?:\n\s*\n|\n(?=\s*(?:\d\d?\s+)?Q\b)|[!?]\s|(?<=[a-z]{2})(?<!Mrs)\.\s(?=[A-Z]))\s*")
_LONGEST = 600  # characters


def replies(text: str) -> Iterator[tuple[int, int, Reply]]:
    """Each question that its answer settles, and how. "I do not remember" settles nothing."""
    for answer in _REPLY.finditer(text):
        end, said = answer.start(), answer["said"]
        before = _BEFORE.match(text, max(end - _LONGEST, 0), end - 1)
        start = before.end() if before else max(end - _LONGEST, 0)
        if _EVADES.search(said):
            continue
        if _is_open(
            text[start:end]
        ):  # "Why did you leave Hull?" is not undone by "I had no work", but by "I never did"
            yield start, end, "no" if _REPUDIATES.match(said) else "told"
        elif _DENIES.match(said):
            yield start, end, "no"
        elif _AFFIRMS.match(said):
            yield start, end, "yes"


def _is_open(question: str) -> bool:
    opening = re.sub(rf"^[\W\d]*(?:(?:[Tt]he )?{NAME}[.:]|Q\b)?", "", question)
    return not words("transcript.open").isdisjoint(fold(opening)[:2])
