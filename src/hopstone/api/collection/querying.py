"""The three kinds of query.

Each may be kept to a scope: the documents and folders `within`, those dated `after` and `before` (both included), and
those by an `author`.
"""

from dataclasses import replace
from typing import Literal

from hopstone.api.collection.base import Base
from hopstone.errors import InputError
from hopstone.query.llm import LanguageModel, worded
from hopstone.query.scope import Within, resolve
from hopstone.records import Answer, Connection, Hit, Page
from hopstone.system.controls import require_utf8

_LONGEST_QUERY = 10_000  # characters


class Querying(Base):
    def search(
        self,
        query: str,
        k: int = 5,
        *,
        offset: int = 0,
        within: Within = None,
        after: str | None = None,
        before: str | None = None,
        author: str | None = None,
    ) -> Page[Hit]:
        """The `k` passages after the first `offset` that match a query, best first. `total` counts them all.

        Unless it is a question, the query may have "exact phrases", -word, one OR other, and prefix*.
        """
        from hopstone.query.search.hits import search_with_operators
        from hopstone.query.search.index import Index

        _require_positive(k)
        require_utf8(query)
        if offset < 0:
            raise InputError(f"The offset must be at least 0, not {offset}.")
        if len(query) > _LONGEST_QUERY:
            raise InputError(f"The query has {len(query):,} characters. Keep it under {_LONGEST_QUERY:,}.")
        with self._store.database.reading():
            scope = resolve(self._store, within, after, before, author)
            return search_with_operators(self._store, Index(self._store, scope), query, k, offset)

    def ask(
        self,
        question: str,
        mode: Literal["auto", "graph", "reader"] = "auto",
        *,
        llm: LanguageModel | None = None,
        within: Within = None,
        after: str | None = None,
        before: str | None = None,
        author: str | None = None,
    ) -> Answer:
        """The answer and the sentences that prove it. Its `text` is None if the documents don't say.

        An `llm` is sent the question and the evidence, and puts the answer into a sentence if it can do so faithfully.
        """
        from hopstone.query.answering.asking import ask
        from hopstone.query.search.index import Index

        require_utf8(question)
        if mode not in ("auto", "graph", "reader"):
            raise InputError(f'There is no mode "{mode}". Use "auto", "graph" or "reader".')
        with self._store.database.reading():
            scope = resolve(self._store, within, after, before, author)
            answer = ask(self._store, Index(self._store, scope), question, mode)
        answer = replace(answer, note=" ".join(filter(None, (answer.note, scope.note))) or None)
        return worded(answer, question, llm) if llm else answer

    def relate(
        self,
        head: str,
        tail: str,
        k: int = 5,
        *,
        score: Literal["default", "paper"] = "default",
        strict: bool = False,
        within: Within = None,
        after: str | None = None,
        before: str | None = None,
        author: str | None = None,
    ) -> Connection:
        """The `k` best paths between two names or entity ids. Raises `UnknownNameError`, with near matches.

        With `strict`, a bridge must be connected to both ends in the knowledge base.
        """
        from hopstone.query.bridges.pathfinding import PathFinder
        from hopstone.query.bridges.paths import relate
        from hopstone.query.bridges.retrieval import Retriever

        _require_positive(k)
        require_utf8(head, tail)
        if score not in ("default", "paper"):
            raise InputError(f'There is no score "{score}". Use "default" or "paper".')
        with self._store.database.reading():
            scope = resolve(self._store, within, after, before, author)
            finder = PathFinder(self._store, lambda: self._store.current(Retriever), score, strict, scope)
            return relate(self._store, finder, head, tail, k, scope)


def _require_positive(k: int) -> None:
    if k < 1:
        raise InputError(f"k must be at least 1, not {k}.")
