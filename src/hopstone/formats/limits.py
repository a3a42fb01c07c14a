"""How much a file may ask of the machine. docs/documents.md#limits states those that a user may meet."""

MB = 1_000_000

DOCUMENT = 20 * MB  # characters in one document
LINE = 20 * MB  # of one line, row or wiki page
TEXT = 100 * MB  # of a file or message that is read whole, or of one XML part of a DOCX, ODT or EPUB
BINARY = 2_000 * MB  # of a PDF, an image, a zip or a pipe
EXPANSION = 200  # times its size that a packed file may grow, once it is past SMALL
SMALL = 10 * MB
NESTING = 6  # archives and messages within one another
DEPTH = 200  # elements, lists, groups or objects within one another
HTML_DEPTH = 5_000  # as old pages leave tags unclosed by the thousand
MEMBERS = 200_000  # of one zip
REDIRECTS = 1_000_000  # of one wiki that are remembered
SECONDS = 120  # that a reader may go without finishing a page, a message or a file
MEMORY = 1_800 * MB  # of the process that runs the readers


def megabytes(size: int) -> str:
    return f"{size / MB:,.0f} MB"
