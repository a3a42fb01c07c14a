"""Running a SPARQL query so that it reads this dataset, and does nothing else.

pyoxigraph cannot be interrupted, and some queries overflow its stack. So each runs in a process of its own,
`worker`, which can be killed and can crash alone. Updates need no guard: that process calls only the query parser,
and opens the database read-only.
"""

import functools
import os
import pickle
import re
import string
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyoxigraph import NamedNode

from hopstone.errors import HopstoneError, InputError, ParseError, QueryTimeoutError, StoreError
from hopstone.rdf import suggestions, worker
from hopstone.rdf.reach import stays_in_core
from hopstone.rdf.results import Result
from hopstone.rdf.terms import GRAPH, PREFIXES
from hopstone.system.controls import require_utf8

LONGEST = 100_000  # characters
DEEPEST = 60  # brackets within brackets
MEMORY = 2**30  # bytes, for a query that has a time limit

_GLANCE = 0.1  # seconds between looks at whether a query is still wanted
_POSITION = re.compile(r"error at (\d+):(\d+): (.*)", re.DOTALL)
_EXPLANATION = re.compile(r"\b[A-Z][A-Za-z*]*(?: [\w*-]+){2,}")  # such as "Prefix not found", among the expected tokens
_UPDATE = re.compile(r"(?<![\w?$:-])(INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|COPY|MOVE|ADD|WITH)(?![\w:-])", re.IGNORECASE)
_TEXT = re.compile(r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|<[^\s<>()]*>|#.*""")
_ESCAPED_ASCII = re.compile(r"\\(?:u|U0000)00([0-7][0-9A-Fa-f])")
_NO_SERVICE = "SERVICE is not allowed, since it would send your documents' words to another machine."


@dataclass(frozen=True)
class Query:
    """A query and its bounds. The graphs, if there are any, take the place of its `FROM` and `FROM NAMED`.

    >>> Query("SELECT * WHERE { ?s ?p }").check()
    Traceback (most recent call last):
    hopstone.errors.ParseError: line 1, column 25: the query does not parse at or just before this point.
    """

    text: str
    timeout: float | None = None
    limit: int | None = None
    default_graphs: Sequence[str] = ()
    named_graphs: Sequence[str] = ()
    stop: threading.Event | None = None

    def __post_init__(self) -> None:
        if self.timeout is not None and not self.timeout > 0:
            raise InputError(f"The timeout must be more than 0 seconds, not {self.timeout}.")
        if self.limit is not None and self.limit < 1:
            raise InputError(f"The limit must be at least 1, not {self.limit}.")
        require_utf8(self.text, *self.default_graphs, *self.named_graphs)
        _check_size(self.text)

    @functools.cached_property
    def needs_whole(self) -> bool:
        """Whether it may match in the sentences' graphs."""
        return not stays_in_core(self.text)

    def check(self) -> None:
        """Raise what is wrong with the query, without a dataset."""
        self._send(None)

    def run(self, database: Path) -> Result:
        """Check the query, and run it on a pyoxigraph database that nothing is writing to."""
        form, variables, rows, absent, present = self._send(str(database))
        code = _TEXT.sub("", self.text)
        names = suggestions.terms(code)
        doubts = (
            *suggestions.absent_terms(map(names.__getitem__, absent), present, self.needs_whole),
            *suggestions.stray_variables(code),
        )
        kept = tuple(rows[: self.limit])
        return Result(form, variables, kept, truncated=len(kept) < len(rows), note=" ".join(doubts) or None)

    def _send(self, database: str | None) -> Any:
        text = self.text.removeprefix("\ufeff")
        probe = _without_service(text)
        graphs = _nodes(self.default_graphs), _nodes(self.named_graphs)
        request = {
            "text": text,
            "probe": probe,
            "probe_for_from": _misspell(probe, "from"),
            "prefixes": PREFIXES,
            "database": database,
            "graphs": graphs if any(graphs) else None,
            "limit": self.limit and min(self.limit + 1, sys.maxsize),
            "memory": MEMORY if self.timeout else None,
            "terms": list(suggestions.terms(_TEXT.sub("", text))),
            "samples": [GRAPH[name] for name in ("vocabulary", "facts", "entities", "meta")],
        }
        match reply := _call_worker(request, self.timeout, self.stop):
            case SyntaxError():
                raise _explain(text, reply)
            case OSError():
                raise StoreError(f"The RDF cache {database} cannot be read ({reply}). It can safely be deleted.")
            case Exception():
                raise InputError(f"The query cannot be run: {reply}.")
        return reply


def _call_worker(request: dict[str, Any], timeout: float | None, stop: threading.Event | None) -> object:
    try:
        done = _run(pickle.dumps(request), timeout, stop)
    except OSError as error:
        raise HopstoneError(f"No process can be started for the query ({error}). Close other programs.") from error
    if done.returncode == 0:
        return pickle.loads(done.stdout)
    if done.returncode == worker.OUT_OF_MEMORY or re.search(rb"memory allocation|bad_alloc|MemoryError", done.stderr):
        cap = f" at its limit of {MEMORY // 2**20:,} MB" if timeout else ""
        raise InputError(f"The query ran out of memory{cap}. Narrow its patterns, or give it a LIMIT.")
    said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"status {done.returncode}"
    raise InputError(
        f"The query crashed the SPARQL engine ({said}), as thousands of operators in a row can. Simplify it."
    )


def _run(request: bytes, timeout: float | None, stop: threading.Event | None) -> subprocess.CompletedProcess[bytes]:
    command = [sys.executable, "-P", worker.__file__, str(os.getpid())]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    began, pipe = time.monotonic(), subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment) as process,
        ThreadPoolExecutor(1) as thread,
    ):
        try:
            output = thread.submit(process.communicate, request)
            while not wait([output], _GLANCE).done:
                if stop and stop.is_set():
                    raise QueryTimeoutError("The query was stopped at its caller's wish.")
                if timeout and time.monotonic() - began > timeout:
                    raise QueryTimeoutError(
                        f"The query was stopped at its time limit of {timeout:g} s. "
                        "Narrow its patterns, or give it a LIMIT."
                    )
        finally:
            process.kill()
    return subprocess.CompletedProcess(command, process.returncode, *output.result())


