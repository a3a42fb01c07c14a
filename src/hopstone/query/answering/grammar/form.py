"""The skeleton of a question: what it asks for, and where its auxiliary and its main verb stand.

In which city | was       | the architect of the hall | born
wh-phrase       auxiliary   subject                     verb
"""

import functools
from dataclasses import dataclass

from hopstone.english import classes, labels, words
from hopstone.english.names import fold
from hopstone.query.answering.grammar.question import Question, Word

WH = ("who", "whom", "whose", "what", "which", "where", "when", "why", "how")
RELATIVE = ("who", "whom", "whose", "which", "that", "where", "when")
BE = ("is", "are", "was", "were")
_HAVE = ("has", "have", "had")
_KINDS = {"who": "person", "whom": "person", "whose": "person", "where": "place", "when": "date", "why": "reason"}
_NO_VERB_AFTER = ("DT", "POS", "PRP$", "IN", "TO", "WP$")
_TRANSPARENT = ("name", "kind", "type", "sort")  # "the name of her ship" is a ship


@dataclass(frozen=True)
class Form:
    """Words `start` to `end` are the wh-phrase, with any preposition before it. A yes-or-no question has none.

    `auxiliary` is set if it stands before the subject. `noun` is the head of what is asked for.
    """

    wh: str
    start: int
    end: int
    auxiliary: int | None
    verb: int | None
    noun: Word | None

    @property
    def is_polar(self) -> bool:
        return not self.wh and self.auxiliary is not None

    @property
    def kind(self) -> str:
        """person, place, date, number, reason, another type of entity, or "" for anything."""
        if self.wh.startswith("how "):
            return "number"
        return _KINDS.get(self.wh) or (kind_of(self.noun) if self.noun else "")


def kind_of(noun: Word) -> str:
    word = "-".join(fold(noun.singular))
    if word in words("person", "kin") or word in labels("way"):
        return "person"
    return classes("wanted").get(word) or classes("noun").get(word, "")


@functools.lru_cache(maxsize=256)
def form(question: Question) -> Form:
    """
    >>> asked = Question("What did the surgeon who cured her open in 1923")
    >>> asked.words[form(asked).verb].text
    'open'
    """
    row = question.words
    at = _wh_word(row)
    if at is None:
        is_inverted = bool(row) and row[0].is_auxiliary
        return Form("", 0, 0, 0 if is_inverted else None, _main_verb(row, 0, False) if is_inverted else None, None)
    start = at - (at > 0 and row[at - 1].tag in ("IN", "TO") and (at == 1 or row[at - 2].text == ","))
    end = _phrase_end(row, at)
    wh = row[at].lower + (f" {row[at + 1].lower}" if row[at].lower == "how" and end > at + 1 else "")
    auxiliary = end if _is_inverted(row, end) else None
    if auxiliary is None:
        verb = next((i for i in range(end, len(row)) if not (row[i].is_auxiliary or row[i].tag == "RB")), None)
        verb = verb if verb is not None and row[verb].tag.startswith("VB") else None
    else:
        verb = _main_verb(row, end, wh in ("who", "what", "which") and end == start + 1)
    noun = _head(row[at + 1 : end])
    if noun is None and auxiliary is not None and verb is None and wh in ("who", "what", "which", "when", "where"):
        noun = _head(row[end + 1 :])
    return Form(wh, start, end, auxiliary, verb, noun)


def _wh_word(row: tuple[Word, ...]) -> int | None:
    """At the front, or else the last one that opens no relative clause: "She starred in which film?"."""
    for at in range(min(2, len(row))):
        if row[at].lower in WH and (at == 0 or row[0].tag in ("IN", "TO")):
            return at
    if not row or row[0].is_auxiliary:
        return None
    places = [i for i, word in enumerate(row) if word.lower in WH]

    def asks(i: int) -> bool:
        following = row[i + 1] if i + 1 < len(row) else None
        if following is None or row[i].lower in ("what", "how"):
            return True
        if row[i].lower == "which":
            return following.tag.startswith(("NN", "JJ")) and not (
                following.name and row[i - 1].tag == "IN" and _has_verb(row[i:])
            )
        return row[i - 1].text == "," and _is_inverted(row, i + 1) and row[i].lower != "who"

    return next(filter(asks, reversed(places)), None)


