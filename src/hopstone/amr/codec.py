"""Reading PENMAN strictly, and writing it.

The penman library reads what it can and drops the rest without a word: everything after a stray
closing bracket, for one, which may be the remainder of a file. Text is therefore checked here first,
and the first fault is reported where it stands.

>>> decode("(s / sing-01 :ARG0 (p / person))").top
's'
>>> decode("(s / sing-01 :ARG0 (s / soprano))")
Traceback (most recent call last):
hopstone.errors.ParseError: line 1, column 21: the variable s is defined twice. Rename one of them.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import penman
from penman.models.amr import model

from hopstone.errors import InputError, ParseError

DEEPEST = 100  # far beyond any sentence, and well within the recursion that walking a graph takes

_ALIGNMENT = r"(?:~(?:[a-z]\.?)?[0-9]+(?:,[0-9]+)*)?"
_TOKEN = re.compile(
    rf"""(?P<comment>\#.*)
    | (?P<string>"[^"\\\n]*(?:\\.[^"\\\n]*)*"{_ALIGNMENT})
    | (?P<open>\() | (?P<close>\)) | (?P<slash>/)
    | (?P<role>:[^\s"()/:~]+{_ALIGNMENT})
    | (?P<symbol>[^\s"()/:~]+{_ALIGNMENT})
    | (?P<stray>\S)""",
    re.VERBOSE | re.ASCII,
)
_FIELD = re.compile(r"(?:^#+|\s)\s*::(\S+)")
_VARIABLE = re.compile(r"[a-z]{1,2}[0-9]*")
_NODE_ROLE = re.compile(r":ARG\d|:domain|:.*-of")


def decode(text: str, source: str | None = None) -> penman.Graph:
    """The one graph in `text`. Raises `ParseError`, naming `source` if there is one."""
    reader = _Reader(text, source)
    graph = reader.graph()
    if reader.more():
        raise reader.error("text follows the end of the graph. Check the brackets, and give one graph at a time.")
    return graph


def iterdecode(text: str, source: str | None = None) -> Iterator[penman.Graph]:
    r"""Each graph in `text`, with the `# ::key value` lines above it as its metadata.

    >>> [graph.metadata for graph in iterdecode("# ::id 1\n# ::snt It rains.\n(r / rain-01)\n\n(s / snow-01)")]
    [{'id': '1', 'snt': 'It rains.'}, {}]
    """
    reader = _Reader(text, source)
    while reader.more():
        yield reader.graph()


def load(path: Path) -> list[penman.Graph]:
    """The graphs of a UTF-8 file. Raises `InputError` if it cannot be read and `ParseError` if it is malformed."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 (at byte {error.start}). Save it as UTF-8.") from error
    return list(iterdecode(text, str(path)))


def encode(graph: penman.Graph, indent: int | None = -1) -> str:
    """The graph as PENMAN, below its metadata. With `indent=None` it takes one line."""
    text: str = penman.encode(graph, model=model, indent=indent)
    return text


class _Token(NamedTuple):
    kind: str
    text: str
    offset: int


class _Reader:
    """A recursive descent over `node := "(" variable "/" concept (role (node | constant | variable))* ")"`."""

    def __init__(self, text: str, source: str | None) -> None:
        self._text, self._source = text.removeprefix("\ufeff"), source
        self._matches = _TOKEN.finditer(self._text)
        self._comments: list[_Token] = []
        self._defined: set[str] = set()
        self._references: list[_Token] = []
        self._token = self._scan()

    def more(self) -> bool:
        return self._token.kind != "end"

    def graph(self) -> penman.Graph:
        metadata = dict(field for comment in self._comments for field in _fields(comment.text))
        self._defined, self._references = set(), []
        if self._token.kind == "close":
            raise self.error("this bracket closes nothing. Remove it.")
        root = self._node(depth=1)
        for token in self._references:
            if token.text not in self._defined:
                raise self.error(f"the variable {token.text} is never defined. Give it a concept.", token)
        return penman.interpret(penman.Tree(root, metadata), model)

    def error(self, problem: str, token: _Token | None = None) -> ParseError:
        offset = (token or self._token).offset
        line, column = self._text.count("\n", 0, offset) + 1, offset - self._text.rfind("\n", 0, offset)
        place = ", ".join(filter(None, [self._source, f"line {line}", f"column {column}"]))
        return ParseError(f"{place}: {problem}", line, column)

    def _node(self, depth: int) -> penman.types.Node:
        opening = self._take("a graph, which opens with a bracket", "open")
        if depth > DEEPEST:
            raise self.error(f"the graph is nested more than {DEEPEST} deep. Split it.", opening)
        variable = self._take("a variable", "symbol")
        if variable.text in self._defined:
            raise self.error(f"the variable {variable.text} is defined twice. Rename one of them.", variable)
        self._defined.add(variable.text)
        self._take(f"a slash and the concept of {variable.text}", "slash")
        branches: list[penman.types.Branch] = [("/", self._take("a concept", "symbol", "string").text)]
        while self._token.kind == "role":
            role = self._take("a role", "role").text
            branches.append((role, self._node(depth + 1) if self._token.kind == "open" else self._atom(role)))
        if self._token.kind == "end" or (self._token.kind == "open" and self._starts_line()):
            raise self.error("this bracket is never closed. Add a closing bracket.", opening)
        self._take("a role or a closing bracket", "close")
        return variable.text, branches

    def _atom(self, role: str) -> str:
        token = self._take(f"a value for {role}", "symbol", "string")
        bare = token.text.partition("~")[0]
        if _NODE_ROLE.match(role) and _VARIABLE.fullmatch(bare):
            self._references.append(token._replace(text=bare))
        return token.text

    def _starts_line(self) -> bool:
        return self._text[self._token.offset - 1] == "\n"

    def _take(self, expected: str, *kinds: str) -> _Token:
        token = self._token
        if token.text == '"':
            raise self.error("this string is never closed. Add a closing quotation mark.")
        if token.kind not in kinds:
            raise self.error(f"expected {expected}, but found {token.text[:40] or 'the end of the text'}.")
        self._token = self._scan()
        return token

    def _scan(self) -> _Token:
        """The next token. The comments directly before it are left in `_comments`."""
        self._comments = []
        for match in self._matches:
            token = _Token(str(match.lastgroup), match.group(), match.start())
            if token.kind != "comment":
                return token
            self._comments.append(token)
        return _Token("end", "", len(self._text.rstrip()))


def _fields(comment: str) -> Iterator[tuple[str, str]]:
    """The fields of a comment. A sentence runs to the end of its line, whatever it contains.

    >>> list(_fields("# ::id 7 ::snt Use std ::move here."))
    [('id', '7'), ('snt', 'Use std ::move here.')]
    """
    keys = list(_FIELD.finditer(comment))
    for key, end in zip(keys, [*(key.start() for key in keys[1:]), None], strict=False):
        if key[1] == "snt":
            yield "snt", comment[key.end() :].strip()
            return
        yield key[1], comment[key.end() : end].strip()
