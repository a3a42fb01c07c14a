"""A PDF's coordinates, as seen by someone who holds the page so that its text is upright."""

import math

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from hopstone.formats import ink, ocr
from hopstone.formats.paged.page import Box


def turn(x: float, y: float, turns: float) -> tuple[float, float]:
    """A point as rightwards and downwards for someone who reads text that is so many quarter turns from upright."""
    return ((x, -y), (y, x), (-x, y), (-y, -x))[int(turns)]


class Frame:
    def __init__(self, page: pdfium.PdfPage, turns: float) -> None:
        self.page, self.turns, self.x, self.y = page, turns, 0.0, 0.0
        whole = self.box(*page.get_bbox())
        self.x, self.y, self.width, self.height = whole.left, whole.top, max(whole.width, 1), max(whole.height, 1)

    def box(self, x0: float, y0: float, x1: float, y1: float) -> Box:
        (a, b), (c, d) = turn(x0, y0, self.turns), turn(x1, y1, self.turns)
        return Box(min(a, c) - self.x, min(b, d) - self.y, max(a, c) - self.x, max(b, d) - self.y)

    def pixels(self, dpi: float, with_annotations: bool = True) -> tuple[ink.Grey, float]:
        """The page's picture, and its pixels to a point."""
        scale = min(dpi / 72, math.sqrt(ocr.MOST_PIXELS / (self.width * self.height)))
        rotation = (90 * int(self.turns) - self.page.get_rotation()) % 360
        options = {"draw_annots": with_annotations, "may_draw_forms": False, "force_bitmap_format": raw.FPDFBitmap_Gray}
        bitmap = self.page.render(scale=scale, rotation=rotation, grayscale=True, **options)
        return np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width), scale
