r"""Rich Text Format, as it reads with tracked changes accepted.

A file is groups within groups. Each inherits a look, which control words change, and sends its text somewhere: to the
body, to a note, or nowhere. The libraries that strip RTF keep no look, so they read 1893{\super 4} as 18934.
"""

import bisect
import codecs
import dataclasses
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from hopstone.errors import InputError
from hopstone.formats import isolation, limits, package
from hopstone.formats.file import File, Part
from hopstone.formats.markup import office, tables, ticks
from hopstone.formats.markup.writer import LINE, PARAGRAPH, Writer

_TOKEN = re.compile(
    rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}|[^\\{}\r\n])++)|\\(.)|([{}])|[\r\n]+", re.DOTALL
)
_HEX = re.compile(rb"\\'(..)")
_FONT = re.compile(rb"\\f(\d+)[^;{}]{0,60}?\\fcharset(\d+)")
_TITLE_STYLE = re.compile(rb"(?i)\{\\s(\d+)(?:[^{};]|\{[^{}]*\}){0,600}?\s(?:heading 1|title);")
_CODE_PAGES = {77: "mac-roman", 128: "cp932", 129: "cp949", 134: "gbk", 136: "big5", 161: "cp1253", 162: "cp1254"}
_CODE_PAGES |= {177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 238: "cp1250"}
_SIGNS = dict(zip("emdash endash lquote rquote ldblquote rdblquote bullet _".split(), "—–‘’“”•-", strict=True))
_SIGNS |= dict.fromkeys("tab emspace enspace qmspace ~".split(), " ") | {sign: sign for sign in "\\{}"}
_SIGNS |= {"nestcell": "; "}
_GAPS = dict.fromkeys(("par", "sect", "page", "nestrow", "\n", "\r"), PARAGRAPH) | {"line": LINE, "column": LINE}
_LOOKS = dict.fromkeys(("strike", "striked"), "is_struck") | dict.fromkeys(("deleted", "mvf"), "is_deleted")
_LOOKS |= {"super": "is_raised", "up": "is_raised", "v": "is_hidden", "b": "is_bold"}
_SKIPPED = frozenset("colortbl fonttbl info nonesttables nonshppict pn shprslt sp stylesheet tc xe".split())
_LEFT_OUT = {"pict": "picture", "NeXTGraphic": "picture", "object": "embedded object"}
_MARGINS = frozenset(name + side for name in ("header", "footer") for side in ("", "l", "r", "f"))
_GATHERED = frozenset("atnauthor fldinst listtext pntext".split()) | _MARGINS
_ASIDES = frozenset(("footnote", "annotation", "shptxt", "dptxbxtext"))
_READ_THROUGH = frozenset(("shpinst", "shppict", "do", "formfield"))


def read(file: File) -> Iterator[Part]:
    with file.on_disk() as path:
        yield from isolation.call(file.label, _parts, path.read_bytes(), file.name, file.label)


def _parts(data: bytes, name: str, label: str) -> list[Part]:
    reader = write(writer := Writer(), data, label)
    parts = office.parts(writer, name, label, reader.heading, None, None)
    return [*parts, InputError(f"{label} breaks off before its end. Get a whole copy.")] if reader.is_cut else parts


def write(out: Writer, data: bytes, label: str) -> "_Reader":
    if (start := data.find(b"{\\rtf", 0, 100)) < 0:
        raise InputError(f"{label} is not RTF, whatever its name says. Open it and save a fresh copy.")
    reader = _Reader(data, out, label)
    reader.read(start)
    return reader


@dataclass
class _Edge:
    """Where a cell ends, and whether it is part of the one above or to the left."""

    right: int = 0
    part_of: str = ""


