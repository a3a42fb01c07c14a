r"""Who signs a letter.

>>> text = "The parcel has come. Love to all, affectionately Jeff\n\nLeeds\n\nP.S. Write to Ada Vane"
>>> text[slice(*signature(text, is_letter=True).name)]
'Jeff'
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hopstone.english import words
from hopstone.names import fold
from hopstone.nlp.datelines import Stretch
from hopstone.nlp.name_shapes import NAME, agree, any_of, is_person, may_be_person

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
_AFTER = r"(?P<rest>\.?[\])]?(?:[ \t]*(?:$|(?=P\.? ?S\b))|(?:,| \(| in behalf| his \W?[xX]\b)[^\n]{0,70}$))"
_SIGNED = re.compile(rf"[\s,.:;!)\]—–-]{{1,12}}[\[(]?(?P<name>{NAME}){_AFTER}", re.MULTILINE)
_ALONE = re.compile(rf"^[ \t—–-]{{0,80}}(?:/s/ )?(?P<name>{NAME}){_AFTER}", re.MULTILINE)
_RUN_IN = re.compile(
    rf"(?:(?<=[a-z]{{3}}[.!?] )|(?<=[a-z][—–]))(?P<name>{NAME})(?P<rest>\.?)[ \t]*$(?!\n\S)", re.MULTILINE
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


def signature(text: str, is_letter: bool, expected: str | None = None) -> Signature | None:
    """The name after a closing formula, or in what `is_letter` a bare name at the foot. A magistrate's is not it."""
    formal = [
        each for each in _after_closings(text) if not _ATTESTED.search(text[max(each.start - 130, 0) : each.start])
    ]
    postscript = _POSTSCRIPT.search(text, formal[-1].name[1] if formal else len(text) // 8)
    end = postscript.start() if postscript else len(text)
    bare = list(_bare(text, end)) if is_letter else []
    fitting = (each for each in formal + bare if expected and agree(text[slice(*each.name)], expected))
    last = [each for each in formal[-1:] if is_letter or each.name[1] + _FOOT >= end]
    return next(fitting, None) or next(iter(last + ([] if expected else bare)), None)


def _after_closings(text: str) -> Iterator[Signature]:
    for closing in _CLOSING.finditer(text):
        signed = _SIGNED.match(text, closing.end())
        opens = re.search(
            r"(?:^|[\n.!?,—–(\[]|\b(?:am|remain|me|be))\s*$", text[max(closing.start() - 9, 0) : closing.start()]
        )
        is_plain = closing["bond"] and not re.search(_QUALITY, closing[0])  # "I saw your brother John"
        if signed and _is_signer(signed, stands_apart="\n" in signed[0]):
            is_apart = "\n" in signed[0] and not _runs_on(text, signed.end())
            ends = not re.match(r"\n[ \t]*[a-z]", text[signed.end() : signed.end() + 9])
            is_last = not text[signed.end() : signed.end() + _FOOT].strip()
            if ends and (
                (opens and (is_apart or is_last or closing[0][0].isupper()))
                or (not is_plain and not signed["rest"].strip("."))
            ):
                yield Signature(closing.start(), signed.span("name"), closing.span("bond") if closing["bond"] else None)
        elif opens and closing["bond"] and not is_plain and not text[closing.end() :].strip(" .,\n"):
            yield Signature(closing.start(), closing.span("bond"))


def _bare(text: str, end: int) -> Iterator[Signature]:
    """A name on a line of its own, or after the last full stop. The first of several: the rest are its address."""
    for pattern in (_RUN_IN, _ALONE):
        for found in pattern.finditer(text, max(end - _FOOT // 2, len(text[:end].partition("\n")[0])), end):
            is_sure = is_person(found["name"]) or fold(found["name"])[0] in words("kin", "parent")
            follows_prose = re.search(r"[a-z]{2} [a-z]", text[: found.start()])
            is_last = pattern is _ALONE and not text[found.end() : end].strip() and may_be_person(found["name"])
            if (
                follows_prose
                and (is_sure or is_last)
                and not _runs_on(text, found.end())
                and len(found["rest"].split()) < 5
            ):
                yield Signature(found.start(), found.span("name"))


def _is_signer(signed: re.Match[str], stands_apart: bool) -> bool:
    said = fold(signed["name"])
    is_word = said[0] in words("function", "valediction", "salutation") and len(said[0]) > 1
    return (
        may_be_person(signed["name"])
        or said[0] in words("kin", "parent")
        or (stands_apart and not is_word and len(said) <= 2 and words("noun").isdisjoint(said))
    )


def _runs_on(text: str, end: int) -> bool:
    return bool(re.match(r"\n[ \t]*[a-z]", text[end : end + 9]))
