"""An answer, a connection, a checked draft or a dossier as Markdown, with a citation for each quote."""

import re
from collections.abc import Iterable, Iterator

from hopstone.api.pages import wording
from hopstone.api.pages.outline import Line, Outline
from hopstone.records import Answer, CheckedDraft, Connection, Dossier, Fact, Finding, Hit, Quote
from hopstone.system.controls import legible, plain

_MARKUP = re.compile(r"[\\`*\[\]<>&|~$#]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def page(result: object, title: str | None) -> str:
    if isinstance(result, CheckedDraft):
        body = _draft(result)
    elif isinstance(result, Dossier):
        body = _dossier(Outline(result))
    else:
        assert isinstance(result, Answer | Connection)
        body = _answer(result) if isinstance(result, Answer) else _connection(result)
    return "\n\n".join([f"## {_text(wording.title(result, title))}", *body, f"_{wording.CAVEAT}_"]) + "\n"


def _answer(answer: Answer) -> Iterator[str]:
    yield f"**{wording.REFUSAL}**" if answer.text is None else f"**{_text(answer.text)}** {_qualifiers(answer)}"
    if answer.note:
        yield _text(answer.note)
    yield from _quotes(answer.evidence)
    for other in answer.conflicts:
        yield f"### Another source says: {_text(other.text or '')} {_qualifiers(other)}"
        yield from [_text(other.note)] if other.note else []
        yield from _quotes(other.evidence)
    if len(answer.steps) > 1:
        yield "### Steps"
        yield "\n".join(
            f"{number}. {_text(step.question)} **{_text(step.answer or wording.REFUSAL)}**"
            + "".join(f" ({_text(wording.citation(quote))})" for quote in step.evidence)
            for number, step in enumerate(answer.steps, 1)
        )
    if answer.nearest:
        yield "### The nearest passages"
        yield from _quotes(answer.nearest)


def _connection(connection: Connection) -> Iterator[str]:
    if connection.note:
        yield _text(connection.note)
    if not connection.paths:
        yield f"**{wording.UNCONNECTED}**"
    head, tail = _text(connection.head.name), _text(connection.tail.name)
    for relation in connection.relations[:3]:
        yield f"{head} — **{_text(relation.label)}** → {tail} ({wording.basis(relation)})"
    for number, path in enumerate(connection.paths, 1):
        yield f"### {number}. {_text(wording.route(path))}"
        for hop in path.hops:
            yield "**{}** — {} → **{}** {}".format(*map(_text, wording.statement(hop)), _qualifiers(hop))
            yield from _quotes(hop.evidence)


def _qualifiers(claim: Answer | Fact) -> str:
    return f"({_text(wording.qualifiers(claim))})"


def _draft(draft: CheckedDraft) -> Iterator[str]:
    """A claim that is not supported says so in the text too, where it cannot be missed."""
    yield wording.tally(draft.findings)
    pieces = []
    for text, number, finding in wording.stretches(draft):
        pieces.append(re.sub(r"\S(?:[^\n]*\S)?", lambda line: _text(line[0]), text))
        if finding:
            pieces.append(f" **({finding.verdict})**" * (finding.verdict != "supported") + f"[^{number}]")
    yield re.sub(r"(?<=\d\])[:(]", r"\\\g<0>", "\n".join(line.strip() for line in "".join(pieces).splitlines())).strip()
    for number, finding in enumerate(draft.findings, 1):
        yield f"[^{number}]: " + " ".join(_footnote(finding))


def _footnote(finding: Finding) -> Iterator[str]:
    yield f"**{finding.verdict.capitalize()}** ({wording.confidence(finding)}): {_text(finding.claim)}"
    yield from [_text(finding.note)] if finding.note else []
    for quote in finding.evidence:
        yield f"{wording.bearing(quote, finding)}: “{_text(quote.text)}” ({_text(wording.citation(quote))})."


def _dossier(outline: Outline) -> Iterator[str]:
    yield from [_text(outline.preamble)] if outline.preamble else []
    yield from [] if outline.sections else [wording.NOTHING_SAID]
    for section in outline.sections:
        yield f"### {section.heading}"
        yield from ["\n".join(f"- {_line(each)}" for each in section.lines)] if section.lines else []
        for accounts in section.disagreements:
            headings = [f"Account {number}" for number in range(1, len(accounts) + 1)]
            yield "\n".join(
                f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(accounts), map(_line, accounts))
            )
    yield from (f"[^{number}]: {_text(note)}" for number, note in enumerate(outline.footnotes, 1))


def _line(line: Line) -> str:
    lead, remark = line.lead and f"**{_text(line.lead)}**: ", line.remark and f" _({_text(line.remark)})_"
    return f"{lead}{_text(line.text)}[^{line.note}]{remark}"


def _quotes(quotes: Iterable[Quote | Hit]) -> Iterator[str]:
    return (f"> “{_text(quote.text)}”\n>\n> — {_text(wording.citation(quote))}" for quote in quotes)


def _text(text: str) -> str:
    r"""On one line, and with nothing that Markdown would obey.

    >>> print(_text("scan_04 *is*\n<b>[torn](x)"))
    scan_04 \*is\* \<b\>\[torn\](x)
    """
    return _MARKUP.sub(r"\\\g<0>", legible(plain(text)).strip())
