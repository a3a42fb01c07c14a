"""The stretches of a sentence that are names, and those that might be.

The tagger cuts names short and runs them together, so their edges are found from capitals and the small words
between them.
"""

import re
from collections.abc import Iterator

from spacy.tokens import Span, Token

from hopstone.english import words
from hopstone.english.morphology import in_dictionary
from hopstone.english.names import fold, is_given_name
from hopstone.nlp.mentions.capitals import is_capital, is_nickname, is_title_case, plain, word_after
from hopstone.nlp.mentions.joins import are_one_name
from hopstone.nlp.mentions.kinds import TAGGED, NameSpan, classify, is_common, noun_kind
from hopstone.nlp.times.expressions import is_part_of_name

_LONGEST = 16  # tokens
_CARD = re.compile(r"\w+, (?:[A-Z][\w.]* ?){1,3}(?:, | ?\()(?:[bcd]\. ?)?\d{4}(?:[–).-]|$)")  # Birch, Tom (b. 1848)


def names(sentence: Span, taken: set[int]) -> list[NameSpan]:
    """The sentence's names from left to right, keeping clear of the `taken` token indices."""
    if _is_headline(sentence):
        return []
    titles = [NameSpan(span, span, "work", False) for span in _quoted_titles(sentence, taken)]
    titles += [NameSpan(span, span, "work", False) for span in _bare_titles(sentence, taken, titles)]
    runs = list(_runs(sentence, taken | {token.i for title in titles for token in title.name}))
    joined: list[Span] = []
    for run in runs:
        if joined and run.end - joined[-1].start <= _LONGEST and are_one_name(joined[-1], run):
            run = sentence.doc[joined.pop().start : run.end]
        joined.append(_with_last_syllable(run))
    joined = [_with_number(span, taken) for span in joined]
    found = titles + [classify(span) for span in joined if not is_common(span)]
    return sorted(found, key=lambda name: name.full.start)


def possible_names(sentence: Span) -> Iterator[Span]:
    """Each short stretch from one capital to another with only small words between: "Return to the Fens"."""
    tokens = list(sentence)
    small = words("connector", "particle") | {"-", "'s", ",", ":", "&", "."}
    for first, opening in enumerate(tokens):
        if not is_capital(opening) or (first and tokens[first - 1].text == "-"):
            continue
        for last in range(first, min(first + 8, len(tokens))):
            token = tokens[last]
            if not (is_capital(token) or token.is_digit or token.lower_ in small):
                break
            is_edge = last + 1 == len(tokens) or not is_capital(tokens[last + 1])
            is_whole = is_edge and not (first and is_capital(tokens[first - 1]))
            if is_capital(token) and token.lower_ not in words("function") and (is_whole or 0 < last - first < 4):
                yield sentence[first : last + 1]


def _with_last_syllable(run: Span) -> Span:
    """Kim Won-yong and Foley-street, but not Leeds-born."""
    after = run.doc[run.end : run.end + 2]
    goes_on = len(after) == 2 and after[0].text == "-" and not (run[-1].whitespace_ or after[0].whitespace_)
    is_syllable = (
        goes_on and after[1].is_lower and len(after[1]) <= 6 and len(run) > 1 and not in_dictionary(after[1].text)
    )
    is_syllable = is_syllable and after[1].text not in words("connector", "particle")
    is_street = goes_on and after[1].text in words("thoroughfare")
    return run.doc[run.start : after.end] if is_syllable or is_street else run


def _with_number(run: Span, taken: set[int]) -> Span:
    """The 2006 Winter Olympics; 14th Street."""
    number = run.doc[max(run.start - 1, run.sent.start) : run.start]
    is_free = len(number) == 1 and number.start not in taken and number.text[0].isdigit()
    return run.doc[number.start : run.end] if is_free and is_part_of_name(number) else run


def _bare_titles(sentence: Span, taken: set[int], quoted: list[NameSpan]) -> Iterator[Span]:
    """Her novel The Miller's Oath. After a noun for a work, an article with a capital opens a title."""
    doc, taken = sentence.doc, taken | {token.i for title in quoted for token in title.name}
    for article in sentence[1:]:
        if (
            article.text in ("The", "A", "An")
            and article.nbor(-1).text in words("noun.work")
            and article.i not in taken
        ):
            last = article
            for token in doc[article.i + 1 : min(article.i + _LONGEST, sentence.end)]:
                is_link = token.text in ("of", "the", "'s", "-") or (token.text in ("in", "and") and _goes_on(token))
                if token.i in taken or not (is_capital(token) or is_link):
                    break
                last = token if is_capital(token) else last
            taken |= set(range(article.i, last.i + 1))
            yield from [doc[article.i : last.i + 1]] if last.i > article.i else ()


