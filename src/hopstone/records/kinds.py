"""The kinds of entity, and the forms that a mention of one takes."""

from typing import Literal

Kind = Literal["person", "organization", "place", "work", "event", "group", "thing", "date", "number", "text"]
VALUES = ("date", "number", "text")  # which are no one and nothing: "text" is a cell such as "baker"
Form = Literal["name", "pronoun", "description", "value"]
