"""Noun phrases in a question: their heads, the questions that they answer, and those that stand side by side."""

import itertools
from dataclasses import dataclass

from hopstone.english import classes
from hopstone.query.answering.grammar.form import BE, RELATIVE, form, kind_of
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Part, Phrase, Question, Word
from hopstone.query.answering.grammar.statements import inverted
from hopstone.query.answering.matching.lexicon import entry

ANYONE = ("man", "woman", "person", "individual", "one")


def head_of(phrase: Phrase) -> int:
    """The place of "ship" in "the old ship that sank", and of "wife" in "Ada's son's wife"."""
    head = None
    for at, word in enumerate(phrase):
        if word.is_noun:
            head = at
        elif word.tag == "POS":
            head = None
        elif head is not None and word.tag != "HYPH" and not _goes_on(phrase, at):
            break
    return len(phrase) - 1 if head is None else head


def _goes_on(phrase: Phrase, at: int) -> bool:
    """Past the name in "the singer Ada Vane's teacher"."""
    return bool(phrase[at].name) and at + 2 < len(phrase) and phrase[at + 1].tag == "POS" and not _has_verb(phrase)


def is_person(noun: Word) -> bool:
    return (kind_of(noun) or entry(noun.singular).category) == "person"


def is_role(phrase: Phrase) -> bool:
    """Whether it says only what a person is to someone or something: "Ada's father", "the owner of the mill"."""
    names = sum(bool(word.name) for word in phrase)
    is_owned = names == 1 or (not names and any(word.lower == "of" for word in phrase))
    return is_person(phrase[head_of(phrase)]) and is_owned and not _has_verb(phrase)


def picks_out(phrase: Phrase) -> bool:
    """Whether it plainly stands for one who must be found: a role, "Ada's school", "the town where she died"."""
    at = head_of(phrase)
    is_owned = bool(kind_of(phrase[at]) and name_in(phrase[:at]) and phrase[at - 1].tag == "POS")
    return is_role(phrase) or is_owned or any(w.lower in RELATIVE and w.lower != "when" for w in phrase[at + 1 :][:1])


def asking_for(phrase: Phrase) -> Question:
    """The question that a description answers.

    >>> for each in ("the man who built it", "the town where she died", "the ship sunk by them", "her father"):
    ...     print(asking_for(Question(each).words))
    Who built it?
    In which town did she die?
    Which ship was sunk by them?
    Who was her father?
    """
    at = head_of(phrase)
    head, clause = phrase[at], phrase[at + 1 :]
    clause = clause[1:] if clause and clause[0].text == "," else clause
    noun = [word for word in phrase[: at + 1] if word.tag != "DT"]
    wh: list[Part] = ["who"] if len(noun) == 1 and head.lower in ANYONE else ["which", *noun]
    is_fronted = len(clause) > 2 and clause[0].tag in ("IN", "TO") and clause[1].lower in ("which", "whom")
    body = clause[is_fronted + (is_fronted or bool(clause and clause[0].lower in RELATIVE)) :]
    if len(body) < 2 or not _has_verb(body) or any(w.tag == "POS" for w in noun) or clause[0].lower == "whose":
        return _what_is(phrase, head)
    if body[0].tag.startswith(("VB", "MD", "RB")) and (len(body) < len(clause) or body[0].is_auxiliary):
        return Question(*wh, *body)
    if body[0].may_be_participle:
        return Question(*wh, "were" if head.is_plural else "was", *body)
    if not body[0].tag.startswith(("DT", "NN", "JJ", "PRP", "CD", "EX")):
        return _what_is(phrase, head)
    preposition = clause[0].text if is_fronted else "in" if clause[0].lower in ("where", "when") else ""
    return Question(preposition, *wh, *inverted(body))


def _what_is(phrase: Phrase, head: Word) -> Question:
    article = "the" if phrase[0].is_noun else ""
    return Question("who" if is_person(head) else "what", "were" if head.is_plural else "was", article, *phrase)


def split(question: Question, start: int, end: int, slot: Named) -> tuple[Question, Question]:
    """The question that a span answers, and what is left to ask once the `slot` has taken its place.

    >>> [str(each) for each in split(Question("She led a band that was formed in what year"), 0, 4, Named.slot(1))]
    ['She led which band?', '#1 was formed in what year?']
    """
    row = question.words
    inside, rest = row[start:end], row[end + (end < len(row) and row[end].text == ",") :]
    owner = next((word for word in row[:start] if word.name and word.name.type in ("person", "")), None)
    if owner and inside[0].tag == "PRP$":
        inside = Question(owner, "'s", *inside[1:]).words
    articles = [at for at, word in enumerate(inside) if word.lower in ("a", "an", "the", "this")]
    if start or form(question).start < end or not articles or not _has_verb(inside[: articles[-1]], finite=True):
        return asking_for(inside), Question(*row[:start], slot, *rest)
    inner = Question(*inside[: articles[-1]], "which", *inside[articles[-1] + 1 :])
    if rest and rest[0].lower in RELATIVE:
        return inner, Question(slot, "'s" if rest[0].lower == "whose" else "", *rest[1:])
    return inner, Question(slot, "" if rest and rest[0].is_auxiliary else "was", *rest)


