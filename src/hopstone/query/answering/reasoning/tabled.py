"""What the rows of a table settle outright: a yes or a no, every row that fits, and how many those are."""

from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.finding.finder import MOST_ROWS, Finder
from hopstone.query.answering.grammar.descriptions import descriptions
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.reasoning.lists import joined
from hopstone.query.answering.reasoning.results import Result
from hopstone.query.answering.reasoning.simple import best_of

_LEAST_ITEM = 0.5  # for someone whom only prose adds to the list


def tabled(finder: Finder, question: Question) -> Result | None:
    """None leaves the question to the other kinds of reasoning, for which a cell is one candidate among the rest."""
    shape = form(question)
    if shape.wh == "how many" and shape.noun and (count := _counted(finder, question)):
        return count
    if not (cells := finder.cells(question)):
        return None
    if several := None if shape.is_polar else _each(finder, question, least=2):
        return several
    return best_of(finder, question, cells) if shape.is_polar or descriptions(question) else None


def _counted(finder: Finder, question: Question) -> Result | None:
    """Unless a cell such as "Number of children" gives the number itself."""
    at = question.find("how") or 0
    which = question.replacing(at, at + 2, "which")
    if finder.cells(question) and not any(each.is_subject for each in finder.cells(which)):
        return None
    if not (rows := _each(finder, which, least=1)) or rows.text is None:
        return rows
    return Result.reasoned(question, str(len(rows.candidates)), [rows], "Counted from those whom the documents name.")


def _each(finder: Finder, question: Question, least: int) -> Result | None:
    """Everyone whose row fits, or all of one row's cells under one heading."""
    cells = finder.cells(question)
    if len(cells) >= MOST_ROWS:
        return Result.silent(question, f"More than {MOST_ROWS} rows fit. Ask more narrowly, or use `hopstone sparql`.")
    items = {_meant(each): each for each in reversed(cells) if each.entity("") or least > 1}
    is_one_row = len({each.source.passage.id for each in cells}) == 1
    if len(items) < least or not (is_one_row or all(each.is_subject for each in cells)):
        return None
    others = [] if is_one_row else [each for each in finder.find(question) if each.cell is None and each.entity("")]
    items = {_meant(each): each for each in others if each.probability >= _LEAST_ITEM} | items
    return joined(finder, question, sorted(items.values(), key=lambda each: (each.source.passage.name, each.start)))


def _meant(candidate: Candidate) -> str:
    known = candidate.entity("")
    return known.entity.id if known else candidate.text
