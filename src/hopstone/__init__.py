"""Hopstone reads your documents into a knowledge graph, and answers with the sentence that proves the answer."""

from hopstone.collection import Collection
from hopstone.errors import (
    HopstoneError,
    InputError,
    ModelError,
    ParseError,
    StoreError,
    UnknownDocumentError,
    UnknownNameError,
)
from hopstone.records import (
    AddReport,
    Answer,
    Connection,
    Document,
    Entity,
    Fact,
    Failure,
    Hit,
    Link,
    Mention,
    Parsed,
    Path,
    Quote,
    Relation,
    Status,
)
from hopstone.text import parse, verbalize

__all__ = [
    "AddReport",
    "Answer",
    "Collection",
    "Connection",
    "Document",
    "Entity",
    "Fact",
    "Failure",
    "Hit",
    "HopstoneError",
    "InputError",
    "Link",
    "Mention",
    "ModelError",
    "ParseError",
    "Parsed",
    "Path",
    "Quote",
    "Relation",
    "Status",
    "StoreError",
    "UnknownDocumentError",
    "UnknownNameError",
    "parse",
    "verbalize",
]