def _goes_on(link: Token) -> bool:
    return word_after(link) == "the"


def _is_headline(sentence: Span) -> bool:
    """A LOSS TO THE PORT: capitals say nothing here."""
    return sentence.text.isupper() and any(t.lower_ in words("function") and len(t) > 1 for t in sentence)


def _quoted_titles(sentence: Span, taken: set[int]) -> Iterator[Span]:
    """She wrote "A Winter in Kent"."""
    marks = [token.i for token in sentence if token.text == '"']
    for opening, closing in zip(marks[::2], marks[1::2], strict=False):
        quoted = sentence.doc[opening : closing + 1]
        span = quoted[1 : -2 if quoted[-2].text in (",", ".") else -1]
        is_free = 0 < len(span) <= _LONGEST and taken.isdisjoint(token.i for token in span)
        is_titled = is_title_case(span) and not span.text.islower() and span.text.lower() not in words("function")
        if is_free and is_titled and not _is_speech(quoted) and not is_nickname(quoted):
            yield span


def _is_speech(quoted: Span) -> bool:
    """ "Men," she said; "Oh!"."""
    around = quoted.doc[max(quoted.start - 2, 0) : quoted.end + 2]
    is_said = any(token.lemma_ in words("verb.saying") and token.lemma_ != "write" for token in around)
    return is_said or (len(quoted) <= 4 and quoted[1].pos_ == "INTJ")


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
    if not is_capital(token):  # but a script may have no capitals
        return token.is_alpha and not token.is_lower and not token.is_ascii and token.pos_ == "PROPN"
    if token.lower_ in words("function") and token.pos_ != "PROPN":  # Henry I; Gone With
        return follows_name and not (token.text == "I" and token.dep_.startswith("nsubj"))
    return plain(token) in words("honorific") or not opens_sentence or _opens_with_name(token)


def _opens_with_name(token: Token) -> bool:
    """A sentence's first word has a capital whatever it is, so it needs other evidence."""
    following = word_after(token)
    is_speaker = token.ent_type_ == "PERSON" and not _opens_field(token)
    is_label = following == ":" and not is_speaker and not token.is_upper
    if is_label or token.lower_ in words("letter.greeting"):
        return is_given_name(plain(token))
    if token.lower_ in words("paperwork", "letter.testimony"):
        return False
    if "".join(fold(following)) in words("honorific"):  # Tom King sang, but not Will King George come
        is_surname = following.istitle() and following.lower().rstrip(".") not in words("courtesy")
        return is_surname and is_given_name(plain(token)) and not word_after(token.nbor()).istitle()
    if token.lower_ in words("epithet") and is_given_name(following.lower()):
        return False
    if token.tag_ == "NNS" and not following.istitle() and following != "of":
        return False
    if following == "," and _CARD.match(token.doc[token.i : token.sent.end].text):
        return True
    if token.ent_type_ in TAGGED or is_given_name(plain(token)) or token.is_oov:
        return True
    goes_on = following[:1].isupper() or following in ("of", "and", "-", ";")
    is_proper = token.pos_ == "PROPN" and (goes_on or token.dep_ in ("nsubj", "nsubjpass", "poss"))
    return is_proper or (token.lower_ in words("noun") and following == "of")


def _opens_field(token: Token) -> bool:
    """In "Vessel: Petrel; Built: 1857" the capital of "Built" says no more than that of "Vessel"."""
    return token.i > 0 and token.nbor(-1).text == ";" and ":" in token.doc[token.i + 1 : token.i + 4].text


def _starts_another(left: Token, right: Token) -> bool:
    """The Belgian Piet Oost; Printer Ada Vane; Heron Press Ada Vane; Tom Birch FRS."""
    if plain(left) in words("honorific"):
        return False
    is_decoration = right.is_upper and left.is_title and right.lower_ in words("decoration")
    if plain(right) in words("courtesy") or is_decoration:
        return True
    following = word_after(right)
    begins_person = is_given_name(plain(right)) and following.istitle() and not noun_kind(following.lower())
    if begins_person and (left.tag_ == "NNPS" or noun_kind(left.lower_) or left.lower_ in words("partisan")):
        return True
    is_label = left.lower_ in words("nationality", "person", "partisan") or left.ent_type_ == "GPE"
    return is_label and right.ent_iob_ == "B" and right.ent_type_ == "PERSON"