@dataclass(frozen=True)
class Options:
    """Phrases that are joined by "or" or by "and", and the question's words `before` and `after` them."""

    phrases: tuple[Phrase, ...]
    before: Phrase
    after: Phrase

    @property
    def is_apart(self) -> bool:
        """Whether a comma sets them off from the question itself."""
        return any(word.text in ",:-" for word in (*self.before[-1:], *self.after[:1]))

    @property
    def rest(self) -> Phrase:
        return tuple(word for word in (*self.before, *self.after) if word.text not in ",:-.?")


def options(question: Question, link: str) -> Options | None:
    """
    >>> found = options(Question("Which came first, the fire, the flood or the strike"), "or")
    >>> [phrase[-1].text for phrase in found.phrases], len(found.rest)
    (['fire', 'flood', 'strike'], 3)
    """
    row = question.words
    for at in reversed([at for at, word in enumerate(row) if word.lower == link and 0 < at < len(row) - 1]):
        ends = [at - (row[at - 1].text == ",")]
        starts = [_opening(row, ends[0])]
        while starts[-1] > 1 and row[starts[-1] - 1].text == "," and _is_item(row, starts[-1] - 1):
            ends.append(starts[-1] - 1)
            starts.append(_opening(row, ends[-1]))
        is_tail = starts[-1] > 1 and row[starts[-1] - 1].text in ",:-" and form(question).end < starts[-1]
        last = at + 1 + (row[at + 1].tag in ("IN", "TO") and row[at + 1].lower == row[starts[-1] - 1].lower)
        end = closing(row, last)
        goes_on = end + 1 < len(row) and row[end].text == "," and row[end + 1].tag.startswith("VB")
        end = len(row) if is_tail and link == "or" and not goes_on else end
        phrases = (*(row[a:b] for a, b in zip(starts[::-1], ends[::-1], strict=True)), row[last:end])
        if all(phrases) and (link == "or" or all(any(word.name for word in phrase) for phrase in phrases)):
            return Options(phrases, row[: starts[-1]], row[end:])
    return None


def _is_item(row: Phrase, comma: int) -> bool:
    """Whether the phrase before a comma is one more of the options, and not the end of the question proper."""
    start = _opening(row, comma)
    return 0 < start < comma and (row[start - 1].text in ",:" or row[start - 1].lower in ("between", "among"))


def _opening(row: Phrase, end: int) -> int:
    start = end
    while start > 0 and _is_nominal(row, start - 1) and row[start - 1].lower != "both":
        start -= 1
        if row[start].tag == "DT" and not (start > 1 and row[start - 1].lower == "of" and _is_nominal(row, start - 1)):
            break
    return start


def closing(row: Phrase, start: int) -> int:
    """Where the noun phrase that begins here ends."""
    end = start
    while end < len(row) and _is_nominal(row, end):
        is_after_name = end > start and row[end - 1].name and row[end].tag != "POS" and row[end].lower != "of"
        if is_after_name or (end > start and row[end].tag == "DT" and row[end - 1].lower != "of"):
            break
        end += 1
    return end


def _is_nominal(row: Phrase, at: int) -> bool:
    word = row[at]
    if word.lower == "of":  # "the wife of Tom", but not "the wives of Tom and Jim" or "which of Tom and Jim"
        return at > 0 and (row[at - 1].is_noun or row[at - 1].lower in classes("event")) and not row[at - 1].is_plural
    is_label = word.is_plural and at + 1 < len(row) and bool(row[at + 1].name)
    is_noun = word.is_noun or word.lower in classes("event") or word.tag.startswith(("DT", "JJ", "NN", "CD", "POS"))
    return (is_noun or word.tag == "PRP$") and word.lower not in classes("comparing") and not is_label


def name_in(phrase: Phrase) -> Named | None:
    return next((word.name for word in phrase if word.name), None)


def without(row: Phrase, *phrases: str) -> Phrase:
    """
    >>> [word.text for word in without(Question("What did she pay in all").words, "in all", "total")]
    ['what', 'did', 'she', 'pay']
    """
    lower, spent = [word.lower for word in row], set[int]()
    for wanted, at in itertools.product((phrase.split() for phrase in phrases), range(len(row))):
        if lower[at : at + len(wanted)] == wanted:
            spent.update(range(at, at + len(wanted)))
    return tuple(word for at, word in enumerate(row) if at not in spent)


def _has_verb(row: Phrase, finite: bool = False) -> bool:
    if finite:
        first = next((at for at, word in enumerate(row) if word.lower in BE or word.tag in ("VBD", "VBZ", "VBP")), None)
        return first is not None and not any(word.lower in RELATIVE for word in row[:first])
    return any(word.tag.startswith("VB") for word in row)
