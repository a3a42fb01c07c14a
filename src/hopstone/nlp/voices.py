"""Who "I" and "you" are: the signer and addressee of a letter, the witness, the speaker of a turn or a quotation."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Token

from hopstone.english import words
from hopstone.names import fold, name_key
from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.sentences import Sentence

_FIRST_PERSON = frozenset(["i", "me", "my", "mine", "myself"])
_SECOND_PERSON = frozenset(["you", "your", "yours", "yourself"])
_TURN = re.compile(r"(Q|A|Question|Answer)[.:]|(?:[A-Z][\w.'-]* ?){1,4}:(?= \S)")
_HEADERS = frozenset(["from", "to", "date", "subject", "re", "cc"])


@dataclass(frozen=True)
class Voice:
    speaker: Referent | None = None
    addressee: Referent | None = None


def introduce_author(discourse: Discourse, author: str | None) -> None:
    """Set `discourse.author`, from "Ada Vane" or "Ada Vane <ada@example.org>"."""
    name = " ".join(re.sub(r"(?<=\S)\s*<.*>", "", author or "").split()).strip('"<>')
    if discourse.subject and name_key(name) in map(name_key, discourse.subject.names):
        discourse.author = discourse.subject
    elif fold(name):
        found = Referent(
            [re.sub(r"^(?:Dr|Mrs?|Ms|Miss|Prof|Rev)\.? (?=\S+ )", "", name)], "person", True, spellings={name}
        )
        discourse.author = discourse.introduce(found)


def find_voices(discourse: Discourse) -> list[Voice]:
    """The voice of each sentence. A file may hold several letters, one after another."""
    voices: list[Voice] = []
    for part in _parts(discourse):
        addressees = (_named(discourse, s) for s in part if _is_greeting(s) or _is_direction(s))
        speaker = discourse.author if not voices else None
        speaker = speaker or _signer(discourse, part) or _witness(discourse, part)
        base = Voice(speaker, next(filter(None, addressees), None))
        voices += _turns(discourse, part, base)
    for referent in {referent for voice in voices for referent in (voice.speaker, voice.addressee) if referent}:
        referent.settle("person")
    return voices


def is_spoken_pronoun(token: Token) -> bool:
    """ "I", "you" and their other forms. "Our" only before a relative, who is the speaker's as much as anyone's."""
    if token.lower_ == "our":
        return token.head.lemma_.lower() in words("kin")
    return token.pos_ == "PRON" and token.lower_ in _FIRST_PERSON | _SECOND_PERSON


def resolve_voice(discourse: Discourse, sentence: Sentence, pronoun: Token, voice: Voice) -> Referent | None:
    """The referent of "I" or "you". Inside quotation marks, "I" is whoever is said to speak."""
    is_first = pronoun.lower_ not in _SECOND_PERSON
    if _is_greeting(sentence) and "," not in sentence.span.doc[sentence.span.start : pronoun.i].text:
        return None
    block = [
        s for s in discourse.sentences[max(sentence.index - 8, 0) : sentence.index + 3] if s.block == sentence.block
    ]
    outside = []
    quoted = in_quotation = False
    for each in block:
        for token in each.span:
            quoted ^= token.text == '"'
            if each is sentence and token == pronoun:
                in_quotation = quoted
            elif not quoted:
                outside.append((each, token))
    if not in_quotation:
        return voice.speaker if is_first else voice.addressee
    said = [(s, t) for s, t in outside if t.lemma_ in words("verb.saying")]
    if not is_first or not said:
        return None
    where, verb = min(said, key=lambda pair: abs(pair[0].index - sentence.index))
    speakers = (discourse.at(where, child) for child in verb.children if child.dep_ in ("nsubj", "dobj"))
    return next((mention.referent for mention in speakers if mention and mention.referent.may_be_person), None)


def _parts(discourse: Discourse) -> Iterator[list[Sentence]]:
    """The document, cut where another letter or statement begins."""
    starts, has_body = [0], False
    for sentence in discourse.sentences:
        if has_body and (_is_greeting(sentence) or _is_testimony(sentence) or _label(sentence) == "from"):
            starts.append(sentence.index)
            has_body = False
        has_body |= not sentence.is_heading and not _is_testimony(sentence)
    for start, end in itertools.pairwise([*starts, len(discourse.sentences)]):
        yield discourse.sentences[start:end]


def _signer(discourse: Discourse, part: list[Sentence]) -> Referent | None:
    """The name with or after "Yours truly", or on a line of its own at the end of a letter."""
    for sentence, following in reversed(list(itertools.zip_longest(part, part[1:]))):
        if _is_closing(sentence) and (
            signer := _named(discourse, sentence)
            or (following and len(following.span) < 12 and _named(discourse, following))
        ):
            return signer
    if sender := next((_named(discourse, s) for s in part if _label(s) == "from"), None):
        return sender
    if any(map(_is_greeting, part)):
        last_lines = itertools.takewhile(lambda sentence: len(sentence.span) < 8, reversed(part))
        return next(filter(None, (_named(discourse, sentence) for sentence in last_lines)), None)
    return None


def _witness(discourse: Discourse, part: list[Sentence]) -> Referent | None:
    """Statement of Ada Vane; I, Ada Vane, declare; Ada Vane, sworn; My name is Ada Vane."""
    for sentence in part[:6]:
        text = sentence.text
        introduces = re.search(r"^I, [A-Z]|\b[Mm]y name is [A-Z]|\b(sworn|examined|deposes)\b", text)
        if (introduces or _is_testimony(sentence)) and (witness := _named(discourse, sentence)):
            return witness
    return None


def _turns(discourse: Discourse, part: list[Sentence], base: Voice) -> Iterator[Voice]:
    """In a transcript each labelled turn has its own speaker, who addresses the one before."""
    voice = base
    for sentence in part:
        label = _label(sentence)
        if label in ("q", "question", "interviewer"):
            voice = Voice(None, base.speaker or voice.speaker)
        elif label in ("a", "answer", "witness"):
            voice = Voice(base.speaker)
        elif label and label not in _HEADERS:
            colon = next(token for token in sentence.span if ":" in token.text)
            mention = discourse.at(sentence, colon.nbor(-1)) if colon.i else None
            if mention and mention.referent.may_be_person and mention.referent is not voice.speaker:
                voice = Voice(mention.referent, voice.speaker)
        yield voice


def _label(sentence: Sentence) -> str:
    turn = _TURN.match(sentence.text)
    return " ".join(fold(turn[0])) if turn else ""


def _is_greeting(sentence: Sentence) -> bool:
    opening = fold(sentence.span[:3].text)
    return any(word in words("letter.greeting") for word in opening[: 1 + (opening[:1] == ["my"])])


def _is_direction(sentence: Sentence) -> bool:
    """To: Tom Birch; To Tom Birch, Esq."""
    return _label(sentence) == "to" or bool(re.fullmatch(r"To(?: [A-Z][\w.,]*){2,6}", sentence.text))


def _is_closing(sentence: Sentence) -> bool:
    has_word = any(token.lower_ in words("letter.closing") for token in sentence.span)
    is_formula = sentence.span[0].lower_ in ("yours", "signed") or sentence.span[-1].text == ","
    return has_word and (sentence.is_heading or is_formula) and not _is_greeting(sentence)


def _is_testimony(sentence: Sentence) -> bool:
    opening = fold(sentence.span[:5].text)
    pairs = itertools.pairwise(opening)
    return any(word in words("letter.testimony") and link in ("of", "with", "by") for word, link in pairs) and (
        sentence.is_heading or sentence.index == 0
    )


def _named(discourse: Discourse, sentence: Sentence) -> Referent | None:
    """The first person that a sentence names, or failing that the first name that could be a person's."""
    named = [m.referent for m in discourse.mentions(sentence) if m.form == "name" and m.referent.may_be_person]
    return next((referent for referent in named if referent.kind == "person"), named[0] if named else None)
