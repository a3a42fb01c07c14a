"""Phrases that reach someone by a description: "Ada's father", "the ship that Tom commanded".

Read whole, "Where was Ada's father born?" draws Ada's own birthplace out of the text. So the description becomes a
question of its own, and its answer takes its place.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hopstone.english import classes, labels, words
from hopstone.query.answering.grammar.form import BE, RELATIVE, Form, form, kind_of
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Part, Question, Word
from hopstone.query.answering.grammar.statements import inverted
from hopstone.records.kinds import VALUES

_ANYONE = ("man", "woman", "person", "individual", "one")
_NAMING = ("call", "entitle", "name", "title")
_NAMELESS = (*VALUES, "group")
_DOERS = ("er", "or", "ist", "ian", "ess")
_IN_PHRASE = ("JJ", "NN", "CD", "HYPH", "RBS")


@dataclass(frozen=True)
class Description:
    """Words `start` to `end` stand for whoever answers `question`.

    The question that is left has the `rest`, with None for their name. `role` ("maternal aunt", "director") and
    `owner` are set if they are all that the phrase says.
    """

    start: int
    end: int
    noun: Word
    question: Question
    rest: tuple[Part | None, ...]
    role: str = ""
    owner: Named | None = None

    def resolved(self, name: Named) -> Question:
        return Question(*(name if part is None else part for part in self.rest))

    @property
    def is_loose(self) -> bool:
        """Whether it is just something of someone's, and no person."""
        return self.kind != "person" and form(self.question).verb is None

    @property
    def kind(self) -> str:
        return kind_of(self.noun) or ("person" if self.noun.singular.endswith(_DOERS) else "")


def descriptions(question: Question) -> list[Description]:
    """The innermost first."""
    row, shape = question.words, form(question)
    found = [*_owned(row, shape), *_headed(row, shape)]
    wanted = (each for each in found if each.kind not in _NAMELESS and not each.noun.is_plural)
    return sorted(wanted, key=lambda each: (-each.start, each.end))


def is_wanted(description: Description, question: Question) -> bool:
    """Whether the question asks who or what this is, and not something about them."""
    shape = form(question)
    is_asked_for = shape.verb is None and shape.noun is description.noun and shape.wh in ("who", "what", "which")
    is_asked_for |= shape.verb == description.end and question.words[shape.verb].lemma in _NAMING
    before = question.words[description.start - 1].lemma
    return is_asked_for or (
        before in ("become", "be") and shape.auxiliary is None and shape.end == description.start - 1
    )


def _owned(row: tuple[Word, ...], shape: Form) -> Iterator[Description]:
    """Ada's father. But "her sister Ruth" is named already."""
    for i, word in enumerate(row[:-2]):
        is_owner = word.name and row[i + 1].tag == "POS" and not _is_of_whole(row, i + 1)
        end = _noun_end(row, i + 2, shape) if is_owner else None
        if end and _is_nameable(row[end - 1]) and not _is_named(row, end):
            is_of_event = [each.lower for each in row[end : end + 2]] in (["of", "birth"], ["of", "death"])
            owner = None if is_of_event else word.name
            yield _relational(row, _label_start(row, i), end + 2 * is_of_event, row[i + 2 : end], owner)


def _headed(row: tuple[Word, ...], shape: Form) -> Iterator[Description]:
    """A noun with an of-phrase or a clause after it. Its article may have been left out."""
    for start, word in enumerate(row):
        is_bare = start > 0 and (row[start - 1].is_auxiliary or row[start - 1].tag == "CC") and word.tag == "NN"
        if (word.lower in ("the", "a", "an") or is_bare) and not shape.start <= start < shape.end:
            first = start + (not is_bare)
            at = _noun_end(row, first, shape)
            if at and at < len(row) and (found := _completed(row, shape, start, row[first:at], at)):
                yield found


def _completed(row: tuple[Word, ...], shape: Form, start: int, head: tuple[Word, ...], at: int) -> Description | None:
    """The description whose `head` ends just before `at`."""
    limit = shape.verb if shape.verb is not None and at <= shape.verb else len(row)
    if row[at].lower == "of" and _is_nameable(head[-1]) and (end := _owner_end(row, at + 1, limit)):
        is_plain = all(word.lower == "the" or word.tag.startswith("NN") for word in row[at + 1 : end])
        return _relational(row, start, end, head, row[end - 1].name if is_plain else None)
    if at == shape.verb and at + 1 < len(row) and row[at + 1].lower in ("who", "which", "that"):
        late = _clause(row, at + 1, len(row))  # Where did the band form that made this album?
        return late and replace(_claused(row, shape, start, head, *late), rest=(*row[:start], None, row[at]))
    clause = _clause(row, at + (row[at].text == ","), limit)
    is_said_of_name = start > 1 and row[start - 1].lower in BE and row[start - 2].name  # Ebb Tide is a film that ...
    if clause is None or (is_said_of_name and clause[0] <= shape.start):
        return None
    return _claused(row, shape, start, head, *clause)


def _claused(
    row: tuple[Word, ...], shape: Form, start: int, head: tuple[Word, ...], end: int, clause: list[Part | None]
) -> Description:
    """The clause picks someone out. But in "She acted in a film that was shot where?" the words before it do."""
    wh: list[Part] = ["who"] if len(head) == 1 and head[0].lower in _ANYONE else ["which", *head]
    if shape.wh and start < shape.start < end:
        return Description(start, end, head[-1], Question(*row[:start], *wh), tuple(clause))
    asked = Question(*(piece for part in clause for piece in (wh if part is None else [part])))
    end += end < len(row) and row[end].text == ","
    return Description(start, end, head[-1], asked, (*row[:start], None, *row[end:]))


