"""The frozen records that go into a collection and come out of it."""

from hopstone.records.answers import Answer, Step
from hopstone.records.browsing import DocumentSummary, EntitySummary, Event, Excerpt, Page, Reference, Sentence
from hopstone.records.documents import Document, Link, Parsed, Progress, Source
from hopstone.records.graph import Connection, Entity, Fact, Hit, Mention, Path, Quote, Relation
from hopstone.records.reports import AddReport, CheckReport, Decision, Failure, Status

__all__ = [
    "AddReport",
    "Answer",
    "CheckReport",
    "Connection",
    "Decision",
    "Document",
    "DocumentSummary",
    "Entity",
    "EntitySummary",
    "Event",
    "Excerpt",
    "Fact",
    "Failure",
    "Hit",
    "Link",
    "Mention",
    "Page",
    "Parsed",
    "Path",
    "Progress",
    "Quote",
    "Reference",
    "Relation",
    "Sentence",
    "Source",
    "Status",
    "Step",
]
