"""A referent's profile: what the collection needs in order to tell who it is."""

import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from hopstone.english import words
from hopstone.english.names import Name, fold, split_qualifier
from hopstone.nlp.discourse import Discourse, Mention, Referent
from hopstone.nlp.relations.claim import Claim
from hopstone.records import Document, Link
from hopstone.records.kinds import Kind
from hopstone.records.profiles import Profile

_MOST_CONTEXT = 60  # words
_MOST_MENTIONS = 12  # to take context from
MOST_NAMES = 12  # of places, and of company
PLACES_WITHIN, COMPANY_WITHIN = 2, 12  # sentences
_SURE = 0.6  # the confidence from which a fact counts

_BIRTHPLACE = "P19"
# For a Wikidata property, what the tail is to the head, and the head to the tail.
RELATIVES = {
    "P22": ("father", "child"),
    "P25": ("mother", "child"),
    "P26": ("spouse", "spouse"),
    "P40": ("child", "parent"),
    "P3373": ("sibling", "sibling"),
}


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
    told: dict[Referent, list[Claim]] = defaultdict(list)
    for claim in claims:
        for end in (claim.head, claim.tail) if len(claim.evidence) == 1 and claim.confidence >= _SURE else ():
            told[end].append(claim)
    found, seen = [], Counter[Profile]()
    for referent in discourse.referents:
        each = profile(discourse, referent, document, told[referent])
        found.append(replace(each, serial=seen[each]) if each.document else each)
        seen[each] += 1
    return found


def profile(discourse: Discourse, referent: Referent, document: Document, claims: Sequence[Claim] = ()) -> Profile:
    """`claims` are those that have the referent at either end."""
    names = tuple(dict.fromkeys(referent.names))
    spellings = tuple(sorted(referent.spellings - set(names)))
    if referent.kind != "person" and not (referent.is_subject or referent.is_nameless):
        return Profile(names, referent.kind, spellings, referent.sure, referent.tentative, referent.link)
    title = document.title if referent is discourse.referents[0] and referent.is_subject else None
    qualifier = split_qualifier(title or "")[1]
    mentions = referent.mentions[:_MOST_MENTIONS]
    dateline = discourse.datelines[mentions[0].sentence.index] if mentions else None
    written = int(dateline[:4]) if dateline else None
    by_honorific = (Name.parse(spelling).gender for spelling in (*names, *spellings) if not referent.is_nameless)
    return Profile(
        names=names,
        kind=referent.kind,
        spellings=spellings,
        sure=referent.sure,
        link=referent.link,
        document=document.id,
        is_subject=referent.is_subject,
        title=title,
        gender=next(filter(None, by_honorific), ""),
        pronouns=referent.gender,
        generation=referent.generation,
        born=_year_out(mentions, qualifier) if referent.kind == "work" else referent.born or (),
        died=referent.died,
        written=written,
        period=_period(discourse, mentions) or written,
        context=_context(discourse, referent, qualifier),
        is_nameless=referent.is_nameless,
        kin=tuple(sorted(set(_kin(referent, claims)))),
        trades=tuple(sorted(referent.nouns - words("kin", "anybody", "courtesy"))) if referent.kind == "person" else (),
        birthplace=next((c.tail.name for c in claims if c.head is referent and c.property == _BIRTHPLACE), ""),
        places=_nearest(discourse, referent, ("place",), PLACES_WITHIN),
        company=_nearest(discourse, referent, ("person", "organization"), COMPANY_WITHIN),
        correspondent=_correspondent(discourse, referent),
    )


def _correspondent(discourse: Discourse, referent: Referent) -> str:
    """The other party to a letter, with the honorific that tells "Miss Vane" from Mr. Vane."""
    author, recipient = discourse.author, discourse.recipient
    if not (author and recipient) or referent not in (author, recipient) or author is recipient:
        return ""
    way, other = ("to", recipient) if referent is author else ("from", author)
    return "" if other.is_nameless else f"{way} {max(sorted({*other.names, *other.spellings}), key=len)}"


def _kin(referent: Referent, claims: Iterable[Claim]) -> Iterator[str]:
    for claim in claims:
        other = claim.tail if claim.head is referent else claim.head
        if claim.property in RELATIVES and not other.is_nameless:
            yield f"{RELATIVES[claim.property][other is claim.head]} {other.name}"


def _nearest(discourse: Discourse, referent: Referent, kinds: tuple[Kind, ...], reach: int) -> tuple[str, ...]:
    """The names of some kinds within `reach` sentences of the referent's mentions, or the nearest if they are many."""
    indices = [mention.sentence.index for mention in referent.mentions[:_MOST_MENTIONS]]
    steps = sorted(range(-reach, reach + 1), key=abs)
    near = dict.fromkeys(at for step in steps for i in indices if 0 <= (at := i + step) < len(discourse.sentences))
    found: dict[str, None] = {}
    for at in near:
        others = (mention.referent for mention in discourse.mentions(discourse.sentences[at]))
        found |= {o.name: None for o in others if o.kind in kinds and o is not referent and not o.is_nameless}
        if len(found) >= MOST_NAMES:
            break
    return tuple(sorted(list(found)[:MOST_NAMES]))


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
    named = [
        other.name for other in (discourse.subject, *company) if other and not (other.is_value or other.is_nameless)
    ]
    found = dict.fromkeys(fold(" ".join([qualifier, *sorted(referent.nouns), *named])))
    unhelpful = {*fold(" ".join(referent.names)), *words("function"), *words("kin"), "mr", "mrs", "miss"}
    return tuple(sorted([word for word in found if len(word) > 2 and word not in unhelpful][:_MOST_CONTEXT]))
