"""Whether a query can match anything in the sentences' graphs, which are most of the dataset and most of its cost.

The rest is the *core*: entities, facts, documents and quotes. The sentences' graphs point into the core, but nothing in
the core points out of it. So a pattern stays in the core if its property occurs only there, or if its subject is known
to lie there, as `?who` is here:

>>> stays_in_core('SELECT ?name { ?who hop:kind "person"; schema:name ?name }')
True
>>> stays_in_core("SELECT ?name { ?who schema:name ?name }")
False

pyoxigraph does not show its parse of a query, so this reads as much of SPARQL as it needs. The answer for whatever it
does not understand is no, which only costs time.
"""

import re
from collections import deque
from typing import NamedTuple

from hopstone.rdf.terms import ENTITY, GRAPH, HOP, MRO, PREFIXES, PROV, RDF, RELATION, SCHEMA, WDT, A, Namespace


def _iris(space: Namespace, names: str) -> set[str]:
    return {space[name].value for name in names.split()}


_PROPERTIES = {
    *_iris(RDF, "subject predicate object"),
    *_iris(HOP, "subject predicate object kind confidence page"),
    *_iris(SCHEMA, "alternateName identifier headline mentions"),
    *_iris(MRO, "hasPart hasContent"),
    *_iris(PROV, "wasQuotedFrom hadPrimarySource"),
}
_CLASSES = _iris(HOP, "Entity Fact Claim") | _iris(MRO, "Corpus Document Sentence")
_GRAPHS = _iris(GRAPH, "entities facts")
_MOST_PATTERNS = 200
_TOKEN = re.compile(
    r"""(?P<gap>\s+|\#[^\n\r]*)
    | <(?P<iri>[^\s<>"{}|^`\\]*)>
    | (?P<literal>(?:"(?!"")(?:[^"\\\n]|\\[^uU])*"|'(?!'')(?:[^'\\\n]|\\[^uU])*')(?:@[\w-]+)?|\d+(?:\.\d+)?)
    | (?:[?$]|(?=_:))(?P<variable>(?:_:)?\w+)
    | (?P<name>(?:\w[\w.-]{0,50})?:(?:[\w.:%-]*[\w:%-])?)
    | (?P<word>\w+|\^\^|[^"'\\])""",
    re.VERBOSE,
)


def stays_in_core(query: str) -> bool:
    """Whether a valid query has the same results on the core as on the whole dataset."""
    try:
        return _Reader(query).query()
    except (_Beyond, IndexError, KeyError, RecursionError):
        return False


def _is_core_property(iri: str) -> bool:
    """Whether it occurs nowhere else."""
    return iri in _PROPERTIES or iri.startswith((WDT.iri, RELATION.iri))


class _Beyond(Exception):
    """The query may go beyond the core."""


class _Token(NamedTuple):
    kind: str
    text: str


class _Pattern(NamedTuple):
    subject: _Token
    path: list[_Token]
    value: _Token

    def stays(self, known: set[_Token]) -> bool:
        """Whether it matches only in the core, given the variables that are `known` to lie there."""
        marks = {step.text for step in self.path if step.kind == "word"}
        own = [step.kind == "iri" and _is_core_property(step.text) for step in self.path if step.kind != "word"]
        if self.subject in known or (self.subject.kind == "iri" and self.subject.text.startswith(ENTITY.iri)):
            return all(own) or "^" not in marks
        if self.path == [("iri", A.value)]:
            return self.value.kind == "iri" and self.value.text in _CLASSES
        return marks.isdisjoint("*?") and (all(own) or (own[0] and marks.isdisjoint("|^")))


