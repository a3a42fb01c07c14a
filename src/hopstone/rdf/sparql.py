"""Running a SPARQL query so that it reads this dataset, and does nothing else.

pyoxigraph follows `SERVICE` to any address, cannot be told not to, and does not show its parse of a query. Looking
for the word is not enough: it may be part of a string, a name or a comment, and the parser needs no space around
it. So the parser itself is asked. The word is misspelt wherever it occurs, which leaves every string, name and
comment valid. If the query still parses, the word was nowhere a keyword.
"""

import re
import string
from dataclasses import dataclass

from pyoxigraph import Store

from hopstone.errors import InputError, ParseError
from hopstone.rdf.results import Result
from hopstone.rdf.terms import PREFIXES

LONGEST = 100_000  # characters
DEEPEST = 60  # brackets within brackets; the parser recurses, and a stack overflow there ends the process

_POSITION = re.compile(r"error at (\d+):(\d+): (.*)", re.DOTALL)
_EXPLANATION = re.compile(r"\b[A-Z][A-Za-z*]*(?: [\w*-]+){2,}")  # such as "Prefix not found", among the expected tokens
_UPDATE = re.compile(r"^\s*(INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|COPY|MOVE|ADD|WITH)\b", re.IGNORECASE | re.MULTILINE)
_TEXT = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|<[^\s<>()]*>|#.*""")


@dataclass(frozen=True)
class Query:
    """A query that parses and calls no service. With `FROM` it has chosen its own default graph."""

    text: str
    has_from: bool

    def run(self, store: Store) -> Result:
        try:
            return Result.of(store.query(self.text, prefixes=PREFIXES, use_default_graph_as_union=not self.has_from))
        except RuntimeError as error:
            raise _failed(error) from error


def prepare(text: str) -> Query:
    """Check a query before the dataset is touched.

    >>> prepare("SELECT * WHERE { ?s ?p }")
    Traceback (most recent call last):
    hopstone.errors.ParseError: line 1, column 25: the query does not parse at or just before this point.
    """
    text = text.removeprefix("\ufeff")
    _check_size(text)
    probe = _misspell(text, "service")
    if error := _syntax_error(probe):
        raise _explain(text, error)
    return Query(text, has_from="from" in text.lower() and _syntax_error(_misspell(probe, "from")) is not None)


def _check_size(text: str) -> None:
    if len(text) > LONGEST:
        raise InputError(f"The query has {len(text):,} characters, and the limit is {LONGEST:,}. Shorten it.")
    depth = 0
    for bracket in re.findall(r"[][(){}]", _TEXT.sub("", text)):
        depth += 1 if bracket in "[({" else -1
        if depth > DEEPEST:
            raise InputError(f"The query's brackets are nested more than {DEEPEST} deep. Flatten it.")


def _misspell(text: str, keyword: str) -> str:
    """Change the keyword's last letter, keeping its case, to make a word that `text` does not have."""
    stem = keyword[:-1]
    letter = next((letter for letter in string.ascii_lowercase if stem + letter not in text.lower()), None)
    if letter is None:
        raise InputError(f"The query has too many words like {keyword!r} to be checked. Rename some of them.")
    return re.sub(
        f"({stem})({keyword[-1]})",
        lambda match: match[1] + (letter.upper() if match[2].isupper() else letter),
        text,
        flags=re.IGNORECASE | re.ASCII,
    )


def _syntax_error(text: str) -> SyntaxError | None:
    try:
        Store().query(text, prefixes=PREFIXES)
    except SyntaxError as error:
        return error
    except (RuntimeError, UnicodeError) as error:
        raise _failed(error) from error
    return None


def _explain(text: str, error: SyntaxError) -> InputError:
    """The parser has said no; the rest only chooses the words for it."""
    match = _POSITION.search(str(error))
    line, column, expected = (int(match[1]), int(match[2]), match[3]) if match else (1, 1, str(error))
    code = _TEXT.sub("", "\n".join(text.split("\n")[:line]))
    if re.search(r"(?<![\w?$:-])SERVICE\b", code, re.IGNORECASE):
        return InputError("SERVICE is not allowed, since it would send your documents' words to another machine.")
    if update := _UPDATE.search(code):
        return InputError(
            f"{update[1].upper()} is not allowed: SPARQL here only reads. Add or remove documents instead."
        )
    hint = _EXPLANATION.search(expected)
    problem = hint[0][0].lower() + hint[0][1:] if hint else "the query does not parse at or just before this point"
    return ParseError(f"line {line}, column {column}: {problem}.", line, column)


def _failed(error: Exception) -> InputError:
    return InputError(f"The query cannot be run: {error}.")
