"""The stretches of a sentence that are names, and those that might be.

The tagger cuts names short and runs them together, so their edges are found from capitals and the small words
between them, and the tagger is asked only what kind of thing each one is.
"""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Span, Token

from hopstone.amr.graph import Kind
from hopstone.analysis.dates import is_calendar_word
from hopstone.english import classes, words
from hopstone.names import Name, fold, is_given_name

_TAGGED: dict[str, Kind] = {
    "PERSON": "person",
    "ORG": "organization",
    "GPE": "place",
    "LOC": "place",
    "FAC": "place",
    "WORK_OF_ART": "work",
    "EVENT": "event",
    "NORP": "group",
    "LANGUAGE": "group",
}
_LONGEST = 16  # tokens


@dataclass(frozen=True)
class NameSpan:
    """`name` is the name proper, and `full` has its honorifics too."""

    name: Span
    full: Span
    kind: Kind
    sure: bool


def names(sentence: Span, taken: set[int]) -> list[NameSpan]:
    """The sentence's names from left to right, keeping clear of the `taken` token indices."""
    if _is_headline(sentence):
        return []
    titles = [NameSpan(span, span, "work", False) for span in _quoted_titles(sentence, taken)]
    runs = list(_runs(sentence, taken | {token.i for title in titles for token in title.name}))
    joined: list[Span] = []
    for run in runs:
        if joined and run.end - joined[-1].start <= _LONGEST and any(rule(joined[-1], run) for rule in _JOINS):
            run = sentence.doc[joined.pop().start : run.end]
        joined.append(run)
    found = titles + [classify(span) for span in joined if not is_common(span)]
    return sorted(found, key=lambda name: name.full.start)


def possible_names(sentence: Span) -> Iterator[Span]:
    """Each short stretch from one capital to another with only small words between: "Return to the Fens"."""
    tokens = list(sentence)
    small = words("connector") | words("particle") | {"-", "'s", ",", ":", "&", "."}
    for first, opening in enumerate(tokens):
        if not _is_capital(opening) or (first and tokens[first - 1].text == "-"):
            continue
        for last in range(first, min(first + 8, len(tokens))):
            token = tokens[last]
            if not (_is_capital(token) or token.is_digit or token.lower_ in small):
                break
            is_edge = last + 1 == len(tokens) or not _is_capital(tokens[last + 1])
            is_whole = is_edge and not (first and _is_capital(tokens[first - 1]))
            if _is_capital(token) and token.lower_ not in words("function") and (is_whole or 0 < last - first < 4):
                yield sentence[first : last + 1]


def classify(span: Span) -> NameSpan:
    """Set a name's honorifics apart, and say what kind of thing it names."""
    tagged = _TAGGED.get(span.root.ent_type_) or _TAGGED.get(span[-1].ent_type_)
    parsed = Name.parse(span.text)
    head_kind = noun_kind(parsed.last) if parsed.given or parsed.seat or parsed.honorifics else None
    named_like_person = bool(parsed.given) and is_given_name(parsed.given[0]) and tagged == "person"
    has_personal_title = bool({"mr", "mrs", "miss", "ms", "dr"} & set(parsed.honorifics))
    if head_kind and not (named_like_person or has_personal_title):
        return NameSpan(span, span, head_kind, tagged != "person")
    if parsed.honorifics or (parsed.seat and parsed.last in words("rank")):
        start = next((t.i for t in span if _plain(t) not in words("honorific") and not t.is_punct), span.start)
        has_name = span.doc[start].lower_ not in words("connector")  # unlike "Duke of York"
        return NameSpan(span.doc[start if has_name else span.start : span.end], span, "person", True)
    if span[0].lower_ in ("messrs", "messrs.") and len(span) > 1:
        return NameSpan(span[1:], span, "organization", True)
    if tagged == "person" and parsed.is_single and not parsed.usual_gender and _is_destination(span):
        tagged = "place"
    elif (parsed.usual_gender or parsed.generation) and not (parsed.is_single and tagged == "place"):
        tagged = "person"
    return NameSpan(span, span, "group" if span.text.lower() in words("nationality") else tagged or "thing", False)


