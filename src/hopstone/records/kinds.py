"""The kinds of entity, and the forms that a mention of one takes."""

from typing import Literal

Kind = Literal["person", "organization", "place", "work", "event", "group", "thing", "date", "number"]
Form = Literal["name", "pronoun", "description", "value"]
