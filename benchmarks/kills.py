"""Kill `add`, `remove` and the migration from format 1 at random moments, and check the store after each kill.

    python benchmarks/kills.py --kills 1000

A forked process makes the change, and gets SIGKILL. Only kills that come before it has finished are counted.

`add` runs with `prune`, on a small folder whose files have been written, edited, moved and deleted at random.
`remove` takes some documents out of such a store, which has an RDF cache. After a kill of either:

1. a copy of the store, as the kill left it, answers queries and passes `check` with nothing to repair;
2. every document is whole, in its old version or its new one, none that had been stored is lost, and a removal has
   happened wholly or not at all;
3. doing it again gives what a run that was not killed gives, in the RDF too, and no word of a removed text is
   left on disk.

After a kill of the migration, the next opening must give all that the old release saw in that store, and every row
that a migration which was not killed gives.

Each text is analysed once, before the forks, and its analysis is used again. That puts the kills where they can do
harm, in the writing. With `--analyse`, the killed process does its own analysis. It needs `os.fork`.
"""

import argparse
import contextlib
import dataclasses
import functools
import gc
import itertools
import json
import os
import random
import runpy
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from tqdm import tqdm

import hopstone.rdf  # noqa: F401  (or each child would)
from hopstone import Collection, Document, Entity, StoreError
from hopstone.api.adding import workers
from hopstone.nlp import document as analysis
from hopstone.nlp import reassessment
from hopstone.records.analysis import Analysis, SentenceRecord
from hopstone.store.documents import digest

PEOPLE = ["Ada Vane", "Tom Vane", "Piet Oost", "Ruth Hale", "Nell Garrod", "Silas Crewe", "Mrs. Vane", "T. Birch"]
DEEDS = ["studied with", "married", "wrote to", "worked for"]
PLACES = ["Leeds", "Ghent", "Whitby", "York"]
FILES = [f"{folder}{number}.{'txt' if number % 4 else 'jsonl'}" for folder in ("", "old/") for number in range(10)]
OLD = Path(__file__).parents[1] / "tests" / "stores"
KILLS_A_CHANGE = 5


def make_texts(chance: random.Random) -> dict[str, str]:
    """Texts, each under a word that no other has."""
    texts = {}
    for letters in itertools.product("bcdfgkmp", repeat=2):
        word = "zq{}o{}ux".format(*letters)
        sentences = (
            f"In {chance.randrange(1850, 1900)} {one} {chance.choice(DEEDS)} {other} in {chance.choice(PLACES)}."
            for one, other in (chance.sample(PEOPLE, 2) for _ in range(3))
        )
        texts[word] = f"{' '.join(sentences)} The password was {word}."
    return texts


def remember_analyses(texts: list[str]) -> None:
    known = {text: analysis.analyse(Document(digest(Document("", text)), text)) for text in texts}
    analysis.analyse = lambda document, parser: known[document.text]
    reassess, statuses = reassessment.reassess, {}

    def remembered(document: Document, old: Analysis) -> list[SentenceRecord]:
        if document.id not in statuses:
            statuses[document.id] = list(reassess(document, old))
        return statuses[document.id]

    reassessment.reassess = remembered


def change(folder: Path, texts: list[str], chance: random.Random) -> None:
    for path in (folder / name for name in chance.sample(FILES, 10)):
        path.parent.mkdir(parents=True, exist_ok=True)
        others = sorted(set(folder.rglob(f"*{path.suffix}")) - {path})
        action = chance.random()
        if action < 0.2:
            path.unlink(missing_ok=True)
        elif action < 0.4 and others:
            chance.choice(others).replace(path)
        elif path.suffix == ".txt":
            path.write_text(chance.choice(texts))
        else:
            path.write_text("".join(json.dumps({"text": text}) + "\n" for text in chance.sample(texts, 4)))


def texts_of(notes: Collection) -> dict[str, str]:
    return {id: notes.text(id) for id in notes.documents()}


def contents(notes: Collection) -> tuple[object, ...]:
    """Entities are numbered as they come, since their ids depend on the store's history."""

    def numbered(entity: Entity | None) -> Entity | None:
        return entity and dataclasses.replace(entity, id=str(numbers.setdefault(entity.id, len(numbers))))

    numbers: dict[str, int] = {}
    facts = [
        dataclasses.replace(fact, head=numbered(fact.head), tail=numbered(fact.tail), source=numbered(fact.source))
        for fact in notes.facts(status=None)
    ]
    status = dataclasses.replace(notes.status(), store="", bytes=0)
    return texts_of(notes), facts, notes.search("Who wrote to Piet Oost?"), status


