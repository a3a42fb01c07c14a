"""Whom or what a document is about, going by its title or by an opening such as "Ada Vane (1850–1920) was a ..."."""

import re
from collections.abc import Iterator

from spacy.tokens import Span, Token

from hopstone.analysis.discourse import Discourse, Referent
from hopstone.analysis.lives import implied_generation, life_span
from hopstone.analysis.sentences import Sentence
from hopstone.analysis.spans import classify, is_common, is_title_case, noun_kind
from hopstone.english import words
from hopstone.names import Name, differ, fold, name_key, split_qualifier

_COPULAS = ("is", "was", "are", "were")


def find_subject(discourse: Discourse, title: str | None) -> None:
    """Set `discourse.subject`, and record where its title or opening name stands in the text."""
    opening = next((s for s in discourse.sentences[:3] if not s.is_heading), None)
    lead = _lead(opening.span) if opening else None
    titled = _from_title(title, opening) if title and fold(title) else None
    if titled:
        discourse.subject = discourse.introduce(titled)
    if opening and lead:
        if not (titled and _names_the_same(titled.name, lead, opening)):
            discourse.subject = discourse.introduce(Referent([], "thing", is_subject=True))
        assert discourse.subject
        _take_lead(discourse, opening, lead, discourse.subject)
    for referent in list(discourse.referents):
        for sentence in discourse.sentences:
            for span in _occurrences(referent.name, sentence.span):
                if discourse.is_free(sentence, span) and not _may_be_namesake(span, referent):
                    discourse.mention(sentence, span, "name", referent)


def _from_title(title: str, opening: Sentence | None) -> Referent | None:
    """A title names the subject if it is written like a name, or if the text opens with it."""
    name, qualifier = split_qualifier(" ".join(title.split()))
    small = words("connector") | words("particle")
    like_name = all(word != word.lower() or word in small or not word[0].isalpha() for word in name.split())
    like_name &= words("paperwork").isdisjoint(fold(name)) and any(map(str.isalpha, name))
    if not like_name and not (opening and name_key(opening.span.text).startswith(name_key(name))):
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
    copula = next((token for token in sentence[1:] if token.text in _COPULAS and not _in_brackets(token)), None)
    defines = copula is not None and any(
        t.lower_ in ("a", "an", "the", "one") or t.lower_ in words("rank")
        for t in sentence.doc[copula.i + 1 : copula.i + 2]
    )
    end = next((t.i for t in sentence[1:] if t == copula or t.text in ("(", "[", ";") or _ends_name(t)), sentence.end)
    has_life = bool(re.match(r"\([^)]*\d{3}", sentence.doc[end : sentence.end].text))
    lead = _trim(sentence.doc[sentence.start : end])
    if not (defines or has_life) or not 0 < len(lead) <= 16 or lead[0].text[0].islower():
        return None
    is_work = noun_kind(_defining_noun(copula) or "") == "work"
    if lead[0].lower_ in words("function") and (len(lead) == 1 or (lead[0].lower_ != "the" and not is_work)):
        return None
    if is_common(lead) and not is_work:
        return None
    is_foreign = is_work and all(t.lower_ not in words("function") or t.lower_ in words("connector") for t in lead)
    return lead if is_title_case(lead) or (is_foreign and lead[-1].lower_ not in words("noun.work")) else None


def _take_lead(discourse: Discourse, sentence: Sentence, lead: Span, subject: Referent) -> None:
    copula = next((t for t in sentence.span if t.i >= lead.end and t.text in _COPULAS and not _in_brackets(t)), None)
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
    is_alias = wanted <= set(fold(sentence.span.text.partition(" is ")[0].partition(" was ")[0]))
    return (
        is_alias
        or 2 * len(shared) >= len(wanted) + (not parsed.is_single and noun_kind(parsed.last) is not None)
        or bool(shared and is_personal)
    )


def _ends_name(token: Token) -> bool:
    """The comma of "Ada Vane, printer", but not of "Hugh IV, Duke of Burgundy"; the "or" before another name."""
    if token.text == "," and token.i + 1 < len(token.doc):
        following = token.nbor().text
        return following[0].islower() or (following.isupper() and len(following) > 1)
    return token.text in ("or", "also", "née", "born")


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
    doc = sentence.doc
    pattern = r"\W{0,3}".join(map(re.escape, re.findall(r"\w+", name)))
    for match in re.finditer(rf"(?<!\w){pattern}(?!\w)", sentence.text, re.IGNORECASE) if pattern else ():
        span = doc.char_span(sentence.start_char + match.start(), sentence.start_char + match.end())
        if span is None or (span.text.islower() and len(span) == 1 and span.start > sentence.start + 1):
            continue
        beside = [
            *doc[max(span.start - 1, sentence.start) : span.start],
            *doc[span.end : min(span.end + 1, sentence.end)],
        ]
        if not any(t.pos_ == "PROPN" and t.lower_.rstrip(".") not in words("honorific") for t in beside):
            yield span
