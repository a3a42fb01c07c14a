"""The stretch of a sentence that a node stands for: "a silver teapot", where the node is only "teapot"."""

from hopstone.english import words
from hopstone.query.answering.matching.kinds import is_verb
from hopstone.query.answering.matching.meaning import Meaning

_LONGEST, _LONGEST_CLAUSE = 7, 12  # tokens after the head
_ARTICLES = {"a", "an", "the", "his", "her", "its", "their", "my", "our"}
_JOINERS = {"-", "'", "’", "s", "&", "."}
_MULTIPLIERS = {"hundred", "thousand", "million", "billion"}
_CLAUSE_OPENERS = {"who", "which", "when", "where", "while", "but", "and", "although", "because", "whom", "that"}


def phrase(meaning: Meaning, index: int, whole: bool = True) -> tuple[int, int]:
    """The first and last token. If `whole`, with whatever is listed beside it: "Romani and Vannuccini"."""
    first, last = _single(meaning, index)
    if not whole or is_verb(meaning, index):
        return first, last
    fellows = {other for group in meaning.conjuncts if index in group for other in group if other != index}
    places = sorted(_single(meaning, each) for each in fellows if _is_listable(meaning, each, index))
    for start, end in places:
        if start > last and _is_list_gap(meaning, last, start):
            last = end
    for start, end in reversed(places):
        if end < first and _is_list_gap(meaning, end, first):
            first = start
    return first, last


def clause(meaning: Meaning, index: int) -> tuple[int, int]:
    """A verb's phrase with its subject: "her mother was ill"."""
    first, last = _single(meaning, index)
    while first and _continues(meaning, first - 1, index) and meaning.tokens[first - 1].word not in _CLAUSE_OPENERS:
        first -= 1
    return first, last


def with_region(meaning: Meaning, index: int, last: int) -> int:
    """Where a place's phrase ends, with the place that it lies in: "a farm near Ripon, Yorkshire"."""
    for edge in meaning.edges:
        region = meaning.nodes[edge.target]
        is_inside = edge.source == index and edge.role == "location" and region.is_name
        if is_inside and last < region.first <= last + _LONGEST and not is_verb(meaning, index):
            between = range(last + 1, region.first)
            if all(meaning.owners[at] is None or meaning.is_below(meaning.owners[at], index) for at in between):
                return with_region(meaning, edge.target, region.last)
    return last


def preposition(meaning: Meaning, first: int) -> str:
    """The word that leads into the phrase which starts at this token."""
    before = [token.word for token in meaning.tokens[max(first - 3, 0) : first] if token.word not in _ARTICLES]
    return before[-1] if before else ""


def _single(meaning: Meaning, index: int) -> tuple[int, int]:
    node = meaning.nodes[index]
    first, last = node.first, node.last
    if not node.variables:
        return _hyphenated(meaning, first, last)
    if "date-entity" in node.concepts:
        return first, last
    if node.is_name:
        return _whole_name(meaning, index)
    if is_verb(meaning, index):
        return first, _rightwards(meaning, index, _LONGEST_CLAUSE)
    while first and (meaning.is_below(meaning.owners[first - 1], index) or _joins(meaning, first - 1, index)):
        first -= 1
    first, last = _hyphenated(meaning, first, last)
    following = [token.word for token in meaning.tokens[last + 1 : last + 2]]
    if following == ["of"] or (following and meaning.tokens[last + 1].is_number):
        last = max(last, _rightwards(meaning, index, _LONGEST, stops=words("matching.prepositions") - {"of"}))
    return first, last


def _whole_name(meaning: Meaning, index: int) -> tuple[int, int]:
    """A title that the parser took for several names: "Così fan tutte", "Tess's Dream"."""
    first, last = meaning.nodes[index].first, meaning.nodes[index].last
    while first:
        at = first - 3 if first > 2 and meaning.tokens[first - 1].word == "s" else first - 1
        owner = meaning.owners[at]
        if owner is None or not meaning.nodes[owner].is_name or not meaning.is_below(owner, index):
            break
        first = min(at, meaning.nodes[owner].first)
    return first, last


def _rightwards(meaning: Meaning, index: int, most: int, stops: frozenset[str] = frozenset()) -> int:
    last = meaning.nodes[index].last
    for at in range(last + 1, min(last + 1 + most, len(meaning.tokens))):
        word, owner = meaning.tokens[at].word, meaning.owners[at]
        is_inside_name = owner is not None and meaning.nodes[owner].is_name
        if not is_inside_name and (word in stops or word in _CLAUSE_OPENERS or not _continues(meaning, at, index)):
            break
        last = max(last, meaning.nodes[owner].last) if owner is not None and meaning.is_below(owner, index) else last
    return last


def _continues(meaning: Meaning, at: int, index: int) -> bool:
    owner = meaning.owners[at]
    if owner is None:
        return bool(meaning.tokens[at].word) or _text(meaning, at) in _JOINERS - {"."}
    return meaning.is_below(owner, index)


def _joins(meaning: Meaning, at: int, index: int) -> bool:
    """The hyphen of "dancing-master", the ending of "Seamen's Church"."""
    owners = [owner for owner in meaning.owners[max(at - 2, 0) : at] if owner is not None]
    return _text(meaning, at) in _JOINERS and bool(owners) and meaning.is_below(owners[-1], index)


def _hyphenated(meaning: Meaning, first: int, last: int) -> tuple[int, int]:
    """Both halves of "forty-two", and all of "two hundred"."""
    tokens = meaning.tokens
    while first > 1 and _text(meaning, first - 1) == "-" and tokens[first - 2].end + 1 == tokens[first].start:
        first -= 2
    while last + 2 < len(tokens) and _text(meaning, last + 1) == "-" and tokens[last].end + 1 == tokens[last + 2].start:
        last += 2
    while first and tokens[first].is_number and tokens[first].word.isalpha() and tokens[first - 1].is_number:
        first -= 1
    while last + 1 < len(tokens) and tokens[last].is_number and tokens[last + 1].word in _MULTIPLIERS:
        last += 1
    return first, last


def _is_listable(meaning: Meaning, index: int, beside: int) -> bool:
    """Names are listed with names. Anything else that the parser has joined to one is likely a clause of its own."""
    node = meaning.nodes[index]
    return node.is_said and node.is_name == meaning.nodes[beside].is_name and not is_verb(meaning, index)


def _is_list_gap(meaning: Meaning, last: int, first: int) -> bool:
    between = {_text(meaning, at).lower() for at in range(last + 1, first)} - _ARTICLES
    return between <= {",", "and", "or", "to", "until", "-", "–"}


def _text(meaning: Meaning, at: int) -> str:
    return meaning.text[slice(*meaning.span(at, at))]
