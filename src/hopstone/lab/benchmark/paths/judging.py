"""A language model's votes. It sees each contest twice, with the two paths in either order.

As in PILOT's appendix B, it is told the two criteria and shown three worked examples.
"""

import re

from hopstone.lab.benchmark.folder import Benchmark
from hopstone.lab.benchmark.paths.study import CRITERIA, Pick, Study, load
from hopstone.query.llm import LanguageModel
from hopstone.query.llm.chat import NoReplyError, reply
from hopstone.records import Progress

_TOKENS = 24
_TASK = """You will see two texts, A and B, that may show how a subject and an object are related. Say which is better:
1) Informativeness: which text gives more clues from which to infer the relation?
2) Relevancy: which text keeps closer to the subject, the object and their relation?
Give A, B or Tie for each, in the two lines that the examples have, and nothing else."""


def prompt(head: str, tail: str, relation: str | None, a: str, b: str) -> str:
    stated = f"Relation: {relation}\n" if relation else ""
    return f"Subject: {head}\nObject: {tail}\n{stated}\nText A:\n{a}\n\nText B:\n{b}"


_MILL = "Tom Hale owned Weir Mill.", "Weir Mill stands in Otley.", "Otley has a market on Fridays."
_SHIP = "Ivy Marsh married Sam Reed.", "Sam Reed captained the Petrel.", "Ivy Marsh kept bees.", "The Petrel sank."
_BOOK = "Ann Frost wrote Low Water.", "Low Water was printed by Dunn.", "Dunn also printed maps, and Ann Frost sang."
_EXAMPLES = (
    (
        _TASK + "\n\n" + prompt("Tom Hale", "Otley", "place of work", "\n".join(_MILL[:2]), "\n".join(_MILL[::2])),
        "1) Informativeness: A\n2) Relevancy: A",
    ),
    (
        prompt("Ivy Marsh", "Petrel", None, "\n".join(_SHIP[2:]), "\n".join(_SHIP[:2])),
        "1) Informativeness: B\n2) Relevancy: B",
    ),
    (
        prompt("Ann Frost", "Dunn", "printer", "\n".join(_BOOK), "\n".join(_BOOK[:2])),
        "1) Informativeness: Tie\n2) Relevancy: B",
    ),
)


def judge(benchmark: Benchmark, name: str, llm: LanguageModel, progress: Progress) -> Study:
    """Each contest's votes are kept as they come, and one that this model has judged is not put to it again."""
    study = load(benchmark, name)
    waiting = [each for each in study.contests if not each.is_void and each.id not in study.models.get(llm.model, {})]
    for done, contest in enumerate(waiting, 1):
        prompts = (prompt(contest.head, contest.tail, contest.relation, *contest.shown(each)) for each in (False, True))
        both = [_ask(llm, each) for each in prompts]
        with benchmark.changing():
            study = load(benchmark, name)
            study.models.setdefault(llm.model, {})[contest.id] = both
            benchmark.save("studies", name, study)
        progress(done, len(waiting))
    return study


def read_picks(text: str) -> dict[str, Pick | None]:
    """
    >>> read_picks("**Informativeness:** Text B is better. Relevance - a tie")
    {'informativeness': 'b', 'relevancy': 'tie'}
    >>> read_picks("1) A 2) A or B")
    {'informativeness': 'a', 'relevancy': None}
    """
    picks: dict[str, Pick | None] = {}
    for number, criterion in enumerate(CRITERIA, 1):
        label = rf"(?i:{criterion[:7]}\w*|\b{number}[.):])\W*(?i:(?:text|case)\s+)?"
        found = re.search(rf"{label}(?:(A|B|[ab](?![ \t]+\w))(?! or | and |/)|(?i:(?:a )?tie|equal))\b", text)
        picks[criterion] = None if not found else "tie" if not found[1] else "a" if found[1] in "Aa" else "b"
    return picks


def _ask(llm: LanguageModel, question: str) -> dict[str, Pick | None]:
    try:
        return read_picks(reply(llm, question, _TOKENS, _EXAMPLES))
    except NoReplyError:
        return read_picks("")