class _Story:
    """The body, a note or a text box. Nothing marks a table's end but a paragraph that is not in it."""

    def __init__(self, writer: Writer) -> None:
        self.writer, self._cell = writer, tables.TableCell(Writer(writer), is_heading=True)
        self._edges = [_Edge()]
        self._cells: list[tables.TableCell] = []
        self._rows: list[list[tuple[tables.TableCell, _Edge]]] = []
        self._is_header = False

    def out(self, is_in_table: bool, is_bold: bool = True) -> Writer:
        if is_in_table:
            self._cell.is_heading &= is_bold
            return self._cell.content
        if self._cells:
            self.lay_out("row", 0)
        if self._rows:
            rights = sorted({edge.right for row in self._rows for _, edge in row})
            for row in self._rows:
                left = 0
                for cell, edge in row:
                    right = bisect.bisect(rights, edge.right)
                    cell.columns, left = max(right - left, 1), right
            tables.write(
                self.writer, tables.merged([[(cell, edge.part_of) for cell, edge in row] for row in self._rows])
            )
            self._rows = []
        return self.writer

    def lay_out(self, word: str, number: int) -> None:
        match word:
            case "trowd":
                self._edges, self._is_header = [_Edge()], False
            case "trhdr":
                self._is_header = True
            case "clvmrg" | "clmrg":
                self._edges[-1].part_of = "above" if word == "clvmrg" else "left"
            case "cellx":
                self._edges[-1].right = round(number, -2)
                self._edges.append(_Edge())
            case "cell":
                self._cell.is_heading &= bool(self._cell.content.text())
                self._cells.append(self._cell)
                self._cell = tables.TableCell(Writer(self.writer), is_heading=True)
            case "row":
                for cell in self._cells:
                    cell.is_heading |= self._is_header
                edges = self._edges + [_Edge()] * len(self._cells)
                self._rows.append(list(zip(self._cells, edges, strict=False)))
                self._cells = []


@dataclass
class _Group:
    story: _Story
    opened_by: str = ""  # the control word, if this group sends its text somewhere new
    gathered: list[str] | None = None  # text that is no part of a story
    is_skipped: bool = False
    is_in_table: bool = False
    style: int = 0
    font: int = 0
    stand_ins: int = 1  # characters that follow each Unicode one, for older programs
    look: dict[str, bool] = field(default_factory=dict)
    start: tuple[Writer, int] | None = None  # of a field's result


