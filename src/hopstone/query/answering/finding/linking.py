"""Excerpts for a question that spans two documents, each led by what another document says of someone in it."""

from collections.abc import Iterator, Mapping

from hopstone.query.answering.finding.excerpts import Excerpt, whole
from hopstone.query.answering.finding.sources import Source
from hopstone.records.kinds import VALUES

_NO_LINKS = (*VALUES, "group")
_COMMONEST_LINK = 12  # documents; an entity that more mention links two passages only if one is its own page


def linked_excerpts(sources: list[Source], names: Mapping[str, str], asked: set[str]) -> Iterator[Excerpt]:
    """A passage is led by the best of the others with which it shares an entity."""
    for source in sources:
        others = (other for other in sources if other.passage.segment != source.passage.segment)
        if lead := next(filter(None, (_lead(other, source, names, asked) for other in others)), None):
            yield from filter(None, [whole(source, lead.names, lead)])


def _lead(other: Source, source: Source, names: Mapping[str, str], asked: set[str]) -> Excerpt | None:
    """The sentence that has the link, and if possible one that also names whom the question does."""
    here = {each.entity for each in source.mentions} | source.subjects

    def links(id: str) -> bool:
        known = other.known[id]
        is_own = id in source.subjects or id in other.subjects
        is_rare = known.documents <= _COMMONEST_LINK and id not in asked
        return id in here and known.has_name and known.entity.type not in _NO_LINKS and (is_own or is_rare)

    linking = [each for each in other.mentions if links(each.entity)]
    if not linking:
        return None
    naming = {each.sentence for each in other.mentions if each.entity in asked}
    link = next((each for each in linking if each.sentence in naming), linking[0])
    sentences = tuple(each for each in other.sentences if each.id == link.sentence)
    return Excerpt(other, sentences, {link.entity: other.known[link.entity].entity.name, **names})
