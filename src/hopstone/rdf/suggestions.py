"""What a query probably meant, where it has a prefix, a term or a variable that leads nowhere.

A mistyped term or variable is valid SPARQL, and only gives no rows or an empty column. These functions take a query's
`code`, which is its text without strings, full IRIs and comments.
"""

import difflib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from hopstone.rdf.terms import PREFIXES

_NAME = re.compile(r"(?<![\w?$:.-])([A-Za-z](?:[\w.-]*\w)?):(\w(?:[\w.-]*\w)?)?")
_DECLARED = re.compile(r"(?i)\bPREFIX\s+([\w.-]*):")
_VARIABLE = re.compile(r"[?$](\w+)")
_MOST_TERMS = 50
_NOT_IN_TRIPLES = ("xsd", "graph")


def unknown_prefix(code: str) -> str | None:
    """
    >>> unknown_prefix("SELECT * { ?who shema:name ?name }")
    'there is no prefix shema:. Did you mean schema:?'
    """
    known = {*PREFIXES, *_DECLARED.findall(code)}
    prefix = next((prefix for prefix, _ in _NAME.findall(code) if prefix not in known), None)
    if prefix is None:
        return None
    return f"there is no prefix {prefix}:. {_nearest(f'{prefix}:', [f'{each}:' for each in known]) or 'Declare it.'}"


def terms(code: str) -> dict[str, str]:
    """The IRI of each name that has one of the usual prefixes, with that name."""
    usual = PREFIXES.keys() - {*_DECLARED.findall(code), *_NOT_IN_TRIPLES}
    names = [(prefix, name) for prefix, name in _NAME.findall(code) if prefix in usual and name]
    return {PREFIXES[prefix] + name: f"{prefix}:{name}" for prefix, name in names[:_MOST_TERMS]}


def absent_terms(names: Iterable[str], present: Collection[str], is_whole: bool = True) -> Iterator[str]:
    """`present` has the IRIs of the properties and classes that are in use.

    >>> list(absent_terms(["schema:nme"], ["https://schema.org/name", "https://schema.org/headline"]))
    ['Nothing in this collection has schema:nme. Did you mean schema:name?']
    """
    spelt = {
        f"{prefix}:{iri.removeprefix(start)}"
        for iri in present
        for prefix, start in PREFIXES.items()
        if iri.startswith(start) and "/" not in iri.removeprefix(start)
    }
    nothing = "Nothing in this collection" if is_whole else "No entity, fact or quote"
    for name in names:
        prefix, _, local = name.partition(":")
        elsewhere = [each for each in spelt if each.endswith(f":{local}")]  # under another prefix
        is_numbered = prefix in ("wd", "wdt", "wikidata")
        beside = [] if is_numbered else [each for each in spelt if each.startswith(f"{prefix}:")]
        yield f"{nothing} has {name}. {_nearest(name, elsewhere, 0) or _nearest(name, beside)}".strip()


def stray_variables(code: str) -> Iterator[str]:
    """Those that no pattern has, and those that stand alone beside one that is spelt nearly alike.

    >>> list(stray_variables("SELECT ?nmae { ?who schema:name ?name }"))
    ['No pattern has ?nmae. Did you mean ?name?']
    >>> list(stray_variables("SELECT ?person { ?person a hop:Entity . ?persn wdt:P19 [] }"))
    ['?persn occurs only once. Did you mean ?person?']
    """
    counts = Counter(_VARIABLE.findall(code))
    bound = {*_VARIABLE.findall(code[code.find("{") : code.rfind("}")]), *re.findall(r"(?i)\bAS\s+[?$](\w+)", code)}
    for name, count in counts.items():
        if name not in bound:
            yield f"No pattern has ?{name}. {_nearest(f'?{name}', [f'?{each}' for each in bound])}".strip()
        elif count == 1:
            others = [f"?{each}" for each in bound if counts[each] > 1 and _stem(each) != _stem(name)]
            if guess := _nearest(f"?{name}", others, 0.85):
                yield f"?{name} occurs only once. {guess}"


def _stem(name: str) -> str:
    return name.rstrip("0123456789s")


def _nearest(name: str, known: Iterable[str], likeness: float = 0.7) -> str:
    return "".join(f"Did you mean {each}?" for each in difflib.get_close_matches(name, sorted(known), 1, likeness))
