"""Verifying a store, and making afresh all that can be made from its documents' analyses."""

from hopstone.entities.resolution import rebuild_entities, resolve_entities
from hopstone.records.reports import CheckReport
from hopstone.store import Store
from hopstone.store.documents import digest
from hopstone.store.integrity import Integrity


def file_problem(store: Store) -> str | None:
    """Damage below the rows. Nothing should be written to such a file."""
    faults = Integrity(store.database).file_faults()
    if not faults:
        return None
    return (
        f"{store.database.path} is damaged ({faults[0].splitlines()[-1]}). "
        "Restore it from a copy, or add your documents to a new store."
    )


def check(store: Store) -> CheckReport:
    integrity = Integrity(store.database)
    repaired, problems = [], []
    if store.words.rebuild():
        repaired.append("The search index did not match the text, and was rebuilt.")
    with store.database.writing():
        if orphans := integrity.drop_orphans():
            repaired.append(f"Rows that belonged to nothing were dropped: {orphans:,}.")
            store.erasure.require()
        altered = [name for name, kept in integrity.digests() if digest(store.documents.get(name)) != kept]
        for name in altered:
            integrity.distrust(name, with_its_text=True)
            problems.append(f"{name} is not as it was added. Add it again, or remove it.")
        for name in sorted(set(integrity.broken_analyses()) - set(altered)):
            integrity.distrust(name, with_its_text=False)
            problems.append(f"The analysis of {name} is damaged. Run `hopstone add --reanalyse`.")
    resolve_entities(store)  # what an interrupted change left to do is no damage
    if rebuild_entities(store):
        repaired.append("The entities did not follow from the documents, and were computed again.")
    store.erasure.disown_caches()
    return CheckReport(tuple(repaired), tuple(problems))
