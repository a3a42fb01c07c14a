r"""A text as it would be if it had been typed plainly.

>>> plain_type(Rewritten("The ﬁrst en\u00adgraver was “Mr. VANE”, a photo-\ngrapher.")).text
'The first engraver was "Mr. Vane", a photographer.'
>>> plain_type(Rewritten("She edited the Herald,[2][3] in 18[5]1.")).text
'She edited the Herald, in 18[5]1.'
"""

import re
import unicodedata
from collections.abc import Iterator

from hopstone.nlp.normalisation.recasing import recased
from hopstone.nlp.normalisation.rewriting import Edit, Rewritten
from hopstone.nlp.normalisation.word_frequency import listed

PLAIN_MARKS = str.maketrans("“”„‘’ʼ\u2010\u2011", "\"\"\"'''--")
_ODD = re.compile(
    r"(?P<unseen>\xad(?:\r?\n(?=\w))?|(?<=\w)[\u200b\u2060\ufeff](?=\w))"
    r"|(?P<blank>[\x00-\x08\x0e-\x1f\x7f-\x9f\xa0\u2000-\u200b\u202f\u2060\ufeff])"
    r"|[^\W\d_][\u0300-\u036f]+|[ﬀ-ﬆſ“”„‘’ʼ\u2010\u2011]"
)
_MARK = re.compile(  # a note's, or a page's
    r"(?<=\b[12]\d{3})(?:[⁰¹²³⁴-⁹]+|\[\d{1,3}\])|(?<=[^\s\d])\[\d{1,3}\](?!\d)| ?\[(?:Pg|Page) \d+\]"
)
_BROKEN = re.compile(r"(?<![\w-])([^\W\d_]+)(-[ \t]*\r?\n[ \t]*)([^\W\d_]+)")


def plain_type(source: Rewritten) -> Rewritten:
    """Without ligatures, loose accents, curly quotes, unseen characters, broken words and names in capitals."""
    source = source.edited(Edit(*match.span(), _plain(match)) for match in _ODD.finditer(source.text))
    source = source.edited(Edit(*match.span(), "") for match in _MARK.finditer(source.text))
    source = source.edited(_rejoined(source.text))
    return source.edited(recased(source.text))


def _plain(match: re.Match[str]) -> str:
    if match["unseen"] or match["blank"]:
        return " " if match["blank"] else ""
    return unicodedata.normalize("NFC" if len(match[0]) > 1 else "NFKC", match[0]).translate(PLAIN_MARKS)


def _rejoined(text: str) -> Iterator[Edit]:
    """A hyphen at the end of a line goes if the text, or else the dictionary, has the word without it."""
    if not re.search(r"-[ \t]*\r?\n", text):
        return
    seen = set(re.findall(r"\w+(?:-\w+)?", _BROKEN.sub(" ", text).lower()))
    for match in _BROKEN.finditer(text):
        first, second = match[1].lower(), match[3].lower()
        is_whole = first + second in seen or listed(first + second) or not listed(second)
        if match[3].islower() and is_whole and f"{first}-{second}" not in seen:
            yield Edit(*match.span(2), "")
