"""Tick boxes in a form. "Sex: Female ☐ Male ☒" says "Male", and an option that is not ticked counts as struck out."""

import bisect
import dataclasses
import itertools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from hopstone.records.documents import ANNOTATIONS, Deletion, Document, offsets

_BOX = re.compile(r"([☑☒⊠]|\[[xX✓✔]\])|[☐□◻]|\[[ _]?\]")
_PROMPT = re.compile(r"[A-Z][^A-Z]*[:?]\s*$")


class _Edit(NamedTuple):
    start: int
    end: int
    text: str
    struck: str = ""


def box(is_ticked: bool) -> str:
    return " ☒ " if is_ticked else " ☐ "


def read(document: Document) -> Document:
    r"""Where all the boxes are alike, they may as well be bullets.

    >>> [read(Document("a", text)).text for text in ("Sex: Female ☐ Male ☒", "☒ Wed ☐ Single", "☐ Buy ink")]
    ['Sex: Male', 'Wed', '☐ Buy ink']
    """
    text = document.text
    if len({bool(each[1]) for each in _BOX.finditer(text)}) < 2:
        return document
    cuts = {0, len(text), *(at for cell in document.cells for at in (cell.start, cell.end))}
    cuts.update(at for each in re.finditer(r"\n+", text) for at in each.span())
    edits = [edit for start, end in itertools.pairwise(sorted(cuts)) for edit in _edits(text, start, end)]
    return _edited(document, edits) if edits else document


def _edits(text: str, start: int, end: int) -> Iterator[_Edit]:
    """For one line or cell."""
    boxes = list(_BOX.finditer(text, start, end))
    if not boxes or (all(len(each[0]) > 1 for each in boxes) and len({bool(each[1]) for each in boxes}) < 2):
        return  # brackets may be an editor's
    if boxes[0].span() == (start, end):
        yield _Edit(start, end, "yes" if boxes[0][1] else "no")
        return
    are_before = not re.search(r"\w", text[boxes[-1].end() : end])
    edges = [start, *(at for each in boxes for at in each.span()), end]
    between = list(zip(edges[::2], edges[1::2], strict=True))
    longest = max((len(text[a:b].split()) for a, b in between[1:-1]), default=0)
    line, last, has_tick = "", start, False
    for each, (a, b) in zip(boxes, between if are_before else between[1:], strict=False):
        prompt = None if are_before else _PROMPT.search(text, a + 2, b)
        if are_before:
            a, b = _option_start(text, a, b, longest if a == start else 0), each.end()
        else:
            a, b = each.start(), prompt.start() if prompt else b
        option = " ".join(_BOX.sub("", text[a:b]).split()).strip(" ,;/")
        line, has_tick = line + text[last:a], has_tick and a == last
        shown = (", " if has_tick else " " * bool(line[-1:].strip())) + (option or "yes") if each[1] else ""
        shown += "; " * bool(prompt)
        if (a, b) == (start, end) and not shown:
            b += len(text[b : b + 2]) - len(text[b : b + 2].lstrip("\n"))
        yield _Edit(a, b, shown, "" if each[1] else option)
        line, last, has_tick = line + shown, b, bool(has_tick or each[1])


def _option_start(text: str, start: int, end: int, most_words: int) -> int:
    """After any prompt. In "Sex Female ☐ Male ☒", the first option is as long as the others."""
    if prompt := re.search(r"(?s).*[:?] ?", text[start:end]):
        return start + prompt.end()
    words = [start + each.start() for each in re.finditer(r"\S+", text[start:end])]
    return words[-most_words] if 0 < most_words < len(words) else start


def _edited(document: Document, edits: list[_Edit]) -> Document:
    text, ends = document.text, [edit.end for edit in edits]
    shifts = [0, *itertools.accumulate(len(edit.text) - (edit.end - edit.start) for edit in edits)]

    def moved(at: int) -> int:
        done = bisect.bisect(ends, at)
        return (min(at, edits[done].start) if done < len(edits) else at) + shifts[done]

    fields: dict[str, Any] = {}
    for name in ANNOTATIONS:
        found = (
            dataclasses.replace(a, **{key: moved(at) for key, at in offsets(a).items()})
            for a in getattr(document, name)
        )
        fields[name] = tuple(each for each in found if getattr(each, "start", -1) != getattr(each, "end", None))
    struck = (
        Deletion(edit.start + shift, edit.struck) for edit, shift in zip(edits, shifts, strict=False) if edit.struck
    )
    fields["deletions"] = tuple(sorted((*fields["deletions"], *struck), key=lambda each: each.at))
    kept = (text[start : edit.start] + edit.text for start, edit in zip([0, *ends], edits, strict=False))
    return dataclasses.replace(
        document, text="".join(kept) + text[ends[-1] :], pages=tuple(map(moved, document.pages)), **fields
    )
