"""The frozen records that go into a collection and come out of it."""

from hopstone.records.answers import Answer, Step
from hopstone.records.assertions import Period
from hopstone.records.browsing import (
    DocumentSummary,
    EntitySummary,
    Event,
    Excerpt,
    IndexEntry,
    Page,
    Piece,
    Reference,
    Sentence,
)
from hopstone.records.conflicts import Conflict
from hopstone.records.documents import (
    Cell,
    Deletion,
    Document,
    Link,
    Note,
    Parsed,
    Progress,
    Row,
    Source,
    TaggedName,
    Turn,
)
from hopstone.records.findings import CheckedDraft, Finding
from hopstone.records.graph import Connection, Entity, Fact, Hit, Mention, Path, Quote, Relation
from hopstone.records.identity import Suggestion
from hopstone.records.reports import AddReport, CheckReport, Decision, Failure, Status

__all__ = [
    "AddReport",
    "Answer",
    "Cell",
    "CheckReport",
    "CheckedDraft",
    "Conflict",
    "Connection",
    "Decision",
    "Deletion",
    "Document",
    "DocumentSummary",
    "Entity",
    "EntitySummary",
    "Event",
    "Excerpt",
    "Fact",
    "Failure",
    "Finding",
    "Hit",
    "IndexEntry",
    "Link",
    "Mention",
    "Note",
    "Page",
    "Parsed",
    "Path",
    "Period",
    "Piece",
    "Progress",
    "Quote",
    "Reference",
    "Relation",
    "Row",
    "Sentence",
    "Source",
    "Status",
    "Step",
    "Suggestion",
    "TaggedName",
    "Turn",
]
