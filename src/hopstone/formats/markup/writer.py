r"""Setting marked-up text out as a `Document`.

A reader says what it meets, in order. The writer settles the white space, keeps the marks of notes and whatever is
struck out from running into the words, and puts each note after its paragraph.

>>> writer = Writer()
>>> writer.write("She died in ")
>>> with writer.looking(struck=True):
...     writer.write("1839")
>>> writer.write("1893")
>>> with writer.looking(raised=True):
...     writer.write("4")
>>> writer.write(".")
>>> document = writer.document("a")
>>> document.text, document.deletions
('She died in 1893.', (Deletion(at=11, text='1839'),))
"""

import contextlib
import dataclasses
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from hopstone.formats import limits
from hopstone.formats.markup import pagination, raised, ticks
from hopstone.formats.markup.wiki import target
from hopstone.formats.text import tidied
from hopstone.records.documents import ANNOTATIONS, Deletion, Document, Link, Note, offsets

SPACE, LINE, PARAGRAPH = " ", "\n", "\n\n"
_GAPS = ["", SPACE, LINE, PARAGRAPH]
_CLOSING = re.compile(r"[,.;:!?)](?:\s|$)")
_SUPERSCRIPT = re.compile(f"([{raised.SUPERSCRIPTS}]+)")
_INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\ufeff"))

# Readers recurse, each within its limit of depth. They run in a process of their own.
_FRAMES = 12 * limits.HTML_DEPTH


@dataclass(frozen=True)
class _Page:
    at: int
    label: str


@dataclass(frozen=True)
class _Mark:
    """The mark of a note that stands elsewhere in the text. It is `bare` if only its type says that it is one."""

    at: int
    key: str
    bare: bool = False


@dataclass(frozen=True)
class _Body:
    start: int
    end: int
    key: str


@dataclass(frozen=True)
class _Aside:
    at: int
    content: "Writer"
    is_note: bool
    author: str | None


