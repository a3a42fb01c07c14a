"""How long `add` takes over a register whose rows are only cells, and how long a question on it takes.

    python benchmarks/register.py 20000

The rows are made up. Processor time counts this process and its workers.
"""

import csv
import json
import os
import random
import sys
import tempfile
import time
from pathlib import Path

import hopstone
from hopstone.english import words

TRADES = "baker cooper weaver miller saddler laundress smith carter mason tailor".split()
SYLLABLES = "ash bar cole dun el fen gar hal is kir lam mor nor oak pen ros sel tor up wil".split()


def write(path, rows):
    dice, given = random.Random(0), sorted(words("given"))

    def name(ending):
        return f"{dice.choice(SYLLABLES)}{dice.choice(SYLLABLES)}{ending}".title()

    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["first_name", "last_name", "born", "birthplace", "occupation", "father"])
        for _ in range(rows):
            first, last = dice.choice(given).title(), name(dice.choice(["son", "ley", "ford", "by"]))
            born = f"{dice.randint(1, 28)}/{dice.randint(1, 12)}/{dice.randint(1790, 1890)}"
            table.writerow(
                [first, last, born, name("ton"), dice.choice(TRADES), f"{dice.choice(given).title()} {last}"]
            )
    return f"{first} {last}"


if __name__ == "__main__":
    rows = int(sys.argv[1]) if sys.argv[1:] else 20_000
    with tempfile.TemporaryDirectory() as folder, hopstone.Collection(Path(folder, "a.hop")) as notes:
        someone = write(Path(folder, "register.csv"), rows)
        before = os.times()
        notes.add(Path(folder, "register.csv"))
        own, own_system, workers, workers_system, wall = (b - a for a, b in zip(before, os.times(), strict=True))
        notes.ask(f"Where was {someone} born?")
        start = time.process_time()
        notes.ask(f"What was {someone}'s trade?")
        figures = {"rows": rows, "wall_s": wall, "main_s": own + own_system, "workers_s": workers + workers_system}
        figures["ask_ms"] = 1000 * (time.process_time() - start)
        print(json.dumps({name: round(value) for name, value in figures.items()}))
