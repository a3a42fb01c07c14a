"""Markdown as the text that it shows."""

import dataclasses
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from hopstone.formats import isolation, limits
from hopstone.formats.file import File, overlong
from hopstone.formats.html import from_html
from hopstone.formats.text import whole
from hopstone.records import Document

_FRONT_MATTER = re.compile(r"--- *\n((?:\w[\w -]*:.*\n|[ \t-].*\n)+?)--- *\n")
_TITLE = re.compile(r"^title: *(['\"]?)(.+?)\1 *$", re.MULTILINE)
_NOTE_MARK = re.compile(r"^\[\^[\w-]+\]: *|\[\^[\w-]+\]", re.MULTILINE)
_IMAGE_DATA = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")
_TAG = re.compile(
    r"<(?!!--|https?:|/?(?:a|b|br|details|div|em|h[1-6]|hr|i|img|li|ol|p|span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul)[\s/>])"
)


def read(file: File) -> Iterator[Document]:
    source = _IMAGE_DATA.sub("", whole(file))
    if len(source) > limits.DOCUMENT:
        raise overlong(file.label)
    yield isolation.call(file.label, _document, source, file.name)


def _document(source: str, name: str) -> Document:
    title = None
    if front := _FRONT_MATTER.match(source):
        title = _TITLE.search(front[1])
        source = front[1].replace("\n", "\n\n") + source[front.end() :]
    # Line breaks are kept, for the analysis to judge; a transcriber's <illegible> is text and not a tag.
    renderer = MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100}).enable("table")
    document = from_html(renderer.render(_TAG.sub("&lt;", _NOTE_MARK.sub("", source))), name)
    return dataclasses.replace(document, title=title[2]) if title else document
