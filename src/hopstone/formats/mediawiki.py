"""A MediaWiki XML dump of any size: a document for each article.

It is read twice. The first pass only gathers the redirects, so that each link can name the article that it leads to.
"""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from hopstone.errors import InputError
from hopstone.formats import isolation, limits, package, text, wikitext
from hopstone.formats.file import File, Notice, Part
from hopstone.records import Document, Link

_REDIRECT = re.compile(r"\s*#REDIRECT\s*:?\s*\[\[([^\]|]+)", re.IGNORECASE)
_MOST_NAMES = 20  # of an article, that its text lists


@dataclass(frozen=True)
class _Page:
    title: str
    source: str
    redirect: str | None  # with the section, if it leads to one


def read(file: File) -> Iterator[Part]:
    redirects: dict[str, str] = {}
    names: dict[str, list[str]] = defaultdict(list)
    with contextlib.suppress(InputError, EOFError, OSError):  # the second pass reports it, after the sound pages
        for page in _pages(file):
            if len(redirects) == limits.REDIRECTS:
                yield Notice(f"{file.label}: only the first {limits.REDIRECTS:,} redirects are followed.")
                break
            if page.redirect and "#" not in page.redirect:  # a section is about something other than its article
                redirects[page.title] = page.redirect
                names[page.redirect].append(page.title)
    file.allowance.spend(0, file.label)
    file.stream.seek(0)
    has_apparatus = False
    for page in _pages(file):
        if page.redirect:
            continue
        label, id = f'{file.label}, page "{page.title}",', f"{file.name}#{page.title}"
        try:
            document = isolation.call(label, wikitext.document, id, page.title, page.source, label)
        except InputError as error:
            yield error
            continue
        has_apparatus |= "{{" in page.source or "<ref" in page.source or "[[File:" in page.source
        if document.text:
            links = (replace(link, target=redirects.get(link.target, link.target)) for link in document.links)
            yield _with_names(replace(document, links=tuple(links)), page.title, names.get(page.title, []))
    if has_apparatus:
        yield Notice(f"{file.label}: left out the articles' references, pictures, infoboxes and most other templates.")


def _with_names(document: Document, title: str, names: list[str]) -> Document:
    """Each redirect becomes a link to the article at its foot, and so another name for its subject."""
    body, links = document.text, list(document.links)
    for number, name in enumerate(sorted(names[:_MOST_NAMES])):
        body += f"; {name}" if number else f"\n\nRedirected from: {name}"
        links.append(Link(len(body) - len(name), len(body), title))
    return replace(document, text=body, links=tuple(links))


def _pages(file: File) -> Iterator[_Page]:
    """The last revision of each page in the main namespace."""
    source = _Bounded(file)
    root, latest, depth = None, "", 0
    try:
        with package.refusing_entities(file.label):
            for event, element in ElementTree.iterparse(source, ("start", "end")):
                tag = package.local(element.tag)
                if (depth := depth + (1 if event == "start" else -1)) > limits.DEPTH:
                    raise package.too_deep(file.label)
                root = element if root is None else root
                if event == "end" and tag == "revision":
                    latest, source.taken = element.findtext("{*}text") or "", 0
                    element.clear()
                elif event == "end" and tag == "page":
                    if element.findtext("{*}ns", "0").strip() == "0":
                        yield _page(element, latest)
                    latest, source.taken = "", 0
                    root.clear()
    except ParseError as error:
        raise InputError(
            f"{file.label} is not whole, well-formed XML ({error}). Export or download it again."
        ) from error


def _page(element: Element, source: str) -> _Page:
    stated, written = element.find("{*}redirect"), _REDIRECT.match(source)
    target = written[1] if written else stated.get("title") if stated is not None else None
    return _Page(text.tidied(element.findtext("{*}title") or ""), source, target and wikitext.canonical(target))


class _Bounded:
    """A stream that refuses to give more than a page's worth before `taken` is set back."""

    def __init__(self, file: File) -> None:
        self._file, self.taken = file, 0

    def read(self, size: int) -> bytes:
        self.taken += size
        if self.taken > limits.LINE:
            most = limits.megabytes(limits.LINE)
            raise InputError(f"{self._file.label} has a page of more than {most}, the most for one. Take it out.")
        return self._file.stream.read(size)
