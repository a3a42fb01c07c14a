"""The meanings of a text that is in no store."""

from hopstone.amr import codec
from hopstone.nlp.assertions import Assessor
from hopstone.nlp.coreference import resolve
from hopstone.nlp.graphs import sentence_graphs
from hopstone.query.answering.matching.meaning import Meaning
from hopstone.records import Document
from hopstone.store.events import StoredEvent


class Text:
    """`meanings` has each sentence after its offset. An entity's id is its name, and `types` gives its type."""

    def __init__(self, text: str, title: str | None = None) -> None:
        document = Document("", text, title)
        self._discourse = discourse = resolve(document)
        self._document = document
        referents = discourse.referents
        self.source = text
        self.graphs = list(sentence_graphs(discourse))
        self.types: dict[str, str] = {referent.name: referent.kind for referent in referents}
        self.mentions = [(*m.sentence.locate(m.span), m.form, r.name) for r in referents for m in r.mentions]
        self.meanings: list[tuple[int, Meaning]] = []
        for sentence, parsed in zip(discourse.sentences, self.graphs, strict=True):
            at = sentence.start
            spans = {name: (start - at, end - at) for name, (start, end) in parsed.spans.items()}
            entities = {name: referents[number].name for name, number in parsed.referents.items()}
            graph = codec.encode(parsed.graph, indent=None)
            self.meanings.append((at, Meaning(text[at : sentence.end], graph, spans, entities)))

    def events(self) -> list[list[StoredEvent]]:
        """Those of each sentence, as they would be stored."""
        assessor = Assessor(self._discourse, self._document)
        return [
            [
                StoredEvent(e.node, *sentence.places[e.word.i], sentence.locate(e.clause), e.status, None, None)
                for e in assessor.events(sentence, parsed)
            ]
            for sentence, parsed in zip(self._discourse.sentences, self.graphs, strict=True)
        ]
