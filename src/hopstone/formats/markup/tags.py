"""HTML before it is parsed. The parser's time grows with the square of the depth, so that is bounded first."""

import re
from collections import Counter, defaultdict

from hopstone.formats import limits, package

_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*+)([^<>]*+)>")
_SCRIPT = re.compile(r"(?is)<(script|style)\b[^<>]*(?<!/)>.*?(?:</\1|\Z)|<!--.*?(?:-->|\Z)")
_UNQUOTED = re.compile(r"=[^\s\"'=]*+$")
_VOID = frozenset("area base br col embed frame hr img input link meta param source track wbr".split())
_NEVER_NESTED = frozenset("a option html head body tr tbody thead tfoot".split())
_ENDED_BY_THE_NEXT = {"p": "p", "li": "li", "dt": "dd", "dd": "dd", "td": "td", "th": "td"}
_CONTAINERS = {"li": ("ul", "ol"), "dd": ("dl",), "td": ("table",), "p": ("table",)}
_BLOCKS = frozenset("div p li dd td ul ol dl table blockquote center section article".split())
_FORMATTING = frozenset("b big code em font i s small strike strong tt u".split())


def mended(source: str, label: str) -> str:
    """XHTML may close any element in its opening tag. To an HTML parser, that one would take in all that follows.

    >>> mended('<div hidden/><br/><a href=/x/>', "a")
    '<div hidden></div><br/><a href=/x/>'
    """
    source, stack = _TAG.sub(_closed, source), _Stack()
    for closes, name, attributes in _TAG.findall(_SCRIPT.sub("", source)):
        if (name := name.lower()) not in _VOID and name not in _NEVER_NESTED:
            stack.meet(_ENDED_BY_THE_NEXT.get(name, name), attributes, bool(closes))
        if stack.depth > limits.HTML_DEPTH:
            raise package.too_deep(label, limits.HTML_DEPTH)
        if stack.reopened.total() > limits.DEPTH:
            raise package.too_deep(label)
    return source


def _closed(tag: re.Match[str]) -> str:
    closes, name, rest = tag.groups()
    if closes or not rest.endswith("/") or name.lower() in _VOID or _UNQUOTED.search(rest):
        return tag[0]
    return f"<{name}{rest[:-1]}></{name}>"


class _Stack:
    """The open elements, roughly as a parser keeps them. It opens an unclosed <font> again in each later paragraph."""

    def __init__(self) -> None:
        self._opened: list[tuple[str, str]] = []
        self.depth = 0
        self.reopened: Counter[str] = Counter()
        self._styles: set[tuple[str, str]] = set()
        self._places: dict[str, list[int]] = defaultdict(list)

    def meet(self, name: str, attributes: str, closes: bool) -> None:
        is_open = self._innermost(name) > max(map(self._innermost, _CONTAINERS.get(name, ())), default=-1)
        if is_open and (closes or name in _CONTAINERS):
            self._close(name)
        elif closes and self.reopened[name]:
            self.reopened[name] -= 1
        if not closes:
            self._places[name].append(len(self._opened))
            self._opened.append((name, attributes))
            self.depth += 1

    def _innermost(self, name: str) -> int:
        return self._places[name][-1] if self._places[name] else -1

    def _close(self, name: str) -> None:
        place = self._innermost(name)
        is_inline = name not in _BLOCKS and place < len(self._opened) - 1
        if is_inline and any(self._innermost(block) > place for block in _BLOCKS):  # which stays open
            self._opened[self._places[name].pop()] = ("", "")
            self.depth -= 1
            return
        while len(self._opened) > place:
            inner, _ = tag = self._opened.pop()
            if inner:
                self._places[inner].pop()
                self.depth -= 1
            if inner in _FORMATTING and name not in (inner, "td", "table") and tag not in self._styles:
                self._styles.add(tag)
                self.reopened[inner] += 1
