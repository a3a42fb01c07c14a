"""Comparing Hopstone's RDF with that of py_amr2fred, triple by triple.

Individuals are numbered by word (`person_1`, `person_2`), and two translations need not number alike. So
numbers are swapped for as long as that makes more triples agree, much as Smatch aligns variables.

The first four of these intended differences are left out of the comparison, and the rest count against Hopstone.

| Difference | py_amr2fred 0.6.0 | Hopstone |
|---|---|---|
| Accents | Stripped, which breaks links | Kept |
| "he" | `person_1` | `male_1` |
| Labels, typed dates, the ends of an interval | None | `rdfs:label`, `hop:date`, `hop:from`, `hop:to` |
| Frames | VerbAtlas | PropBank's links to FrameNet |
| `schema:name` | An `owl:ObjectProperty`, though its values are strings | Not declared |
| Other declarations | Sometimes missing | For every property of DOLCE, Boxer, VerbNet and Framester in use |
| `dul:precedes` | From some relative clauses to the root | Never, since the AMR states no order |
| `:mod`, `:poss` below the root | An individual as a quality; `amr:poss` | As at the root: `:Big`, `fred:boatOf` |
| `:location-of`, `:time-of`, `:cause-of` | `amr:location-of` | Turned round, as `:ARG0-of` is |
| A copular noun's modifiers | On the class | On the person |
| `or` at the root; `amr-choice` | An operand is lost, or tied backwards | A group with all its members |
| "shortly after" | A malformed IRI, or an exception | An individual, `dul:associatedWith` its operand |
| "more than 4,000" | An individual as `dul:hasDataValue` | `amr:quant`, like any worded quantity |
| `:extent`; a weekday | The class as a quality; `amrb:Tuesday` | An individual, and a class of the sentence |
| Rolesets' labels and role names | Framester's, and none for -91 frames | From PropBank's frame files |
| A colon in a name, a negative number | A junk IRI | A literal |
| Unbalanced PENMAN | An empty graph | A `ParseError` |
"""

import itertools
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from pyoxigraph import Quad, RdfFormat, Triple, parse

from hopstone.amr.codec import decode
from hopstone.errors import InputError
from hopstone.lab.datasets import read_jsonl
from hopstone.rdf.fred import to_rdf
from hopstone.rdf.terms import FRED, FSCHEMA, HOP, LABEL, PREFIXES

Row = tuple[str, ...]

_INDIVIDUAL = re.compile(rf"<{re.escape(FRED.iri)}(.+)_[0-9]+>")
_HE = re.compile(r"/\s*he(?=[\s)])")


def measure(data: Path) -> dict[str, float]:
    """Precision, recall and F1 over the `pairs.jsonl.gz` in `data`, and the unshared triples by property.

    `f1_raw` counts every triple. The other figures leave out what differs on purpose: labels, typed dates and
    the ends of intervals, links to frames, accents, and "he". Pairs that the reference failed on are not scored.
    """
    source = data / "pairs.jsonl.gz"
    if not source.is_file():
        raise InputError(f"{data} has no {source.name}. Give the folder of the reference's output.")
    pairs = read_jsonl(source)
    raw, fair = _Tally(), _Tally()
    for pair in filter(lambda pair: pair["ntriples"], pairs):
        reference = list(parse(pair["ntriples"], RdfFormat.N_TRIPLES, lenient=True))
        raw.add(_rows(to_rdf(decode(pair["amr"]))), _rows(reference))
        ours = to_rdf(decode(_HE.sub("/ they", _without_accents(pair["amr"]))))
        fair.add(_rows(filter(_comparable, ours)), _rows(filter(_comparable, reference)))
    return {
        "graphs": sum(bool(pair["ntriples"]) for pair in pairs),
        "reference_failed": sum(not pair["ntriples"] for pair in pairs),
        **fair.scores(),
        "f1_raw": raw.scores()["f1"],
        **{f"only_ours {name}": count for name, count in fair.ours.most_common()},
        **{f"only_reference {name}": count for name, count in fair.theirs.most_common()},
    }


def align(ours: set[Row], theirs: set[Row]) -> set[Row]:
    """`ours`, with its individuals renumbered to agree with `theirs` as far as swapping two at a time can."""
    by_word = defaultdict(list)
    for term in sorted({term for row in ours | theirs for term in row}):
        if match := _INDIVIDUAL.fullmatch(term):
            by_word[match[1]].append(term)
    swaps = [{a: b, b: a} for terms in by_word.values() for a, b in itertools.combinations(terms, 2)]
    while True:
        renamed = ({tuple(swap.get(term, term) for term in row) for row in ours} for swap in swaps)
        best = max(renamed, key=lambda rows: len(rows & theirs), default=ours)
        if len(best & theirs) <= len(ours & theirs):
            return ours
        ours = best


class _Tally:
    def __init__(self) -> None:
        self.shared = 0
        self.ours: Counter[str] = Counter()
        self.theirs: Counter[str] = Counter()

    def add(self, ours: set[Row], theirs: set[Row]) -> None:
        ours = align(ours, theirs)
        self.shared += len(ours & theirs)
        self.ours.update(_kind(row[1]) for row in sorted(ours - theirs))
        self.theirs.update(_kind(row[1]) for row in sorted(theirs - ours))

    def scores(self) -> dict[str, float]:
        given, wanted = self.shared + self.ours.total(), self.shared + self.theirs.total()
        totals = {"precision": given, "recall": wanted, "f1": (given + wanted) / 2}
        return {name: round(100 * self.shared / (total or 1), 1) for name, total in totals.items()}


def _rows(triples: Iterable[Triple | Quad]) -> set[Row]:
    return {(str(triple.subject), str(triple.predicate), str(triple.object)) for triple in triples}


def _comparable(triple: Triple | Quad) -> bool:
    label = triple.predicate == LABEL and str(triple.subject).startswith(f"<{FRED.iri}")
    return not (label or triple.predicate in HOP or FSCHEMA["subsumedUnder"] in (triple.subject, triple.predicate))


def _without_accents(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))


def _kind(predicate: str) -> str:
    """A property's short name. PropBank's roles count as one kind, and so do FRED's own properties."""
    for prefix, iri in PREFIXES.items():
        if predicate.startswith(f"<{iri}"):
            return f"{prefix}:{'*' if prefix in ('pblr', 'fred') else predicate[len(iri) + 1 : -1]}"
    return predicate
