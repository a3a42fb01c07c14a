r"""Who says what in testimony, an interview or minutes.

>>> text = "Jonas Pell sworn.\n\nQ. What are you? A. A cooper.\n\nCourt. Where?\n\nPell. At Hull.\n\nI was born there."
>>> [(turn.speaker, text[turn.start : turn.end]) for turn in find_turns(text)]  # doctest: +NORMALIZE_WHITESPACE
[('Jonas Pell', 'Jonas Pell sworn.'), (None, 'Q. What are you?'), ('Jonas Pell', 'A. A cooper.'),
 ('Court', 'Court. Where?'), ('Jonas Pell', 'Pell. At Hull.\n\nI was born there.')]
"""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from hopstone.english import words
from hopstone.english.names import Name, name_key
from hopstone.nlp.structure.name_shapes import FIRST_PERSON, NAME, SECOND_PERSON, agree, fullest, is_person
from hopstone.nlp.structure.turn_labels import Label, is_role, labels
from hopstone.records import Turn

_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![ \t\r]*\n))*")
_UNLABELLED_ANSWER = re.compile(r"(?<=\?)(?: ?[—–-]+ ?|\s*\n\s*\n\s*)(?=[^?]+$)")
_CLERK = re.compile(  # where the record goes on in its own voice
    r"\n\s*\n(?=\W*(?i:not guilty|guilty|acquitted|verdict|adjourned)\b(?! [a-z])"
    r"|[^\n]{0,200}\b(?:was|were) indicted\b|(?i:sworn|taken) [^\n]{0,40}before me"
    r"|The (?i:jury|court|committee|meeting|witness) (?:then )?(?:found|adjourned|withdrew|closed)"
    r"|The (?i:jury|court|coroner|bench|magistrates?|judge|inquest|inquiry|hearing),? "  # but not "The judge asked me"
    r"(?!(?:[^\n]|\n(?!\s*\n))*?\b(?:I|[Mm]e|[Mm]y|[Ww]e|us|[Oo]ur)\b)"
    r"|[(\[][^\n]*[)\]]\s*(?:\n|$))|(?<=\. )(?:(?:Both|All) acquitted|Acquitted|Guilty(?:,? Death)?)\.?\s*$"
)
_INDICTED = re.compile(rf"^[\W\d]*(?P<name>{NAME})(?:,[^\n]{{0,80}}?)? was indicted\b", re.MULTILINE)
_ROBBED = re.compile(rf"\bindicted\b[^\n]*?\b(?:property|goods|monies) of (?:the said )?(?P<name>{NAME})")
_CAST = re.compile(rf"^(Interviewer|Interviewee|Narrator|Chair): ({NAME})$", re.MULTILINE)
_ASKS = re.compile(r"\?$|^[^.?]*\? ?[—–-]")
_ASKING = ("question", "examination")
_FEWEST_QUESTIONS = 3


def find_turns(text: str, witness: str | None = None) -> tuple[Turn, ...]:
    """A turn runs on until the next. Answers are the `witness`'s until the text names another."""
    found = labels(text)
    return tuple(_labelled(text, found, witness) if found else _alternating(text, witness))


