"""A document's analysis as rows, and back. What comes back lets a moved or copied document go without a new one."""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import astuple, replace

from hopstone.records.analysis import Analysis, EventRecord, MentionRecord, PassageRecord, SentenceRecord, Statement
from hopstone.records.documents import Segment, Turn
from hopstone.store.database import Database, as_json
from hopstone.store.events import columns, period
from hopstone.store.profiles import decode_profile
from hopstone.store.words import Words

_SENTENCES = "passages p JOIN sentences s ON s.passage = p.id"
_REACHING = "document = ? AND end > ? AND start < ? ORDER BY start"


def write_analysis(db: Database, words: Words, document: int, analysis: Analysis, profiles: Sequence[int]) -> None:
    """`profiles` has the row of each of the analysis's profiles."""
    sentences = [sentence for passage in analysis.passages for sentence in passage.sentences]
    counts = Counter(mention.referent for sentence in sentences for mention in sentence.mentions)
    openings = _openings(analysis)
    referents = [
        db.insert("referents", document, n, profiles[n], each.is_subject, each.tentative, counts[n], openings[n])
        for n, each in enumerate(analysis.profiles)
    ]
    rows: list[int] = []
    for p in analysis.passages:
        within = db.insert("passages", document, p.start, p.text, p.context, p.vector, p.segment)
        words.file(within, p.text, p.context)
        for s in p.sentences:
            speaker = None if s.speaker is None else referents[s.speaker]
            rows.append(db.insert("sentences", within, len(rows), s.block, s.start, s.end, s.degraded, speaker))
    db.run_many(
        "INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?, ?)", ((document, *astuple(p)) for p in analysis.segments)
    )
    db.run_many("INSERT INTO turns VALUES (?, ?, ?, ?)", ((document, *astuple(turn)) for turn in analysis.turns))
    for row, sentence in zip(rows, sentences, strict=True):
        db.rows("INSERT INTO graphs VALUES (?, ?, ?)", row, sentence.graph, as_json(sentence.nodes))
        db.run_many(
            "INSERT OR IGNORE INTO mentions VALUES (?, ?, ?, ?, ?)",
            ((row, m.start, m.end, referents[m.referent], m.form) for m in sentence.mentions),
        )
        for fact in sentence.statements:
            head, tail = referents[fact.head], referents[fact.tail]
            also = as_json([rows[position] for position in fact.also]) if fact.also else None
            db.insert(
                "facts",
                row,
                head,
                fact.label,
                tail,
                fact.property,
                fact.confidence,
                also,
                *attribution(fact, referents),
            )
        write_events(db, row, sentence, referents)


def write_events(db: Database, row: int, sentence: SentenceRecord, referents: Sequence[int]) -> None:
    db.run_many(
        "INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ((row, e.start, e.end, *e.clause, e.node, *attribution(e, referents)) for e in sentence.events),
    )


def attribution(assertion: Statement | EventRecord, referents: Sequence[int]) -> tuple[object, ...]:
    """The columns `status`, `source`, `time_start` and `time_end`."""
    source = None if assertion.source is None else referents[assertion.source]
    return assertion.status, source, *columns(assertion.time)


def read_analysis(db: Database, document: int) -> Analysis:
    sql = "SELECT r.id, data FROM referents r JOIN profiles p ON p.id = profile WHERE document = ? ORDER BY number"
    referents = db.rows(sql, document)
    sentences = _sentences(db, document, {row: number for number, (row, _) in enumerate(referents)})
    sql = "SELECT id, start, text, context, vector, segment FROM passages WHERE document = ? ORDER BY start"
    return Analysis(
        [decode_profile(data) for _, data in referents],
        [
            PassageRecord(start, text, context, vector, sentences[row], segment)
            for row, start, text, context, vector, segment in db.rows(sql, document)
        ],
        bool(db.value("SELECT is_english FROM documents WHERE id = ?", document)),
        read_segments(db, document),
        read_turns(db, document),
    )


def read_segments(db: Database, document: int, start: int = 0, end: int = sys.maxsize) -> tuple[Segment, ...]:
    """Those that reach into characters `start` to `end`."""
    sql = f"SELECT start, end, author, recipient, date, place FROM segments WHERE {_REACHING}"
    return tuple(Segment(*row) for row in db.rows(sql, document, start, end))


def read_turns(db: Database, document: int, start: int = 0, end: int = sys.maxsize) -> tuple[Turn, ...]:
    sql = f"SELECT start, end, speaker FROM turns WHERE {_REACHING}"
    return tuple(Turn(*row) for row in db.rows(sql, document, start, end))


def _openings(analysis: Analysis) -> list[int]:
    """For each referent, the position of its segment's first sentence.

    Referents come segment by segment. A subject that only a title names has no mention, and is its segment's first.
    """
    starts: dict[int, int] = {}
    mentioned = {}
    segments = ((passage.segment, sentence) for passage in analysis.passages for sentence in passage.sentences)
    for position, (segment, sentence) in enumerate(segments):
        opening = starts.setdefault(segment, position)
        mentioned.update({mention.referent: opening for mention in sentence.mentions})
    openings, opening = [], max(starts.values(), default=0)
    for number in reversed(range(len(analysis.profiles))):
        opening = mentioned.get(number, opening)
        openings.append(opening)
    return openings[::-1]


def _sentences(db: Database, document: int, numbers: dict[int, int]) -> dict[int, list[SentenceRecord]]:
    """The sentences of each passage. `numbers` gives each referent's place in the analysis."""
    by_passage = defaultdict(list)
    records, positions = {}, {}
    sql = f"""SELECT s.id, p.id, position, s.start, s.end, block, penman, nodes, degraded, speaker
        FROM {_SENTENCES} JOIN graphs ON sentence = s.id WHERE document = ? ORDER BY position"""
    for row, passage, position, start, end, block, penman, data, degraded, speaker in db.rows(sql, document):
        nodes = {variable: tuple(node) for variable, node in json.loads(data).items()}
        records[row] = SentenceRecord(start, end, block, [], [], penman, nodes, bool(degraded), numbers.get(speaker))
        positions[row] = position
        by_passage[passage].append(row)
    sql = f"SELECT m.* FROM {_SENTENCES} JOIN mentions m ON sentence = s.id WHERE document = ?"
    for row, start, end, referent, form in db.rows(sql, document):
        records[row].mentions.append(MentionRecord(start, end, form, numbers[referent]))
    sql = f"SELECT f.* FROM {_SENTENCES} JOIN facts f ON sentence = s.id WHERE document = ? ORDER BY f.id"
    for _, row, head, label, tail, property, confidence, also, status, source, *time in db.rows(sql, document):
        others = tuple(positions[other] for other in json.loads(also or "[]"))
        said = (numbers[head], label, numbers[tail], confidence, property, others)
        records[row].statements.append(Statement(*said, status, numbers.get(source), period(*time)))
    events = defaultdict(list)
    sql = f"SELECT e.* FROM {_SENTENCES} JOIN events e ON sentence = s.id WHERE document = ? ORDER BY e.start"
    for row, start, end, first, last, node, status, source, *time in db.rows(sql, document):
        events[row].append(EventRecord(start, end, (first, last), node, status, numbers.get(source), period(*time)))
    return defaultdict(
        list,
        {at: [replace(records[row], events=tuple(events[row])) for row in rows] for at, rows in by_passage.items()},
    )
