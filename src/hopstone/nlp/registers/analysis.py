"""A document's rows, the prose in their cells and the prose around them, as one analysis.

Each is analysed apart. While they are put together a sentence or a block is known by its start, and is numbered last.
"""

import bisect
import itertools
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from hopstone.english.headings import is_prose
from hopstone.english.names import name_key
from hopstone.nlp.assembly import tiled
from hopstone.nlp.normalisation.rewriting import Edit, Rewritten
from hopstone.nlp.registers import passages as written
from hopstone.nlp.registers.profiles import joined, profiles
from hopstone.nlp.registers.records import Party, Record
from hopstone.nlp.registers.remarks import completed
from hopstone.nlp.relocation import Relocation
from hopstone.nlp.structure.volume import described, with_details
from hopstone.records.analysis import Alignment, Analysis, PassageRecord, SentenceRecord
from hopstone.records.documents import Cell, Document, Link, Row
from hopstone.records.profiles import Profile
from hopstone.rows import Rows

ProseReader = Callable[[Document, Iterable[Edit]], Analysis]
_ONLY_ONE = ("P19", "P20", "P569", "P570")  # the place and date of birth and of death


def analyse_rows(document: Document, rows: Rows, read: ProseReader) -> Analysis:
    cuts = [Edit(row.start, row.end, "\n\n") for row in rows]
    has_prose = bool(Rewritten(document.text).edited(cuts).text.strip())
    bare = described(with_details(document), Analysis([], []))
    around = read(replace(document, rows=(), cells=()), cuts) if has_prose else replace(bare, turns=())
    builder = _Builder(document, around, read)
    records = [Record(document.text, cells, builder.subject if len(rows) == 1 else None) for cells in rows.values()]
    bearers = (
        Counter(name_key(party.name) for record in records for party in record.recorded) if has_prose else Counter()
    )
    builder.names = {key: number for key, number in builder.names.items() if bearers[key] < 2}
    found = [
        passage
        for (row, cells), record in zip(rows.items(), records, strict=True)
        for passage in builder.row(row, cells, record)
    ]
    passages = _in_order(list(_parted(around, [row.start for row in rows])), found)
    return replace(builder.analysis, passages=tiled(document.text, _numbered(passages)))


class _Builder:
    """The analysis so far, less its passages. `names` has the referents of the prose that a row may speak of too."""

    def __init__(self, document: Document, around: Analysis, read: ProseReader) -> None:
        self._document, self._read, self._is_alone = document, read, not around.passages
        self._shared: dict[tuple[str, str], int] = {}
        self._keys = {(name.start, name.end): name.key for name in document.names}  # a URI holds in every document
        self._links = {link.end: link for link in document.links}
        self.analysis = replace(around, profiles=list(around.profiles))
        named = [(n, each) for n, each in enumerate(around.profiles) if not (each.tentative or each.is_nameless)]
        counts = Counter(name_key(each.names[0]) for _, each in named)
        self.names = {key: n for n, each in named if counts[key := name_key(each.names[0])] == 1}
        self.subject = next((Party(each.kind, each.names[0]) for _, each in named if each.is_subject), None)

    def row(self, row: Row, cells: list[Cell], record: Record) -> list[PassageRecord]:
        own = profiles(record, self._document.id, len(self.analysis.profiles))
        for mention in record.mentions if self._links else ():
            if (link := self._links.get(mention.end)) and link.start <= mention.start and mention.form == "name":
                own[mention.referent] = replace(own[mention.referent], link=link.target)
        for mention in record.mentions if self._keys else ():
            if key := self._keys.get((mention.start, mention.end)):
                key, profile = key if ":" in key else f"{self._document.id}:{key}", own[mention.referent]
                own[mention.referent] = replace(profile, key=key, is_row=profile.kind == "person")
        numbers = [*map(self._number, own)]
        spans = list(written.runs(self._document.text, row, cells))
        prose = self._prose(row, cells, record, numbers, spans[0][0])
        inner = [sentence for passage in prose for sentence in passage.sentences]
        sentences = list(written.sentences(record, spans, numbers, inner))
        vector = written.vector(record, cells)
        if not prose:
            return [
                PassageRecord(row.start, "", written.context(cells), vector.astype(np.float16).tobytes(), sentences)
            ]
        for sentence in sentences:
            at = max(bisect.bisect([each.sentences[0].start for each in prose], sentence.start) - 1, 0)
            prose[at] = replace(prose[at], sentences=sorted([*prose[at].sentences, sentence], key=lambda s: s.start))
        both = vector + np.frombuffer(prose[0].vector, np.float16)
        context = f"{prose[0].context}; {written.context(cells)}"
        packed = (both / np.linalg.norm(both)).astype(np.float16).tobytes()
        return [replace(prose[0], start=row.start, context=context, vector=packed), *prose[1:]]

    def _number(self, profile: Profile) -> int:
        """A place, a value or a minister is one referent in all the rows of a document."""
        same, shared = self.names.get(name_key(profile.names[0])), (profile.kind, profile.names[0])
        if profile.is_row or profile.is_nameless:
            return self._file(profile, same)
        if shared not in self._shared:
            self._shared[shared] = self._file(profile, same)
        return self._shared[shared]

    def _prose(self, row: Row, cells: list[Cell], record: Record, numbers: list[int], home: int) -> list[PassageRecord]:
        """The row's cells of prose, read as a page about its person."""
        text, subject, at = self._document.text, record.subject, row.start
        spans = [(cell.start - at, cell.end - at) for cell in cells if is_prose(text[cell.start : cell.end])]
        if not spans:
            return []
        whole = self._document
        links = tuple(
            Link(each.start - at, each.end - at, each.target) for each in whole.links if at <= each.start < row.end
        )
        title = None if subject.is_nameless else subject.name
        page = Document(whole.id, text[at : row.end], title, links, author=whole.author, date=whole.date)
        part = self._read(replace(page, recipient=whole.recipient), completed(page.text, spans, subject))
        known = {name_key(party.name): n for party, n in zip(record.parties[::-1], numbers[::-1], strict=True)}
        filed = [
            self._file(
                replace(each, is_subject=False, title=None, serial=len(self.analysis.profiles) * bool(each.document)),
                None if each.tentative or each.generation else known.get(name_key(each.names[0])),
                is_prose=True,
            )
            for each in part.profiles
        ]
        if self._is_alone and row.start == 0:
            self.analysis = replace(part, profiles=self.analysis.profiles)
        moved = list(_moved(part, at, filed))
        own = {s.start for passage in moved for s in passage.sentences if s.start >= at + spans[0][0]}
        person = numbers[record.parties.index(subject)]
        given = {(person, each.property) for each in record.said if each.head is subject and each.property in _ONLY_ONE}
        kept = (
            [_resting_on(_without(s, given), home, own, person) for s in each.sentences if s.start in own]
            for each in moved
        )
        return [replace(each, sentences=sentences) for each, sentences in zip(moved, kept, strict=True) if sentences]

    def _file(self, profile: Profile, same: int | None, is_prose: bool = False) -> int:
        """The number of a referent, which is new unless it is the `same` as an earlier one."""
        filed = self.analysis.profiles
        if same is None or (filed[same].kind != profile.kind and filed[same].sure and profile.sure):
            filed.append(profile)
            return len(filed) - 1
        if is_prose:
            filed[same] = joined(filed[same], profile) if filed[same].document else filed[same]
        else:
            filed[same] = replace(joined(profile, filed[same]), is_row=False)
        return same