def copy(store: Path, name: str) -> Path:
    """Of a store and all that lies beside it, in a folder of this name."""
    shutil.rmtree(folder := store.parent.with_name(name), ignore_errors=True)
    return shutil.copytree(store.parent, folder) / store.name


def rows(store: Path, sql: str | None = None) -> list[object]:
    """Without `sql`, all that the file has, but for its random identity."""
    with contextlib.closing(sqlite3.connect(store)) as connection:
        return list(
            connection.execute(sql) if sql else (row for row in connection.iterdump() if "'identity'" not in row)
        )


class Killer:
    """It learns how long a change takes, so that its kills keep covering the whole of one."""

    def __init__(self, chance: random.Random) -> None:
        self._chance, self._longest = chance, 0.5

    def kills(self, store: Path, change: Callable[[], object]) -> Iterator[None]:
        """Yields after each kill that came in time. Each starts from the store as it is now."""
        before = copy(store, "before")
        for _ in range(KILLS_A_CHANGE):
            copy(before, store.parent.name)
            was_killed = forked(change, self._chance.uniform(0, self._longest))
            self._longest *= 1.1 if was_killed else 0.7
            if was_killed:
                yield


def forked(change: Callable[[], object], kill_after: float | None = None) -> bool:
    """Make a change in another process, and say whether that was killed in time."""
    if not (child := os.fork()):
        try:
            change()
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    if kill_after is not None:
        time.sleep(kill_after)
        os.kill(child, signal.SIGKILL)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code in (0, -signal.SIGKILL), "the change failed"
    return code != 0


def inspect(store: Path) -> tuple[dict[str, str], bool]:
    """Check a copy of a killed store. Returns its texts, and whether entities or an erasure are left to do."""
    shutil.rmtree(f"{(left := copy(store, 'copy'))}.rdf", ignore_errors=True)  # or `check` would make it again
    with Collection(left, create=False) as notes:
        status, (texts, *_) = notes.status(), contents(notes)
        report = notes.check()
    assert not (report.repaired or report.problems), report
    return texts, status.interrupted or status.unerased


def require_erased(store: Path, texts: dict[str, str], kept: dict[str, str]) -> None:
    data = b"".join(path.read_bytes() for path in store.parent.rglob("*") if path.is_file())
    assert not [word for word, text in texts.items() if text not in kept.values() and word.encode() in data]


def require_quoted(store: Path, kept: dict[str, str]) -> None:
    with Collection(store) as notes:
        found = notes.sparql("SELECT * { [] mro:hasContent ?text ; prov:wasQuotedFrom/schema:identifier ?id }")
    assert {row["id"] for row in found} == kept.keys(), "the RDF has other documents than the store"
    assert all(row["text"] in kept[row["id"]] for row in found), "the RDF has a text that the store has not"


def adding(store: Path, chance: random.Random, texts: dict[str, str]) -> Iterator[str]:
    """This and the next two yield, for each kill, how far the change had got."""

    def add() -> None:
        with Collection(store) as notes, Collection(store) as reader, log.open("a", buffering=1) as out:
            notes.add(folder, prune=True, workers=1, progress=lambda *_: print(json.dumps(texts_of(reader)), file=out))

    def resume() -> None:
        log.unlink(missing_ok=True)
        with Collection(store) as notes:
            notes.add(folder, prune=True, workers=1)
            assert contents(notes) == expected, "the store differs from a fresh one"
        require_erased(store, texts, due)

    def moment() -> str:
        lines = log.read_text().split("\n") if log.exists() else [""]
        seen = json.loads(["{}", *lines][-2])  # what another connection last saw stored
        try:
            now, is_unfinished = inspect(store)
        except StoreError as error:
            assert "There is no store" in str(error) and not before, error
            return "making the store"
        assert all(text in (before.get(id), due.get(id)) for id, text in now.items()), "a document is not whole"
        stored = {id: text for id, text in due.items() if text in (before.get(id), seen.get(id))}
        assert stored.items() <= now.items(), "a document is lost"
        if now != due:
            return "before the first change" if now == before else "among the documents"
        return "in the entities or the erasure" if is_unfinished else "after the last change"

    folder, fresh = (store.parent.with_name(name) for name in ("box", "fresh.hop"))
    log = store.with_name("log")
    killer, before = Killer(chance), {}
    for round in itertools.count():
        if round % 10 == 0:  # now and then from nothing
            shutil.rmtree(store.parent)
            store.parent.mkdir()
            before = {}
        change(folder, list(texts.values()), chance)
        fresh.unlink(missing_ok=True)
        with Collection(fresh) as notes:
            notes.add(folder, workers=1)
            expected, due = contents(notes), texts_of(notes)
        for _ in killer.kills(store, add):
            reached = moment()
            resume()
            yield reached
        resume()
        before = due


