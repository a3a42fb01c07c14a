"""Whether the analysis of one long document takes time in proportion to its length, and how much memory.

    python benchmarks/long_document.py 100 1000

The pages are made up, 250 words each. They keep returning to one person and a few surnames, which is the hard case.
"""

import json
import random
import resource
import sys
import time

from hopstone import Document
from hopstone.english import words
from hopstone.nlp.document import analyse

SURNAMES = "Vane Birch Hale Oost Garrod Crewe Brandt Flett".split()
TOWNS = "Leeds Ghent Antwerp Bristol Lisbon Riga".split()
PARAGRAPH = (
    "In {year} Ada Vane travelled to {town}, where she met {name} ({born}–{died}), the son of a printer. "
    "{surname} showed her the workshop, and she bought {count} copper plates from him before the winter came. "
    "The weather was poor and the roads were worse, so that little else was done."
)


def document(pages):
    dice, given = random.Random(0), sorted(words("given.male"))
    paragraphs = ["Ada Vane (1850–1921) was an engraver."]
    for _ in range(5 * pages):
        born, surname = dice.randrange(1790, 1850), dice.choice(SURNAMES)
        name, town, year = f"{dice.choice(given).title()} {surname}", dice.choice(TOWNS), dice.randrange(1870, 1920)
        particulars = {"born": born, "died": born + 70, "count": dice.randrange(2, 900)}
        paragraphs.append(PARAGRAPH.format(year=year, town=town, name=name, surname=surname, **particulars))
    return Document("long", "\n\n".join(paragraphs))


if __name__ == "__main__":
    analyse(document(1))
    for pages in map(int, sys.argv[1:] or ["100", "1000"]):
        long, start = document(pages), time.process_time()
        analyse(long)
        seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        figures = {"pages": pages, "words": len(long.text.split()), "ms_a_page": round(1000 * seconds / pages)}
        print(json.dumps(figures | {"peak_mb": peak >> (20 if sys.platform == "darwin" else 10)}), flush=True)
