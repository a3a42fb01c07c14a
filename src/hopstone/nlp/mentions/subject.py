"""Whom or what a document is about, going by its title or by an opening such as "Ada Vane (1850–1920) was a ..."."""

import re
from collections.abc import Iterator

from spacy.tokens import Span, Token

from hopstone.english import words
from hopstone.english.names import Name, differ, fold, name_key, split_qualifier
from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.mentions.capitals import is_title_case, plain, word_after
from hopstone.nlp.mentions.kinds import classify, is_common, noun_kind
from hopstone.nlp.mentions.lifespans import implied_generation, life_span
from hopstone.nlp.sentences import Sentence

_LONGEST = 16  # tokens
_COPULAS = ("is", "was", "are", "were")


def find_subject(discourse: Discourse, title: str | None) -> None:
    """Set `discourse.subject`, and record where its title or opening name stands in the text."""
    opening = next((s for s in discourse.sentences[:3] if not s.is_heading), None)
    lead = _lead(opening.span) if opening else None
    titled = _from_title(title, opening) if title and fold(title) else None
    if titled:
        discourse.subject = discourse.introduce(titled)
    if opening and lead:
        is_titled = titled is not None and _names_the_same(titled.name, lead, opening)
        discourse.subject = (
            titled if titled and is_titled else discourse.introduce(Referent([], "thing", is_subject=True))
        )
        _take_lead(discourse, opening, lead, discourse.subject)
    for referent in list(discourse.referents):
        for sentence in discourse.sentences:
            for span in _occurrences(referent.name, sentence.span):
                if discourse.is_free(sentence, span) and not _may_be_namesake(span, referent):
                    discourse.mention(sentence, span, "name", referent)


def _from_title(title: str, opening: Sentence | None) -> Referent | None:
    """A title names the subject if it is written like a name, or if the text opens with it."""
    name, qualifier = split_qualifier(" ".join(title.split()))
    small = words("connector", "particle")
    like_name = all(word != word.lower() or word in small or not word[0].isalpha() for word in name.split())
    like_name &= words("paperwork").isdisjoint(fold(name)) and any(map(str.isalpha, name))
    if not like_name and not (opening and name_key(opening.text).startswith(name_key(name))):
        return None
    referent = Referent([name], "thing", is_subject=True, spellings={name, " ".join(title.split())})
    parsed = Name.parse(name)
    if kind := next(filter(None, map(noun_kind, fold(qualifier)[-1:])), None):
        referent.settle(kind)
        referent.nouns.add(fold(qualifier)[-1])
    elif parsed.honorifics or parsed.usual_gender:
        referent.kind = "person"
    elif parsed.given:
        referent.kind = noun_kind(parsed.last) or "thing"
    return referent


def _lead(sentence: Span) -> Span | None:
    """The name that a defining sentence opens with."""
    copula = _copula(sentence[1:])
    end = next((t.i for t in sentence[1:] if t == copula or _ends_name(t)), sentence.end)
    defines = copula is not None and word_after(copula).lower() in {"a", "an", "the", "one", *words("rank")}
    has_life = re.match(r"\([^)]*\d{3}", sentence.doc[end : sentence.end].text)
    lead = _trim(sentence.doc[sentence.start : end])
    if not (defines or has_life) or not 0 < len(lead) <= _LONGEST or lead[0].text[0].islower():
        return None
    is_work = noun_kind(_defining_noun(copula) or "") == "work"
    return lead if (_is_title(lead) if is_work else _is_name(lead)) else None


def _is_name(lead: Span) -> bool:
    """ "The Heron Press", but not "The Chairman" or "His Father"."""
    opens_well = lead[0].lower_ == "the" or lead[0].lower_ not in words("function")
    return opens_well and is_title_case(lead) and not is_common(lead)


def _is_title(lead: Span) -> bool:
    """ "On the Fens", or "La belle saison" with its own language's capitals; but not "It" or "The film"."""
    if len(lead) == 1 and lead[0].lower_ in words("function"):
        return False
    is_english = any(t.lower_ in words("function") and t.lower_ not in words("connector") for t in lead)
    return is_title_case(lead) or not (is_english or lead[-1].lower_ in words("noun.work"))


def _copula(span: Span) -> Token | None:
    return next((token for token in span if token.text in _COPULAS and not _in_brackets(token)), None)


