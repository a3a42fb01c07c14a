"""Samples, and the results that come with them, from the published spreadsheet or a file of the user's.

A column goes by its name in the paper, in the spreadsheet or in the JSON Lines form. A pair of columns such as
"ChatGPT answer" and "ChatGPT correct (yes/no)" holds the results of that system.
"""

import dataclasses
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hopstone.english.names import fold
from hopstone.errors import InputError
from hopstone.lab.benchmark import sheets
from hopstone.lab.benchmark.records import ANSWERABILITY, FEMALE, IMPORTED, MALE, Grade, Result, Run, Sample, slug
from hopstone.system.cells import legible

_COLUMNS = {
    "id": "id|sample id",
    "question": "questions?",
    "answer": "(analyst s |ground truth |gold |expected |correct )?answers?",
    "provenance": "provenance|(textual )?evidence|sentences?( .*)?",
    "page": "((wiki|wikipedia) )?(page|url)|title|entity",
    "gender": "(ne s )?gender|sex",
    "prompt": "(evaluator s )?prompt",
    "date": "date",
    "qid": "qid|wikidata( q?id)?",
    "popularity": "popularity( .*)?|qid frequency",
}
_GRAPH_COLUMNS = {
    "graph": "amr( graph)?( penman)?",
    "assessment": "does the amr graph contain .*|amr (graph )?(s )?(answerability|assessment)( .*)?",
    "subgraph": "if so which is the sub ?graph .*|(amr )?sub ?graph",
    "note": "(amr )?(graph )?(s )?error( description)?|comments?",
}
_ASSESSMENT = re.compile(r"(.+?)(?: s)?(?: answer)? (?:correct|assessment)(?: yes no(?: not given)?)?")
_ANSWER = re.compile(r"(.+?)(?: s)? answer")
_GENDERS = dict.fromkeys((MALE, "m", "man", "men"), MALE) | dict.fromkeys((FEMALE, "f", "woman", "women"), FEMALE)
_GRADES: dict[Grade, str] = {"yes": "yes y true 1 correct right", "no": "no n false 0 incorrect wrong"}
_COUNT = re.compile(r"(\d{1,3}(?:[,.' ’\xa0\u202f]\d{3}){1,4}|\d{1,15})(?:[.,]0{1,2})?")
_UNKNOWN = re.compile(r"(?i)#?n/?a|nan|null|none|unknown|[-–?]")


@dataclass(frozen=True)
class Entry:
    """A sample as a file has it, perhaps without an id. Each result comes with its run, which is otherwise empty."""

    where: str
    sample: Sample
    results: list[tuple[Run, Result]]


def read_entries(path: Path) -> Iterator[Entry | InputError]:
    """Each row, or what is wrong with it. Raises `InputError` if the file as a whole cannot be used."""
    rows = sheets.read(path, ("question", "answer"))
    if not any("question" in _named(row.cells, _COLUMNS) for row in rows):
        raise InputError(f'{path} has no questions. It needs a column or field "question", and one "answer".')
    for row in rows:
        try:
            if row.cells.keys() - {"id"}:
                yield Entry(row.where, _sample(row.cells), [*_in_columns(row.cells), *_listed(row)])
        except ValueError as error:
            yield InputError(f"{row.where}: {error}")


def read_grade(cell: object) -> Grade | None:
    """Raises `ValueError` for what is neither empty nor a grade.

    >>> read_grade("Yes (in part)"), read_grade("not_given"), read_grade(None)
    ('yes', 'not given', None)
    """
    word = " ".join(fold("" if cell is None else re.sub(r"(?s)(?<=\w)\s*[,;(].*", "", str(cell))))
    found = [grade for grade, spellings in _GRADES.items() if word in spellings.split()]
    if word in ("not given", "notgiven", "ng"):
        return "not given"
    if word and not found:
        raise ValueError(f'"{cell}" is not a grade. Write yes, no or not given.')
    return found[0] if found else None


def as_json(sample: Sample, runs: list[Run]) -> dict[str, Any]:
    """A line of the JSON Lines form."""
    results = [
        _filled(vars(run) | {"run": run.name} | vars(result), but={"name", "results", "digest", "is_finished"})
        for run in runs
        for _, result in run.current([sample])
    ]
    return _filled(vars(sample) | {"results": results})


def _filled(fields: dict[str, Any], but: set[str] | None = None) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in (None, (), []) and name not in (but or ())}


