"""Words placed on pages, by a PDF, by OCR or by a transcriber, put back into running text.

`lay_out` makes a page of one page's words, and `compose` makes a document of the pages.
"""

from hopstone.formats.paged.flow import compose
from hopstone.formats.paged.layout import lay_out
from hopstone.formats.paged.page import Page, Sheet

__all__ = ["Page", "Sheet", "compose", "lay_out"]