def removing(store: Path, chance: random.Random, texts: dict[str, str]) -> Iterator[str]:
    """Only children open the RDF cache, whose threads a later fork would wait for in vain."""

    def fill() -> None:
        with Collection(store) as notes:
            notes.add(folder, prune=True, restore=True, workers=1)
            notes.sparql("ASK { [] a hop:Fact }")

    def remove(path: Path) -> None:
        with Collection(path) as notes:
            notes.remove(*(set(doomed) & set(notes.documents())))

    folder, killer = store.parent.with_name("box"), Killer(chance)
    while True:
        change(folder, list(texts.values()), chance)
        forked(fill)
        with Collection(store) as notes:
            before = texts_of(notes)
        doomed = chance.sample(sorted(before), min(3, len(before)))
        undisturbed = copy(store, "undisturbed")
        forked(functools.partial(remove, undisturbed))
        with Collection(undisturbed) as notes:
            expected, due = contents(notes), texts_of(notes)
        for _ in killer.kills(store, lambda: remove(store)):
            now, is_unfinished = inspect(store)
            assert now in (before, due), "the removal is half done"
            forked(lambda: remove(store))
            with Collection(store) as notes:
                assert contents(notes) == expected, "the store differs from one whose removal was not killed"
            assert rows(store, "SELECT * FROM removals") == rows(undisturbed, "SELECT * FROM removals")
            require_erased(store, texts, due)
            forked(functools.partial(require_quoted, store, due))
            yield "before the change" if now == before else "in the erasure" if is_unfinished else "after the erasure"


def migrating(store: Path, chance: random.Random, texts: dict[str, str]) -> Iterator[str]:
    seen_by_its_release, killer = json.loads((OLD / "format-1.json").read_bytes()), Killer(chance)
    all_there_is = runpy.run_path(str(OLD / "write.py"))["contents"]
    with contextlib.closing(sqlite3.connect(store)) as connection:
        connection.executescript((OLD / "format-1.sql").read_text("utf-8"))
    old = copy(store, "old")
    Collection(store).close()
    expected = rows(store)
    while True:
        for _ in killer.kills(copy(old, store.parent.name), lambda: Collection(store).close()):
            left = copy(store, "copy")
            assert rows(left, "PRAGMA integrity_check") == [("ok",)]
            is_old = rows(left, "PRAGMA user_version") == [(1,)]
            is_unfinished = rows(left, "SELECT 1 FROM meta WHERE key = 'unassessed'")
            with Collection(store, create=False) as notes:
                assert all_there_is(notes) == seen_by_its_release, "something is lost"
            assert rows(store) == expected, "the store differs from one whose migration was not killed"
            yield "before the new tables were in" if is_old else "among the statuses" if is_unfinished else "at the end"


def main() -> None:
    changes = {"add": (adding, 2), "remove": (removing, 1), "migration": (migrating, 1)}  # with their shares
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=100, help="half of them of `add`")
    parser.add_argument("--only", nargs="+", choices=changes, default=changes, help="to share a run among cores")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--analyse", action="store_true", help="analyse in the process that is killed")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    texts = make_texts(chance)
    sys.modules["torch"] = None  # a smaller process is forked sooner
    if not options.analyse:
        remember_analyses(list(texts.values()))
    gc.freeze()
    workers._BATCH = 500  # two documents or so, which gives a small folder many transactions
    for name in options.only:
        scenario, share = changes[name]
        with tempfile.TemporaryDirectory() as home:
            (store := Path(home, "store", "notes.hop")).parent.mkdir()
            kills = options.kills * share // 4
            moments = Counter(tqdm(itertools.islice(scenario(store, chance, texts), kills), name, kills, leave=False))
        print(f"The store came through all {moments.total()} kills of {name}. They fell:")
        for moment, count in moments.most_common():
            print(f"{count:5} {moment}", flush=True)


if __name__ == "__main__":
    main()