def _take_lead(discourse: Discourse, sentence: Sentence, lead: Span, subject: Referent) -> None:
    copula = _copula(lead.doc[lead.end : sentence.span.end])
    noun = _defining_noun(copula)
    found = classify(lead)
    if noun and (kind := noun_kind(noun)):
        subject.settle(kind)
        subject.nouns.add(noun)
    elif re.match(r"\([^)]*(born|died|\d{3}[^)]*[–-])", lead.doc[lead.end : sentence.span.end].text):
        subject.settle("person")
    elif not subject.sure:
        subject.kind = found.kind
    name = found.name if subject.kind == "person" else lead
    if name_key(name.text) not in map(name_key, subject.names):
        subject.names.append(name.text)
    subject.spellings |= {name.text, lead.text}
    discourse.mention(sentence, name, "name", subject)
    brackets = [t.i for t in lead.doc[lead.end : lead.end if copula is None else copula.i] if t.text == "("]
    lives = (life_span(lead.doc[lead.start : end]) for end in (lead.end, *brackets))
    subject.born, subject.died = next((life for life in lives if any(life)), (None, None))


def _defining_noun(copula: Token | None) -> str | None:
    """The "film" of "is a 1931 British drama film directed by ...", read off the words in case the parse is wrong."""
    nouns: list[str] = []
    for token in copula.doc[copula.i + 1 : copula.sent.end] if copula is not None else ():
        ends_phrase = token.pos_ in ("ADP", "SCONJ", "PRON", "VERB", "CCONJ") or token.text in (",", ".")
        if ends_phrase and (nouns or token.pos_ == "ADP") and token.whitespace_ + token.nbor(-1).whitespace_:
            break
        if noun_kind(token.lower_):
            nouns.append(token.lower_)
        elif token.pos_ == "NOUN" and token.dep_ == "attr":
            nouns = []
    return nouns[-1] if nouns else None


def _names_the_same(title: str, lead: Span, sentence: Sentence) -> bool:
    """Whether the title is a form of the opening name, or one of the other names given beside it."""
    wanted = set(fold(title)) - words("function") - words("honorific") or set(fold(title))
    shared = wanted & set(fold(lead.text))
    parsed = Name.parse(title)
    is_personal = parsed.usual_gender or parsed.honorifics or parsed.numeral
    is_alias = wanted <= set(fold(sentence.text.partition(" is ")[0].partition(" was ")[0]))
    is_alias |= not is_title_case(lead)  # a foreign work, which the title translates
    is_namesake = not parsed.is_single and noun_kind(parsed.last) is not None  # Vane Street is only named after her
    is_mostly_shared = 2 * len(shared) >= len(wanted) + is_namesake
    return is_alias or is_mostly_shared or bool(shared and is_personal)


def _ends_name(token: Token) -> bool:
    """The comma of "Ada Vane, printer", but not of "Hugh IV, Duke of Burgundy"; the "or" before another name."""
    if token.text == "," and token.i + 1 < len(token.doc):
        following = token.nbor().text
        return following[0].islower() or (following.isupper() and len(following) > 1)
    return token.text in ("(", "[", ";", "or", "also", "née", "born")


def _in_brackets(token: Token) -> bool:
    before = token.doc[token.sent.start : token.i].text
    return before.count("(") > before.count(")")


def _trim(span: Span) -> Span:
    """Without quotation marks, or letters after the name such as "FRS"."""
    while len(span) > 1 and span[0].text == '"':
        span = span[1:]
    while len(span) > 1 and (span[-1].text in ('"', ",") or (len(span) > 2 and _is_decoration(span))):
        span = span[:-1]
    return span


def _is_decoration(span: Span) -> bool:
    return bool(re.fullmatch(r"(?![IVX]+$)[A-Z]{2,5}", span[-1].text)) and not span.text.isupper()


def _may_be_namesake(span: Span, subject: Referent) -> bool:
    """His son Tom Vane; Tom Vane (1835–1910), in the account of the one born in 1800."""
    return bool(implied_generation(span)) or differ(life_span(span)[0], subject.born)


def _occurrences(name: str, sentence: Span) -> Iterator[Span]:
    """Where a name stands whole: not as part of a longer one, and not as the common word that it may also be."""
    doc, is_topic = sentence.doc, " " in name and name[1:].islower()  # such as "Sea level"
    pattern = r"\W{0,3}".join(map(re.escape, re.findall(r"\w+", name)))
    for match in re.finditer(rf"(?<!\w){pattern}(?!\w)", sentence.text, re.IGNORECASE) if pattern else ():
        span = doc.char_span(sentence.start_char + match.start(), sentence.start_char + match.end())
        if span is None or (span.text.islower() and not is_topic):
            continue
        beside = (doc[i] for i in (span.start - 1, span.end) if sentence.start <= i < sentence.end)
        if not any(token.pos_ == "PROPN" and plain(token) not in words("honorific") for token in beside):
            yield span