def _has_verb(row: tuple[Word, ...]) -> bool:
    return any(word.tag.startswith("VB") for word in row)


def _phrase_end(row: tuple[Word, ...], at: int) -> int:
    wh = row[at].lower
    if wh not in ("what", "which", "whose", "how"):
        return at + 1
    for i in range(at + 1, len(row)):
        word, following = row[i], row[i + 1] if i + 1 < len(row) else None
        is_verb = word.tag in ("VBD", "VBZ", "VBP") and not (following and following.is_auxiliary)
        if is_verb and (
            i == at + 1 or row[i - 1].lower == "many"
        ):  # "What caused the fire?", but "Which completed buildings ...?"
            is_verb = wh == "what" and not (following and following.tag.startswith("NN") and not following.name)
        opens_subject = (word.lower == "the" and row[i - 1].tag != "IN") or (word.name and row[i - 1].tag == "NN")
        if word.is_auxiliary or is_verb or opens_subject or word.text == "," or word.lower in RELATIVE:
            return i
    return len(row)


def _is_inverted(row: tuple[Word, ...], at: int) -> bool:
    """Whether a subject follows this auxiliary, as in "was she born" and not in "was born here"."""
    if at + 1 >= len(row) or not row[at].is_auxiliary:
        return False
    following = row[at + 1]
    if following.tag.startswith(("VB", "RB", "IN")) and following.lower != "'s":
        return False
    return row[at].lower not in _HAVE or _main_verb(row, at, False) is not None


def _main_verb(row: tuple[Word, ...], auxiliary: int, needs_gap: bool) -> int | None:
    """The verb that the auxiliary belongs to: one of the right form, which no relative clause has a claim on."""
    is_bare = row[auxiliary].lower not in (*BE, *_HAVE)
    owed = 0  # verbs that the relative clauses so far have yet to have
    found = []
    for i in range(auxiliary + 2, len(row)):
        word, before = row[i], row[i - 1]
        if word.lower in RELATIVE and word.tag != "DT":
            owed += 1
        elif owed and word.tag.startswith(("VB", "MD")) and not (is_bare and word.tag == "VB"):
            owed -= 1
        elif (word.may_be_bare_verb if is_bare else word.may_be_participle) and _may_follow(before, i == len(row) - 1):
            found.append(i)
    found = [i for i in found if i + 1 not in found or row[i].tag.startswith("VB")]
    if is_bare:
        return next((i for i in found if row[i].tag in ("VB", "VBP")), found[-1] if found else None)
    ends_in_gap = row[-1].tag in ("IN", "TO", "RP") or len(row) - 1 in found
    if not found or (needs_gap and not ends_in_gap):  # "What is the song composed by her?" has only "is"
        return None
    return found[-1] if found[-1] == len(row) - 1 else found[0]


def _may_follow(before: Word, is_last: bool) -> bool:
    if before.is_auxiliary or before.lower == "been":
        return False
    return before.tag not in _NO_VERB_AFTER or (is_last and before.tag == "IN")


def _head(phrase: tuple[Word, ...]) -> Word | None:
    """The noun of "the two large ships that ...", "of the company's ships" or "the name of her ship"."""
    head = None
    for before, word in zip((None, *phrase), phrase, strict=False):
        if word.lower == "of" and head is None and before and before.name:
            break
        is_noun = not word.name and (word.tag.startswith("NN") or word.lower.endswith("-in-law") or word.is_plural)
        if is_noun:
            head = word
        elif word.tag == "POS" or (word.lower == "of" and head and head.singular in _TRANSPARENT):
            head = None
        elif (head and word.tag != "CC" and not word.name) or (word.tag == "IN" and word.lower != "of"):
            break
    return head
