"""Which typed fact a simple question asks for, if it asks for nothing more."""

import functools
import re
from dataclasses import dataclass

from hopstone.english import classes, words
from hopstone.english.names import fold
from hopstone.query.answering.grammar.form import form, kind_of
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Question

COUNTRY = ("country of citizenship", "country of origin", "country")
_ANY = {
    "place": ("place", "city", "town", "village", "location"),
    "thing": ("award", "prize", "medal"),
    "date": ("date", "day", "year"),
    "organization": ("academy", "college", "company", "firm", "institution", "school", "university"),
}
_FROM = {
    "nationality",
    "citizenship",
    "citizen",
    "country",
    "nation",
    "locate",
    "situate",
    "originate",
    "origin",
    "come",
}
_WIDER = {"parent": ("father", "mother"), "author": ("author", "screenwriter")}
_WRITTEN = {
    "when|(?:on |in )?(?:what|which) (?:date|day|year)": ("wrote on", "wrote in"),
    "(?:from )?where|from (?:what|which) (?:place|town|city)": ("wrote from",),
}
_PLAINEST = {
    "place of birth": "Where was {} born?",
    "place of death": "Where did {} die?",
    "place of burial": "Where was {} buried?",
    "date of birth": "When was {} born?",
    "date of death": "When did {} die?",
    "country of citizenship": "What is the nationality of {}?",
}


@dataclass(frozen=True)
class Frame:
    """The other end of a fact about `name` that has one of the `labels`. It is the head if the frame `is_inverse`.

    A fact about a letter may also have to be about one that went `to` somebody.
    """

    name: Named
    labels: tuple[str, ...]
    is_inverse: bool = False
    gender: str = ""
    to: Named | None = None


@functools.lru_cache(maxsize=256)
def frame(question: Question) -> Frame | None:
    """ "Where was Ada born?" and "What is Ada's birthplace?" have one frame. "Where was Ada's son born?" has none."""
    row, shape = question.words, form(question)
    if letter := _letter(question):
        return letter
    places = [i for i, word in enumerate(row) if word.name]
    if len(places) != 1 or not shape.wh or shape.kind in ("number", "reason"):
        return None
    at, name = places[0], question.names[0]
    is_label = at > 0 and bool(kind_of(row[at - 1])) and at != shape.end  # "the film Ebb Tide"
    said = [w for i, w in enumerate(row) if w.is_content and w.singular != "name" and not (is_label and i == at - 1)]
    stems = [word.singular if word.is_plural else word.lemma for word in said]
    if set(stems) <= _FROM and set(stems) & {"nationality", "citizenship", "country", "nation"}:
        return Frame(name, COUNTRY)
    if shape.kind in _ANY:
        trigger = "_".join(stem for stem in stems if stem not in _ANY[shape.kind])
        if label := classes(f"asking.{shape.kind}").get(trigger):
            return Frame(name, (label,))
    return _role(question, at, said[-1].lower if said else "", stems)


def plainly(question: Question) -> str:
    """The wording that the reader and the graphs do best with: "Where did she die?" for her "place of death"."""
    wanted = frame(question)
    if (
        wanted
        and wanted.labels[0] in _PLAINEST
        and (wanted.labels != COUNTRY or wanted.name.type in ("person", "work"))
    ):
        return _PLAINEST[wanted.labels[0]].format(wanted.name.plain)
    return str(question).replace(wanted.name.text, wanted.name.plain) if wanted else str(question)


def kind_wanted(question: Question) -> str:
    """As `Form.kind`, but a country may be given as a nationality."""
    wanted = frame(question)
    return "group" if wanted and wanted.labels == COUNTRY else form(question).kind


def gender_wanted(question: Question) -> str:
    """ "female" or "male" if the noun that is asked for says so, as "mother" and "actress" do."""
    noun = form(question).noun
    word = "-".join(fold(noun.singular)).removesuffix("-in-law") if noun else ""
    said = classes("kin").get(word) or classes("person").get(word, "")
    return "" if said == "either" else said


def _letter(question: Question) -> Frame | None:
    """ "Who wrote to Tom?", "To whom did Ada write?", "When did Ada write to Tom?", "Where did Ada write from?"."""
    said = " ".join("@" if word.name else word.lemma for word in question.words if word.name or word.lower.isalpha())
    said = re.sub(r"(?:send|write) (?:(?:a|the|his|her) )?letter", "write", said)
    names = question.names
    if re.fullmatch(r"who write to @", said):
        return Frame(names[0], ("wrote to",), is_inverse=True)
    if re.fullmatch(r"to whom? (?:do|be) @ write|whom? (?:do|be) @ write to", said):
        return Frame(names[0], ("wrote to",))
    for opening, labels in _WRITTEN.items():
        if re.fullmatch(rf"(?:{opening}) (?:(?:do|be) @ write(?: to @)?|be @ letter(?: to @)? write)(?: from)?", said):
            return Frame(names[0], labels, to=names[1] if len(names) > 1 else None)
    return None


def _role(question: Question, at: int, last: str, stems: list[str]) -> Frame | None:
    shape = form(question)
    if shape.wh in ("where", "when", "how") or shape.kind == "date":
        return None
    has_class = len(stems) == 2 and shape.noun and shape.verb is not None and bool(kind_of(shape.noun))
    trigger = last if last in ("found", "founded") else stems[-1] if len(stems) == 1 + bool(has_class) else ""
    label = classes("asking.role").get("found" if trigger == "founded" else trigger)
    if label is None or len(stems) > 1 + bool(has_class):
        return None
    before = question.words[at - 1].lower
    is_active = shape.auxiliary is not None and question.words[shape.auxiliary].lemma in ("do", "have")
    is_inverse = shape.verb is not None and label != "spouse" and (before == "by" or is_active)
    gender = classes("kin").get(trigger, "") if trigger in words("kin.male", "kin.female") else ""
    return Frame(question.names[0], _WIDER.get(label, (label,)), is_inverse, gender)
