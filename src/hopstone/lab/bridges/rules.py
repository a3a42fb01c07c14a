"""Learning which relation two hops usually imply, from documents whose facts are fully labelled."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from hopstone.lab.datasets import read_json
from hopstone.query.bridges import inference

_LEAST_SHARE = 0.5
_FEWEST_DOCUMENTS = 4

Triple = tuple[int, str, int]


def train(data: Path, folder: Path) -> dict[str, int]:
    """Mine the rules from Re-DocRED's `revised_train.json.gz` and `rel_info.json` in the folder `data`."""
    labels = read_json(data / "rel_info.json")
    articles = read_json(data / "revised_train.json.gz")
    documents = [[(fact["h"], fact["r"], fact["t"]) for fact in each["labels"]] for each in articles]
    rules = {key: [(id, labels[id], share) for id, share in implied] for key, implied in mine(documents).items()}
    lines = (f"{json.dumps(key)}: {json.dumps(rules[key])}" for key in sorted(rules))
    (folder / "rules.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    return {"rules": sum(map(len, rules.values()))}


def mine(documents: Iterable[list[Triple]]) -> dict[str, list[tuple[str, float]]]:
    """For each pair of hops, the properties that hold between its ends, and how surely.

    Each document has one vote on a rule, since one article's list of villages is not fifty pieces of evidence.
    """
    votes: Counter[str] = Counter()
    support: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for triples in documents:
        holding = defaultdict(list)
        for head, property, tail in set(triples):
            holding[head, tail].append(property)
        for key, ends in _two_hops(triples).items():
            votes[key] += 1
            for property, count in Counter(p for pair in ends for p in holding[pair]).items():
                support[key][property] += count / len(ends)
    rules = {}
    for key in (key for key, count in votes.items() if count >= _FEWEST_DOCUMENTS):
        shares = ((property, round(_lower_bound(yes, votes[key]), 2)) for property, yes in support[key].items())
        if kept := sorted((pair for pair in shares if pair[1] >= _LEAST_SHARE), key=lambda pair: (-pair[1], pair[0])):
            rules[key] = kept
    return rules


def _two_hops(triples: list[Triple]) -> dict[str, set[tuple[int, int]]]:
    onward = defaultdict(list)
    for head, property, tail in triples:
        onward[head].append(((property, False), tail))
        onward[tail].append(((property, True), head))
    ends = defaultdict(set)
    for head, hops in onward.items():
        for first, bridge in hops:
            for second, tail in (hop for hop in onward[bridge] if hop[1] != head):
                ends[inference.rule_key(first, second)].add((head, tail))
    return ends


def _lower_bound(yes: float, total: int) -> float:
    """Wilson's, one standard error down."""
    share = min(yes / total, 1.0)
    return (share + 1 / (2 * total) - math.sqrt(share * (1 - share) / total + 1 / (4 * total**2))) / (1 + 1 / total)
