"""Words placed on pages, by a PDF or by OCR, put back into running text."""

from hopstone.formats.paged.flow import compose
from hopstone.formats.paged.page import Line, Page

__all__ = ["Line", "Page", "compose"]
