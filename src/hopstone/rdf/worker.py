"""The program that runs one SPARQL query: a request on standard input, a reply on standard output.

It is started by its path and imports nothing of Hopstone, so that it starts in a few hundredths of a second.

pyoxigraph follows `SERVICE` to any address, cannot be told not to, and does not show its parse of a query. Looking
for the word is not enough: it may be part of a string, a name or a comment, and the parser needs no space around
it. So the parser itself is asked. It is first given a `probe`, in which the word is misspelt wherever it occurs. That
leaves every string, name and comment valid, so if the probe parses, the word was nowhere a keyword.
"""

import contextlib
import itertools
import os
import pickle
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyoxigraph import Literal, NamedNode, QueryBoolean, QuerySolutions, QueryTriples, Store, Variable

OUT_OF_MEMORY = 3  # an exit status
_SAMPLE = 10_000  # triples


def main() -> None:
    threading.Thread(target=die_with_parent, args=[int(sys.argv[1])], daemon=True).start()
    request = pickle.load(sys.stdin.buffer)
    try:
        try:
            reply: object = _answer(**request)
        except (SyntaxError, RuntimeError, OSError, ValueError) as error:
            reply = error
        pickle.dump(reply, sys.stdout.buffer)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)


def _answer(
    text: str,
    probe: str,
    probe_for_from: str,
    prefixes: dict[str, str],
    database: str | None,
    graphs: tuple[list[NamedNode], list[NamedNode]] | None,
    limit: int | None,
    memory: int | None,
    terms: list[str],
    samples: list[NamedNode],
) -> tuple[str, tuple[str, ...], list[tuple[object, ...]], list[str], set[str]] | None:
    """The form, the variables and up to `limit` rows. With no database, the query is only checked.

    If something was not found, there follow the `terms` that no triple has, and some that the `samples` do have.
    """
    store = Store.read_only(database) if database else None
    _restrain(memory)
    _parse(probe, prefixes)
    if store is None:
        return None
    if graphs:
        found = store.query(text, prefixes=prefixes, default_graph=[*graphs[0]], named_graphs=[*graphs[1]])
    else:
        is_union = probe_for_from == probe or _parses(probe_for_from, prefixes)
        found = store.query(text, prefixes=prefixes, use_default_graph_as_union=is_union)
    form, variables, rows = _rows(found, limit)
    is_empty = not found if isinstance(found, QueryBoolean) else not rows
    is_wanting = is_empty or any(all(cell is None for cell in column) for column in zip(*rows, strict=True))
    absent = [term for term in terms if not _occurs(store, term)] if is_wanting else []
    return form, variables, rows, absent, _vocabulary(store, samples) if absent else set()


def _rows(
    found: QueryBoolean | QueryTriples | QuerySolutions, limit: int | None
) -> tuple[str, tuple[str, ...], list[tuple[object, ...]]]:
    if isinstance(found, QueryBoolean):
        return "ask", ("answer",), [(Literal(bool(found)),)]
    if isinstance(found, QueryTriples):
        triples = _distinct((triple.subject, triple.predicate, triple.object) for triple in found)
        return "graph", ("subject", "predicate", "object"), list(itertools.islice(triples, limit))
    variables = tuple(variable.value for variable in found.variables)
    return "select", variables, list(itertools.islice(map(tuple, found), limit))


def _occurs(store: Store, iri: str) -> bool:
    term = NamedNode(iri)
    patterns = ((None, term, None), (None, None, term), (term, None, None))
    return any(next(store.quads_for_pattern(*pattern), None) for pattern in patterns)


def _vocabulary(store: Store, graphs: list[NamedNode]) -> set[str]:
    """The terms of the first few triples of each of these graphs, and of the whole dataset."""
    quads = (itertools.islice(store.quads_for_pattern(None, None, None, each), _SAMPLE) for each in (*graphs, None))
    return {term.value for quad in itertools.chain(*quads) for term in quad.triple if isinstance(term, NamedNode)}


def _parse(text: str, prefixes: dict[str, str]) -> None:
    """Raises `SyntaxError`. pyoxigraph cannot only parse, but a value for a variable that is not there stops it."""
    with contextlib.suppress(RuntimeError):
        Store().query(text, prefixes=prefixes, substitutions={Variable(f"v{os.urandom(8).hex()}"): Literal("")})


def _parses(text: str, prefixes: dict[str, str]) -> bool:
    try:
        _parse(text, prefixes)
    except SyntaxError:
        return False
    return True


def _distinct(rows: Iterable[tuple[object, ...]]) -> Iterator[tuple[object, ...]]:
    seen = set()
    for row in rows:
        if row not in seen:
            seen.add(row)
            yield row


def _restrain(memory: int | None) -> None:
    """Cap what the query may add to the heap, and leave no core file with the documents' words in it.

    Linux counts every thread's stack against the cap, used or not, and RocksDB has started some for each core.
    """
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if memory and sys.platform == "linux":
            with contextlib.suppress(ValueError, OSError):  # there is a lower cap already
                taken = int(Path("/proc/self/statm").read_bytes().split()[5]) * resource.getpagesize()
                resource.setrlimit(resource.RLIMIT_DATA, (taken + memory, taken + memory))


def die_with_parent(parent: int) -> None:
    while sys.platform != "win32":  # where an orphan keeps its parent's id
        if os.getppid() != parent:
            os._exit(1)
        time.sleep(0.5)


if __name__ == "__main__":
    main()
