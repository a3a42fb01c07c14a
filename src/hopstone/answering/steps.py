"""Questions that reach someone through another's name: "Ada's father", "the director of Ebb Tide".

Read whole, "Where was Ada's father born?" draws Ada's own birthplace out of the reader. So the go-between is
identified first, and the question is asked again with their name in it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hopstone.answering.question import Asked
from hopstone.english import words
from hopstone.names import fold

_ROLE = r"(?P<role>(?:[pm]aternal )?[a-zé]+(?:-in-law)?)"
_OWNED = re.compile(rf"(?: \([^()]*\))?['’]s {_ROLE}\b(?!,? [A-Z])")  # but "her sister Ruth" is named already
_OWNER = re.compile(rf"\bthe {_ROLE} of (?:the )?(?:(?P<kind>[a-z]+) )?(?:The )?$")
_QUALIFIER = re.compile(r"(?: \([^()]*\))?")
_SIDES = {"paternal": "father", "maternal": "mother"}


@dataclass(frozen=True)
class GoBetween:
    """Characters `start` to `end` of the question mean the `role` of `name`."""

    start: int
    end: int
    role: str
    name: Asked

    @property
    def roles(self) -> list[str]:
        """The role as single steps: a maternal grandfather is the mother's father."""
        side, _, noun = self.role.rpartition(" ")
        if side and noun.startswith("grand"):
            return [_SIDES[side], noun.removeprefix("grand")]
        return ["spouse", noun.removesuffix("-in-law")] if noun in ("father-in-law", "mother-in-law") else [noun]

    def is_wanted(self, question: str) -> bool:
        """Whether the question asks who this is, and not something about them."""
        return bool(re.fullmatch(r"who (is|was|are|were) ", question[: self.start], re.IGNORECASE))


def is_distant(role: str) -> bool:
    return "grand" in role or role.startswith("step") or role.endswith("-in-law")


def has_role(sentence: str, role: str) -> bool:
    """Whether a sentence has the role's own word. "Directed" will do for a director, and "sister of" for a brother."""
    noun = fold(role)[-1]
    stems = ("broth", "siste") if noun in ("brother", "sister") else (noun[:5],)
    return any(word.startswith(stems) for word in fold(sentence))


def go_betweens(question: str, names: list[Asked]) -> Iterator[GoBetween]:
    for name in (name for name in names if name.entities):
        end = name.start + len(name.text)
        owned, owner = _OWNED.match(question, end), _OWNER.search(question, 0, name.start)
        if owned and _is_role(owned["role"]):
            yield GoBetween(name.start, owned.end(), owned["role"], name)
        elif owner and _is_role(owner["role"]) and (not owner["kind"] or owner["kind"] in words("noun")):
            qualifier = _QUALIFIER.match(question, end)
            yield GoBetween(owner.start(), qualifier.end() if qualifier else end, owner["role"], name)


def _is_role(role: str) -> bool:
    return fold(role.removesuffix("-in-law"))[-1] in words("kin", "person")
