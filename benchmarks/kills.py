"""Kill `add` at random moments, and check the store after each kill.

    python benchmarks/kills.py --kills 100

Before each kill, files of a small folder are written, edited, moved and deleted at random. A forked process then runs
`add` with `prune`, and gets SIGKILL. Afterwards:

1. a copy of the store, as the kill left it, passes `check` with nothing to repair;
2. every document is whole, in its old version or its new one, and none that had been stored is lost;
3. queries work;
4. the next `add` makes the store equal to one built afresh, and no word of a removed text is left on disk.

Each text is analysed once, before the forks, and its analysis is used again. That puts the kills where they can do
harm, in the writing. With `--analyse`, the killed process does its own analysis. It needs `os.fork`.
"""

import argparse
import dataclasses
import itertools
import json
import os
import random
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from hopstone import Collection, Document, StoreError
from hopstone.api.adding import workers
from hopstone.nlp import document as analysis
from hopstone.store.documents import digest

PEOPLE = ["Ada Vane", "Tom Vane", "Piet Oost", "Ruth Hale", "Nell Garrod", "Silas Crewe", "Mrs. Vane", "T. Birch"]
DEEDS = ["studied with", "married", "wrote to", "worked for"]
PLACES = ["Leeds", "Ghent", "Whitby", "York"]
FILES = [f"{folder}{number}.{'txt' if number % 4 else 'jsonl'}" for folder in ("", "old/") for number in range(10)]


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
    status = dataclasses.replace(notes.status(), store="", bytes=0)
    return texts_of(notes), notes.facts(), notes.search("Who wrote to Piet Oost?"), status


def add_and_kill(store: Path, folder: Path, delay: float) -> tuple[bool, dict[str, str]]:
    """Whether the kill came in time, and the documents that another connection had last seen stored."""
    log = store.parent.with_name("log")
    log.write_text("{}\n")
    if not (child := os.fork()):
        try:
            with Collection(store) as notes, Collection(store) as reader, log.open("a", buffering=1) as out:
                notes.add(
                    folder, prune=True, workers=1, progress=lambda *_: print(json.dumps(texts_of(reader)), file=out)
                )
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    time.sleep(delay)
    os.kill(child, signal.SIGKILL)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code in (0, -signal.SIGKILL), "add failed"
    return code != 0, json.loads(log.read_text().split("\n")[-2])


def inspect(store: Path, before: dict[str, str], seen: dict[str, str], due: dict[str, str]) -> str:
    """Check a copy of a killed store, and say how far `add` had got."""
    copy = store.parent.with_name("copy")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(store.parent, copy)
    try:
        notes = Collection(copy / store.name, create=False)
    except StoreError as error:
        assert "There is no store" in str(error) and not before, error
        return "making the store"
    with notes:
        now, status = texts_of(notes), notes.status()
        is_unfinished = status.interrupted or status.unerased
        assert all(text in (before.get(id), due.get(id)) for id, text in now.items()), "a document is not whole"
        assert all(now.get(id) == text for id, text in due.items() if text in (before.get(id), seen.get(id))), (
            "one is lost"
        )
        contents(notes)
        report = notes.check()
        assert not (report.repaired or report.problems), report
    if now != due:
        return "before the first change" if now == before else "among the documents"
    return "in the entities or the erasure" if is_unfinished else "after the last change"


def run(home: Path, kills: int, chance: random.Random, texts: dict[str, str]) -> Counter[str]:
    folder, store, before = home / "box", home / "store" / "notes.hop", {}
    moments: Counter[str] = Counter()
    longest = 0.3
    for round in itertools.count():
        if round % 25 == 0:  # now and then from nothing
            shutil.rmtree(store.parent, ignore_errors=True)
            store.parent.mkdir()
            before = {}
        change(folder, list(texts.values()), chance)
        (home / "fresh.hop").unlink(missing_ok=True)
        with Collection(home / "fresh.hop") as fresh:
            fresh.add(folder, workers=1)
            expected, due = contents(fresh), texts_of(fresh)
        was_killed, seen = add_and_kill(store, folder, chance.uniform(0, longest))
        longest *= 1.03 if was_killed else 0.85  # so that the kills keep covering the whole of a run
        if was_killed:
            moments[inspect(store, before, seen, due)] += 1
        with Collection(store) as notes:
            notes.add(folder, prune=True, workers=1)
            assert contents(notes) == expected, "the store differs from a fresh one"
        data = b"".join(path.read_bytes() for path in store.parent.iterdir())
        assert not [word for word, text in texts.items() if text not in due.values() and word.encode() in data]
        before = due
        print(f"\r{moments.total()} kills", end="", file=sys.stderr)
        if moments.total() >= kills:
            break
    return moments


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--analyse", action="store_true", help="analyse in the process that is killed")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    texts = make_texts(chance)
    if not options.analyse:
        remember_analyses(list(texts.values()))
    workers._BATCH = 500  # two documents or so, which gives a small folder many transactions
    with tempfile.TemporaryDirectory() as home:
        moments = run(Path(home), options.kills, chance, texts)
    print(f"\nThe store came through all {moments.total()} kills. They fell:")
    for moment, count in moments.most_common():
        print(f"{count:5} {moment}")


if __name__ == "__main__":
    main()
