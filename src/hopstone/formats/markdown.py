"""Markdown as the text that it shows."""

import dataclasses
import re
from collections.abc import Callable, Iterator

from markdown_it import MarkdownIt

from hopstone.formats import html, isolation, limits, package
from hopstone.formats.file import File, Part, overlong
from hopstone.formats.text import whole
from hopstone.records import Document

_FRONT_MATTER = re.compile(r"--- *\n((?:\w[\w -]*:.*\n|[ \t-].*\n)+?)--- *\n")
_TITLE = re.compile(r"^title: *(['\"]?)(.+?)\1 *$", re.MULTILINE)
_IMAGE_DATA = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")
_TAGS = """a b blockquote br caption del details div em h[1-6] hr i img ins li mark ol p s small span strike strong sub
    summary sup table tbody td tfoot th thead tr u ul""".split()
_REWRITES: dict[str, str | Callable[[re.Match[str]], str]] = {
    rf"<(?!!--|https?:|/?(?:{'|'.join(_TAGS)})[\s/>])": "&lt;",  # a transcriber's <illegible> is text and not a tag
    r"(?m)^\[\^([\w-]+)\]: *(.*(?:\n+    .*)?)": lambda note: f'\n<a id="{note[1]}"></a>{" ".join(note[2].split())}',
    r"\[\^([\w-]+)\]": r'<a role="doc-noteref" href="#\1"></a>',
    r"\^\[([^\[\]\n]+)\]": r'<span role="doc-footnote">\1</span>',
    r"(?<=[\w.,])\^(\w{1,4})\^": r"<sup>\1</sup>",
}


def read(file: File) -> Iterator[Part]:
    source = _IMAGE_DATA.sub("", whole(file))
    if len(source) > limits.DOCUMENT:
        raise overlong(file.label)
    yield from isolation.call(file.label, _parts, source, file.name, file.label)


def _parts(source: str, name: str, label: str) -> list[Part]:
    title = None
    if front := _FRONT_MATTER.match(source):
        title = _TITLE.search(front[1])
        source = front[1].replace("\n", "\n\n") + source[front.end() :]
    document, *notices = html.parts(_rendered(source, label), name, label)
    assert isinstance(document, Document)
    return [dataclasses.replace(document, title=title[2]) if title else document, *notices]


def _rendered(source: str, label: str) -> str:
    """Line breaks are kept, for the analysis to judge."""
    for pattern, replacement in _REWRITES.items():
        source = re.sub(pattern, replacement, source)
    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": limits.DEPTH + 2})
    tokens = parser.enable(["table", "strikethrough"]).parse(source)
    if any(token.level > limits.DEPTH for token in tokens):  # the parser drops whatever is past its own limit
        raise package.too_deep(label)
    for token in tokens:
        if token.type == "list_item_open" and token.info and int(token.info) != 1:  # "1851." need not follow "1840."
            token.attrSet("value", token.info)
    return str(parser.renderer.render(tokens, parser.options, {}))
