"""A file of cases, which are all of one kind. The kind is told by their fields."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, ValidationError

from hopstone.errors import InputError
from hopstone.lab.benchmark import sheets


def _listed(cell: Any) -> Any:
    """In a spreadsheet's cell, "|" parts the items of a list."""
    return [each.strip() for each in cell.split("|")] if isinstance(cell, str) else cell


Texts = Annotated[list[str], BeforeValidator(_listed)]


class Case(BaseModel, coerce_numbers_to_str=True):
    within: Texts | None = None


class Question(Case):
    """With no `answers`, it should be refused. One with ";" in it is a list. `sources` are the documents it needs."""

    question: str
    answers: Texts = Field([], validation_alias=AliasChoices("answers", "answer"))
    sources: Texts = []


class Pair(Case):
    """Each of the `bridges` is a list of names for one. With none, the two should be kept apart.

    `inferred` is what the tail is to the head, such as "grandfather".
    """

    head: str
    tail: str
    bridges: Annotated[list[Texts], BeforeValidator(_listed)] = []
    relations: Texts = []
    inferred: str = ""


class Claim(Case):
    """`evidence` has the sentences that bear on it."""

    claim: str
    supported: bool
    evidence: Texts = []


class Occurrence(BaseModel):
    """Without a `start`, it is the first in its document."""

    document: str
    text: str
    start: int | None = None
    form: str = "name"


class Person(Case):
    """The `forms` mean this person, and the `others` only look as if they did."""

    name: str
    forms: list[Occurrence]
    others: list[Occurrence] = Field([], validation_alias="not")


class Facts(Case):
    """A fact is the place of its head among the `entities`, a Wikidata property, and the place of its tail."""

    document: str
    entities: list[list[str]]
    facts: list[tuple[int, str, int]] = []


_KINDS: dict[str, type[Case]] = {"question": Question, "head": Pair, "claim": Claim, "forms": Person, "entities": Facts}


def read(path: Path) -> list[Any]:
    """From JSON Lines, JSON, CSV or a workbook. Raises `InputError` at the first row that is wrong."""
    rows = sheets.read(path, {name for kind in _KINDS.values() for name in kind.model_fields} | {"answer"})
    kind = next((kind for field, kind in _KINDS.items() if rows and field in rows[0].cells), None)
    if kind is None:
        raise InputError(f"{path} has no cases. Give each a field called one of: {', '.join(_KINDS)}.")
    cases = []
    for row in rows:
        try:
            cases.append(kind.model_validate(row.cells))
        except ValidationError as error:
            fault = error.errors()[0]
            raise InputError(f'{row.where}: "{fault["loc"][0]}" is wrong. {fault["msg"]}.') from error
    return cases
