"""What a letter's frame states: who wrote to whom, when and where. It states nothing else.

    Jonas Pell to Silas Crewe, Leeds, 5 May 1864

gives (Jonas Pell, "wrote to", Silas Crewe), (Jonas Pell, "wrote on", 1864-05-05) and (Jonas Pell, "wrote from",
Leeds). The relation network has only seen a date after a name as a date of birth.
"""

import re
from collections.abc import Iterable, Iterator

from hopstone.nlp.discourse import Discourse, Mention
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.sentences import Sentence
from hopstone.nlp.structure.datelines import Stretch, read_dateline
from hopstone.nlp.structure.letters import Frame, frame
from hopstone.nlp.structure.openings import is_prose
from hopstone.records import Document

_SENT = re.compile(r"[A-Z][\w.]*,? to (?:his |her |the )?[A-Z]")
_CONFIDENCE = 0.9  # set by hand


def with_frame(discourse: Discourse, document: Document, read: list[Claim]) -> list[Claim]:
    """The claims that were `read` from the text, less those that misread its frame, and the frame's own."""
    found = frame(document)
    spans = (*found.date_spans, *found.place_spans)
    datelines = {sentence for sentence in discourse.sentences if any(_overlaps(sentence, span) for span in spans)}
    headings = {s for s in discourse.sentences[:20] if found.recipient_spans and s.end <= found.body[0]}
    misread = datelines | headings | set(filter(_lists_a_letter, discourse.sentences))
    return [claim for claim in read if misread.isdisjoint(claim.evidence)] + list(_claims(discourse, found))


def _lists_a_letter(sentence: Sentence) -> bool:
    """A line of a calendar of letters: "Pell to Crewe, 5 May 1864"."""
    return bool(_SENT.search(sentence.text)) and not is_prose(sentence.text) and bool(read_dateline(sentence.text))


def _claims(discourse: Discourse, found: Frame) -> Iterator[Claim]:
    author, recipient = (
        next(_mentions(discourse, spans), None) for spans in (found.author_spans, found.recipient_spans)
    )
    if not author or not found.recipient_spans:
        return
    dates = (each for each in _mentions(discourse, found.date_spans) if each.referent.name == found.date)
    named = [each for each in _mentions(discourse, found.place_spans) if not each.referent.is_value]
    place = next((each for each in named if each.referent.kind == "place"), named[0] if named else None)
    on = "wrote on" if len(found.date or "") > len("1864-05") else "wrote in"
    for label, tail in (("wrote to", recipient), (on, next(dates, None)), ("wrote from", place)):
        if tail and tail.referent is not author.referent:
            evidence = tuple(dict.fromkeys([tail.sentence, author.sentence]))
            yield Claim(author.referent, label, tail.referent, _CONFIDENCE, evidence)


def _mentions(discourse: Discourse, spans: Iterable[Stretch]) -> Iterator[Mention]:
    for start, end in spans:
        for sentence in (each for each in discourse.sentences if _overlaps(each, (start, end))):
            located = ((mention, sentence.locate(mention.span)) for mention in discourse.mentions(sentence))
            yield from (mention for mention, (first, last) in located if first < end and start < last)


def _overlaps(sentence: Sentence, span: Stretch) -> bool:
    return sentence.start < span[1] and span[0] < sentence.end
