"""How Word's styles and lists make a paragraph or a run look."""

from collections import defaultdict
from xml.etree.ElementTree import Element

from hopstone.formats.markup.numbering import Count, Level, integer
from hopstone.formats.ooxml import value

_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I", "none": ""}


class Styles:
    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {style.get("styleId"): style for style in styles.iter("style")}
        self._abstract = {each.get("abstractNumId"): each for each in numbering.iter("abstractNum")}
        self._linked = {value(each, "styleLink"): each for each in self._abstract.values() if value(each, "styleLink")}
        self._lists = {each.get("numId"): each for each in numbering.iter("num")}
        self._counts: dict[Element, Count] = defaultdict(Count)
        self._begun: set[tuple[str, int]] = set()

    def of_run(self, run: Element, paragraph_style: str) -> Element:
        return self._properties(run, "rPr", [value(run, "rPr/rStyle"), paragraph_style])

    def of_paragraph(self, paragraph: Element) -> Element:
        return self._properties(paragraph, "pPr", [value(paragraph, "pPr/pStyle")])

    def is_title(self, id: str) -> bool:
        """The ids of styles are translated, and their names are not."""
        return (value(self._styles.get(id), "name") or id).lower() in ("title", "heading 1", "heading1")

    def number(self, properties: Element) -> str:
        """Count a paragraph in its list, and give the number that Word shows before it."""
        id, depth = value(properties, "numPr/numId"), integer(value(properties, "numPr/ilvl"), 0) + 1
        own = self._lists.get(id)
        abstract = self._abstract.get(value(own, "abstractNumId"))
        if own is None or abstract is None:
            return ""
        abstract = self._linked.get(value(abstract, "numStyleLink"), abstract)
        levels = {integer(each.get("ilvl"), 0) + 1: _level(each) for each in (*abstract.iter("lvl"), *own.iter("lvl"))}
        restart = "" if (id, depth) in self._begun else value(own, f"lvlOverride[@ilvl='{depth - 1}']/startOverride")
        self._begun.add((id, depth))
        return self._counts[abstract].next(levels, depth, integer(restart) if restart else None)

    def _properties(self, element: Element, tag: str, styles: list[str]) -> Element:
        """Its own come first, and then those of each style and of what that is based on. `find` takes the first."""
        found = Element(tag)
        found.extend(element.findall(f"{tag}/*"))
        for id in styles:
            seen = set()
            while (style := self._styles.get(id)) is not None and id not in seen:
                seen.add(id)
                found.extend(style.findall(f"{tag}/*"))
                id = value(style, "basedOn")
        return found


def _level(level: Element) -> Level:
    style = value(level, "numFmt")
    pattern = "" if style == "bullet" else value(level, "lvlText")
    return Level(pattern, _STYLES.get(style, "1"), integer(value(level, "start"), 0))
