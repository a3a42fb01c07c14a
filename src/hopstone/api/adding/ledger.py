"""What a run has done so far: its report, its progress, and when the entities were last brought up to date."""

from collections import Counter

from hopstone.api.adding.validation import printable
from hopstone.entities.resolution import resolve_entities
from hopstone.records import AddReport, Document, Failure, Progress
from hopstone.records.analysis import Analysis
from hopstone.store import Store

_FIRST_CATCH_UP = 60_000  # characters, which take some seconds


class Ledger:
    def __init__(self, store: Store, progress: Progress | None) -> None:
        self._store, self._progress = store, progress
        self.counts: Counter[str] = Counter()
        self.skipped: list[str] = []
        self.failed: list[Failure] = []
        self.vanished: list[str] = []
        self.unplugged: list[str] = []
        self.warnings: list[str] = []
        self.left_out: list[str] = []
        self.renamed: list[tuple[str, str]] = []
        self.moved: set[str] = set()
        self.restored = 0
        self.total: int | None = None
        self._empty: list[str] = []
        self._foreign: list[str] = []
        self._done = 0.0
        self._stored, self._resolve_at = 0, _FIRST_CATCH_UP

    def advance(self, share: float) -> None:
        self._done += share
        if self._progress:
            self._progress(round(self._done, 6), self.total)

    def count(self, outcome: str, document: Document, analysis: Analysis) -> None:
        self.counts[outcome] += 1
        self._stored += len(document.text)
        if not document.text.strip():
            self._empty.append(document.id)
        elif not analysis.is_english:
            self._foreign.append(document.id)

    def fail(self, source: str, reason: str) -> Failure:
        self.failed.append(Failure(source, printable(reason)))
        return self.failed[-1]

    def catch_up(self) -> None:
        """Each time that the text stored has doubled, so that readers find the new documents' entities and facts.

        It does not go by the clock, since a namesake's id depends on who was there when it was given.
        """
        if self._stored >= self._resolve_at:
            resolve_entities(self._store)
            self._resolve_at = 2 * self._stored

    def report(self) -> AddReport:
        empty = _warning(self._empty, "has no text.", "have no text.")
        foreign = _warning(
            self._foreign,
            "does not seem to be in English. It is searchable, but its graph will be poor.",
            "do not seem to be in English. They are searchable, but their graphs will be poor.",
        )
        unplugged = _warning(
            self.unplugged,
            "is not there, and may be on a disk that is unplugged. It is kept until you `hopstone remove` it.",
            "are not there, and may be on a disk that is unplugged. They are kept until you `hopstone remove` them.",
            "files",
        )
        return AddReport(
            **self.counts,
            skipped=tuple(self.skipped),
            failed=tuple(self.failed),
            vanished=tuple(self.vanished),
            warnings=tuple(map(printable, [*self.warnings, *unplugged, *empty, *foreign])),
            left_out=tuple(self.left_out),
            restored=self.restored,
            renamed=tuple(self.renamed),
        )


def _warning(ids: list[str], of_one: str, of_several: str, noun: str = "documents") -> list[str]:
    """One line, however many documents it is about."""
    if len(ids) < 2:
        return [f"{id} {of_one}" for id in ids]
    return [f"{len(ids):,} {noun} ({', '.join(ids[:5])}{', ...' * (len(ids) > 5)}) {of_several}"]
