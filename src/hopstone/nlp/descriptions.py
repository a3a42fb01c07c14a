"""What the text calls its referents, and so what "the film", "the firm" and "it" go back to."""

import re
from collections.abc import Iterator

from spacy.tokens import Token

from hopstone.english import classes, labels, words
from hopstone.names import Name, fold
from hopstone.nlp.discourse import Discourse, Mention, Referent
from hopstone.nlp.kinds import field_kind, noun_kind
from hopstone.nlp.sentences import Sentence

_REACH, _REACH_OF_OFFICE = 10, 60  # sentences; "the Chairman" stays the same for a whole meeting
_CHAIRS = re.compile(r"<>,? \(?(presid(ed|ing)|(was )?in the chair|took the chair)|chair: (\S+ )?<>")


def find_nouns(discourse: Discourse) -> None:
    """Note the nouns that describe each name, and what they show of its kind and gender."""
    for referent in (r for r in discourse.referents if not r.is_value):
        for mention in referent.mentions:
            if kind := field_kind(mention.span):
                referent.settle(kind)
            for noun in describing_nouns(mention):
                referent.nouns.add(noun.lemma_.lower())
                if noun.tag_ in ("NN", "NNP") and (kind := noun_kind(noun.lower_)):
                    referent.settle(kind)
                    referent.gender = referent.gender or (noun_gender(noun) if referent.kind == "person" else "")
            if mention.form == "name" and _CHAIRS.search(_blanked(mention)):
                referent.nouns |= {"chair", "chairman", "chairwoman"}
        if referent.kind == "person":
            spellings = [Name.parse(spelling) for spelling in sorted(referent.spellings)]
            referent.nouns |= {word for name in spellings for word in name.honorifics}
            referent.gender = referent.gender or next((name.gender for name in spellings if name.gender), "")
        else:
            referent.nouns |= set(fold(referent.name)) & words("noun")


def describing_nouns(mention: Mention) -> Iterator[Token]:
    """The nouns that say what a mention's referent is."""
    for noun in (*_in_apposition(mention), *_predicated(mention.head), *_put_before(mention)):
        for each in (noun, *(noun.conjuncts if noun.dep_ == "attr" else ())):
            first, last = sorted((each.i, mention.head.i))
            is_apart = ";" in each.doc[first:last].text  # in another cell of a row
            if (each.pos_ == "NOUN" or each.lower_ in words("person", "rank")) and not is_apart:
                yield each


def _in_apposition(mention: Mention) -> Iterator[Token]:
    """Ada Vane, printer; his niece, Ada Vane. But in "born in Elm, the son of a printer", Elm is no one's son."""
    head = mention.head
    after = (child for child in head.children if child.dep_ == "appos" and child.i >= mention.span.end)
    yield from (noun for noun in after if not (mention.is_somewhere and noun_kind(noun.lower_) == "person"))
    if head.dep_ == "appos" and head.i - head.head.i <= len(mention.span) + 3:
        yield head.head


def _predicated(head: Token) -> Iterator[Token]:
    """Ada Vane was a printer; the printer was Ada Vane."""
    verb, sides = head.head, ("nsubj", "attr")
    if head.dep_ in sides and verb.lemma_ == "be" and not any(child.dep_ == "neg" for child in verb.children):
        yield from (child for child in verb.children if child.dep_ in sides and child != head)


def _put_before(mention: Mention) -> Iterator[Token]:
    """The steamer Petrel; the secretary, Mr. Crewe. This goes by the words, since the parse often misses it."""
    span = mention.span
    before = [
        t for t in span.doc[max(span.start - 4, mention.sentence.span.start) : span.start] if not _is_honorific(t)
    ]
    if before and noun_kind(before[-1].lower_):
        yield before[-1]
    elif len(before) > 2 and before[-1].text == "," and before[-2].lower_ in words("person", "kin"):
        yield from before[-2:-1] if before[-3].lower_ == "the" or before[-3].tag_ == "PRP$" else ()


def noun_gender(noun: Token) -> str:
    """ "female" for a niece or an actress, "male" for a nephew or a monk, or else ""."""
    word = "".join(fold(noun.text))
    gender = classes("kin").get(word) or classes("person").get(word) or classes("rank").get(word)
    gender = gender or classes("parent").get(word, "")
    return "" if gender == "either" else gender


def resolve_description(discourse: Discourse, sentence: Sentence, noun: Token) -> Referent | None:
    """The referent of "the film" or "the Chairman": the subject if it is one, or else the last one named."""
    if not _is_bare_definite(noun):
        return None
    lemma = noun.lemma_.lower()
    alike = {lemma, *(words(f"synonym.{lemma}") if lemma in labels("synonym") else ())}
    reach = _REACH_OF_OFFICE if noun.is_title else _REACH
    earlier = (mention.referent for mention in discourse.before(sentence, noun, reach))
    subject = [discourse.subject] if discourse.subject and sentence.index else []
    fitting = (referent for referent in (*subject, *earlier) if referent.nouns & alike)
    return next(fitting, None)


def resolve_neuter(discourse: Discourse, sentence: Sentence, pronoun: Token) -> Referent | None:
    """The referent of "it" or "its", or of "they" for a body of people: the last named thing that was a subject."""
    if pronoun.dep_ not in ("nsubj", "nsubjpass", "poss") or _is_dummy(pronoun):
        return None
    is_plural = pronoun.lower_.startswith("the")
    kinds = ("organization",) if is_plural else ("organization", "place", "work", "event", "thing")
    subject = discourse.subject if discourse.subject and discourse.subject.kind in kinds else None
    if subject and subject.mentions and sentence.index == 1 and pronoun.is_sent_start:  # straight after its definition
        return subject
    for earlier in reversed(discourse.sentences[max(sentence.index - 1, 0) : sentence.index + 1]):
        preceding = (token for token in earlier.span if earlier is not sentence or token.i < pronoun.i)
        for token in (token for token in preceding if token.dep_.startswith("nsubj")):
            mention = discourse.at(earlier, token)
            if mention and mention.referent.kind in kinds:
                return mention.referent
            if not mention and token.tag_ == ("NNS" if is_plural else "NN") and not discourse.subject:
                return None  # something unnamed is in the way
    return subject if subject and (subject.sure or not subject.mentions or sentence.index < 3) else None


def _is_bare_definite(noun: Token) -> bool:
    """ "The film", but not "the film of the book", "the first film" or "the film studio"."""
    if noun.tag_ not in ("NN", "NNP") or noun.dep_ in ("compound", "attr", "appos") or noun.i == 0:
        return False
    narrowed = any(child.dep_ in ("appos", "relcl", "acl") or child.lower_ == "of" for child in noun.rights)
    return noun.nbor(-1).lower_ in ("the", "this") and not narrowed and noun.lower_ not in words("kin")


def _is_dummy(pronoun: Token) -> bool:
    """It is hoped that ..., it was hard to ..., it rained."""
    verb = pronoun.head
    return pronoun.dep_ != "poss" and any(
        c.dep_ == "ccomp" or (c.dep_ == "xcomp" and verb.lemma_ == "be") for c in verb.rights
    )


def _is_honorific(token: Token) -> bool:
    return token.is_title and token.lower_.rstrip(".") in words("honorific") and bool(token.whitespace_)


def _blanked(mention: Mention) -> str:
    """The mention's sentence, with "<>" in its place."""
    sentence, doc = mention.sentence.span, mention.span.doc
    after = doc[mention.span.end : sentence.end].text
    return f"{doc[sentence.start : mention.span.start].text_with_ws}<>{mention.span[-1].whitespace_}{after}".lower()
