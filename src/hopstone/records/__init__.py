"""The frozen records that go into a collection and come out of it."""

from hopstone.records.answers import Answer, Step
from hopstone.records.documents import Document, Link, Parsed, Progress, Source
from hopstone.records.graph import Connection, Entity, Fact, Hit, Mention, Path, Quote, Relation
from hopstone.records.reports import AddReport, Failure, Status

__all__ = [
    "AddReport",
    "Answer",
    "Connection",
    "Document",
    "Entity",
    "Fact",
    "Failure",
    "Hit",
    "Link",
    "Mention",
    "Parsed",
    "Path",
    "Progress",
    "Quote",
    "Relation",
    "Source",
    "Status",
    "Step",
]
