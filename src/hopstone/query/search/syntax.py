"""The operators of a search: "an exact phrase", -word, one OR other, and prefix*.

Plain words only rank. The rest are conditions, which a passage must meet. A question has no operators, since its
quotation marks are those of a title.

>>> search = parse('Oost "star charts" Bruges OR Antw* -Vane')
>>> [term.text for term in search.ranking]
['Oost', 'star charts', 'Bruges', 'Antw']
>>> [[term.text for term in alternatives] for alternatives in search.required], [t.text for t in search.excluded]
([['star charts'], ['Bruges', 'Antw']], ['Vane'])
"""

import re
from dataclasses import dataclass
from typing import Literal

from hopstone.english.names import fold
from hopstone.errors import InputError

_TERM = re.compile(r'(?P<minus>(?<!\S)-(?=[\w"“]))?(?:["“](?P<phrase>[^"“”]*)["”]|(?P<word>[^\s"“”]+))')
_STAR = re.compile(r"(?<=\w)\*\W*$")
_MOST_CONDITIONS = 32


@dataclass(frozen=True)
class Term:
    """A "word" matches in any of its forms, a "phrase" as it is spelt, and a "prefix" whatever follows it."""

    text: str
    kind: Literal["word", "phrase", "prefix"]


@dataclass(frozen=True)
class Search:
    """A passage must have one term of each group that is `required`, and none that is `excluded`."""

    ranking: list[Term]
    required: list[list[Term]]
    excluded: list[Term]


def parse(typed: str) -> Search | None:
    """None if there are no operators."""
    if typed.rstrip().endswith("?"):
        return None
    groups: list[list[Term]] = []
    excluded: list[Term] = []
    is_alternative = False
    for match in _TERM.finditer(typed):
        if match[0] == "OR":
            is_alternative = bool(groups)
        elif fold((term := _term(match)).text):
            if match["minus"] and is_alternative:
                raise InputError(f'"OR {match[0]}" cannot be searched for. Put OR only between what you want to find.')
            if match["minus"]:
                excluded.append(term)
            elif is_alternative:
                groups[-1].append(term)
            else:
                groups.append([term])
            is_alternative = False
    required = [group for group in groups if len(group) > 1 or group[0].kind != "word"]
    if excluded and not groups:
        raise InputError("The query only says what to leave out. Add a word to look for.")
    if (conditions := len(excluded) + sum(map(len, required))) > _MOST_CONDITIONS:
        raise InputError(f"The query has {conditions} terms with operators. Keep to {_MOST_CONDITIONS}.")
    return Search([term for group in groups for term in group], required, excluded) if conditions else None


def _term(match: re.Match[str]) -> Term:
    text = match["word"] or match["phrase"]
    if star := _STAR.search(text):
        return Term(text[: star.start()], "prefix")
    return Term(text, "word" if match["word"] else "phrase")
