"""A dossier as headings, lines and numbered footnotes, from which its HTML, Markdown and DOCX are all made."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from hopstone.api.pages import wording
from hopstone.english.dates import in_words, iso_prefix
from hopstone.records import Correspondence, Dossier, Entity, Event, Fact, Quote, Relative


@dataclass(frozen=True)
class Line:
    """`lead` is a date or a relation, and `remark` says on whose word it stands. `note` numbers its footnote."""

    lead: str
    text: str
    remark: str
    note: int


@dataclass
class Section:
    """Its `lines`, or else `disagreements`, each a row of lines that belong side by side."""

    heading: str
    lines: list[Line] = field(default_factory=list)
    disagreements: list[list[Line]] = field(default_factory=list)


class Outline:
    """Each footnote is referred to once, as a word processor requires."""

    def __init__(self, dossier: Dossier) -> None:
        self._subject = person = dossier.entity
        self.title = person.name
        self.preamble = " ".join(filter(None, (_aliases(person), dossier.note)))
        self.footnotes: list[str] = []
        sections = [
            Section("Life", [self._event(each) for each in dossier.life]),
            Section("Without a date", [self._fact(each) for each in dossier.facts]),
            Section("Family", [self._relative(each) for each in dossier.family if each.entity != person]),
            Section("Correspondence", [self._letters(each) for each in dossier.correspondence]),
            Section("Associates", [self._associate(each) for each in dossier.associates]),
            Section("Disagreements", [], [[self._account(f) for f in each.facts] for each in dossier.conflicts]),
        ]
        self.sections = [each for each in sections if each.lines or each.disagreements]

    def _event(self, event: Event) -> Line:
        quote = event.quote
        return Line(
            in_words(event.time or event.date), _quoted(quote), wording.attribution(event), self._noted([quote], False)
        )

    def _fact(self, fact: Fact) -> Line:
        head, label, tail = _statement(fact)
        is_own = (fact.tail if fact.inverse else fact.head) == self._subject
        lead, text = (label, tail) if is_own else ("", f"{head} — {label} → {tail}")
        return Line(lead, text, wording.attribution(fact), self._noted(fact.evidence))

    def _account(self, fact: Fact) -> Line:
        _, label, tail = _statement(fact)
        lead = label if fact.head == self._subject else f"{fact.head.name}, {label}"
        text = " ".join([f"{tail}:", *map(_quoted, fact.evidence)])
        return Line(lead, text, wording.attribution(fact), self._noted(fact.evidence, False))

    def _relative(self, relative: Relative) -> Line:
        return Line(relative.label, relative.entity.name, "", self._noted(relative.evidence))

    def _letters(self, exchange: Correspondence) -> Line:
        is_sent, count = exchange.author == self._subject, len(exchange.letters)
        other = exchange.recipient if is_sent else exchange.author
        remark = wording.joined(f"{count:,} letter{'s' * (count > 1)}", wording.when(exchange.period))
        return Line("wrote to" if is_sent else "heard from", other.name, remark, self._noted(exchange.letters, False))

    def _associate(self, hop: Fact) -> Line:
        head, label, tail = _statement(hop)
        how = "named together" if wording.is_loose(hop) else f"{head} — {label} → {tail}"
        return Line(hop.tail.name, how, wording.attribution(hop), self._noted(hop.evidence))

    def _noted(self, quotes: Iterable[Quote], with_words: bool = True) -> int:
        notes = [
            f"{wording.source(each)}: {_quoted(each)}" if with_words else f"{wording.source(each)}." for each in quotes
        ]
        self.footnotes.append(" ".join(dict.fromkeys(notes)))
        return len(self.footnotes)


def _aliases(person: Entity) -> str:
    return f"Also called {'; '.join(person.aliases)}." if person.aliases else ""


def _statement(fact: Fact) -> tuple[str, str, str]:
    head, label, tail = wording.statement(fact)
    is_date = (fact.head if fact.inverse else fact.tail).type == "date" and iso_prefix(tail) == tail
    return head, label, in_words(tail) if is_date else tail


def _quoted(quote: Quote) -> str:
    return f"“{' '.join(quote.text.split())}”"
