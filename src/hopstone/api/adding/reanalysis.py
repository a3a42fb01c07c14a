"""Analysing documents again from the store's own text, when the models or the analysis have changed."""

import contextlib
import itertools

from hopstone.api.adding.ledger import Ledger
from hopstone.api.adding.recipe import recipe
from hopstone.api.adding.workers import Job, Outcome, Workers, analyse_all
from hopstone.entities.blocking import blocks
from hopstone.entities.resolution import rebuild_entities
from hopstone.records import AddReport, Document, Progress
from hopstone.store import Store


def reanalyse(store: Store, parser: str | None, workers: Workers, progress: Progress | None) -> AddReport:
    """Each document notes its own recipe, so an interrupted run is taken up by the next. One that fails is kept."""
    ledger = Ledger(store, progress)
    outdated = store.documents.outdated(recipe(), parser)
    ledger.total = len(outdated)
    ledger.counts["unchanged"] = store.documents.count() - len(outdated)
    for own_parser, group in itertools.groupby(outdated, key=lambda each: each[0]):
        jobs = (Job(store.documents.get(id), None) for _, id in group)
        with contextlib.closing(analyse_all(jobs, own_parser, workers)) as batches:
            for batch in batches:
                with store.database.writing():
                    for job, outcome in batch:
                        _keep(store, ledger, job.document, own_parser, outcome)
                ledger.advance(len(batch))
                ledger.catch_up()
    if outdated:  # a profile that came out the same may yet be filed or clustered otherwise
        rebuild_entities(store)
    return ledger.report()


def _keep(store: Store, ledger: Ledger, document: Document, parser: str | None, outcome: Outcome) -> None:
    if isinstance(outcome, str):
        ledger.fail(document.id, outcome)
    elif origin := store.documents.origin(document.id):
        store.documents.put(document, origin._replace(parser=parser), outcome, recipe(), blocks)
        ledger.count("updated", document, outcome)