class _Reader:
    def __init__(self, query: str) -> None:
        self._tokens: deque[_Token] = deque()
        self._prefixes = dict(PREFIXES)
        self._patterns = self._blanks = at = 0
        while at < len(query):
            if not (match := _TOKEN.match(query, at)):
                raise _Beyond
            kind, at = str(match.lastgroup), match.end()
            if kind != "gap":
                self._tokens.append(_Token(kind, match[kind].upper() if kind == "word" else match[kind]))

    def query(self) -> bool:
        """One with no pattern, such as `ASK {}`, is only ever run to make the whole cache."""
        while self._takes("PREFIX"):
            name, iri = self._tokens.popleft(), self._tokens.popleft()
            self._prefixes[name.text.removesuffix(":")] = iri.text
        if self._takes("CONSTRUCT"):
            if self._takes("{"):
                self._skip_braces()
        elif not self._takes("SELECT", "ASK"):
            return False
        while self._tokens:
            self._pass(set())
        return self._patterns > 0

    def _group(self, outer: set[_Token]) -> set[_Token]:
        """Read on from an opening brace. Returns the variables that it is sure to bind, and to nodes of the core.

        Its own patterns may rely on the `outer` ones, with which it is joined. What it holds optionally may not.
        """
        bound: set[_Token] = set()
        if self._takes("SELECT"):
            while not self._takes("}"):
                self._pass(set())
            return bound
        while not self._takes("}"):
            if self._takes("{"):
                branches = [self._group(bound)]
                while self._takes("UNION") and self._takes("{"):
                    branches.append(self._group(bound))
                bound |= set.intersection(*branches)
            elif self._takes("GRAPH"):
                if self._term().text not in _GRAPHS or not self._takes("{"):
                    raise _Beyond
                self._patterns += 1
                bound |= self._triples(outer, is_in_core=True)
                if not self._takes("}"):
                    raise _Beyond
            elif self._takes("OPTIONAL", "MINUS", "FILTER", "BIND") or self._is_at("VALUES"):
                while not self._pass(bound):
                    pass
            elif not self._takes("."):
                bound |= self._triples(outer | bound)
        return bound

    def _pass(self, bound: set[_Token]) -> bool:
        """Go past a token, or else past a whole bracket, in which case this is true."""
        if self._takes("VALUES"):
            while not self._takes("{"):
                self._tokens.popleft()
            self._skip_braces()
        elif self._takes("{"):
            self._group(bound)
        elif self._takes("("):
            while not self._takes(")"):
                self._pass(bound)
        else:
            self._tokens.popleft()
            return False
        return True

    def _triples(self, known: set[_Token], is_in_core: bool = False) -> set[_Token]:
        """A run of patterns, which are joined whatever their order. Returns their ends."""
        waiting: list[_Pattern] = []
        while True:
            subject = self._node(waiting)
            if not self._is_at(".", "}"):
                self._properties(subject, waiting)
            if not (self._takes(".") and (self._tokens[0].kind != "word" or self._is_at("["))):
                break
        self._patterns += len(waiting)
        if self._patterns > _MOST_PATTERNS:
            raise _Beyond
        ends: set[_Token] = set()
        while waiting:
            if not (staying := [each for each in waiting if is_in_core or each.stays(known | ends)]):
                raise _Beyond
            ends |= {end for each in staying for end in (each.subject, each.value) if end.kind == "variable"}
            waiting = [each for each in waiting if each not in staying]
        return ends

    def _properties(self, subject: _Token, patterns: list[_Pattern]) -> None:
        while True:
            path = self._path()
            patterns.append(_Pattern(subject, path, self._node(patterns)))
            while self._takes(","):
                patterns.append(_Pattern(subject, path, self._node(patterns)))
            if not self._takes(";") or self._is_at(".", "]", "}"):
                return

    def _path(self) -> list[_Token]:
        path = []
        while True:
            while self._is_at("^", "("):
                path.append(self._tokens.popleft())
            path.append(_Token("iri", A.value) if self._takes("A") else self._term())
            while self._is_at(")", "*", "+", "?"):
                path.append(self._tokens.popleft())
            if not self._is_at("/", "|"):
                return path
            path.append(self._tokens.popleft())

    def _node(self, patterns: list[_Pattern]) -> _Token:
        if not self._takes("["):
            return self._term()
        self._blanks += 1
        blank = _Token("variable", f"[{self._blanks}]")
        if not self._is_at("]"):
            self._properties(blank, patterns)
        if not self._takes("]"):
            raise _Beyond
        return blank

    def _term(self) -> _Token:
        token = self._tokens.popleft()
        if token.kind == "word":
            raise _Beyond
        if token.kind == "name":
            prefix, _, local = token.text.partition(":")
            return _Token("iri", self._prefixes[prefix] + local)
        if self._takes("^^"):
            self._term()
        return token

    def _skip_braces(self) -> None:
        while not self._takes("}"):
            self._tokens.popleft()

    def _is_at(self, *words: str) -> bool:
        return self._tokens[0].kind == "word" and self._tokens[0].text in words

    def _takes(self, *words: str) -> bool:
        return self._is_at(*words) and bool(self._tokens.popleft())
