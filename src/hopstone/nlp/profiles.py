"""A referent's profile: what the collection needs in order to tell who it is."""

import re
import statistics
from collections.abc import Iterable

from hopstone.english import words
from hopstone.names import Name, fold, split_qualifier
from hopstone.nlp.discourse import Discourse, Mention, Referent
from hopstone.nlp.relations.claim import Claim
from hopstone.records import Document, Link
from hopstone.records.profiles import Profile

_MOST_CONTEXT = 60  # words
_MOST_MENTIONS = 12  # to take context from


def attach_links(discourse: Discourse, links: Iterable[Link]) -> None:
    """Give a referent the target of a link whose text is its name, with or without the honorifics."""
    by_end = {link.end: link for link in links}
    for sentence in discourse.sentences if by_end else ():
        for mention in discourse.mentions(sentence):
            start, end = sentence.locate(mention.span)
            if mention.form == "name" and (link := by_end.get(end)) and start - 16 <= link.start <= start:
                mention.referent.link = mention.referent.link or link.target


def profiles(discourse: Discourse, document: Document, claims: list[Claim]) -> list[Profile]:
    """One for each referent, in their order."""
    return [profile(discourse, referent, document) for referent in discourse.referents]


def profile(discourse: Discourse, referent: Referent, document: Document) -> Profile:
    names = tuple(dict.fromkeys(referent.names))
    spellings = tuple(sorted(referent.spellings - set(names)))
    if referent.kind != "person" and not referent.is_subject:
        return Profile(names, referent.kind, spellings, referent.sure, referent.tentative, referent.link)
    title = document.title if referent is discourse.referents[0] and referent.is_subject else None
    qualifier = split_qualifier(title or "")[1]
    mentions = referent.mentions[:_MOST_MENTIONS]
    dateline = discourse.datelines[mentions[0].sentence.index] if mentions else None
    written = int(dateline[:4]) if dateline else None
    return Profile(
        names=names,
        kind=referent.kind,
        spellings=spellings,
        sure=referent.sure,
        link=referent.link,
        document=document.id,
        is_subject=referent.is_subject,
        title=title,
        gender=next(filter(None, (Name.parse(spelling).gender for spelling in (*names, *spellings))), ""),
        pronouns=referent.gender,
        generation=referent.generation,
        born=_year_out(mentions, qualifier) if referent.kind == "work" else referent.born or (),
        died=referent.died,
        written=written,
        period=_period(discourse, mentions) or written,
        context=_context(discourse, referent, qualifier),
    )


def _year_out(mentions: list[Mention], qualifier: str) -> tuple[int, ...]:
    """Ebb Tide (1931 film); Ebb Tide is a 1931 film."""
    opening = mentions[0].sentence.text if mentions else ""
    year = re.search(r"\b(\d{4})\b", qualifier) or re.search(r"\b(?:is|was) an? (\d{4})\b", opening)
    return (int(year[1]),) * 2 if year else ()


def _period(discourse: Discourse, mentions: list[Mention]) -> int | None:
    """The middle one of the years in the referent's sentences, or else in the document's first."""
    for sentences in ([mention.sentence for mention in mentions], discourse.sentences[:1]):
        dates = [m.referent.name for s in sentences for m in discourse.mentions(s) if m.referent.kind == "date"]
        if dates:
            return statistics.median_low(int(date[:4]) for date in dates)
    return None


def _context(discourse: Discourse, referent: Referent, qualifier: str) -> tuple[str, ...]:
    indices = [mention.sentence.index for mention in referent.mentions[:_MOST_MENTIONS]]
    near = dict.fromkeys(at for step in (0, -1, 1) for i in indices if 0 <= (at := i + step) < len(discourse.sentences))
    company = [m.referent for at in near for m in discourse.mentions(discourse.sentences[at])]
    named = [other.name for other in (discourse.subject, *company) if other and not other.is_value]
    found = dict.fromkeys(fold(" ".join([qualifier, *sorted(referent.nouns), *named])))
    unhelpful = {*fold(" ".join(referent.names)), *words("function"), *words("kin"), "mr", "mrs", "miss"}
    return tuple(sorted([word for word in found if len(word) > 2 and word not in unhelpful][:_MOST_CONTEXT]))
