"""The forms of English words: from LemmInflect's dictionary, or by the regular rules for a word that it lacks."""

import re
from typing import Literal

from hopstone.amr.verbalize import words
from hopstone.english.morphology import inflections
from hopstone.english.numbers import spelt

Tag = Literal["VB", "VBZ", "VBD", "VBG", "VBN"]

_ENDINGS = {"VB": "", "VBZ": "s", "NNS": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"}
_VOWEL_SOUND = re.compile(
    r"(?!uni(?![nmd])|us[eu]|ut[eio]|eu|one\b|once)[aeiouáéíóúäöü]|hour|hono|hone[s]|heir|8|1[18]\b"
)


def verb(phrase: str, tag: Tag) -> str:
    """
    >>> verb("sing", "VBD"), verb("sit down", "VBG"), verb("bowdlerify", "VBN")
    ('sang', 'sitting down', 'bowdlerified')
    """
    head, *particles = phrase.split(" ")
    forms = {**inflections(head, "VERB"), **words.VERB_FORMS.get(head, {})}
    form = forms.get(tag) or (forms.get("VBD") if tag == "VBN" else None)
    return " ".join([form[0] if form else _regular(head, tag), *particles])


def plural(phrase: str) -> str:
    """
    >>> plural("child"), plural("opera company"), plural("son-in-law")
    ('children', 'opera companies', 'sons-in-law')
    """
    parts = re.fullmatch(r"(.*?)(\w+)(-in-\w+| of .*)?", phrase)
    if not parts:
        return phrase
    forms = inflections(parts[2], "NOUN").get("NNS")
    return (
        parts[1]
        + (words.PLURALS.get(parts[2]) or (forms[0] if forms else _regular(parts[2], "NNS")))
        + (parts[3] or "")
    )


def compare(adjective: str, degree: str) -> str:
    """
    >>> compare("good", "more"), compare("big", "most"), compare("famous", "more")
    ('better', 'biggest', 'more famous')
    """
    forms = inflections(adjective, "ADJ").get({"more": "JJR", "most": "JJS"}.get(degree, ""))
    return forms[0] if forms and (len(adjective) <= 6 or adjective.endswith("y")) else f"{degree} {adjective}"


def adverb(adjective: str) -> str:
    """
    >>> adverb("happy"), adverb("gentle"), adverb("good"), adverb("hard")
    ('happily', 'gently', 'well', 'hard')
    """
    if adjective in words.FLAT_ADVERBS or adjective.endswith("ly"):
        return words.FLAT_ADVERBS.get(adjective, adjective)
    for ending, replacement in [(r"(?<=[^aeiou])le$", "ly"), (r"(?<=..[^aeiou])y$", "ily"), (r"ll$", "lly")]:
        if re.search(ending, adjective):
            return re.sub(ending, replacement, adjective)
    return adjective + ("ally" if adjective.endswith("ic") and adjective != "public" else "ly")


def indefinite(phrase: str) -> str:
    """
    >>> indefinite("hour"), indefinite("university"), indefinite("opera")
    ('an hour', 'a university', 'an opera')
    """
    return f"{'an' if _VOWEL_SOUND.match(phrase.lower()) else 'a'} {phrase}"


def cardinal(number: str) -> str:
    """
    >>> cardinal("3"), cardinal("25"), cardinal("1250000")
    ('three', '25', '1,250,000')
    """
    if not re.fullmatch(r"[0-9]{1,18}", number):
        return number
    return spelt(int(number)) if int(number) < 11 else f"{int(number):,}" if len(number) > 4 else number


def ordinal(number: str) -> str:
    """
    >>> ordinal("1"), ordinal("22"), ordinal("113"), ordinal("-1")
    ('first', '22nd', '113th', 'last')
    """
    if not re.fullmatch(r"-?[0-9]{1,18}", number):
        return number
    value = int(number)
    if value < 0:
        return "last" if value == -1 else f"{ordinal(number[1:])} to last"
    suffix = "th" if value % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")
    return "zeroth" if not value else spelt(value, ordinal=True) if value < 11 else f"{value}{suffix}"


def _regular(word: str, tag: str) -> str:
    ending = _ENDINGS[tag]
    if ending in ("s", "ed") and re.search(r"[^aeiou]y$", word):
        return word[:-1] + ("ies" if ending == "s" else "ied")
    if ending == "s" and word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    return (word.removesuffix("e") if ending in ("ed", "ing") else word) + ending
