"""HTML as its readable text: a paragraph for each block, and a sentence for each row of a table."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from hopstone.formats.file import File
from hopstone.formats.text import whole
from hopstone.records import Document, Link

_UNSEEN = "head, script, style, template, noscript, svg, nav, [role=navigation], [hidden], sup.reference"
_BLOCKS = frozenset(
    """address article aside blockquote caption dd details div dl dt figcaption figure footer form h1 h2 h3 h4 h5 h6
    header hr li main ol p pre section summary table tr ul""".split()
)
_WIKI = re.compile(
    r"(?:https?:)?//(?:en\.(?:m\.)?wikipedia\.org/wiki/([^#?]+)|(?:www\.)?wikidata\.org/(?:wiki|entity)/(Q\d+))(?:[#?].*)?"
)


def read(file: File) -> Iterator[Document]:
    yield from_html(whole(file), file.name)


def from_html(source: str, name: str) -> Document:
    """The title is the page's own, or else a top-level heading that it opens with."""
    tree = LexborHTMLParser(source)
    title, heading = (
        " ".join(node.text().split()) if (node := tree.css_first(tag)) else "" for tag in ("head title", "h1")
    )
    for node in reversed(tree.css(_UNSEEN)):  # inner ones first
        node.decompose()
    writer = _Writer()
    writer.write(tree.body or tree.root)
    text = "".join(writer.parts)
    opens = bool(heading) and (text.startswith(heading) or heading in title)
    return Document(name, text, (heading if opens else title) or None, tuple(writer.links))


class _Writer:
    """Text is written with the white space before it held back, so that none is doubled or left dangling."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.links: list[Link] = []
        self._length = 0
        self._gap = ""

    def write(self, root: LexborNode | None) -> None:
        stack = [self._visit(root, verbatim=False)] if root else []
        while stack:  # not recursion, which a page with thousands of unclosed tags would exhaust
            if (step := next(stack[-1], None)) is None:
                stack.pop()
            else:
                stack.append(self._visit(*step))

    def _visit(self, node: LexborNode, verbatim: bool) -> Iterator[tuple[LexborNode, bool]]:
        if node.tag == "-text":
            self._text(node.text_content or "", verbatim)
            return
        self._space("\n\n" if node.tag in _BLOCKS else "\n" if node.tag == "br" else "")
        first_part = len(self.parts)
        if node.tag == "tr":
            yield from self._row(node)
        else:
            yield from ((child, verbatim or node.tag == "pre") for child in node.iter(include_text=True))
        if node.tag == "a" and (target := _WIKI.fullmatch(node.attributes.get("href") or "")):
            length = len("".join(self.parts[first_part:]).lstrip())
            self.links.append(
                Link(self._length - length, self._length, unquote(target[1] or target[2]).replace("_", " "))
            )
        self._space("\n\n" if node.tag in _BLOCKS else "")

    def _row(self, row: LexborNode) -> Iterator[tuple[LexborNode, bool]]:
        """Vessel: Petrel; Built: 1857. A row means nothing without its column headings, so it repeats them."""
        cells = _cells(row)
        top = row.parent.parent.css_first("tr") if row.parent and row.parent.parent else None
        headings = _cells(top) if top and top.mem_id != row.mem_id else []
        is_labelled = len(headings) == len(cells) and all(cell.tag == "th" for cell in headings)
        filled = [i for i, cell in enumerate(cells) if cell.text(strip=True)]
        for i in filled:
            if i != filled[0] and self._gap != "\n\n":
                self._gap = ""
                self._text(": " if cells[i - 1].tag == "th" != cells[i].tag else "; ", verbatim=False)
            if is_labelled and (label := headings[i].text(separator=" ", strip=True)):
                self._text(f"{label}: ", verbatim=False)
            yield cells[i], False

    def _text(self, text: str, verbatim: bool) -> None:
        self._space(" " if text[:1].isspace() else "")
        if core := text.strip() if verbatim else " ".join(text.split()):
            self.parts.append(self._gap + core if self.parts else core)
            self._length += len(self.parts[-1])
            self._gap = " " if text[-1].isspace() else ""

    def _space(self, gap: str) -> None:
        gap = "\n\n" if gap == self._gap == "\n" else gap
        self._gap = max(self._gap, gap, key=["", " ", "\n", "\n\n"].index)


def _cells(row: LexborNode) -> list[LexborNode]:
    return [cell for cell in row.iter() if cell.tag in ("td", "th")]
