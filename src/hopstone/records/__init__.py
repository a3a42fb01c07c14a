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
    Reference,
    Sentence,
)
from hopstone.records.citations import Citation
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
    Segment,
    Source,
    TaggedName,
    Turn,
)
from hopstone.records.dossiers import Correspondence, Dossier, Overview, Relative, Table, TableRow, Tally, Year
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
    "Citation",
    "Conflict",
    "Connection",
    "Correspondence",
    "Decision",
    "Deletion",
    "Document",
    "DocumentSummary",
    "Dossier",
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
    "Overview",
    "Page",
    "Parsed",
    "Path",
    "Period",
    "Progress",
    "Quote",
    "Reference",
    "Relation",
    "Relative",
    "Row",
    "Segment",
    "Sentence",
    "Source",
    "Status",
    "Step",
    "Suggestion",
    "Table",
    "TableRow",
    "TaggedName",
    "Tally",
    "Turn",
    "Year",
]
