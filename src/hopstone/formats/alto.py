"""ALTO, in any version: word by word from ABBYY and Tesseract, or line by line from Transkribus and eScriptorium."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from hopstone.formats import package, transcripts
from hopstone.formats.file import File, Part
from hopstone.formats.paged import regions
from hopstone.formats.paged.page import SOFT_HYPHEN, Box, Word

_GEOMETRY = "HPOS", "VPOS", "WIDTH", "HEIGHT"
_HYPHENS = f"-¬⸗={SOFT_HYPHEN}"


def read(file: File) -> Iterator[Part]:
    return transcripts.read(file, scans)


def scans(data: bytes, label: str) -> Iterator[regions.Scan]:
    root = package.parsed(data, label)
    labels = {tag.get("ID", ""): tag.get("LABEL", "") for tag in root.iterfind("Tags/*")}
    labels |= {style.get("ID", ""): style.get("FONTSTYLE", "") for style in root.iter("TextStyle")}
    ranks = {ref.get("REF"): rank for rank, ref in enumerate(root.iter("ElementRef"))}
    is_guessed = not ranks and root.findtext(".//softwareName", "").startswith("tesseract")
    _mend_ends([string for string in root.iter("String") if string.get("SUBS_TYPE", "").startswith("HypPart")])
    for page in root.iter("Page"):
        beside = {block for side in ("Left", "Right") for block in page.iterfind(f"{side}Margin//TextBlock")}
        found = []
        for block in sorted(page.iter("TextBlock"), key=lambda block: ranks.get(block.get("ID"), len(ranks))):
            lines = [words for line in block.iter("TextLine") if (words := _words(line, labels))]
            found.append(regions.Region(lines, "margin" if block in beside else _labels(block, labels)))
        size = _box(page)
        rules = list(map(_box, page.iter("GraphicalElement")))
        yield regions.Scan(size.width, size.height, found, rules=rules, is_guessed=is_guessed)


def _mend_ends(halves: list[Element]) -> None:
    """A word may be broken between two files, which have a page each. Both then get all of it."""
    for half in halves[:1] + halves[-1:]:
        is_alone = half is halves[0 if half.get("SUBS_TYPE") == "HypPart2" else -1]
        if is_alone and half.get("SUBS_CONTENT"):
            half.attrib |= {"CONTENT": half.attrib.pop("SUBS_CONTENT"), "SUBS_TYPE": "Whole"}


def _labels(element: Element, labels: dict[str, str]) -> str:
    references = f"{element.get('TAGREFS', '')} {element.get('STYLEREFS', '')}".split()
    return " ".join([element.get("STYLE", ""), *(labels.get(reference, "") for reference in references)])


def _box(element: Element) -> Box:
    left, top, width, height = ([*transcripts.numbers(element.get(key)), 0][0] for key in _GEOMETRY)
    return Box(left, top, left + width, top + height)


def _words(line: Element, labels: dict[str, str]) -> list[Word]:
    strings = [string for string in line.iter("String") if transcripts.tidied(string.get("CONTENT", ""))]
    if not strings:
        return []
    words = [_word(string, _box(string), labels) for string in strings]
    baseline = transcripts.around(line.get("BASELINE"))
    if not all(_box(string).height for string in strings) or baseline:
        words = regions.along(words, _box(line), baseline)
    last, whole = words[-1], strings[-1].get("SUBS_CONTENT", "")
    if strings[-1].get("SUBS_TYPE") == "HypPart1" and whole:
        half = last.text.rstrip(_HYPHENS)
        last.text = half + "-" * (f"{half}-" in whole) + SOFT_HYPHEN
    elif line.find("HYP") is not None and strings[-1].get("SUBS_TYPE") != "Whole":
        last.text = last.text.rstrip(_HYPHENS) + "-"
    return [part for word in words for part in regions.words_of(word)]


def _word(string: Element, box: Box, labels: dict[str, str]) -> Word:
    is_short = string.get("SUBS_TYPE") == "Abbreviation" and string.get("SUBS_CONTENT", "").strip()
    word = regions.word_in(box, transcripts.tidied(string.get("SUBS_CONTENT" if is_short else "CONTENT", "")))
    style = _labels(string, labels)
    word.is_raised = "superscript" in style
    if "strikethrough" in style:
        word.mark("struck")
    return word
