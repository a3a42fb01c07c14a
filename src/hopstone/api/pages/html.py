"""Results as HTML that needs no script and no other file. The templates escape whatever they are given."""

import dataclasses
import functools
import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any

import jinja2

from hopstone.api.pages import drawings, wording
from hopstone.api.pages.outline import Outline
from hopstone.records import Answer, CheckedDraft, Connection, Dossier, Entity, Fact, Finding, Hit, Mention, Path, Quote
from hopstone.system.controls import shown

_MACROS = {Answer: "answer", Connection: "connection", Path: "path", Fact: "fact", Quote: "quote", Hit: "hit"}
_MACROS |= {Mention: "mention", Entity: "entity", Finding: "finding", CheckedDraft: "draft", Dossier: "dossier"}
_MOST_SHOWN = 25  # of a list in a notebook


def page(result: object, title: str | None) -> str:
    return render("page.html", title=wording.title(result, title), macro=_MACROS[type(result)], result=result)


def fragment(result: object) -> str | None:
    """A record, or a list of them or of SPARQL's rows, for a notebook. None leaves it to show the `repr`."""
    items = result if isinstance(result, Sequence) else [result]
    if not len(items):
        return None
    first, total = list(items[:_MOST_SHOWN]), getattr(items, "total", len(items))
    macro = _MACROS.get(type(first[0]))
    rows = None if macro else [_cells(each) for each in first]
    return render("notebook.html", macro=macro, shown=first, rows=rows, total=total)


def render(template: str, **values: object) -> str:
    return shown(_templates().get_template(template).render(**values))


@functools.cache
def stylesheet() -> str:
    """The look of quotes, answers and paths, which the web page shares."""
    folder = files(__package__) / "styles"
    return "".join((folder / f"{name}.css").read_text("utf-8") for name in ("theme", "evidence", "stones", "dossier"))


def _cells(row: Any) -> dict[str, object]:
    values = row if isinstance(row, Mapping) else {f.name: getattr(row, f.name) for f in dataclasses.fields(row)}
    return {
        name: value.name if isinstance(value, Entity) else value.text if isinstance(value, Quote) else value
        for name, value in values.items()
    }


def _marked(text: str, terms: Sequence[str | None], are_names: bool = False) -> Iterator[tuple[str, bool]]:
    r"""The text in pieces, each with whether it is one of the terms.

    >>> list(_marked("Ada met Piet\nOost.", ["Piet Oost"]))
    [('Ada met ', False), ('Piet\nOost', True), ('.', False)]
    """
    wanted = sorted((term for term in terms if term and term.strip()), key=len, reverse=True)
    pattern = "|".join(r"\s+".join(map(re.escape, term.split())) for term in wanted)
    ending = r"(?!\s+[A-Z])" if are_names else ""  # the "Lothair" of "Lothair I" is someone else
    pieces = re.split(rf"(?<!\w)({pattern})(?!\w){ending}", text) if pattern else [text]
    return ((piece, bool(at % 2)) for at, piece in enumerate(pieces))


@functools.cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(wording=wording, marked=_marked, stylesheet=" ".join(stylesheet().split()))
    templates.globals.update(Outline=Outline, drawings=drawings)
    return templates
