"""Measuring the verbaliser on gold graphs: against their sentences, and by parsing its text again."""

import json
from pathlib import Path

import penman

from hopstone.amr import codec
from hopstone.amr.verbalize import lexicon, verbalize
from hopstone.api.text import parse
from hopstone.errors import InputError


def measure(path: Path) -> dict[str, float]:
    """chrF and Smatch for a PENMAN file with `::snt` lines, or JSON Lines of `text` and `amr`.

    Each has a yardstick beside it: the chrF of the graph's bare words in order, and the Smatch of the
    parser on the true sentence.
    """
    from sacrebleu.metrics import CHRF

    sentences, graphs = zip(*read_pairs(path), strict=True)
    texts = [verbalize(graph) for graph in graphs]
    return {
        "graphs": len(graphs),
        "chrf": round(CHRF().corpus_score(texts, [sentences]).score, 1),
        "chrf_of_bare_words": round(CHRF().corpus_score([bare_words(graph) for graph in graphs], [sentences]).score, 1),
        "smatch": smatch_f1([(parse(text), graph) for text, graph in zip(texts, graphs, strict=True)]),
        "smatch_of_true_text": smatch_f1([(parse(text), graph) for text, graph in zip(sentences, graphs, strict=True)]),
    }


def read_pairs(path: Path) -> list[tuple[str, penman.Graph]]:
    """Each sentence with its graph."""
    try:
        if path.suffix == ".jsonl":
            records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
            pairs = [(record["text"], codec.decode(record["amr"], str(path))) for record in records]
        else:
            pairs = [(graph.metadata["snt"], graph) for graph in codec.load(path)]
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} does not give a sentence with each graph ({error!r}).") from error
    if not pairs:
        raise InputError(f"{path} holds no graphs.")
    return pairs


def bare_words(graph: penman.Graph) -> str:
    """
    >>> bare_words(codec.decode('(s / sing-01 :ARG0 (p / person :wiki - :name (n / name :op1 "Ada")))'))
    'sing person Ada'
    """
    variables = graph.variables()
    words = [str(target) for _, role, target in graph.triples if role == ":instance" or target not in variables]
    linked = {str(target) for _, role, target in graph.triples if role == ":wiki" and "_" in str(target)}
    return " ".join(lexicon.lemma(word.strip('"')) for word in words if word not in {"name", "-", *linked})


def smatch_f1(pairs: list[tuple[penman.Graph, penman.Graph]]) -> float:
    """Smatch over the whole set, without `:wiki`."""
    import smatch

    def line(graph: penman.Graph) -> str:
        return codec.encode(penman.Graph([each for each in graph.triples if each[1] != ":wiki"], graph.top), None)

    totals = [0, 0, 0]
    for parsed, gold in pairs:
        smatch.match_triple_dict.clear()
        totals = [a + b for a, b in zip(totals, smatch.get_amr_match(line(parsed), line(gold)), strict=True)]
    return round(100 * float(smatch.compute_f(*totals)[2]), 1)
