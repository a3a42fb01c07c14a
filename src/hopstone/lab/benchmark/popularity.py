"""Popularity: how many links in a wiki's articles lead to a sample's page, directly or through redirects.

A dump is read twice, and never held: once for its redirects, which go to a temporary file, and once for its links.
"""

import bz2
import contextlib
import dataclasses
import gzip
import html
import re
import tempfile
import unicodedata
import urllib.parse
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, NamedTuple

from defusedxml import DefusedXmlException, ElementTree

from hopstone.errors import InputError
from hopstone.lab.benchmark.folder import Benchmark
from hopstone.records import Progress

_LINK = re.compile(r"\[\[([^\[\]|\n]+)(?=\||\]\])")
_UNLINKED = re.compile(r"<!--.*?(?:-->|\Z)|<(nowiki|pre)>.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_REDIRECT = re.compile(r"\s*#redirect\s*:?\s*\[\[([^\[\]|]+)", re.IGNORECASE)
_LONGEST_CHAIN = 4  # of redirects


@dataclass(frozen=True)
class Counted:
    """The links to each page. The dump knows nothing of the `unknown` pages. Some samples `kept` the count they had."""

    links: dict[str, int]
    unknown: list[str]
    kept: int


class _Page(NamedTuple):
    title: str
    redirect: str | None
    text: str


def set_popularity(benchmark: Benchmark, dumps: Sequence[Path], replace: bool, progress: Progress) -> Counted:
    titles = list(dict.fromkeys(sample.title for sample in benchmark.samples() if sample.title))
    if not titles:
        raise InputError(f"No sample in {benchmark.folder} has a page whose links could be counted. Add a column.")
    links = count_links(dumps, titles, progress)
    with benchmark.changing():
        samples, kept = benchmark.samples(), 0
        for at, sample in enumerate(samples):
            if sample.title in links and (replace or sample.popularity is None):
                samples[at] = dataclasses.replace(sample, popularity=links[sample.title])
            kept += sample.title in links and samples[at].popularity != links[sample.title]
        benchmark.save_samples(samples)
    return Counted(links, [title for title in titles if title not in links], kept)


def count_links(dumps: Sequence[Path], titles: Sequence[str], progress: Progress) -> dict[str, int]:
    """For each of the titles that the dumps have as a page, or link to."""
    wanted, present = {_normal(title) for title in titles}, set()
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n") as redirects:
        for page in _pages(dumps, lambda done, total: progress(done, 2 * total)):
            present |= wanted & {page.title}
            if page.redirect:
                redirects.write(f"{page.title}\t{page.redirect}\n")
        names = _names(wanted, redirects)
    counts = Counter[str]()
    for page in _pages(dumps, lambda done, total: progress(total + done, 2 * total)):
        for link in () if page.redirect else _LINK.findall(_UNLINKED.sub("", page.text)):
            counts.update(names.get(_normal(link), ()))
    return {title: counts[_normal(title)] for title in titles if _normal(title) in present | counts.keys()}


def _names(wanted: set[str], redirects: IO[str]) -> dict[str, set[str]]:
    """For each title that leads where a wanted one does, those wanted ones. Each of them may be a redirect itself."""
    names = defaultdict(set, {title: {title} for title in wanted})
    for _ in range(2 * _LONGEST_CHAIN):
        redirects.seek(0)
        before = sum(map(len, names.values()))
        for source, target in (line[:-1].split("\t") for line in redirects):
            if source in names or target in names:
                names[source] = names[target] = names[source] | names[target]
        if sum(map(len, names.values())) == before:
            break
    return names


def _normal(link: str) -> str:
    """The title of the page that a link leads to.

    >>> _normal(":z%C3%A9lie_Vane#Early life"), _normal("Ebb &amp; Flow")
    ('Zélie Vane', 'Ebb & Flow')
    """
    if "%" in link or "&" in link or not link.isascii():
        link = unicodedata.normalize("NFC", html.unescape(urllib.parse.unquote(link)))
    title = " ".join(link.partition("#")[0].replace("_", " ").split()).lstrip(": ")
    return title[:1].upper() + title[1:]


def _pages(dumps: Sequence[Path], progress: Callable[[int, int], None]) -> Iterator[_Page]:
    """The articles and their redirects. `progress` is told how many bytes have been read, and of how many."""
    sizes = [_size(path) for path in dumps]
    for at, path in enumerate(dumps):
        with _opened(path) as (raw, unpacked):
            for page in _parse(unpacked, path):
                progress(sum(sizes[:at]) + raw.tell(), sum(sizes))
                yield page


def _size(path: Path) -> int:
    if not path.is_file():
        raise InputError(f"There is no file {path}. Give a MediaWiki dump, such as enwiki-…-pages-articles.xml.bz2.")
    return path.stat().st_size


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[tuple[IO[bytes], Any]]:
    try:
        with path.open("rb") as raw:
            opener: Any = {b"BZ": bz2.open, b"\x1f\x8b": gzip.open}.get(raw.peek(2)[:2], contextlib.nullcontext)
            with opener(raw) as unpacked:
                yield raw, unpacked
    except (ElementTree.ParseError, DefusedXmlException, EOFError, OSError, zlib.error) as error:
        raise InputError(f"{path} cannot be read as a MediaWiki dump ({error}). Check that it is whole.") from error


def _parse(stream: IO[bytes], path: Path) -> Iterator[_Page]:
    """Of a page with its history, the last revision."""
    events = ElementTree.iterparse(stream, ("start", "end"))
    _, root = next(events)
    if root.tag.rpartition("}")[2] != "mediawiki":
        raise InputError(f"{path} is not a MediaWiki dump. Give one such as enwiki-…-pages-articles.xml.bz2.")
    text = ""
    for event, element in events:
        tag = element.tag.rpartition("}")[2] if event == "end" else ""
        if tag == "revision":
            text = element.findtext("{*}text", "")
            element.clear()
        elif tag == "page":
            marked, written = element.find("{*}redirect"), _REDIRECT.match(text)
            target = (marked is not None and marked.get("title")) or (written[1] if written else "")
            if element.findtext("{*}ns", "0") == "0":
                yield _Page(_normal(element.findtext("{*}title", "")), _normal(target) or None, text)
            text = ""
            root.clear()
