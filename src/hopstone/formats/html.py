"""HTML as the text that a reader sees: a paragraph for each block, and for each row of a table."""

import posixpath
import re
from collections.abc import Callable, Iterator
from urllib.parse import quote, unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from hopstone.formats import isolation, limits, menus, package
from hopstone.formats.file import File, Part
from hopstone.formats.markup import css, omissions, raised, tables, tags, ticks
from hopstone.formats.markup.numbering import integer, numeral
from hopstone.formats.markup.writer import LINE, PARAGRAPH, SPACE, Writer
from hopstone.formats.text import marked_up, tidied
from hopstone.records import Document

_UNSEEN = "head, script, style, template, noscript, button, rt, rp, nav, [role=navigation], .mw-editsection"
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form
    h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table tr ul""".split()
)
_LEFT_OUT = dict.fromkeys(("img", "svg", "canvas"), "picture") | dict.fromkeys(("audio", "video"), "recording")
_LEFT_OUT |= dict.fromkeys(("iframe", "frame", "object", "embed"), "embedded object")
_LOOKS = dict.fromkeys(("s", "strike", "del"), "struck") | {"sup": "raised"}
_PAGE = re.compile(r"\bpage[-_]?(?:break|num(?:ber)?|no|marker)\b|(?<!\S)pb(?!\S)")
_LINE_NUMBER = re.compile(r"\bline[-_]?(?:num(?:ber)?|no)\b")
_NOTE = re.compile(r"(?:foot|end|side|margin(?:al)?)[-_]?note|note[-_]?ref|\bfn(?:ref|anchor)?\b|backlink")
_DROP_CAP = re.compile(r"drop[-_]?(?:cap|init)|first[-_]?letter|\blettrine\b")


def read(file: File) -> Iterator[Part]:
    yield from isolation.call(file.label, _page, marked_up(file.content(), file.label), file.name, file.label)


def _page(source: str, name: str, label: str) -> list[Part]:
    return parts(source, name, label, is_web_page=True)


def parts(source: str, name: str, label: str, is_web_page: bool = False) -> list[Part]:
    writer = Writer()
    title = write(writer, source, label, is_web_page=is_web_page)
    return [writer.document(name, title), *omissions.notices(label, writer.left_out)]


def from_html(source: str, name: str, label: str = "") -> Document:
    writer = Writer()
    return writer.document(name, write(writer, source, label or name))


def write(
    writer: Writer,
    source: str,
    label: str,
    path: str = "",
    sheet: Callable[[str], list[tuple[str, css.Look]]] = lambda _: [],
    is_web_page: bool = False,
) -> str:
    """Gives the title: the page's own, or else a top-level heading that it opens with.

    A chapter of a book has a `path`, by which others link to it. `sheet` gives the rules of a style sheet by its path.
    """
    tree = LexborHTMLParser(tags.mended(source, label))
    title = _words(tree.css_first("head title"))
    styles = [rule for link in tree.css("link[rel=stylesheet i]") for rule in sheet(_resolved(path, link, "href"))]
    looks = css.looks(tree, styles + [rule for style in tree.css("style") for rule in css.rules(style.text())])
    has_navigation = tree.css_first("nav, [role=navigation]") is not None
    for node in reversed(tree.css(_UNSEEN)):  # inner ones first
        node.decompose()
    if (is_web_page and menus.remove(tree)) or has_navigation:
        writer.leave_out("the menus")
    page = _Page(label, path, looks, tree.css_first("main h1, article h1") or tree.css_first("h1"))
    start = writer.here()
    if root := tree.body or tree.root:
        page.write(root, writer)
    opens = page.heading and (writer.since(start).startswith(page.heading) or page.heading in title)
    return page.heading if opens else title


def wiki_link(title: str, content: str) -> str:
    """For the readers that go by way of HTML."""
    return f'<a href="/wiki/{quote(title)}">{content}</a>'


class _Page:
    def __init__(self, label: str, path: str, looks: dict[int, css.Look], heading: LexborNode | None) -> None:
        self.heading = ""
        self._label, self._path, self._looks = label, path, looks
        self._heading = heading and heading.mem_id
        self._depth = 0
        self._verbatim = 0
        self._numbers: dict[int, int] = {}  # of each list's last item

    def write(self, node: LexborNode, out: Writer) -> None:
        tag = node.tag or ""
        if tag.startswith(("-", "_", "!")):
            out.write(node.text_content if tag == "-text" else "", verbatim=bool(self._verbatim))
            return
        attributes = {name: value or "" for name, value in node.attributes.items()}
        roles = " ".join(attributes.get(name, "") for name in ("class", "role", "epub:type")).lower()
        look = self._look(node, attributes)
        if self._is_mark(node, attributes, roles, out):
            return
        if look.get("hidden") or tag in _LEFT_OUT:
            if tag in _LEFT_OUT or node.text(strip=True):
                out.leave_out(_LEFT_OUT.get(tag, "the hidden text"))
            return
        self._depth += 1
        if self._depth > 2 * limits.HTML_DEPTH:  # the parser has opened elements that the source does not
            raise package.too_deep(self._label, limits.HTML_DEPTH)
        with out.looking(look.get("struck") or None, (look.get("raised") and tag not in _BLOCKS) or None):
            self._element(node, attributes, roles, out)
        self._depth -= 1

    def _look(self, node: LexborNode, attributes: dict[str, str]) -> css.Look:
        look = {_LOOKS[node.tag]: True} if node.tag in _LOOKS else {}
        look |= self._looks.get(node.mem_id, {})
        if node.tag != "span":  # a script shows what a sheet hides, as with tabs
            look.pop("hidden", None)
        look |= css.look(attributes["style"]) if "style" in attributes else {}
        return look | {"hidden": True} if "hidden" in attributes else look

    def _is_mark(self, node: LexborNode, attributes: dict[str, str], roles: str, out: Writer) -> bool:
        """The number of a page, a line or a note, which is no part of the text. Tells `out` of it."""
        is_page, is_note = (
            node.tag in ("a", "span", "div", "p", "hr", "br") and _PAGE.search(roles),
            _NOTE.search(roles),
        )
        is_linked = node.tag == "a" and "#" in attributes.get("href", "")
        if not (is_page or is_note or is_linked or _LINE_NUMBER.search(roles)) or len(words := _words(node)) > 20:
            return False
        if is_page and re.fullmatch(r"(?i)\W*(?:(?:page|pg|fol|p|f)\W*)?(?:\d+\w?|[ivxlc]+)?\W*", words):
            if label := words or attributes.get("aria-label") or attributes.get("title") or attributes.get("id"):
                out.page(label)
            out.space(PARAGRAPH if node.tag == "hr" else SPACE * (node.text() != node.text().strip()))
            return True
        if is_linked:
            return self._is_note_link(node, words, bool(is_note), out)
        is_label = is_note and raised.is_mark(words) and out.before and not node.css_first("a[href]")
        return bool(is_label or (words.isdecimal() and _LINE_NUMBER.search(roles)))

    def _is_note_link(self, node: LexborNode, words: str, is_note: bool, out: Writer) -> bool:
        own = self._noted(node, out)
        if re.fullmatch(r"[↩↑^⤴][\ufe0e\ufe0f]?", words):
            return True
        if not (raised.is_mark(words) or len(words) == 1 or (is_note and not words)):
            return False
        if not out.before:  # a note's own number, which leads back, or else an entry in the contents
            if own:
                out.note(own)
            return is_note or out.is_in_note
        is_set_apart = out.is_raised or node.css_first("sup") or not words[:1].isalnum()
        if is_mark := bool(is_note or is_set_apart or not out.before.endswith((" ", "\n", "(", "-", "–"))):
            out.mark(_resolved(self._path, node, "href"))
        return is_mark

    def _noted(self, node: LexborNode, out: Writer) -> str | None:
        """Its key, if a note's mark has led to this element."""
        keys = (f"{self._path}#{node.attributes.get(name)}" for name in ("id", "name")) if out.marks else ()
        return next((key for key in keys if key in out.marks), None)

    def _element(self, node: LexborNode, attributes: dict[str, str], roles: str, out: Writer) -> None:
        tag, is_block = node.tag, node.tag in _BLOCKS
        if out.before and _NOTE.search(roles) and tag in ("span", "aside", "small") and len(_words(node)) > 8:
            self._children(node, note := Writer(out))
            out.aside(note)
            return
        out.space(PARAGRAPH if is_block else LINE if tag == "br" else "")
        key = self._noted(node, out)
        is_spanned = is_block or tag == "a"
        start = out.here() if is_spanned else 0
        if key:
            out.note(key)
        self._content(node, attributes, out)
        if key and is_block:
            out.note(key, start)
        if tag == "a":
            out.link(start, attributes.get("href"))
        if node.mem_id == self._heading:
            self.heading = " ".join(out.since(start).split())
        if _DROP_CAP.search(roles) and re.fullmatch(r"\W?[B-HJ-NP-Z]", _words(node)):  # the others may be words
            out.run_on()
        out.space(PARAGRAPH if is_block else "")

    def _content(self, node: LexborNode, attributes: dict[str, str], out: Writer) -> None:
        match node.tag:
            case "table":
                self._table(node, out)
            case "dl" if _is_form(node):
                pairs = zip(_entries(node)[::2], _entries(node)[1::2], strict=True)
                tables.write(out, [[self._cell(label, out), self._cell(value, out)] for label, value in pairs])
            case "input" | "select":
                out.write(_filled_in(node, attributes))
            case "li" if node.parent and node.parent.tag == "ol" and not out.is_in_note:
                out.label(self._number(node.parent, attributes))
                self._children(node, out)
                out.label("")
            case _:
                self._children(node, out)

    def _children(self, node: LexborNode, out: Writer) -> None:
        self._verbatim += node.tag == "pre"
        for child in node.iter(include_text=True):
            if child.tag == "img" and (letter := _initial(child)) and not out.before:
                out.write(letter)
                if letter[-1] not in "AIO":
                    out.run_on()
            else:
                self.write(child, out)
        self._verbatim -= node.tag == "pre"

    def _number(self, items: LexborNode, attributes: dict[str, str]) -> str:
        stated = items.attributes
        step = -1 if "reversed" in stated else 1
        if items.mem_id not in self._numbers:
            first = sum(child.tag == "li" for child in items.iter()) if step < 0 else 1
            self._numbers[items.mem_id] = integer(stated.get("start"), first) - step
        number = self._numbers[items.mem_id] = integer(attributes.get("value"), self._numbers[items.mem_id] + step)
        return f"{numeral(number, attributes.get('type') or stated.get('type') or '1')}."

    def _table(self, table: LexborNode, out: Writer) -> None:
        rows = []
        for group in table.iter():
            if group.tag == "caption":
                self.write(group, out)
            found = [row for row in group.iter() if row.tag == "tr"]
            for number, row in enumerate(found):
                look = self._look(row, {name: value or "" for name, value in row.attributes.items()})
                with out.looking(struck=look.get("struck") or None):
                    cells = [self._cell(cell, out) for cell in row.iter() if cell.tag in ("td", "th")]
                for cell in cells:
                    cell.is_heading |= group.tag == "thead"
                    cell.rows = min(cell.rows or len(found), len(found) - number)
                rows.append(cells)
        tables.write(out, rows)

    def _cell(self, node: LexborNode, out: Writer) -> tables.TableCell:
        self.write(node, content := Writer(out))
        bold = node.css_first("b, strong") if len(content.text()) < 60 else None
        is_heading = node.tag in ("th", "dt") or (bold is not None and _words(bold) == content.text())
        columns, rows = (integer(node.attributes.get(name)) for name in ("colspan", "rowspan"))
        return tables.TableCell(content, columns, rows, is_heading)


