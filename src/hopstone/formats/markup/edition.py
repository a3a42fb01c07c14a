"""The reading text of an edition in TEI: corrected, expanded, and without what the writer struck out."""

import re
from xml.etree.ElementTree import Element

from hopstone.formats.markup import raised, tables
from hopstone.formats.markup.numbering import integer
from hopstone.formats.markup.writer import LINE, PARAGRAPH, SPACE, Writer
from hopstone.formats.paged.hyphens import Hyphens
from hopstone.records.documents import TaggedName, Turn

BLOCKS = frozenset(
    """ab argument back body byline castItem closer dateline div div0 div1 div2 div3 div4 div5 div6 div7 docAuthor
    docImprint entry epigraph event figDesc figure floatingText front head item lg list listBibl opener org p para
    person place postscript salute signed text titlePart trailer zone""".split()
)
_LINES = frozenset("addrLine l line".split())
_UNSEEN = frozenset("am facsimile interpGrp index metamark binaryObject teiHeader".split())
_WORDS = frozenset("addName forename genName nameLink roleName surname w".split())
_LEFT_OUT = {"fw": "the running heads and catchwords", "graphic": "picture", "media": "recording"}
_LEFT_OUT |= {"interp": "the editor's coding", "surplus": "the words marked as surplus"}
_PREFERRED = ("corr", "reg", "expan", "lem")
_TYPES = dict.fromkeys(("persname", "person", "pers"), "person")
_TYPES |= dict.fromkeys("placename geogname settlement region country district place".split(), "place")
_TYPES |= dict.fromkeys("orgname corpname org organization organisation".split(), "organization")
_STRUCK = re.compile(r"(?i)str(?:ike|uck)|line-through|cross(?:ed)?[-_ ]?out")
_RAISED = re.compile(r"(?i)\bsup(?:er(?:script)?)?\b")
_NAME = re.compile(
    r"(?!(?:My|Our|Your|His|Her|Their|He|She|They|We|You|I)(?: |$))\W*(?:the |d[eu] |v[ao]n )?[^\Wa-z\d]"
)
_UNNAMED = re.compile(r"(?i)q|a|ques(?:t|tion)?|ans(?:wer)?")


class Edition:
    """What is known of a whole file."""

    def __init__(self, root: Element) -> None:
        self.apart: set[Element] = set()  # the texts in it that are documents of their own
        self.by_id = {each.attrib["id"]: each for each in root.iter() if "id" in each.attrib}
        self.first_page: dict[Element, str] = {}
        page = None
        for each in root.iter():
            page = each.get("n", "") if each.tag == "pb" else page
            if page and each.tag.startswith(("div", "text")):
                self.first_page[each] = page
        lines = [" ".join(each.split()) for each in root.itertext()]
        self.hyphens = Hyphens([line for line in lines if line])
        self.vocabulary = set(re.findall(r"[^\W\d]+", " ".join(lines).lower()))
        self.annotated = {id.lstrip("#") for note in root.iter("note") for id in note.get("target", "").split()}

    def words(self, element: Element) -> str:
        """An element's reading text on one line, without its notes."""
        Reading(self).inside(element, out := Writer(Writer()))
        return " ".join(out.text().split())

    def name(self, element: Element) -> str:
        """Jonas Pell, also for "Pell, Jonas, 1820-1890" and for a reference to him."""
        if not "".join(element.itertext()).strip():
            key = element.get("key", "")
            return self.referred(element.get("ref") or key) or key * (" " in key)
        element = next(iter(element.findall("persName")), element)
        if element.find("surname") is not None and element.find("forename") is not None:
            tags = ("forename", "nameLink", "surname")
            return " ".join(self.words(each) for tag in tags for each in element.findall(tag))
        words = re.sub(r",? \(?(?:[bdc]\. ?)?\d{4}.*", "", self.words(element)).strip(" ,;")
        inverted = re.fullmatch(r"([^\s,]+), (?!Esq|[JS]r|[JS]un|Sen)([A-Z][^,]*)", words)
        return f"{inverted[2]} {inverted[1]}" if inverted and element.tag != "orgName" else words

    def style(self, element: Element) -> str:
        """How it looked, with any rendition that the header defines spelled out."""
        defined = (self.by_id.get(each.lstrip("#")) for each in element.get("rendition", "").split())
        stated = (element.get(name, "") for name in ("rend", "rendition", "style", "render"))
        return " ".join((*stated, *(each.text or "" for each in defined if each is not None)))

    def referred(self, pointer: str | None) -> str | None:
        """The name of the person or place that an attribute such as who="#jp" points to."""
        if (found := self.by_id.get((pointer or "").lstrip("#"))) is None:
            return None
        named = next((each for each in found.iter() if each.tag in ("persName", "placeName", "name", "role")), found)
        return self.name(named) if "".join(named.itertext()).strip() else None


