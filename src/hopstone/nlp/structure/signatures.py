r"""Who signs a letter.

>>> text = "The parcel has come. Love to all, affectionately Jeff\n\nLeeds\n\nP.S. Write to Ada Vane"
>>> text[slice(*signature(text, 0, is_letter=True).name)]
'Jeff'
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hopstone.english import words
from hopstone.english.names import fold
from hopstone.nlp.structure.datelines import Stretch
from hopstone.nlp.structure.name_shapes import NAME, agree, any_of, is_person, is_thing, may_be_person

_FILLER = any_of("valediction.filler", "valediction.adverb")
_BOND = any_of("kin", "parent", "valediction.noun")
_QUALITY = any_of("valediction.adjective")
_CLOSING = re.compile(
    rf"\b(?:{any_of('valediction.adverb')}|(?i:signed(?: by)?|(?:with |much )?love from"
    r"|love(?: and \w+(?: \w+)?)?(?= ?,| always))"
    rf"|(?<=\n)(?i:love(?: you| ya)?|thanks|thank you|best|as ever|ever)(?=\W*\n)"
    rf"|(?i:your|yr|thy)\.?(?:[ ,.&]+(?:{_QUALITY}|{_FILLER}|old\b)){{0,6}}[ .]+(?P<bond>{_BOND})(?: and {_BOND})?"
    rf"(?i: (?:un)?till? death)?)(?:[ ,.&]+{_FILLER}){{0,5}}"
)
_AFTER = (
    r"(?P<rest>\.?[\])]?(?:[ \t\r]*(?:$|(?=P\.? ?S\b))"
    r"|(?:,| \(| in behalf| to (?=[A-Z])| his \W?[xX]\b)[^\n]{0,70}$))"
)
_SIGNED = re.compile(rf"[\s,.:;!)\]—–-]{{1,12}}[\[(]?(?P<name>{NAME}){_AFTER}", re.MULTILINE)
_ALONE = re.compile(rf"^[ \t—–-]{{0,80}}(?:/s/ )?(?P<name>{NAME}){_AFTER}", re.MULTILINE)
_RUN_IN = re.compile(
    rf"(?:(?<=[a-z]{{3}}[.!?] )|(?<=[a-z][—–]))(?P<name>{NAME})(?P<rest>\.?)[ \t\r]*$(?!\n\S)", re.MULTILINE
)
_POSTSCRIPT = re.compile(r"(?:^|(?<=[a-z.] ))\W?(?:P\.? ?S\b|N\.? ?B\b|(?i:postscript))", re.MULTILINE)
_ATTESTED = re.compile(r"\bbefore (?:me|us)\b[^\n]{0,90}\s*\W?$|^\W?(?:Witness|Attest)[^\n]{0,40}\s*\W?$", re.MULTILINE)
_FOOT = 600  # characters that may follow a signature, besides a postscript


@dataclass(frozen=True)
class Signature:
    """`bond` is the "sister" of "Your loving sister". The closing formula, if any, begins at `start`."""

    start: int
    name: Stretch
    bond: Stretch | None = None


def signature(text: str, start: int, is_letter: bool, expected: str | None = None) -> Signature | None:
    """The name after a closing formula, or in what `is_letter` a bare name at the foot. A magistrate's is not it.

    The body begins at `start`, and a heading or a byline may say whose name is `expected`.
    """
    formal = [
        each for each in _after_closings(text) if not _ATTESTED.search(text, max(each.start - 130, 0), each.start)
    ]
    postscript = _POSTSCRIPT.search(text, len(text) // 8)
    end = postscript.start() if postscript else len(text)
    bare = list(_bare(text, start, end)) if is_letter else []
    if fitting := [each for each in formal + bare if expected and agree(text[slice(*each.name)], expected)]:
        return fitting[0]
    closed = [each for each in formal if each.start < end and (is_letter or each.name[1] + _FOOT >= end)]
    late = [each for each in formal if each.start >= end]
    return next(iter(closed[-1:] + ([] if expected else bare) + late), None)


def _after_closings(text: str) -> Iterator[Signature]:
    """ "Your loving Mother" is closing and signature in one."""
    for closing in _CLOSING.finditer(text):
        signed = _SIGNED.match(text, closing.end())
        bond = closing.span("bond") if closing["bond"] else None
        if signed and _is_signer(signed) and _signs(closing, signed):
            yield Signature(closing.start(), signed.span("name"), bond)
        elif bond and _is_formula(closing) and _opens(closing) and not text[closing.end() :].strip(" .,\n"):
            yield Signature(closing.start(), bond)


def _signs(closing: re.Match[str], signed: re.Match[str]) -> bool:
    """Unlike "I saw your brother John" and "yours, Tom, is the larger"."""
    text, end = closing.string, signed.end()
    if _runs_on(text, end):
        return False
    stands_out = "\n" in signed[0] or closing[0][0].isupper() or not text[end : end + _FOOT].strip()
    return (_opens(closing) and stands_out) or (_is_formula(closing) and not signed["rest"].strip(". \r"))


def _is_formula(closing: re.Match[str]) -> bool:
    return not closing["bond"] or bool(re.search(_QUALITY, closing[0]))


def _opens(closing: re.Match[str]) -> bool:
    before = closing.string[max(closing.start() - 9, 0) : closing.start()]
    return bool(re.search(r"(?:^|[\n.!?,—–(\[]|\b(?:am|remain|me|be|from))\s*$", before))


def _is_signer(signed: re.Match[str]) -> bool:
    """On a line of its own, even "Hope Baker" is a name. An office is none."""
    name, said = signed["name"], fold(signed["name"])
    if _is_relative(name) or is_person(name):
        return True
    if said[-1] in words("honorific") or (len(said) == 1 and said[0] in words("person")):
        return False
    if not words("function", "valediction", "salutation").isdisjoint(word for word in said if len(word) > 1):
        return False
    return may_be_person(name) or ("\n" in signed[0] and len(said) <= 2 and not is_thing(name))


def _bare(text: str, start: int, end: int) -> Iterator[Signature]:
    """A name on a line of its own, or after the last full stop. With no closing, it must be plain that it is one."""
    for pattern in (_RUN_IN, _ALONE):
        for found in pattern.finditer(text, max(end - _FOOT // 2, start), end):
            is_named = is_person(found["name"]) or _is_relative(found["name"])
            if is_named and len(found["rest"].split()) < 5 and not _runs_on(text, found.end()):
                yield Signature(found.start(), found.span("name"))


def _is_relative(name: str) -> bool:
    return fold(name)[0] in words("kin", "parent")


def _runs_on(text: str, end: int) -> bool:
    return bool(re.match(r"\n[ \t]*[a-z]", text[end : end + 9]))