class Writer:
    """White space is held back until more text comes, so that none is doubled or left dangling."""

    def __init__(self, outer: "Writer | None" = None) -> None:
        """The text of a cell or a note is written apart, and shares what its `outer` writer knows."""
        if not outer:
            sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES))
        self.left_out: Counter[str] = outer.left_out if outer else Counter()
        self.marks: set[str] = outer.marks if outer else set()  # the keys of notes that are still to come
        self.is_struck: bool = outer.is_struck if outer else False
        self.is_raised = False
        self.annotations: list[Any] = []
        self.length = 0
        self._is_inner = outer is not None
        self._pieces: list[str] = []
        self._starts: list[int] = []  # of each piece, after its white space
        self._gap = ""
        self._runs_on = False
        self._label = ""
        self._struck, self._raised = "", ""  # held until they end, since a file may cut them into several runs
        self._breaks: list[str] = []
        self._asides: list[_Aside] = []
        self._note: tuple[int, str] | None = None

    @contextlib.contextmanager
    def looking(self, struck: bool | None = None, raised: bool | None = None) -> Iterator[None]:
        """What is written meanwhile is, or is not, struck out or raised. None changes nothing."""
        before = self.is_struck, self.is_raised
        self.is_struck = self.is_struck if struck is None else struck
        self.is_raised = self.is_raised if raised is None else raised
        yield
        self.is_struck, self.is_raised = before

    def write(self, text: str | None, verbatim: bool = False) -> None:
        text = tidied(text or "").translate(_INVISIBLE)
        if self.is_struck:
            self._struck += text
        elif self.is_raised:
            self._raised += text
        else:
            for number, piece in enumerate(_SUPERSCRIPT.split(text)):
                if number % 2:
                    self._raised += piece
                elif piece:
                    self._settle(piece)
                    self._put(piece, verbatim)

    def space(self, gap: str = PARAGRAPH) -> None:
        """Two line breaks make a paragraph."""
        if self.is_struck and gap in (SPACE, LINE):
            self._struck += SPACE
        elif gap:
            self._settle()
            if not self._runs_on:
                self._gap = max(self._gap, PARAGRAPH if gap == self._gap == LINE else gap, key=_GAPS.index)
            if self._gap == PARAGRAPH:
                self._end_paragraph()

    def run_on(self, unhyphenate: bool = False) -> None:
        """The last word goes on in the next text, whatever comes between: a drop cap, or a word broken over lines."""
        self._settle()
        is_annotated = self.annotations and self.length in offsets(self.annotations[-1]).values()
        if unhyphenate and self._pieces and re.search(r"\w[-‐¬]$", self._pieces[-1][-2:]) and not is_annotated:
            self._pieces[-1], self.length = self._pieces[-1][:-1], self.length - 1
        self._gap, self._runs_on = "", True

    @property
    def before(self) -> str:
        """The last few characters of the paragraph that is being written."""
        return "".join([*(piece[-20:] for piece in self._pieces[-8:]), self._gap]).rpartition(PARAGRAPH)[2]

    def here(self) -> int:
        """A place from which a span can later be annotated."""
        self._settle()
        return len(self._pieces)

    def since(self, place: int) -> str:
        self._settle()
        return "".join(self._pieces[place:]).strip()

    def annotate(self, place: int, kind: Callable[..., object], *fields: object) -> None:
        """All that was written since `place`, if anything was."""
        if self.here() > place:
            self.annotations.append(kind(self._starts[place], self.length, *fields))

    def link(self, place: int, address: str | None) -> None:
        if found := target(address):
            self.annotate(place, Link, found)

    def label(self, text: str) -> None:
        """An automatic number. It goes before the next text, so an item that is empty or all struck out has none."""
        self._label = " ".join(f"{self._label} {text}".split()) if text else ""

    @property
    def is_labelled(self) -> bool:
        return bool(self._label)

    def page(self, label: str = "") -> None:
        """A new page begins with the next text."""
        self._breaks.append(label)

    def leave_out(self, what: str) -> None:
        self.left_out[what] += 1

    def aside(self, content: "Writer", is_note: bool = True, author: str | None = None) -> None:
        """A note, a comment or a text box that belongs here."""
        self._settle()
        self._asides.append(_Aside(self.length, content, is_note, author or None))

    def mark(self, key: str) -> None:
        """The mark of a note whose text stands elsewhere."""
        self._settle()
        self.annotations.append(_Mark(self.length, key))
        self.marks.add(key)

    def note(self, key: str, place: int | None = None) -> None:
        """The text of a marked note: all since `place`, or else the rest of this paragraph."""
        self.marks.discard(key)
        if place is None:
            self._end_note()
            self._note = len(self._pieces), key
        else:
            self.annotate(place, _Body, key)

    @property
    def is_in_note(self) -> bool:
        return self._note is not None and self._note[0] == len(self._pieces)

    def text(self) -> str:
        """All that has been written. The paragraph ends here."""
        self._runs_on = False
        self.space()
        return "".join(self._pieces)

    def insert(self, text: str) -> int:
        """Paragraphs that are set out already. Gives the offset at which they begin."""
        self._runs_on = False
        self.space()
        self._put(text, verbatim=True)
        self.space()
        return self.length - len(text)

    def adopt(self, inner: "Writer", moved: Callable[[int], int]) -> None:
        """Take over what is known of another writer's text, once that has been inserted."""

        def move(each: Any) -> Any:
            return dataclasses.replace(each, **{name: moved(at) for name, at in offsets(each).items()})

        self.annotations += map(move, inner.annotations)
        self._asides += map(move, inner._asides)
        self._breaks += inner._breaks
        inner._asides, inner._breaks = [], []

    def embed(self, inner: "Writer") -> int:
        start = self.insert(inner.text())
        self.adopt(inner, lambda at: start + at)
        return start

    def document(self, id: str, title: str | None = None) -> Document:
        text = self.text()
        found: dict[type, list[Any]] = {kind: [] for kind in (*ANNOTATIONS.values(), _Page, _Mark, _Body)}
        for each in dict.fromkeys(self.annotations):
            found[type(each)].append(each)
        found[Note] += self._paired(found[_Mark], found[_Body])
        fields: dict[str, Any] = {
            name: tuple(sorted(found[kind], key=lambda each: [*offsets(each).values()]))
            for name, kind in ANNOTATIONS.items()
        }
        breaks = [pagination.Break(each.at, each.label) for each in sorted(found[_Page], key=lambda each: each.at)]
        return ticks.read(Document(id, text, title or None, pages=pagination.pages(breaks), **fields))

    def _paired(self, marks: list[_Mark], bodies: list[_Body]) -> Iterator[Note]:
        """Numbers start again in each chapter, so a note belongs to the last such mark before it."""
        waiting: dict[str, _Mark] = {}
        bodies = [*{(each.key, each.start): each for each in sorted(bodies, key=lambda each: each.end)}.values()]
        met: list[_Mark | _Body] = [*marks, *bodies]
        for each in sorted(met, key=lambda each: each.at if isinstance(each, _Mark) else each.end):
            if isinstance(each, _Mark):
                waiting[each.key] = each if each.bare else waiting.get(each.key, each)
            elif mark := waiting.pop(each.key, None):
                yield Note(each.start, each.end, mark.at)
        if any(mark.bare for mark in waiting.values()):
            self.leave_out("the raised marks of notes")

    def _settle(self, after: str = "") -> None:
        struck, lifted, self._struck, self._raised = self._struck, self._raised, "", ""
        if lifted:
            self._lower(lifted, after)
        if words := " ".join(struck.split()):
            self.annotations.append(Deletion(self.length, words))
            self._put(SPACE if struck != struck.strip() else "")

    def _lower(self, text: str, after: str) -> None:
        self._put(SPACE if text[0].isspace() else "")
        key, before = raised.plain(text).strip("[]()."), self.before
        if not key:
            self._put(text)
        elif not before and key in self.marks:
            self.note(key)
        elif not before:
            self._put(raised.plain(text) + SPACE * (raised.is_mark(text) and not after.startswith(("/", "⁄"))))
        elif (shown := raised.shown(before, text, after)) is not None:
            self._put(shown)
        else:
            self.annotations.append(_Mark(self.length, key, bare=True))
            self.marks.add(key)
            self._put(SPACE if after[:1].isalnum() else "")
        self._put(SPACE if text[-1].isspace() else "")

    def _put(self, text: str, verbatim: bool = False) -> None:
        core = text.strip() if verbatim else " ".join(text.split())
        if text[:1].isspace() and not self._gap and not self._runs_on:
            self._gap = SPACE
        if not core:
            return
        if (self._gap == SPACE and _CLOSING.match(core)) or (not verbatim and self._follows_drop_cap(core)):
            self._gap = ""
        gap = self._gap if self._pieces else ""
        self.annotations += (_Page(self.length + len(gap), label) for label in self._breaks)
        gap, self._label = gap + self._label + SPACE * bool(self._label), ""
        self._pieces.append(gap + core)
        self._starts.append(self.length + len(gap))
        self.length += len(gap) + len(core)
        self._gap, self._runs_on, self._breaks = SPACE if text[-1].isspace() else "", False, []

    def _follows_drop_cap(self, core: str) -> bool:
        """A capital that is a paragraph by itself, before a word in lower case. In an index they begin alike."""
        if self._gap != PARAGRAPH or not self._pieces or not core[0].islower():
            return False
        last = self._pieces[-1] if len(self._pieces) > 1 else PARAGRAPH + self._pieces[0]
        return bool(re.fullmatch(r"\n\n[“‘\"']?[A-Z]", last)) and last[-1] != core[0].upper()

    def _end_paragraph(self) -> None:
        if not self.is_in_note:
            self._end_note()
        if self._is_inner or not self._asides:
            return
        held = self._breaks, self._label
        asides, self._asides, self._breaks, self._label = self._asides, [], [], ""
        for aside in asides:
            start = self.embed(aside.content)
            if aside.is_note and self.length > start:
                self.annotations.append(Note(start, self.length, aside.at, aside.author))
            self._end_paragraph()  # for a note's own notes
        self._breaks, self._label = held

    def _end_note(self) -> None:
        if self._note and self._note[0] < len(self._pieces):
            self.annotations.append(_Body(self._starts[self._note[0]], self.length, self._note[1]))
        self._note = None
