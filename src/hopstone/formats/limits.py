"""How much a file may ask of the machine. docs/formats.md states each of these."""

MB = 1_000_000

TEXT = 100 * MB  # of a file that is one text, or of one XML part of a DOCX, ODT or EPUB
BINARY = 2_000 * MB  # of a PDF, an image or a workbook
LINE = 20 * MB  # of one line, row or wiki page
EXPANSION = 200  # times its size that a packed file may grow, once it is past SMALL
SMALL = 20 * MB
NESTING = 5  # archives and messages within one another
MEMBERS = 200_000  # of one zip
SECONDS = 120  # that a reader may go without finishing a page, a message or a file
MEMORY = 1_800 * MB  # of the process that runs the readers


def megabytes(size: int) -> str:
    return f"{size / MB:,.0f} MB"