def _relational(
    row: tuple[Word, ...], start: int, end: int, role: tuple[Word, ...], owner: Named | None
) -> Description:
    noun = role[-1]
    is_person = kind_of(noun) == "person" or (not kind_of(noun) and noun.singular.endswith(_DOERS))
    article = ["the"] if row[start].tag == "NN" and not row[start].name else []
    question = Question("who was" if is_person else "what was", *article, *row[start:end])
    said = " ".join(word.lower for word in role)
    is_plain = owner is not None and (len(role) == 1 or said in labels("way"))
    rest = (*row[:start], None, *row[end:])
    return Description(start, end, noun, question, rest, said if is_plain else "", owner if is_plain else None)


def _clause(row: tuple[Word, ...], at: int, limit: int) -> tuple[int, list[Part | None]] | None:
    """Where the relative clause at this place ends, and its words as a question. None stands for the wh-phrase."""
    if at + 1 >= limit:
        return None
    word, is_fronted = row[at], row[at].tag in ("IN", "TO") and row[at + 1].lower in ("which", "whom")
    is_marked = is_fronted or word.lower in RELATIVE
    first = at + is_fronted + is_marked
    end = _clause_end(row, first, limit)
    body = row[first:end]
    if len(body) < 2 or not any(each.tag.startswith("VB") for each in body):
        return None
    if not is_marked and word.may_be_participle:  # the film directed by her
        return end, [None, "was", *body]
    is_label = word.name and kind_of(row[at - 1]) == word.name.type and row[at + 1].tag != "POS"
    if not is_marked and (not word.name or (is_label and body[-1].tag not in ("IN", "TO"))):
        return None
    if word.lower == "whose":
        return end, ["who was", *row[at - 2 : end]]
    if body[0].tag.startswith(("VB", "MD", "RB")):
        return end, [None, *body]
    preposition = word.text if is_fronted else "in" if word.lower in ("where", "when") else ""
    return end, [preposition, None, *inverted(body)]


def _clause_end(row: tuple[Word, ...], first: int, limit: int) -> int:
    """A clause has one finite verb, and ends at a comma or where another begins."""
    has_verb = False
    for i in range(first, limit):
        word, before = row[i], row[i - 1]
        is_finite = word.is_auxiliary or word.tag in ("VBD", "VBZ")
        is_joined = before.is_auxiliary or before.tag in ("CC", "TO", "DT", "RB", "JJ") or before.lower in RELATIVE
        if word.lower in RELATIVE:
            has_verb = False
        elif has_verb and ((word.text == "," and not row[min(i + 1, limit - 1)].name) or (is_finite and not is_joined)):
            return i
        has_verb |= word.tag.startswith("VB")
    return limit - (limit - 1 > first and row[limit - 1].tag == "RB" and limit < len(row))


def _noun_end(row: tuple[Word, ...], start: int, shape: Form) -> int | None:
    """Where the adjectives and nouns from here on end, if the last of them is a common noun."""
    end = start
    while end < len(row) and end != shape.verb and _is_in_phrase(row[end], end == start):
        if row[end].name and end > start and kind_of(row[end - 1]):
            break
        end += 1
    while end > start and (row[end - 1].name or not _is_noun(row[end - 1])):
        end -= 1
    return end if end > start else None


def _owner_end(row: tuple[Word, ...], start: int, limit: int) -> int | None:
    """Where "the film Ebb Tide" or "the Lyric's ceiling" ends. It must hold a name."""
    end = start
    while end < limit and (row[end].tag in ("DT", "POS") or _is_in_phrase(row[end], False)):
        if end > start and row[end - 1].name and (row[end].tag not in ("POS", "NN") or _is_of_whole(row, end)):
            break
        end += 1
    return end if any(word.name for word in row[start:end]) else None


def _is_of_whole(row: tuple[Word, ...], at: int) -> bool:
    """In "the director of Ebb Tide's father" the father is the director's, as a film has none."""
    name = row[at - 1].name
    if row[at].tag != "POS" or at + 1 == len(row) or not name or name.type == "person":
        return False
    return any(word.lower == "of" for word in row[:at]) and row[at + 1].lower in words("kin", "wanted")


def _label_start(row: tuple[Word, ...], at: int) -> int:
    """Where "the photographer Tom Vane" begins, given the place of the name."""
    if at > 1 and row[at - 2].lower == "the" and kind_of(row[at - 1]) and row[at - 1].lower not in _ANYONE:
        return at - 2
    return at - (at > 0 and row[at - 1].lower == "the")


def _is_named(row: tuple[Word, ...], at: int) -> bool:
    return any(word.name for word in row[at : at + 1 + (at < len(row) and row[at].text == ",")])


def _is_in_phrase(word: Word, is_first: bool) -> bool:
    return word.tag.startswith(_IN_PHRASE) or _is_noun(word) or (is_first and word.tag in ("VBN", "VBG"))


def _is_noun(word: Word) -> bool:
    return word.tag.startswith("NN") or kind_of(word) == "person"


def _is_nameable(noun: Word) -> bool:
    """Whether the noun is for a thing that has a name of its own, as a ship has and a ceiling has not."""
    word = noun.singular
    is_known = bool(kind_of(noun)) or word in classes("asking.role")
    return word != "place" and (is_known or word.endswith(_DOERS))
