r"""What is put to a witness is not so if the witness denies it.

>>> text = "Q. Do you live at Hull? A. Yes.\n\n12. Did you work for Crewe?—No, for Pell."
>>> [text[start:end] for start, end in denied(text)]
['12. Did you work for Crewe?']
"""

import re
from collections.abc import Iterator

from hopstone.english import words
from hopstone.english.names import fold
from hopstone.nlp.datelines import Stretch
from hopstone.nlp.name_shapes import NAME, any_of

_ANSWER = r"(?:A|Ans|Answer|ANSWER)(?:[.:]|\t|  )"
_REPLY = re.compile(
    rf"(?:(?<=\?)|(?<=\.)(?=\s+(?:\d\d?\s+)?{_ANSWER}))"
    rf"(?=[\s—–-]+(?:\d\d?\s+)?(?:{_ANSWER}|(?:[Tt]he )?(?!No\b|Never\b){NAME}[.:](?=[ —–-]))?[\s\"“‘'—–-]*"
    r"(?P<said>(?=[A-Z])(?:(?:Oh|Well|Sir),? )?[^.,;:!?\n—–]{1,200}))"
)
_DENIES = re.compile(
    rf"(?!(?i:yes|aye|no doubt)\b)(?:\S+ ){{0,3}}?(?:{any_of('transcript.denial')}(?! only| doubt)|\w+n['’]t\b)"
)
_BEFORE = re.compile(r"(?s).*(?:\n\s*\n|\n(?=\s*(?:\d\d?\s+)?Q\b)|[!?]\s|(?<=[a-z]{2})(?<!Mrs)\.\s(?=[A-Z]))\s*")
_LONGEST = 600  # characters


def denied(text: str) -> Iterator[Stretch]:
    """Each question that is met with a denial. "Why did you leave Hull?" is not undone by "I had no work"."""
    for reply in _REPLY.finditer(text):
        end = reply.start()
        if _DENIES.match(reply["said"]):
            before = _BEFORE.match(text, max(end - _LONGEST, 0), end - 1)
            start = before.end() if before else max(end - _LONGEST, 0)
            if not _is_open(text[start:end]):
                yield start, end


def _is_open(question: str) -> bool:
    opening = re.sub(rf"^[\W\d]*(?:(?:[Tt]he )?{NAME}[.:]|Q\b)?", "", question)
    return not words("transcript.open").isdisjoint(fold(opening)[:2])
