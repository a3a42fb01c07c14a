"""HTML as its readable text: a paragraph for each block, and a sentence for each row of a table."""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from hopstone.formats import isolation, menus
from hopstone.formats.file import File
from hopstone.formats.text import decoded, tidied
from hopstone.records import Document, Link

_UNSEEN = """head, script, style, template, noscript, svg, iframe, select, button, nav, [role=navigation], [hidden],
    [style*="display:none"], [style*="display: none"], sup.reference, .mw-editsection, a[role=doc-noteref]"""
_BLOCKS = frozenset(
    """address article aside blockquote caption dd details div dl dt figcaption figure footer form h1 h2 h3 h4 h5 h6
    header hr li main ol p pre section summary table tr ul""".split()
)
_WIKI = re.compile(
    r"(?:(?:(?:https?:)?//en\.(?:m\.)?wikipedia\.org)?/wiki/([^#?]+)"
    r"|(?:https?:)?//(?:www\.)?wikidata\.org/(?:wiki|entity)/(Q\d+))(?:[#?].*)?"
)
_NOT_AN_ARTICLE = re.compile(r"(?i)(?:category|file|help|image|portal|special|talk|template|user|wikipedia)(?: talk)?:")
_CHARSET = re.compile(rb"""(?i)<(?:meta[^>]{0,200}charset|\?xml[^>]{0,50}encoding)=["']?([\w-]+)""")
_SELF_CLOSED = re.compile(r"<(a|iframe|script|style|textarea|title)\b([^<>]*)/>")  # as XHTML allows, and HTML does not


def read(file: File) -> Iterator[Document]:
    yield isolation.call(file.label, _page, source_of(file.content(), file.label), file.name)


def source_of(data: bytes, label: str) -> str:
    declared = _CHARSET.search(data[:4096])
    source = decoded(data, label, declared[1].decode() if declared else None)
    return _SELF_CLOSED.sub(r"<\1\2></\1>", source) if "/1999/xhtml" in source[:4096] else source


def _page(source: str, name: str) -> Document:
    return from_html(source, name, is_web_page=True)


def from_html(source: str, name: str, is_web_page: bool = False) -> Document:
    """The title is the page's own, or else a top-level heading that it opens with."""
    tree = LexborHTMLParser(source)
    title = _words(tree.css_first("head title"))
    for node in reversed(tree.css(_UNSEEN)):  # inner ones first
        node.decompose()
    if is_web_page:
        menus.remove(tree)
    heading = _words(tree.css_first("main h1, article h1") or tree.css_first("h1"))
    writer = _Writer()
    writer.write(tree.body or tree.root)
    text = "".join(writer.parts)
    opens = bool(heading) and (text.startswith(heading) or heading in title)
    return Document(name, text, (heading if opens else title) or None, tuple(writer.links))


def wiki_link(title: str, content: str) -> str:
    """For the readers that go by way of HTML."""
    return f'<a href="/wiki/{quote(title)}">{content}</a>'


def _words(node: LexborNode | None) -> str:
    return tidied(" ".join(node.text().split())) if node else ""


def _target(href: str | None) -> str | None:
    found = _WIKI.fullmatch((href or "").strip())
    title = tidied(unquote(found[1] or found[2]).replace("_", " ")) if found else None
    return None if not title or _NOT_AN_ARTICLE.match(title) else title


class _Writer:
    """Text is written with the white space before it held back, so that none is doubled or left dangling."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.links: list[Link] = []
        self._length = 0
        self._gap = ""
        self._top_rows: dict[int, LexborNode | None] = {}

    def write(self, root: LexborNode | None) -> None:
        stack = [self._visit(root, verbatim=False)] if root else []
        while stack:  # not recursion, which a page with thousands of unclosed tags would exhaust
            if (step := next(stack[-1], None)) is None:
                stack.pop()
            else:
                stack.append(self._visit(*step))

    def _visit(self, node: LexborNode, verbatim: bool) -> Iterator[tuple[LexborNode, bool]]:
        if node.tag == "-text":
            self._text(tidied(node.text_content or "").replace("\xad", ""), verbatim)
            return
        self._space("\n\n" if node.tag in _BLOCKS else "\n" if node.tag == "br" else "")
        first_part = len(self.parts)
        if node.tag == "tr":
            yield from self._row(node)
        else:
            yield from ((child, verbatim or node.tag == "pre") for child in node.iter(include_text=True))
        target = _target(node.attributes.get("href")) if node.tag == "a" else None
        if target and (length := len("".join(self.parts[first_part:]).lstrip())):
            self.links.append(Link(self._length - length, self._length, target))
        self._space("\n\n" if node.tag in _BLOCKS else "")

    def _row(self, row: LexborNode) -> Iterator[tuple[LexborNode, bool]]:
        """Vessel: Petrel; Built: 1857. A row means nothing without its column headings, so it repeats them."""
        cells = _cells(row)
        top = self._top_row(row.parent.parent) if row.parent and row.parent.parent else None
        headings = _cells(top) if top and top.mem_id != row.mem_id else []
        is_labelled = len(headings) == len(cells) and all(cell.tag == "th" for cell in headings)
        filled = [i for i, cell in enumerate(cells) if cell.text(strip=True)]
        for i in filled:
            if i != filled[0] and self._gap != "\n\n":
                self._gap = ""
                self._text(": " if cells[i - 1].tag == "th" != cells[i].tag else "; ", verbatim=False)
            if is_labelled and (label := tidied(" ".join(headings[i].text(separator=" ").split()))):
                self._text(f"{label}: ", verbatim=False)
            yield cells[i], False

    def _top_row(self, table: LexborNode) -> LexborNode | None:
        if table.mem_id not in self._top_rows:
            self._top_rows[table.mem_id] = table.css_first("tr")
        return self._top_rows[table.mem_id]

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