def noun_kind(noun: str) -> Kind | None:
    """The kind of thing that a noun denotes: "steamer" a thing, "niece" a person."""
    if noun in words("person") or noun in words("kin") or noun in words("rank"):
        return "person"
    kind: Kind | None = classes("noun").get(noun)  # type: ignore[assignment]
    return kind


def is_title_case(span: Span) -> bool:
    """Whether each word that matters has a capital."""
    small = words("connector") | words("particle")
    lettered = [token for token in span if token.text[0].isalpha() and token.text not in small]
    return bool(lettered) and all(_is_capital(token) or _is_glued(token) for token in lettered)


def _is_destination(span: Span) -> bool:
    """Born in Ghent; moved to Ghent. The tagger takes many small towns for people."""
    marker = span.root.head
    return span.root.dep_ == "pobj" and (
        marker.lower_ in ("in", "near", "at") or (marker.lower_ == "to" and marker.head.lemma_ in words("verb.motion"))
    )


def _is_headline(sentence: Span) -> bool:
    """A LOSS TO THE PORT: capitals say nothing here."""
    return sentence.text.isupper() and any(t.lower_ in words("function") and len(t) > 1 for t in sentence)


def _quoted_titles(sentence: Span, taken: set[int]) -> Iterator[Span]:
    """She wrote "A Winter in Kent"."""
    marks = [token.i for token in sentence if token.text == '"']
    for opening, closing in zip(marks[::2], marks[1::2], strict=False):
        span = sentence.doc[opening + 1 : closing - (sentence.doc[closing - 1].text in (",", "."))]
        is_speech = any(
            t.lemma_ in words("verb.saying") - {"write"} for t in sentence.doc[max(opening - 2, 0) : closing + 3]
        )
        if is_speech or (len(span) <= 2 and span.text.endswith(("!", "?")) and span[0].pos_ == "INTJ"):
            continue
        if _is_nickname(sentence.doc[opening : closing + 1]) or not taken.isdisjoint(t.i for t in span):
            continue
        if (
            0 < len(span) <= _LONGEST
            and not span.text.islower()
            and is_title_case(span)
            and span.text.lower() not in words("function")
        ):
            yield span


def _runs(sentence: Span, taken: set[int]) -> Iterator[Span]:
    """Unbroken stretches of name words."""
    opening = next((token.i for token in sentence if token.text[0].isalnum()), sentence.start)
    run: list[Token] = []
    for token in sentence:
        is_name = token.i not in taken and _is_name_word(token, token.i == opening or _opens_field(token), bool(run))
        if run and (not is_name or _starts_another(run[-1], token)):
            yield sentence.doc[run[0].i : run[-1].i + 1]
            run = []
        if is_name:
            run.append(token)
    if run:
        yield sentence.doc[run[0].i : run[-1].i + 1]


def _is_name_word(token: Token, opens_sentence: bool, follows_name: bool) -> bool:
    if not _is_capital(token):
        return token.is_alpha and not token.is_lower and not token.is_ascii and token.pos_ == "PROPN"
    if token.lower_ in words("function") and token.pos_ != "PROPN":
        is_numeral = token.text == "I" and not token.dep_.startswith("nsubj")
        return follows_name and (is_numeral or token.text != "I")
    if _plain(token) in words("honorific") or not opens_sentence:
        return True
    following = token.doc[token.i + 1 : token.i + 2].text
    if token.lower_ in words("letter.greeting") or (
        following == ":" and token.ent_type_ != "PERSON" and not token.is_upper
    ):
        return is_given_name(_plain(token))
    is_paperwork = token.lower_ in words("paperwork") or token.lower_ in words("letter.testimony")
    if is_paperwork or "".join(fold(following)) in words("honorific"):
        return False
    if token.tag_ == "NNS" and not following.istitle() and following != "of":
        return False
    if token.ent_type_ in _TAGGED or is_given_name(_plain(token)) or token.is_oov:
        return True
    goes_on = (
        following[:1].isupper() or following in ("of", "and", "-", ";") or token.dep_ in ("nsubj", "nsubjpass", "poss")
    )
    return (token.pos_ == "PROPN" and goes_on) or (token.lower_ in words("noun") and following == "of")


