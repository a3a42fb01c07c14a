"""What a page draws besides its text: rules, small boxes and pictures."""

import ctypes
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from hopstone.formats.paged.page import Box
from hopstone.formats.pdf.frame import Frame

_THICKEST_RULE = 2.6  # points
_SMALLEST_BOX, _LARGEST_BOX = 5.5, 24
_MOST_SEGMENTS = 2_000  # of a path that is looked into
_MOST_BOXES = 500  # more are a chart
_DEEPEST = 15  # forms within one another


@dataclass
class Drawings:
    rules: list[Box] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)  # square or round, and of a size to be ticked
    solids: list[Box] = field(default_factory=list)  # the same, but filled
    pictures: list[Box] = field(default_factory=list)
    shapes: int = 0
    hidden_texts: int = 0  # invisible or under a picture, as OCR leaves its words
    texts: list[object] = field(default_factory=list)


def drawings(frame: Frame) -> Drawings:
    found, covered = Drawings(), 0
    for handle, matrix in _objects(frame.page.raw, pdfium.PdfMatrix(), 0):
        kind = raw.FPDFPageObj_GetType(handle)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            found.texts.append(handle)
            found.hidden_texts += raw.FPDFTextObj_GetTextRenderMode(handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            found.pictures.append(box := frame.box(*_placement(handle, matrix).on_rect(0, 0, 1, 1)))
            covered = len(found.texts) if box.width * box.height > 0.6 * frame.width * frame.height else covered
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            found.shapes += 1
            _add_path(found, handle, _placement(handle, matrix), frame)
    found.hidden_texts = max(found.hidden_texts, covered)
    found.boxes += _of_four_rules(found.rules)
    hollow = found.boxes[:_MOST_BOXES]
    found.boxes = hollow + [box for box in found.solids[:_MOST_BOXES] if any(_are_alike(box, each) for each in hollow)]
    return found


def _are_alike(one: Box, other: Box) -> bool:
    is_in_line = min(abs(one.left - other.left), abs(one.top - other.top)) < 1.5
    return is_in_line and abs(one.width - other.width) < 1.5


def _objects(parent: object, matrix: pdfium.PdfMatrix, depth: int) -> Iterator[tuple[object, pdfium.PdfMatrix]]:
    """Each object, with the matrix of the forms that it is in."""
    count = raw.FPDFFormObj_CountObjects if depth else raw.FPDFPage_CountObjects
    get = raw.FPDFFormObj_GetObject if depth else raw.FPDFPage_GetObject
    for index in range(count(parent)):
        handle = get(parent, index)
        if raw.FPDFPageObj_GetType(handle) != raw.FPDF_PAGEOBJ_FORM:
            yield handle, matrix
        elif depth < _DEEPEST:
            yield from _objects(handle, _placement(handle, matrix), depth + 1)


def _placement(handle: object, outer: pdfium.PdfMatrix) -> pdfium.PdfMatrix:
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, own)
    return pdfium.PdfMatrix.from_raw(own).multiply(outer)


def _add_path(found: Drawings, handle: object, matrix: pdfium.PdfMatrix, frame: Frame) -> None:
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(handle, fill, stroke)
    outlines = list(_outlines(handle, matrix))
    is_stroked = stroke.value and _shows(raw.FPDFPageObj_GetStrokeColor, handle)
    if not is_stroked and not (fill.value and _shows(raw.FPDFPageObj_GetFillColor, handle)):
        return
    for points, is_curved in outlines:
        xs, ys = zip(*points, strict=True)
        box = frame.box(min(xs), min(ys), max(xs), max(ys))
        is_level = all(min(abs(a[0] - b[0]), abs(a[1] - b[1])) < 0.5 for a, b in itertools.pairwise(points))
        if len(points) > 3 and (is_curved or is_level) and _is_box(box):
            (found.boxes if is_stroked or (len(outlines) == 2 and is_level) else found.solids).append(box)
        elif min(box.width, box.height) <= _THICKEST_RULE:
            found.rules.append(box)
        elif is_stroked and not is_curved:
            sides = (frame.box(*a, *b) for a, b in itertools.pairwise(points))
            found.rules += (side for side in sides if min(side.width, side.height) <= max(1, side.width / 15))


def _shows(get_colour: Callable[..., bool], handle: object) -> bool:
    """Whether it is neither white nor clear."""
    *colour, alpha = channels = [ctypes.c_uint() for _ in "rgba"]
    return not get_colour(handle, *channels) or (alpha.value > 0 and min(each.value for each in colour) < 245)


def _outlines(handle: object, matrix: pdfium.PdfMatrix) -> Iterator[tuple[list[tuple[float, float]], bool]]:
    """The points of each part of a path, and whether it has curves."""
    points: list[tuple[float, float]] = []
    is_curved, x, y = False, ctypes.c_float(), ctypes.c_float()
    for index in range(min(raw.FPDFPath_CountSegments(handle), _MOST_SEGMENTS)):
        segment = raw.FPDFPath_GetPathSegment(handle, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO and points:
            yield points, is_curved
            points, is_curved = [], False
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        points.append(matrix.on_point(x.value, y.value))
        is_curved |= kind == raw.FPDF_SEGMENT_BEZIERTO
    if points:
        yield points, is_curved


def _is_box(box: Box) -> bool:
    small, large = sorted((box.width, box.height))
    return small >= _SMALLEST_BOX and large <= min(_LARGEST_BOX, 2 * small)


def _of_four_rules(rules: list[Box]) -> Iterator[Box]:
    """A browser and a word processor draw each side of a border by itself."""
    short = [rule for rule in rules if _SMALLEST_BOX - 2 <= max(rule.width, rule.height) <= _LARGEST_BOX]
    for sides in zip(short, short[1:], short[2:], short[3:], strict=False):
        lefts, tops, rights, bottoms = zip(*sides, strict=True)
        box = Box(min(lefts), min(tops), max(rights), max(bottoms))
        if _is_box(box) and sum(side.width > side.height for side in sides) == 2 and len(set(sides)) == 4:
            yield box
