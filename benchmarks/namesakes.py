"""What identity costs where many people share a surname: for all of them at once, and then for one more.

    python benchmarks/namesakes.py 400 4000

The profiles are made up, so no model runs. Times are the processor's, in seconds.
"""

import json
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from hopstone.english import words
from hopstone.entities.blocking import blocks
from hopstone.entities.resolution import resolve_entities
from hopstone.records import Document
from hopstone.records.analysis import Analysis, MentionRecord, PassageRecord, SentenceRecord
from hopstone.records.profiles import Profile
from hopstone.store import Store
from hopstone.store.documents import Origin, digest

GIVEN, TRADES = sorted(words("given")), sorted(words("person.either"))
CROWDS: dict[str, Callable[[random.Random], str]] = {
    "Smiths": lambda chance: f"{chance.choice(GIVEN).title()} Smith",
    "John Smiths": lambda _: "John Smith",
    "Smiths, some by initial or surname": lambda chance: chance.choice(
        [f"{chance.choice(GIVEN).title()} Smith", f"{chance.choice(GIVEN)[0].upper()}. Smith", "Mr. Smith"]
    ),
}


def put(store: Store, number: int, name: str, is_row: bool, chance: random.Random) -> None:
    document = Document(str(number), f"{name} is number {number}.")
    profile = Profile(
        (name,),
        "person",
        sure=True,
        document=digest(document),
        is_row=is_row,
        born=(chance.randrange(1780, 1880),) * 2 if is_row or number % 2 else (),
        trades=(chance.choice(TRADES),),
        birthplace=f"Parish {chance.randrange(200)}",
    )
    mentions = [MentionRecord(0, len(name), "name", 0)]
    sentence = SentenceRecord(0, len(document.text), 0, mentions, [], "(a / amr-empty)", {}, False)
    analysis = Analysis([profile], [PassageRecord(0, document.text, "", b"", [sentence])])
    store.documents.put(document, Origin(digest(document), None, None), analysis, "", blocks)


def measure(crowd: str, size: int, is_row: bool) -> dict[str, object]:
    chance, times = random.Random(0), []
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder) / "crowd.hop", create=True)
        for numbers in (range(size), [size]):
            with store.database.writing():
                for number in numbers:
                    put(store, number, CROWDS[crowd](chance), is_row, chance)
            start = time.process_time()
            resolve_entities(store)
            times.append(round(time.process_time() - start, 2))
        store.close()
    return {"crowd": crowd, "rows": is_row, "size": size, "all": times[0], "one_more": times[1]}


if __name__ == "__main__":
    for crowd in CROWDS:
        for is_row in (False, True):
            for size in map(int, sys.argv[1:] or [400, 4000]):
                print(json.dumps(measure(crowd, size, is_row)), flush=True)