class _Reader:
    def __init__(self, data: bytes, out: Writer, label: str) -> None:
        self.heading, self.is_cut = "", True
        self._data, self._label, self._body = data, label, out
        self._groups = [_Group(_Story(out))]
        self._fonts = {int(font): _CODE_PAGES.get(int(charset)) for font, charset in _FONT.findall(data[: limits.MB])}
        self._titles = {int(style) for style in _TITLE_STYLE.findall(data[: limits.MB])}
        self._encoding = "cp1252"
        self._last: dict[str, str] = {}  # what each kind of gathering group held
        self._surplus = 0  # stand-ins still to pass over
        self._units = codecs.getincrementaldecoder("utf-16-le")("replace")
        self._is_optional = self._is_drop_cap = False

    def read(self, at: int) -> None:
        while self.is_cut and (token := _TOKEN.search(self._data, at)):
            at, (word, number, text, sign, brace) = token.end(), token.groups()
            if brace:
                self._open() if brace == b"{" else self._close()
            elif word == b"bin":
                at += max(int(number or 0), 0)
            elif self._groups[-1].is_skipped:
                continue
            elif text:
                self._characters(text)
            elif word or sign:
                self._control((word or sign).decode("latin-1"), int(number) if number else None)
        self._groups[0].story.out(is_in_table=False).space()

    @property
    def _out(self) -> Writer:
        return self._groups[-1].story.out(self._groups[-1].is_in_table)

    def _open(self) -> None:
        if len(self._groups) > limits.DEPTH:
            raise package.too_deep(self._label)
        group = self._groups[-1]
        self._groups.append(dataclasses.replace(group, opened_by="", look=dict(group.look)))
        self._surplus = 0

    def _close(self) -> None:
        group, self._surplus = self._groups.pop(), 0
        self.is_cut, word = len(self._groups) > 1, group.opened_by
        if word in _ASIDES:
            author = self._last.pop("atnauthor", None) if word == "annotation" else None
            self._out.aside(group.story.out(is_in_table=False), word in ("footnote", "annotation"), author)
        elif word == "fldrslt" and group.start:
            group.start[0].link(group.start[1], office.address(self._last.pop("fldinst", "")))
        elif word in _GATHERED:
            self._last[word] = text = " ".join("".join(group.gathered or []).split())
            if word in _MARGINS and re.search(r"[^\W\d]", text):
                self._body.leave_out(office.HEADERS)

    def _control(self, word: str, number: int | None) -> None:
        group, is_optional, self._is_optional = self._groups[-1], self._is_optional, word == "*"
        if self._opens(word, group) or (word == "*"):
            return
        if is_optional and word not in _READ_THROUGH and not re.fullmatch("[cdt]s", word):
            group.is_skipped = True
        elif word == "u" and number is not None:
            self._text(self._units.decode((number % 0x10000).to_bytes(2, "little")))
            self._surplus = group.stand_ins
        elif word in _SIGNS:
            self._text("" if self._surplus else _SIGNS[word])
            self._surplus = max(self._surplus - 1, 0)
        elif word in _GAPS:
            self._gap(_GAPS[word], group)
        elif word in _LOOKS:
            group.look[_LOOKS[word]] = number != 0
        else:
            self._set(word, number or 0, group)

    def _opens(self, word: str, group: _Group) -> bool:
        """Whether this word sends the text of its group somewhere new."""
        if word in _SKIPPED or word in _LEFT_OUT or word == "nesttableprops":
            group.is_skipped = True
            if word in _LEFT_OUT and group.gathered is None:
                self._body.leave_out(_LEFT_OUT[word])
            if word == "nesttableprops":
                self._gap(PARAGRAPH, group)
        elif word in _GATHERED:
            group.gathered = []
        elif word in _ASIDES:
            writer = Writer(self._body)
            writer.is_struck = word == "footnote" and bool(group.look.get("is_deleted"))
            group.story, group.look, group.is_in_table = _Story(writer), {}, False
        elif word == "fldrslt":
            group.start = None if group.gathered is not None else (self._out, self._out.here())
        else:
            return False
        group.opened_by = word
        return True

    def _set(self, word: str, number: int, group: _Group) -> None:
        match word:
            case "plain":
                group.look, group.font = {}, 0
            case "nosupersub" | "sub":
                group.look["is_raised"] = False
            case "pard" | "intbl":
                group.is_in_table, group.style = word == "intbl", 0
            case "s" | "f" | "uc":
                setattr(group, {"s": "style", "f": "font", "uc": "stand_ins"}[word], number)
            case "mac" | "ansicpg":
                self._encoding = _code_page(number if word == "ansicpg" else 10000)
            case "dropcapli":
                self._is_drop_cap = number > 0
            case "fftype" | "ffres" | "ffdefres":
                self._form_field(word, number)
            case _ if group.gathered is None:
                group.story.lay_out(word, number)

    def _form_field(self, word: str, number: int) -> None:
        """A box that has not been touched has the result 25, and shows its default."""
        if word == "fftype":
            self._last["field"] = "box" if number == 1 else ""
        elif self._last.get("field") and not (word == "ffres" and number == 25):
            self._last["field"] = ""
            self._out.write(ticks.box(number == 1))

    def _gap(self, gap: str, group: _Group) -> None:
        if group.gathered is not None:
            group.gathered.append(" ")
        elif self._is_drop_cap or group.look.get("is_deleted"):
            self._is_drop_cap = False
        else:
            if group.style in self._titles and not self.heading and self._out is self._body:
                self.heading = " ".join(self._body.since(0).split())
            self._out.space(gap)

    def _characters(self, written: bytes) -> None:
        """RTF is ASCII, but some programs put UTF-8 into it as it is."""
        data = _HEX.sub(lambda found: bytes.fromhex(found[1].decode()), written)
        data, self._surplus = data[self._surplus :], max(self._surplus - len(data), 0)
        encoding = self._fonts.get(self._groups[-1].font) or self._encoding
        is_utf8 = not written.isascii() and "\ufffd" not in data.decode("utf-8", "replace")
        self._text(data.decode("utf-8" if is_utf8 else encoding, "replace"))

    def _text(self, text: str) -> None:
        group = self._groups[-1]
        if group.gathered is not None:
            group.gathered.append(text)
        elif group.look.get("is_hidden"):
            if text.strip():
                self._body.leave_out(office.HIDDEN)
        elif text:
            out = group.story.out(group.is_in_table, group.look.get("is_bold") or text.isspace())
            number = self._last.pop("listtext", "") or self._last.pop("pntext", "")
            if re.search(r"\d|\w[.)]", number):  # and not a bullet
                out.label(number)
            with out.looking(
                group.look.get("is_struck") or group.look.get("is_deleted") or None, group.look.get("is_raised")
            ):
                out.write(text)


def _code_page(number: int) -> str:
    try:
        return codecs.lookup("mac-roman" if number == 10000 else f"cp{number}").name
    except LookupError:
        return "cp1252"