def _opens_field(token: Token) -> bool:
    """In "Vessel: Petrel; Built: 1857" the capital of "Built" says no more than that of "Vessel"."""
    return token.i > 0 and token.nbor(-1).text == ";" and ":" in token.doc[token.i + 1 : token.i + 4].text


def _starts_another(left: Token, right: Token) -> bool:
    """The Belgian Piet Oost; Printer Ada Vane; the Leeds Alderman Tom Vane."""
    if _plain(left) in words("honorific"):
        return False
    if _plain(right) in ("mr", "mrs", "miss", "dr") or (
        right.is_upper and left.is_title and right.lower_ in words("decoration")
    ):
        return True
    following = right.doc[right.i + 1 : right.i + 2].text
    begins_person = is_given_name(_plain(right)) and following.istitle() and not noun_kind(following.lower())
    if begins_person and (left.tag_ == "NNPS" or noun_kind(left.lower_)):
        return True
    is_label = left.lower_ in words("nationality") or left.lower_ in words("person") or left.ent_type_ == "GPE"
    return is_label and right.ent_iob_ == "B" and right.ent_type_ == "PERSON"


def is_common(span: Span) -> bool:
    """The Chairman, Tuesday, O.: a capital, but no name."""
    plain = fold(span.text)
    offices = (
        words("honorific") | words("person") | words("kin") | words("generation") | words("function") | words("parent")
    )
    if all(word in offices or (len(word) == 1 and word.isascii()) for word in plain):
        return not (len(plain) > 1 and (plain[0] in ("mr", "mrs", "miss", "dr") or span.root.ent_type_ == "GPE"))
    if span.text.isupper() and all(word in words("decoration") | words("era") for word in plain):
        return True
    if len(plain) == 1 and plain[0] in words("noun"):
        return span.root.ent_type_ not in ("PERSON", "GPE")
    return (
        len(plain) == 1
        and is_calendar_word(plain[0])
        and (span.root.ent_type_ != "PERSON" or plain[0] in words("feast"))
    )


def _between(left: Span, right: Span) -> list[str]:
    return [token.lower_ for token in left.doc[left.end : right.start]]


def _hyphenated(left: Span, right: Span) -> bool:
    """Fenwick-Dale, Stoke-on-Trent."""
    gap = left.doc[left.end - 1 : right.start]
    if len(left[-1]) == 1 and _between(left, right) == ["'"]:  # O' Brien
        return True
    return _between(left, right)[:1] == ["-"] and len(gap) <= 4 and not any(token.whitespace_ for token in gap)


def _particles(left: Span, right: Span) -> bool:
    """Piet van der Oost."""
    gap = [word.rstrip("'") for word in _between(left, right) if word not in ("-", "'")]
    return 0 < len(gap) <= 2 and all(word in words("particle") for word in gap)


def _nickname(left: Span, right: Span) -> bool:
    """Thomas "Tom" Vane."""
    if right.start - left.end == 1 and left.doc[left.end].text == '"' and left.start:
        return _is_nickname(left.doc[left.end : right.end + 1]) or left.text.count('"') == 1
    return False


def _epithet(left: Span, right: Span) -> bool:
    """Catherine the Great."""
    return (
        _between(left, right) == ["the"]
        and len(right) == 1
        and right[0].lower_ not in words("nationality")
        and classify(left).kind == "person"
        and right[0].dep_ not in ("amod", "compound")
    )


def _dedication(left: Span, right: Span) -> bool:
    """St Anne's School, but not Verdi's Aida."""
    if _between(left, right) not in (["'s"], ["'"]):
        return False
    is_owner = left[-1].ent_type_ == "GPE" or (left[-1].ent_type_ == "PERSON" and len(left) > 1)
    return right[-1].lower_ in words("noun") and (not is_owner or _plain(left[0]) in ("st", "saint"))


def _of(left: Span, right: Span) -> bool:
    """University of Leeds, Mary of Guise, Charles IV of Spain, but not Tom Vane of Leeds."""
    if _between(left, right) not in (["of"], ["of", "the"]) or "of" in fold(left.text)[-2:]:
        return False
    name = Name.parse(left.text)
    if left[-1].lower_ in words("rank") or name.numeral:
        return True
    if left[-1].lower_ in words("noun"):
        return len(left) == 1 or _one_entity(left, right)
    is_given = all(is_given_name(word) for word in (*name.given, name.last))
    return is_given or (bool(name.honorifics) and not name.given) or _one_entity(left, right)


