"""The part of a migration that SQL cannot do: working out whether the facts and events of an older store are so."""

from hopstone.store import Store
from hopstone.store.unassessed import Unassessed


def upgrade(store: Store) -> None:
    """A document at a time, so that the next opening takes up one that was cut short."""
    waiting = Unassessed(store.database)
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