def _check_size(text: str) -> None:
    if len(text) > LONGEST:
        raise InputError(f"The query has {len(text):,} characters, and the limit is {LONGEST:,}. Shorten it.")
    depth = 0
    for bracket in re.findall(r"[][(){}]", _TEXT.sub("", text)):
        depth += 1 if bracket in "[({" else -1
        if depth > DEEPEST:
            raise InputError(f"The query's brackets are nested more than {DEEPEST} deep. Flatten it.")


def _nodes(iris: Sequence[str]) -> list[NamedNode]:
    nodes = []
    for iri in dict.fromkeys([iris] if isinstance(iris, str) else iris):
        try:
            nodes.append(NamedNode(iri))
        except ValueError as error:
            raise InputError(f'The graph "{iri}" is not an IRI ({error}). Write it in full.') from error
    return nodes


def _without_service(text: str) -> str:
    """The probe that `worker` explains. SPARQL lets an escape spell a keyword, and misspelling would miss that."""
    unescaped = _ESCAPED_ASCII.sub(lambda match: chr(int(match[1], 16)), text)
    if unescaped.lower().count("service") > text.lower().count("service"):
        raise InputError(_NO_SERVICE)
    return _misspell(text, "service")


def _misspell(text: str, keyword: str) -> str:
    """Change the keyword's last letter, keeping its case, to make a word that `text` does not have."""
    stem = keyword[:-1]
    if keyword not in text.lower():
        return text
    letter = next((letter for letter in string.ascii_lowercase if stem + letter not in text.lower()), None)
    if letter is None:
        raise InputError(f"The query has too many words like {keyword!r} to be checked. Rename some of them.")
    return re.sub(
        f"({stem})({keyword[-1]})",
        lambda match: match[1] + (letter.upper() if match[2].isupper() else letter),
        text,
        flags=re.IGNORECASE | re.ASCII,
    )


def _explain(text: str, error: SyntaxError) -> InputError:
    """The parser has said no; the rest only chooses the words for it."""
    match = _POSITION.search(str(error))
    line, column, expected = (int(match[1]), int(match[2]), match[3]) if match else (1, 1, str(error))
    code = _TEXT.sub("", "\n".join(text.split("\n")[:line]))
    if re.search(r"(?<![\w?$:-])SERVICE\b", code, re.IGNORECASE):
        return InputError(_NO_SERVICE)
    if update := _UPDATE.search(code):
        return InputError(
            f"{update[1].upper()} is not allowed: SPARQL here only reads. Add or remove documents instead."
        )
    if "Prefix not found" in expected and (problem := suggestions.unknown_prefix(code)):
        return ParseError(f"line {line}, column {column}: {problem}", line, column)
    hint = _EXPLANATION.search(expected)
    problem = hint[0][0].lower() + hint[0][1:] if hint else "the query does not parse at or just before this point"
    return ParseError(f"line {line}, column {column}: {problem}.", line, column)