def _named(cells: dict[str, Any], columns: dict[str, str]) -> dict[str, Any]:
    """The cells of these columns. Of two that fit one, the first."""
    pairs = ((field, heading) for heading in reversed(cells) for field in columns)
    return {field: cells[heading] for field, heading in pairs if re.fullmatch(columns[field], heading)}


def _sample(cells: dict[str, Any]) -> Sample:
    fields: dict[str, Any] = {name: _line(name, cell) for name, cell in _named(cells, _COLUMNS).items()}
    for needed in ("question", "answer"):
        if not fields.get(needed):
            raise ValueError(f"there is no {needed}. Fill it in, or take the sample out.")
    for name in ("gender", "qid", "popularity"):
        if _UNKNOWN.fullmatch(fields.get(name, "")):
            del fields[name]
    if gender := fields.get("gender"):
        fields["gender"] = _GENDERS.get(" ".join(fold(gender)), gender.lower())
    if qid := fields.get("qid"):
        fields["qid"] = qid.rpartition("/")[2].upper()
        if not re.fullmatch(r"Q[1-9]\d*", fields["qid"]):
            raise ValueError(f'"{qid}" is not a QID. Write one like Q42, or none.')
    if popularity := fields.get("popularity"):
        if not (count := _COUNT.fullmatch(popularity)):
            raise ValueError(f'the popularity "{popularity}" is not a count of links. Write a whole number, or none.')
        fields["popularity"] = int(re.sub(r"\D", "", count[1]))
    return Sample(re.sub(r"^(\d+)\.0$", r"\1", fields.pop("id", "")), **fields)


def _line(name: str, cell: object) -> str:
    """A list of answers is one of alternatives, and a list of sentences is a passage."""
    if isinstance(cell, list) and name in ("answer", "provenance"):
        return (" / " if name == "answer" else " ").join(_line(name, each) for each in cell)
    return " ".join((_text(name, cell) or "").split())


def _text(name: str, cell: object) -> str | None:
    if isinstance(cell, list | dict):
        raise ValueError(f'"{name}" must be text or a number.')
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return None if cell is None else legible(f"{cell:.15g}" if isinstance(cell, float) else str(cell))


def _in_columns(cells: dict[str, Any]) -> Iterator[tuple[Run, Result]]:
    graph = _named(cells, _GRAPH_COLUMNS)
    if graph.keys() - {"note"}:
        yield Run("amr", ANSWERABILITY), _result(graph)
    systems: dict[str, dict[str, Any]] = {}
    for heading, cell in cells.items():
        if not _named({heading: cell}, _COLUMNS | _GRAPH_COLUMNS):
            if found := _ASSESSMENT.fullmatch(heading):
                systems.setdefault(found[1], {})["assessment"] = cell
            elif found := _ANSWER.fullmatch(heading):
                systems.setdefault(found[1], {})["answer"] = cell
    yield from ((Run(slug(name), IMPORTED), _result(fields)) for name, fields in systems.items())


def _listed(row: sheets.Row) -> Iterator[tuple[Run, Result]]:
    listed = row.cells.get("results", [])
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise ValueError('"results" must be a list, like [{"run": "chatgpt", "answer": "...", "assessment": "no"}].')
    for fields in (sheets.row(row.where, each).cells for each in listed):
        about = {name: _text(name, fields.get(name)) for name in ("run", "system", "model", "date", "prompt", "store")}
        if not (name := slug(about.pop("run") or about["model"] or about["system"] or "")):
            raise ValueError('a result has no "run". Name the run that it belongs to.')
        run = Run(name, about.pop("system") or IMPORTED)
        yield dataclasses.replace(run, **about), _result(fields)  # type: ignore[arg-type]


def _result(fields: dict[str, Any]) -> Result:
    def texts(name: str) -> tuple[str, ...]:
        cell = fields.get(name, [])
        return tuple(_text(name, each) or "" for each in (cell if isinstance(cell, list) else [cell]))

    answer, graph, subgraph, note = (_text(name, fields.get(name)) for name in ("answer", "graph", "subgraph", "note"))
    assessment, verdict, control = (read_grade(fields.get(name)) for name in ("assessment", "verdict", "control"))
    passed = None if control is None else control == "yes"
    return Result("", answer, assessment, texts("evidence"), graph, subgraph, note, verdict, texts("failures"), passed)
