"""An answer or a connection as Markdown, with a citation under each quote."""

import re
from collections.abc import Iterable, Iterator

from hopstone.api.pages import wording
from hopstone.records import Answer, Connection, Fact, Hit, Quote
from hopstone.system.controls import legible, plain

_MARKUP = re.compile(r"[\\`*\[\]<>&|~$#]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def page(result: object, title: str | None) -> str:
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


def _quotes(quotes: Iterable[Quote | Hit]) -> Iterator[str]:
    return (f"> “{_text(quote.text)}”\n>\n> — {_text(wording.citation(quote))}" for quote in quotes)


def _text(text: str) -> str:
    r"""On one line, and with nothing that Markdown would obey.

    >>> print(_text("scan_04 *is*\n<b>[torn](x)"))
    scan_04 \*is\* \<b\>\[torn\](x)
    """
    return _MARKUP.sub(r"\\\g<0>", legible(plain(text)).strip())
