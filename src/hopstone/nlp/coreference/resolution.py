"""From a document's sentences to its referents and all of their mentions."""

from hopstone.english.dates import iso_prefix
from hopstone.nlp.coreference.detection import Detector, find_names
from hopstone.nlp.coreference.quotations import find_quotations
from hopstone.nlp.coreference.ranking import Ranking
from hopstone.nlp.coreference.recording import record
from hopstone.nlp.coreference.resolver import Resolver
from hopstone.nlp.coreference.speakers import Speakers
from hopstone.nlp.discourse import Discourse
from hopstone.nlp.mentions.aliases import add_maiden_names, join_equated_names
from hopstone.nlp.mentions.descriptions import describe
from hopstone.nlp.mentions.lifespans import find_lives
from hopstone.nlp.mentions.name_clustering import NameIndex
from hopstone.nlp.mentions.subject import find_subject
from hopstone.nlp.mentions.tagged_names import enter_tagged_names
from hopstone.nlp.mentions.tentative import find_possible_names
from hopstone.nlp.mentions.values import Values
from hopstone.nlp.passages import EncodedText
from hopstone.records import Document

_STRETCH = 400  # sentences whose names are entered together, so that a short one can join a later full one


def resolve(document: Document, text: EncodedText | None = None, ranking: Ranking | None = None) -> Discourse:
    """Find the mentions in a document, whose `text` may have been parsed already. Training has its own `ranking`."""
    text = text or EncodedText.of(document)
    discourse = Discourse(text.sentences)
    if not text.sentences:
        return discourse
    values = Values(discourse)
    find_subject(discourse, None if _is_heading_of_letter(document) else document.title)
    values.find_dates(iso_prefix(document.date))
    name_index, quotations = NameIndex(discourse), find_quotations(text.sentences)
    speakers = Speakers(discourse, document, name_index, any(each.is_story for each in quotations))
    enter_tagged_names(discourse, name_index, document.names)
    detector = Detector(discourse, text, quotations)
    resolver = Resolver(discourse, name_index, speakers, ranking or Ranking(text))
    for first in range(0, len(text.sentences), _STRETCH):
        sentences = text.sentences[first : first + _STRETCH]
        names = name_index.enter(find_names(discourse, text, sentences))
        for mention in (mention for sentence in sentences for mention in discourse.mentions(sentence)):
            describe(mention)
        resolver.resolve(sentences, detector.markables(sentences, names))
    record(discourse, resolver, speakers)
    values.find_numbers()
    for sentence in text.sentences:
        join_equated_names(discourse, sentence)
    discourse.tidy()
    add_maiden_names(discourse)
    find_lives(discourse)
    find_possible_names(discourse)
    return discourse


def _is_heading_of_letter(document: Document) -> bool:
    """The title "Jonas Pell to Silas Crewe" is nobody's name."""
    title = document.title or ""
    return any(party and party in title and party != title for party in (document.author, document.recipient))
