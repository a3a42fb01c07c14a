"""The part of a migration that SQL cannot do: working out whether the facts and events of an older store are so."""

import logging

from hopstone.store import Store
from hopstone.store.unassessed import Unassessed

_LONG = 20_000  # words, which take some seconds


def upgrade(store: Store) -> None:
    """A document at a time, so that the next opening takes up one that was cut short."""
    waiting = Unassessed(store.database)
    if (words := waiting.words()) > _LONG:
        message = "Upgrading %s, which has %s words to read again. It is safe to stop this."
        if store.database.is_read_only():
            message += " It is read-only, so this is not kept: open a copy that you may write, to do it only once."
        logging.getLogger("hopstone").warning(message, store.database.path, f"{words:,}")
    while True:
        with store.database.reading():
            if (first := waiting.first()) is None:
                return
            row, name = first
            document, analysis = store.documents.get(name), waiting.analysis(row)
        from hopstone.nlp.reassessment import reassess  # which loads spaCy

        sentences = list(reassess(document, analysis))
        with store.database.upgrading():
            waiting.settle(row, sentences)
