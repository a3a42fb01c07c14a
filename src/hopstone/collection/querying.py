"""The three kinds of query."""

from typing import TYPE_CHECKING, Literal

from hopstone.collection.base import Base
from hopstone.errors import InputError
from hopstone.records import (
    Answer,
    Connection,
    Hit,
)

if TYPE_CHECKING:
    pass


class Querying(Base):
    def search(self, query: str, k: int = 5) -> list[Hit]:
        """The `k` passages that bear most on a query, best first."""
        from hopstone.search.hits import search
        from hopstone.search.index import Index

        _require_positive(k)
        with self._store.database.reading():
            return search(self._store, self._current(Index), query, k)

    def ask(self, question: str, mode: Literal["auto", "reader"] = "auto") -> Answer:
        """The answer and the sentence that proves it. Its `text` is None if the documents don't say."""
        from hopstone.answering.asking import ask
        from hopstone.search.index import Index

        if mode not in ("auto", "reader"):
            raise InputError(f'The mode "{mode}" is not available. Use "auto" or "reader".')
        with self._store.database.reading():
            return ask(self._store, self._current(Index), question)

    def relate(
        self, head: str, tail: str, k: int = 5, *, score: Literal["default", "paper"] = "default", strict: bool = False
    ) -> Connection:
        """The `k` best paths between two names or entity ids. Raises `UnknownNameError`, with near matches.

        With `strict`, a bridge must be connected to both ends in the knowledge base.
        """
        from hopstone.bridges.finder import Finder
        from hopstone.bridges.paths import relate
        from hopstone.bridges.retrieval import Retriever

        _require_positive(k)
        if score not in ("default", "paper"):
            raise InputError(f'There is no score "{score}". Use "default" or "paper".')
        with self._store.database.reading():
            finder = Finder(self._store, lambda: self._current(Retriever), score, strict)
            return relate(self._store, finder, head, tail, k)


def _require_positive(k: int) -> None:
    if k < 1:
        raise InputError(f"k must be at least 1, not {k}.")
