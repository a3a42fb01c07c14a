"""What raised type means. It may be part of its word, or a note's mark, which would turn 1893 into 18934."""

import re

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_TO_DIGITS = str.maketrans(SUPERSCRIPTS, "0123456789")
_TO_SUPERSCRIPTS = str.maketrans("0123456789-−", SUPERSCRIPTS + "⁻⁻")
_SIGN = r"(?:(?:1[0-3]\d\d|\d{1,3})(?!\d)[a-z]?|[*†‡§¶‖]+|[ivx]+)"
_MARK = re.compile(rf"(?:(?:\[[^\[\]]{{1,20}}\]|\([a-z]\)|[(\[{{]?{_SIGN}[)\]}}.]?)[\s,;–-]*+)++")
_BASE = re.compile(r"(?:(?<![^\s\d/(])(?:[kcm]?m|ft|yds?|mi|[xyz])|\d ?in|[×x*] ?10)$")


def plain(text: str) -> str:
    return text.translate(_TO_DIGITS).strip()


def is_mark(text: str) -> bool:
    """
    >>> [is_mark(each) for each in ("4", "[12]", "3, 5", "*", "iv", "[note 2]", "th", "m")]
    [True, True, True, True, True, True, False, False]
    """
    return bool(_MARK.fullmatch(plain(text)))


def shown(before: str, text: str, after: str) -> str | None:
    """How raised `text` is written on the line, or None if it is a note's mark.

    >>> shown("in 1893", "4", "."), shown("in 1893", "a", "."), shown("the 4", "th", ""), shown("W", "m", " Pell")
    (None, None, 'th', 'm')
    >>> shown("40 m", "2", ""), shown("3", "1", "/2 acres"), shown("$12", "50", "")
    ('²', ' 1', '.50')
    """
    text = plain(text)
    is_inserted = re.search(r"\b[a-z]+ $", before) and re.match(r" [a-z]", after)  # written above the line
    if text.isdecimal() and (is_inserted or not is_mark(text) or re.match(r"[/⁄](?:[\d₀-₉]|$)", after)):
        return f" {text}"
    if re.fullmatch(r"\d\d", text) and re.search(r"\$\d[\d,]*$", before):
        return f".{text}"
    if re.fullmatch(r"[-−]?\d" if before.endswith("10") else "[23]", text) and _BASE.search(before):
        return text.translate(_TO_SUPERSCRIPTS)
    follows_no_word = re.search(r"(?:\d{4}|\w{5}\.|[,;:!?”’\")])$", before)
    return None if is_mark(text) or (re.fullmatch("[a-z]", text) and follows_no_word) else text
