"""The little of a style sheet that changes what a page says: type that is struck out, raised or hidden."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterable

import tinycss2
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

Look = dict[str, bool]
_DECLARATION = re.compile(r"(?<![\w-])(text-decoration(?:-line)?|vertical-align|top|display|visibility)\s*:([^;]*)")


def look(declarations: str) -> Look:
    """
    >>> look("color: red; text-decoration: line-through"), look("top: -.3em; vertical-align: baseline")
    ({'struck': True}, {'raised': True})
    """
    found: Look = {}
    for name, value in _DECLARATION.findall(declarations.lower()):
        if name.startswith("text-decoration"):
            found["struck"] = "line-through" in value
        elif name in ("display", "visibility"):
            found["hidden"] = found.get("hidden") or "none" in value or "hidden" in value
        elif re.match(r"\s*-[\d.]+e[mx]" if name == "top" else r"\s*(?:super|[0.]*[1-9])", value):
            found["raised"] = True
    return found


def rules(sheet: str) -> list[tuple[str, Look]]:
    """Those under @media are for some other screen, or for print."""
    parsed = (rule for rule in tinycss2.parse_stylesheet(sheet) if rule.type == "qualified-rule")
    looks = ((tinycss2.serialize(rule.prelude).strip(), look(tinycss2.serialize(rule.content))) for rule in parsed)
    return [(selector, found) for selector, found in looks if found and not re.search(":[:bh]|:after", selector)]


def looks(tree: LexborHTMLParser, styles: Iterable[tuple[str, Look]]) -> dict[int, Look]:
    """By each element's `mem_id`. A later rule wins."""
    found: dict[int, Look] = defaultdict(dict)
    for selector, stated in styles:
        with contextlib.suppress(SelectolaxError):
            for node in tree.css(selector):
                found[node.mem_id] |= stated
    return dict(found)
