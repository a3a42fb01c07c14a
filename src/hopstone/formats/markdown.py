"""Markdown as the text that it shows."""

import dataclasses
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from hopstone.formats import isolation
from hopstone.formats.file import File
from hopstone.formats.html import from_html
from hopstone.formats.text import whole
from hopstone.records import Document

_FRONT_MATTER = re.compile(r"---\n((?:[\w -]+:.*\n|[ \t-].*\n)+?)---\n")
_TITLE = re.compile(r"^title: *(['\"]?)(.+)\1 *$", re.MULTILINE)
_TAG = re.compile(
    r"<(?!!--|https?:|/?(?:a|b|br|details|div|em|h[1-6]|hr|i|img|li|ol|p|span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul)[\s/>])"
)


def read(file: File) -> Iterator[Document]:
    yield isolation.call(file.label, _document, whole(file), file.name)


def _document(source: str, name: str) -> Document:
    title = None
    if front := _FRONT_MATTER.match(source):
        title = _TITLE.search(front[1])
        source = front[1].replace("\n", "\n\n") + source[front.end() :]
    # Line breaks are kept, for the analysis to judge; a transcriber's <illegible> is text and not a tag.
    renderer = MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100}).enable("table")
    document = from_html(renderer.render(_TAG.sub("&lt;", source)), name)
    return dataclasses.replace(document, title=title[2]) if title else document