def _without(sentence: SentenceRecord, given: Collection[tuple[int, str | None]]) -> SentenceRecord:
    """A birth or a death that a cell gives is not guessed at again from a remark."""
    return replace(
        sentence, statements=[each for each in sentence.statements if (each.head, each.property) not in given]
    )


def _moved(part: Analysis, offset: int, numbers: Sequence[int]) -> Iterator[PassageRecord]:
    """Its passages with the document's offsets and referents."""
    old = [sentence for passage in part.passages for sentence in passage.sentences]
    blocks = {sentence.block: offset + sentence.start for sentence in reversed(old)}
    move = Relocation(
        lambda start, end: (start + offset, end + offset),
        numbers.__getitem__,
        lambda position: offset + old[position].start,
        blocks.__getitem__,
    )
    for passage in part.passages:
        sentences = [move.sentence(_as_written(each)) for each in passage.sentences]
        yield replace(passage, start=passage.start + offset, sentences=sentences)


def _as_written(sentence: SentenceRecord) -> SentenceRecord:
    """A subject that was supplied is no mention, and its node has no words."""
    nodes: dict[str, Alignment] = {
        variable: (start, end, referent) if start is not None and end and start < end else (None, None, referent)
        for variable, (start, end, referent) in sentence.nodes.items()
    }
    return replace(sentence, mentions=[each for each in sentence.mentions if each.start < each.end], nodes=nodes)


def _resting_on(sentence: SentenceRecord, row: int, own: Collection[int], subject: int) -> SentenceRecord:
    """What a cell of prose says of the row's person also rests on the row, which names them."""
    statements = [
        replace(f, also=(*[row] * (subject in (f.head, f.tail)), *(at for at in f.also if at in own)))
        for f in sentence.statements
    ]
    return replace(sentence, statements=statements)


def _parted(around: Analysis, rows: list[int]) -> Iterator[PassageRecord]:
    """The passages of prose, each cut wherever a row starts inside it."""
    for passage in _moved(around, 0, range(len(around.profiles))):
        for _, group in itertools.groupby(passage.sentences, key=lambda each: bisect.bisect(rows, each.start)):
            sentences = list(group)
            follows_row = bisect.bisect_left(rows, passage.start) != bisect.bisect(rows, sentences[0].start)
            yield replace(passage, start=sentences[0].start if follows_row else passage.start, sentences=sentences)


def _in_order(prose: list[PassageRecord], rows: list[PassageRecord]) -> list[PassageRecord]:
    """A row is part of the segment before it."""
    starts, segments = [each.start for each in prose], [0, *(each.segment for each in prose)]
    placed = (replace(each, segment=segments[bisect.bisect(starts, each.start)]) for each in rows)
    first, *rest = sorted([*prose, *placed], key=lambda each: each.start)
    return [replace(first, start=0), *rest]


def _numbered(passages: list[PassageRecord]) -> list[PassageRecord]:
    old = [sentence for passage in passages for sentence in passage.sentences]
    positions = {sentence.start: position for position, sentence in enumerate(old)}
    runs = itertools.groupby(old, key=lambda sentence: sentence.block)
    blocks = {sentence.start: block for block, (_, run) in enumerate(runs) for sentence in run}

    def numbered(s: SentenceRecord) -> SentenceRecord:
        statements = [replace(f, also=tuple(positions[at] for at in f.also)) if f.also else f for f in s.statements]
        return replace(s, block=blocks[s.start], statements=statements)

    return [replace(passage, sentences=[*map(numbered, passage.sentences)]) for passage in passages]
