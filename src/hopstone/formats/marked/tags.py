"""HTML before it is parsed. The parser's time grows with the square of the depth, so that is bounded first."""

import re
from collections import Counter

from hopstone.formats import limits, package

_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*+)([^<>]*+)>")
_VOID = frozenset("area base br col embed frame hr img input link meta param source track wbr".split())
_ENDED_BY_THE_NEXT = frozenset("a p li dt dd tr td th tbody thead option html head body".split())
_UNQUOTED = re.compile(r"=[^\s\"'=]*+$")
_SCRIPT = re.compile(r"(?is)<(script|style)\b[^<>]*(?<!/)>.*?(?:</\1|\Z)|<!--.*?(?:-->|\Z)")


def mended(source: str, label: str) -> str:
    """XHTML may close any element in its opening tag. To an HTML parser, that one would take in all that follows.

    >>> mended('<div hidden/><br/><a href=/x/>', "a")
    '<div hidden></div><br/><a href=/x/>'
    """
    source = _TAG.sub(_closed, source)
    opened: list[str] = []
    counts: Counter[str] = Counter()
    for closes, name, _ in _TAG.findall(_SCRIPT.sub("", source)):
        if (name := name.lower()) in _VOID or name in _ENDED_BY_THE_NEXT:
            if closes and name in ("p", "li", "td", "th", "tr"):  # and with it, whatever was left open inside
                while opened and opened[-1] in ("span", "font"):
                    counts[opened.pop()] -= 1
        elif not closes:
            opened.append(name)
            counts[name] += 1
            if len(opened) > limits.HTML_DEPTH:
                raise package.too_deep(label, limits.HTML_DEPTH)
        elif counts[name]:
            while (last := opened.pop()) != name:
                counts[last] -= 1
            counts[name] -= 1
    return source


def _closed(tag: re.Match[str]) -> str:
    closes, name, rest = tag.groups()
    if closes or not rest.endswith("/") or name.lower() in _VOID or _UNQUOTED.search(rest):
        return tag[0]
    return f"<{name}{rest[:-1]}></{name}>"