def _words(node: LexborNode | None) -> str:
    return tidied(" ".join(node.text().split())) if node else ""


def _resolved(path: str, node: LexborNode, attribute: str) -> str:
    """Where a link leads, from the root of the book."""
    file, sign, fragment = unquote(node.attributes.get(attribute) or "").partition("#")
    return (
        (posixpath.normpath(posixpath.join(posixpath.dirname(path), file)) if file and path else path) + sign + fragment
    )


def _initial(picture: LexborNode) -> str:
    """The letter that a picture shows, if that is all."""
    letter = (picture.attributes.get("alt") or "").strip()
    return letter if re.fullmatch(r"\W?[A-Z]", letter) else ""


def _entries(definitions: LexborNode) -> list[LexborNode]:
    children = (each for child in definitions.iter() for each in (child.iter() if child.tag == "div" else [child]))
    return [each for each in children if each.tag != "-comment"]


def _is_form(definitions: LexborNode) -> bool:
    """Labels with a short value each, and not a glossary."""
    entries = _entries(definitions)
    return [each.tag for each in entries] == ["dt", "dd"] * (len(entries) // 2) != [] and all(
        len(_words(each)) < 80 for each in entries
    )


def _filled_in(field: LexborNode, attributes: dict[str, str]) -> str:
    kind = attributes.get("type", "").lower()
    if kind in ("checkbox", "radio"):
        return ticks.box("checked" in attributes)
    if field.tag == "select":
        return f" {_words(field.css_first('option[selected]'))} "
    return (
        ""
        if kind in ("hidden", "password", "submit", "button", "reset", "search")
        else f" {attributes.get('value', '')} "
    )
