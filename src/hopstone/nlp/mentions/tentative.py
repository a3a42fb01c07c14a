"""Words that may be names, though one document cannot tell."""

import re
from collections.abc import Iterator

from spacy.tokens import Span

from hopstone.english import words
from hopstone.english.names import name_key
from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.mentions import spans
from hopstone.nlp.sentences import Sentence


def find_possible_names(discourse: Discourse) -> None:
    """Record what could be a name as tentative, for the collection to confirm or ignore."""
    known = {name_key(name) for referent in discourse.referents for name in referent.spellings}
    tentative: dict[str, Referent] = {}
    for sentence in discourse.sentences:
        for span, name in _possible(discourse, sentence):
            key = name_key(name)
            if key not in known and key not in words("function") and len(key) > 2:
                if key not in tentative:
                    tentative[key] = discourse.introduce(Referent([name], "thing", tentative=True))
                discourse.mention(sentence, span, "name", tentative[key])


def _possible(discourse: Discourse, sentence: Sentence) -> Iterator[tuple[Span, str]]:
    for span in spans.possible_names(sentence.span):
        covering = discourse.at(sentence, span[0])
        is_inside = covering is not None and covering.span.end >= span.end
        if covering is None or not is_inside or not (covering.referent.sure or covering.referent.is_value):
            yield span, span.text
    for mention in discourse.mentions(sentence):
        seat = re.search(r" of (?:the )?([^,]+)$", mention.span.text) if mention.form == "name" else None
        if seat and (span := mention.span.char_span(*seat.span(1))):  # the Leeds of "University of Leeds"
            yield span, span.text