def _ranked(left: Span, right: Span) -> bool:
    """Hugh IV, Duke of Burgundy; John Hay, 2nd Earl of Errol; Tom Vane, Jr."""
    gap = _between(left, right)
    if gap[:1] != [","] or len(gap) > 2 or not all(word[0].isdigit() for word in gap[1:]):
        return False
    if right.text.lower().rstrip(".") in ("jr", "sr"):
        return True
    has_seat = right.end < len(right.doc) and right.doc[right.end].lower_ == "of"
    is_rank = right[-1].lower_ in words("rank") and len(right) <= 2 and has_seat
    return (is_rank or (len(gap) == 2 and right[0].lower_ in words("rank"))) and "," not in left.text


def _partners(left: Span, right: Span) -> bool:
    """Messrs. Hale and Birch; Hale & Sons; a clerk at Hale and Birch."""
    gap = _between(left, right)
    if gap != ["and"]:
        return gap == ["&"]
    is_firm = len(left) == 1 and right[-1].lower_ in words("noun.organization") and _has_article(left)
    are_surnames = all(
        len(s) == 1 and s[0].ent_type_ in ("PERSON", "") and not is_given_name(_plain(s[0])) for s in (left, right)
    )
    is_workplace = are_surnames and left.start > 0 and left[0].nbor(-1).lower_ in ("at", ":")
    return _plain(left[0]) == "messrs" or is_firm or is_workplace or _one_entity(left, right)


def _inverted(left: Span, right: Span) -> bool:
    """Vane, Ada: as an index has it, and not as a list of people or an address does."""
    if _between(left, right) != [","] or len(left) > 1 or len(right) > 3 or is_given_name(_plain(left[0])):
        return False
    before, after = left.doc[max(left.start - 1, 0)], left.doc[min(right.end, len(left.doc) - 1)]
    stands_alone = left[0].is_sent_start or before.text in (":", ";", "(") or after.text == "("
    given = [token for token in right if _plain(token) not in words("honorific")]
    is_given = [is_given_name(_plain(token)) or len(_plain(token)) == 1 for token in given]
    return bool(stands_alone and given and all(is_given) and left[0].ent_type_ not in ("DATE", "NORP"))


def _tagged_as_title(left: Span, right: Span) -> bool:
    """Return to the Fens, where the tagger saw one work or event."""
    is_small = all(word in words("connector") for word in _between(left, right))
    return is_small and left[-1].ent_type_ in ("WORK_OF_ART", "EVENT") and _one_entity(left, right)


_JOINS = [
    _hyphenated,
    _particles,
    _nickname,
    _epithet,
    _dedication,
    _of,
    _ranked,
    _partners,
    _inverted,
    _tagged_as_title,
]


def _one_entity(left: Span, right: Span) -> bool:
    return all(token.ent_iob_ == "I" for token in left.doc[left.end : right.start + 1])


def _has_article(span: Span) -> bool:
    return bool(span[0].is_sent_start) or span.doc[span.start - 1].lower_ == "the"


def _is_nickname(quoted: Span) -> bool:
    doc = quoted.doc
    if quoted.start == 0 or quoted.end >= len(doc) or len(quoted) > 4 or quoted[-1].text != '"':
        return False
    sides = doc[quoted.start - 1], doc[quoted.end]
    return all(_is_capital(side) and side.lower_ not in words("function") for side in sides)


def _is_capital(token: Token) -> bool:
    text = token.text
    return text[0].isupper() or (text[1:2] == "'" and text[2:3].isupper())  # d'Arcy


def _is_glued(token: Token) -> bool:
    return token.i > 0 and not token.nbor(-1).whitespace_


def _plain(token: Token) -> str:
    return _first_word(token.text)


@functools.lru_cache(maxsize=1 << 15)
def _first_word(text: str) -> str:
    return "".join(fold(text)[:1])