class Reading:
    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._is_restored = False
        self._struck_until: str | None = None

    def read(self, text: Element, out: Writer) -> None:
        """One that begins partway down a page is on that page."""
        if page := self._edition.first_page.get(text):
            out.page(page)
        self.inside(text, out)

    def inside(self, element: Element, out: Writer) -> None:
        self._text(element.text, out)
        for child in element:
            if child not in self._edition.apart:
                self.write(child, out)
            self._text(child.tail, out)

    def write(self, element: Element, out: Writer) -> None:
        tag, id = element.tag, element.get("id")
        if id and id == self._struck_until:
            self._struck_until = None
        style = self._edition.style(element)
        is_struck = (tag in ("del", "strike") and not self._is_restored) or bool(_STRUCK.search(style))
        is_raised = tag == "sup" or (tag in ("hi", "emph", "seg") and bool(_RAISED.search(style)))
        gap = PARAGRAPH if tag in BLOCKS else LINE if tag in _LINES else ""
        if tag == "item" and out.is_labelled:
            gap = ""
        if gap == PARAGRAPH or (out.before and not out.before.endswith(LINE)):
            out.space(gap or SPACE * (tag in _WORDS and out.before[-1].isalnum()))
        with out.looking(is_struck or None, is_raised or None):
            self._element(element, out)
        if id in self._edition.annotated:
            out.mark(f"#{id}")
        if gap == PARAGRAPH or tag == "item" or (gap and not out.before.endswith(LINE)):
            out.space(gap or PARAGRAPH)

    def _text(self, text: str | None, out: Writer) -> None:
        with out.looking(struck=bool(self._struck_until) or None):
            out.write(text and text.replace("ſ", "s"))

    def _element(self, element: Element, out: Writer) -> None:
        match element.tag:
            case "choice" | "app":
                self._choice(element, out)
            case "subst":
                for child in element:
                    self.write(child, out)
            case "restore":
                self._is_restored = True
                with out.looking(struck=False):
                    self.inside(element, out)
                self._is_restored = False
            case "lb" | "pb" | "cb" | "gb" | "milestone" | "br":
                self._break(element, out)
            case "note" | "fn" | "footnote":
                self._note(element, out)
            case "ref" | "ptr" | "xref":
                self._reference(element, out)
            case "sp" | "u":
                self._turn(element, out)
            case "table":
                self._table(element, out)
            case "person" if element.find("persName") is not None:
                self._person(element, out)
            case "list":
                self._list(element, out)
            case _:
                self._phrase(element, out)

    def _phrase(self, element: Element, out: Writer) -> None:
        match tag := element.tag:
            case "gap":
                out.write("[illegible]" if "illeg" in element.get("reason", "") else "[…]")
            case "delSpan" if element.get("spanTo", "").lstrip("#") in self._edition.by_id:
                self._struck_until = element.get("spanTo", "").lstrip("#")
            case "g" if "EOL" in element.get("ref", ""):
                out.run_on()
            case "space":
                out.write(" ")
            case _ if tag in _LEFT_OUT:
                out.leave_out(_LEFT_OUT[tag])
            case "stage" | "incident" | "kinesic" | "vocal":
                words = self._edition.words(element)
                out.write(f" [{words.strip('[]()')}] " if words else "")
            case _ if kind := _TYPES.get((element.get("type", "") if tag in ("name", "rs") else tag).lower()):
                self._name(element, kind, out)
            case _ if tag not in _UNSEEN:
                self.inside(element, out)

    def _choice(self, choice: Element, out: Writer) -> None:
        readings = [each for each in choice.iter() if each.tag in ("lem", "rdg")] if choice.tag == "app" else [*choice]
        filled = [each for each in readings if len(each) or (each.text or "").strip()]
        if readings:
            preferred = (
                each
                for tag in _PREFERRED
                for each in readings
                if each.tag == tag and (each in filled or tag in ("lem", "corr"))
            )
            self.write(next(preferred, (filled or readings)[0]), out)
        if len(filled) > 1:
            out.leave_out("variant reading" if choice.tag == "app" else "original spelling")
        for note in choice.findall("note") if choice.tag == "app" else ():
            self._note(note, out)

    def _break(self, element: Element, out: Writer) -> None:
        if element.tag == "pb":
            out.page(element.get("n", ""))
        before, after = out.before.rstrip(), (element.tail or "").lstrip()
        if element.get("break") == "no" or "hyphen" in element.get("rend", "") + element.get("type", ""):
            out.run_on(unhyphenate=not before.endswith("-") or not self._edition.hyphens.belongs(before, after))
        elif re.search(r"[^\W\d][-¬]$", before) and after[:1].isalpha():
            out.run_on(unhyphenate=not self._edition.hyphens.belongs(before, after))
        elif not self._is_within_word(out.before, element.tail or ""):
            out.space(LINE if element.tag in ("lb", "br") and not out.before.endswith(LINE) else SPACE)

    def _is_within_word(self, before: str, after: str) -> bool:
        """Ste<lb/>phen, but the<lb/>house. Without white space to say, the file's other words decide."""
        first, second = re.search(r"[^\W\d]+$", before), re.match(r"[a-z]+", after)
        return bool(first and second and (first[0] + second[0]).lower() in self._edition.vocabulary)

    def _note(self, note: Element, out: Writer) -> None:
        keys = (f"#{each.lstrip('#')}" for each in (note.get("id", ""), *note.get("target", "").split()))
        key = next((key for key in keys if key in out.marks), None)
        content = Writer(out)
        content.is_struck = False
        until, self._struck_until = self._struck_until, None
        self.inside(note, content)
        self._struck_until = until
        if key and not out.before:
            start = out.here()
            out.embed(content)
            out.note(key, start)
        else:
            out.aside(content, author=self._edition.referred(note.get("resp")))

    def _reference(self, element: Element, out: Writer) -> None:
        address = element.get("target") or element.get("rid") or ""
        found, words = self._edition.by_id.get(address.lstrip("#")), self._edition.words(element)
        is_note = (found is not None and found.tag in ("note", "fn")) or "note" in element.get("type", "").lower()
        is_glued = out.before[-1:].strip() and out.before[-1] != "(" and raised.is_mark(words)
        if is_glued or (is_note and (len(words) < 2 or raised.is_mark(words))):
            out.mark(f"#{address.lstrip('#')}")
        else:
            start = out.here()
            self.inside(element, out)
            out.link(start, address)

    def _name(self, element: Element, kind: str, out: Writer) -> None:
        """The outermost counts, as in "the Duke of York". "My wife" and "he" refer to someone, but are no names."""
        start, known = out.here(), len(out.annotations)
        self.inside(element, out)
        if element.tag not in BLOCKS and _NAME.match(out.since(start)):
            out.annotations[known:] = [each for each in out.annotations[known:] if not isinstance(each, TaggedName)]
            key = element.get("ref") or element.get("key") or None
            out.annotate(start, TaggedName, kind, key)
            for address in (key or "").split():
                out.link(start, address)

    def _turn(self, element: Element, out: Writer) -> None:
        """Turns that say only "Q." and "A." are left for the analysis, which finds who was sworn."""
        label = element.find("speaker")
        shown = "" if label is None else self._edition.words(label)
        who = element.get("who", "").lstrip("#")
        speaker = self._edition.referred(who) or shown.strip(" .:—–-") or who
        out.space()
        start = out.here()
        out.label("")
        if label is not None or speaker:
            out.write(f"{shown or speaker}{'' if shown.endswith(('.', ':')) else ':'} ")
        self._text(element.text, out)
        is_first = not (element.text or "").strip()
        for child in element:
            if child.tag == "p" and is_first:
                self.inside(child, out)
                out.space()
                is_first = False
            elif child is not label:
                self.write(child, out)
            self._text(child.tail, out)
        if speaker and not _UNNAMED.fullmatch(speaker):
            out.annotate(start, Turn, speaker)
        out.space()

    def _person(self, person: Element, out: Writer) -> None:
        """An entry in a list of people is a record. A birth may have its date as an attribute alone."""
        fields, prose = [], []
        for child in person:
            if child.tag in ("note", "p"):
                prose.append(child)
            elif child.tag in ("birth", "death") and (len(child) or child.get("when")):
                date = child.get("when") or next((each.get("when") for each in child.findall("date")), None)
                places = [self._edition.words(each) for each in child if each.tag != "date"]
                date = date or " ".join(map(self._edition.words, child.findall("date")))
                fields += [(f"{child.tag} date", date), (f"{child.tag} place", ", ".join(places))]
            elif child.tag == "persName":
                fields.append(("name", self._edition.name(child)))
            else:
                fields.append((child.tag, self._edition.words(child) or child.get("value", "")))
        tables.form(out, fields)
        for child in prose:
            self.inside(child, out)
            out.space()

    def _list(self, element: Element, out: Writer) -> None:
        is_numbered = re.search("number|ordered", element.get("rend", "") + element.get("type", ""))
        number = 0
        for child in element:
            if child.tag == "label":
                out.space()
                out.label(self._edition.words(child))
                continue
            if child.tag == "item" and is_numbered and not out.is_labelled:
                out.label(f"{(number := integer(child.get('n'), number + 1))}.")
            self.write(child, out)
            out.label("")

    def _table(self, table: Element, out: Writer) -> None:
        rows = []
        for child in table:
            if child.tag in ("row", "tr"):
                rows.append(
                    [self._cell(cell, child, out) for cell in child if cell.tag in ("cell", "entry", "td", "th")]
                )
            elif child.tag in ("tgroup", "thead", "tbody"):
                rows += [
                    [self._cell(cell, child, out) for cell in row] for row in child.iter() if row.tag in ("row", "tr")
                ]
            else:
                self.write(child, out)
        tables.write(out, rows)

    def _cell(self, cell: Element, row: Element, out: Writer) -> tables.TableCell:
        self.write(cell, content := Writer(out))
        is_heading = bool({cell.get("role"), row.get("role")} & {"label", "head", "header"}) or cell.tag == "th"
        columns, rows = (integer(cell.get(name) or cell.get(f"{name[:3]}span")) for name in ("cols", "rows"))
        return tables.TableCell(content, columns, rows, is_heading or row.tag == "thead")
