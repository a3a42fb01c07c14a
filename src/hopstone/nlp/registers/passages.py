"""A record as a passage: a sentence for its cells, with no parse, and a vector from words that rows share."""

import functools
import itertools
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from hopstone.english.headings import is_prose, plain
from hopstone.models.encoder import encoder
from hopstone.models.transformer import Vectors
from hopstone.nlp.registers.records import Record
from hopstone.nlp.registers.times import times
from hopstone.records.analysis import MentionRecord, SentenceRecord, Statement
from hopstone.records.documents import Cell, Row

_CONFIDENCE, _ROUGH = 0.95, 0.6  # set by hand: for a cell, and for the year in "about 1851"
_CONCEPTS = {"person": "person", "place": "location", "organization": "organization", "work": "work-of-art"}


def runs(text: str, row: Row, cells: Sequence[Cell]) -> Iterator[tuple[int, int]]:
    """The stretches of a row that are not prose. Readers set prose last, so there is seldom more than one."""
    end = row.start
    for is_skipped, group in itertools.groupby(cells, key=lambda cell: is_prose(text[cell.start : cell.end])):
        own = list(group)
        if not is_skipped:
            gap = text[end : own[0].start]
            yield own[0].start - len(gap.lstrip(";,| \t\n")), row.end if own[-1] is cells[-1] else own[-1].end
        end = own[-1].end


def sentences(
    record: Record, spans: list[tuple[int, int]], numbers: Sequence[int], prose: Sequence[SentenceRecord]
) -> Iterator[SentenceRecord]:
    """One for each span. `numbers` has each party's referent. Here a sentence is known by its start, as is a block."""
    number = dict(zip(record.parties, numbers, strict=True))
    subject = record.subject
    naming = next((m.start for m in record.mentions if record.parties[m.referent] is subject), spans[0][0])
    home = next((start for start, end in spans if start <= naming < end), spans[0][0])
    statements: dict[int, list[Statement]] = {start: [] for start, _ in spans}
    for (head, label, tail, property_, cell, is_exact), time in zip(record.said, times(record), strict=True):
        start = next((start for start, end in spans if start <= cell.start < end), home)
        also = (*[home] * (start != home), *(each.start for each in prose if cell.start <= each.start < cell.end))
        confidence = _CONFIDENCE if is_exact else _ROUGH
        statement = Statement(number[head], label, number[tail], confidence, property_, also)
        statements[start].append(replace(statement, time=time))
    name = " ".join(f":op{n} {json.dumps(word, ensure_ascii=False)}" for n, word in enumerate(subject.name.split(), 1))
    graph = f"(x / {_CONCEPTS.get(subject.kind, 'thing')}{'' if subject.is_nameless else f' :name (n / name {name})'})"
    for start, end in spans:
        own = sorted((m for m in record.mentions if start <= m.start < end), key=lambda m: m.start)
        mentions = [MentionRecord(m.start, m.end, m.form, numbers[m.referent]) for m in own]
        nodes = {"x": (None, None, number[subject])}
        yield SentenceRecord(start, end, spans[0][0], mentions, statements[start], graph, dict(nodes), False)


def context(cells: Sequence[Cell]) -> str:
    """The headings that a search of the text would miss: "FirstName" as "first name"."""
    return " ".join(plain(cell.column) for cell in cells if plain(cell.column) != cell.column.lower())


def vector(record: Record, cells: Sequence[Cell]) -> Vectors:
    """Its headings, trades and places. Names are left to the search of words, or every row would need the encoder."""
    headings = ", ".join(dict.fromkeys(plain(cell.column) for cell in cells))
    names = record.subject.name.split()
    shared = (
        each.name for each in record.parties if each.kind in ("text", "place", "group") and each.name not in names
    )
    total: Vectors = sum(map(_embedded, filter(_is_common, shared)), _embedded(headings))
    return total / np.linalg.norm(total)


def _is_common(value: str) -> bool:
    return len(value) < 40 and not any(map(str.isdigit, value))


@functools.lru_cache(maxsize=1 << 13)
def _embedded(words: str) -> Vectors:
    return encoder().encode(words).vector
