"""The claims of a draft, each as a sentence that can be understood without the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Token

from hopstone.models.threads import one_thread
from hopstone.nlp.coreference import resolve
from hopstone.nlp.discourse import Discourse, Mention, Referent
from hopstone.nlp.passages import EncodedText
from hopstone.nlp.sentences import Sentence
from hopstone.query.verification.splitting import Wording, parts
from hopstone.records import Document

_STRETCH = 20_000  # characters that are parsed at a time
_BREAKS = re.compile(r"\n\s*\n"), re.compile(r"(?<=[a-z]{3}[.?!])\s+"), re.compile(r"\s+")
_PRONOUN = re.compile(r"\b(?:he|him|his|she|her|it|its|they|them|their|there)\b", re.IGNORECASE)
_CITATION = re.compile(
    r"\[\^?\d+(?:[,–-] ?\d+)*\]|\((?:see )?[A-Z][^()]{1,60}?[ ,] ?\d{4}[a-z]?[,:] ?(?:pp?\. ?)?[\d–-]+\)"
)


@dataclass(frozen=True)
class Located:
    """Characters `start` to `end` of the draft claim `text`. Its `sentence` begins at that offset."""

    text: str
    start: int
    end: int
    sentence: int


def claims(draft: str) -> Iterator[Located]:
    """In order. Headings and questions claim nothing. A long draft is read a stretch at a time, as it is asked for."""
    text = _CITATION.sub(lambda citation: " " * len(citation[0]), draft)
    for lead_in, start, end in _stretches(text):
        discourse = _read(text[lead_in:end])
        for sentence in discourse.sentences:
            if lead_in + sentence.start < start or not _is_claim(sentence, len(discourse.sentences) == 1):
                continue
            for part in parts(sentence.span):
                first, last = sentence.locate(part.span)
                worded = _worded(part.wording, sentence, discourse)
                yield Located(worded, lead_in + first, lead_in + last, lead_in + sentence.start)


def _stretches(text: str) -> Iterator[tuple[int, int, int]]:
    """The start and end of each, after the start of a lead-in that tells whom its first pronouns mean."""
    start = 0
    while start < len(text):
        end = _next_break(text, start + _STRETCH)
        yield _next_break(text, start - _STRETCH // 10) if start else 0, start, end
        start = end


def _next_break(text: str, at: int) -> int:
    """The end of a paragraph soon after `at`, or else of a sentence, or else of a word."""
    limit = at + _STRETCH // 10
    if limit > len(text):
        return len(text)
    return next((found.end() for pattern in _BREAKS if (found := pattern.search(text, at, limit))), limit)


@one_thread()
def _read(text: str) -> Discourse:
    document = Document("", text)
    parsed = EncodedText.of(document)
    if len(parsed.sentences) == 1 and not _PRONOUN.search(text):
        return Discourse(parsed.sentences)
    return resolve(document, parsed)


def _is_claim(sentence: Sentence, is_alone: bool) -> bool:
    """A short line with no full stop is a heading if it is marked or capitalised as one, or is no whole clause."""
    span = sentence.span
    is_question = span[-1].text == "?" or (span[0].text == '"' and span[-2:].text == '?"')
    if is_question or not any(word.is_alpha for word in span):
        return False
    if sentence.is_heading and not is_alone:
        verbs = [word for word in span if word.tag_ in ("VBD", "VBZ", "VBP", "VBN", "MD") and word.is_lower]
        return span[0].text[0] != "#" and any(word.i > span.start for word in verbs) and span[-1].text != ":"
    return is_alone or len(span) > 4 or any(word.pos_ in ("VERB", "AUX") for word in span)


def _worded(wording: Wording, sentence: Sentence, discourse: Discourse) -> str:
    """With a full name wherever someone is first spoken of by a pronoun or a surname."""
    said: list[str] = []
    named: set[Referent] = set()
    replaced: set[Mention] = set()
    for word, following in zip(wording, [*wording[1:], ""], strict=True):
        text = word if isinstance(word, str) else _there(word, sentence, discourse) or word.text
        if isinstance(word, Token) and (mention := discourse.at(sentence, word)):
            if mention in replaced:
                text = ""
            elif mention.referent not in named and (name := _full_name(mention)):
                text = name
                replaced.add(mention)
            named.add(mention.referent)
        is_next = isinstance(word, Token) and isinstance(following, Token) and following.i == word.i + 1
        said += [text, word.whitespace_ if is_next else " "]  # type: ignore[union-attr]
    whole = re.sub(r" (?=[,;.](?: |$))", "", " ".join("".join(said).split())).lstrip("-*• ")
    return whole[:1].upper() + whole[1:] + "." * (whole[-1:] not in '.!"')


def _full_name(mention: Mention) -> str | None:
    referent = mention.referent
    if referent.is_nameless or referent.is_value:
        return None
    if mention.form == "pronoun":
        return referent.name + "'s" * (mention.head.tag_ == "PRP$")
    is_short = mention.form == "name" and referent.kind == "person" and len(mention.span) == 1
    return referent.name if is_short else None


def _there(word: Token, sentence: Sentence, discourse: Discourse) -> str | None:
    """ "In Antwerp", for the last word of "She studied in Antwerp and married there"."""
    if word.lower_ != "there" or word.dep_ != "advmod":
        return None
    places = (each.referent.name for each in discourse.before(sentence, word, 1) if each.referent.kind == "place")
    return next((f"in {place}" for place in places), None)