@dataclass
class _Hearing:
    """Who is being examined, and by whom."""

    text: str
    witness: str | None
    examiner: str | None = None
    heard: list[str] = field(default_factory=list)
    named: dict[str, list[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.heard += [self.witness] if self.witness else []
        for name in dict.fromkeys(" ".join(each.split()) for each in re.findall(NAME, self.text)):
            if is_person(name) and Name.parse(name).given:
                self.named.setdefault(Name.parse(name).stem, []).append(name)
                self.named.setdefault(_initials(name), []).append(name)
        for role, name in _CAST.findall(self.text):
            self.named.setdefault(role.lower(), []).append(name)
        for roles, pattern in ((words("transcript.accused"), _INDICTED), (["prosecutor", "prosecutrix"], _ROBBED)):
            self.named |= {role: pattern.findall(self.text) for role in roles}

    def full_name(self, said: str) -> str:
        """Of the last speaker whom a label fits, or else of the only person in the text whom it does."""
        if len(known := set(self.named.get(said.replace(".", "").replace(" ", ""), []))) == 1:  # by initials
            return known.pop()
        if said.lower() in words("transcript.witness"):
            return self.witness or said
        if heard := next((name for name in reversed(self.heard) if agree(name, said)), None):
            return fullest([heard, said]) or said
        name = Name.parse(said)
        fitting = [each for each in self.named.get(name.stem, []) if is_role(said) or name.fits(Name.parse(each))]
        is_one = all(agree(each, fitting[0]) for each in fitting)
        return (fullest([said, *fitting]) if is_one else None) or said

    def speaker(self, label: Label, following: Label | None, said: str) -> str | None:
        name = self.full_name(" ".join(label.name.split())) if label.name else None
        asks = bool(_ASKS.search(said)) or (not said and following is not None and following.kind == "question")
        if label.kind == "answer":
            return self.witness
        if label.kind == "question":
            self.examiner = name or self.examiner
            return self.examiner
        if label.kind == "examination":
            self.examiner = name
            return name if asks else self.witness
        self.heard += [name] if name and name not in self.heard[-1:] else []
        if label.kind == "speaker" and (asks or name_key(name or "") in words("transcript.bench")):
            self.examiner = name if asks and not said.endswith("?") else self.examiner
        elif name != self.witness:
            self.witness, self.examiner = name, None
        return name


def _initials(name: str) -> str:
    parsed = Name.parse(name)
    return "".join(word[0] for word in (*parsed.given, parsed.last)).upper()


def _labelled(text: str, found: list[Label], witness: str | None) -> Iterator[Turn]:
    hearing = _Hearing(text, witness)
    opened: int | None = None  # by "Court." in "Court. Q. Where?"
    for label, following in itertools.zip_longest(found, found[1:]):
        said = _CLERK.split(text[label.end : following.start if following else len(text)])[0].rstrip()
        speaker = hearing.speaker(label, following, said.strip())
        start, end, opened = label.start if opened is None else opened, label.end + len(said), None
        if not said.strip("—– -") and label.kind != "oath" and following and following.kind in _ASKING:
            opened = start
        elif answer := _unlabelled_answer(label, said, following):
            yield Turn(start, label.end + answer.start(), speaker)
            yield Turn(label.end + answer.end(), end, hearing.witness)
        else:
            yield Turn(start, end, speaker)


def _unlabelled_answer(label: Label, said: str, following: Label | None) -> re.Match[str] | None:
    """The gap in "Where? - At Hull.", or before a paragraph that stands between two questions."""
    gap = _UNLABELLED_ANSWER.search(said)
    if not gap or label.kind in ("answer", "oath") or (following and following.kind == "answer"):
        return None
    if "\n" not in gap[0]:
        return gap if label.kind == "question" or _ASKS.match(said.lstrip()) else None
    return gap if label.kind == "question" and (not following or following.kind == "question") else None


def _alternating(text: str, witness: str | None) -> Iterator[Turn]:
    """An interview with no labels: a short paragraph asks "you" something, and the next ones answer with "I"."""
    paragraphs = [(found.start(), found.start() + len(found[0].rstrip())) for found in _PARAGRAPH.finditer(text)]
    runs = [(asks, list(run)) for asks, run in itertools.groupby(paragraphs, lambda span: _asks(text[slice(*span)]))]
    spans = [(asks, run[0][0], run[-1][1]) for asks, run in itertools.dropwhile(lambda pair: not pair[0], runs)]
    addressed = sum(asks and bool(SECOND_PERSON.search(text, start, end)) for asks, start, end in spans)
    answered = sum(not asks and bool(FIRST_PERSON.search(text, start, end)) for asks, start, end in spans)
    questions = sum(asks for asks, _, _ in spans)
    is_story = 4 * sum(text[start] in "\"'—–-" for start, _ in paragraphs) > questions + 4
    is_interview = questions >= _FEWEST_QUESTIONS - bool(witness) and 3 * min(addressed, answered) >= questions
    if is_interview and not is_story and 10 * questions >= len(paragraphs):
        yield from (Turn(start, end, None if asks else witness) for asks, start, end in spans)


def _asks(paragraph: str) -> bool:
    return paragraph.endswith("?") and len(paragraph) < 600 and paragraph[0].isalnum()
