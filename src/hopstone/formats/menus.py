"""What a site puts around each of its pages. A part goes only if it both sits and reads like a menu."""

import functools
import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

_CERTAIN = "[role=search], [role=menu], [role=menubar], [role=contentinfo], [role=dialog], .navbox, .skip-link"
_CANDIDATES = frozenset("header footer aside menu ul div p table section".split())
_DEEPEST = 30  # each candidate is weighed whole, so time grows with their depth
_NAMED = re.compile(
    r"(?i)(?<![a-z])(?:(?:main|top|site)?(?:menu|nav)(?:bar|igation)?|sidebar|breadcrumbs?|header|footer|masthead"
    r"|toc|share|social|related|pagination|cookies?|consent|banner)(?![a-z])"
)
_SMALL_PRINT = re.compile(r"(?i)©|\bcopyright\b|rights reserved|\bcookies\b|privacy policy|powered by")
_LONGEST_SMALL_PRINT = 400  # characters


def remove(tree: LexborHTMLParser) -> bool:
    """Says whether there were any."""
    found = tree.css(_CERTAIN)
    for node in reversed(found):
        node.decompose()
    content = {node.mem_id for node in tree.css("main *, article *, [role=main] *")}
    whole = functools.cache(lambda: _length(tree.body) if tree.body else 0)
    for node in reversed(_candidates(tree)):  # inner ones first
        if _is_menu(node, node.mem_id in content) and _length(node) < 0.9 * whole():
            node.decompose()
            found.append(node)
    return bool(found)


def _candidates(tree: LexborHTMLParser) -> list[LexborNode]:
    found, stack = [], [(tree.body, 0)] if tree.body else []
    while stack:
        node, depth = stack.pop()
        if node.tag in _CANDIDATES:
            found.append(node)
        stack += [(child, depth + 1) for child in node.iter() if depth < _DEEPEST][::-1]
    return found


def _is_menu(node: LexborNode, is_in_content: bool) -> bool:
    names = " ".join(node.attributes.get(name) or "" for name in ("id", "class", "role"))
    is_named = node.tag in ("header", "footer", "aside", "menu") or bool(_NAMED.search(names))
    links = [] if is_in_content and not is_named else node.css("a[href]")
    if (len(links) < 3 and not is_named) or node.css_first("main, article"):
        return False
    length, linked = _length(node), sum(map(_length, links))
    if is_named:
        is_small_print = length < _LONGEST_SMALL_PRINT and _SMALL_PRINT.search(node.text()) and not is_in_content
        return bool(is_small_print) or (linked > 0.5 * length and not node.css_first("h1"))
    cites_wiki = any("wiki" in (link.attributes.get("href") or "") for link in links)
    return 0.9 * length < linked < 25 * len(links) and not cites_wiki and _is_outermost(node)


def _is_outermost(node: LexborNode) -> bool:
    """Whether no text comes before it, or none after. A list of links amid the text is part of the text."""
    return any(not _has_text_beside(node, side) for side in ("prev", "next"))


def _has_text_beside(node: LexborNode | None, side: str) -> bool:
    while node and node.tag != "body":
        sibling = getattr(node, side)
        while sibling:
            if sibling.tag != "-comment" and _length(sibling) > 40:
                return True
            sibling = getattr(sibling, side)
        node = node.parent
    return False


def _length(node: LexborNode) -> int:
    return len(re.sub(r"\W+", "", node.text() or ""))
