"""A collection's documents and entities as lines of N-Quads.

Each sentence has a named graph for its own individuals and classes. Four more graphs hold the rest: `graph:meta`
(documents, quotes and provenance), `graph:entities`, `graph:facts` and `graph:vocabulary`. No triple is in two
graphs, so a query over their union gets no row twice. The *core* is the dataset without the sentences' graphs, their
provenance and their vocabulary.
"""

import functools
from collections.abc import Iterable, Iterator, Sequence

from pyoxigraph import Literal, NamedNode, RdfFormat

from hopstone.amr.codec import decode
from hopstone.errors import ParseError, StoreError
from hopstone.rdf import tables
from hopstone.rdf.fred import Identity, Translation, translate
from hopstone.rdf.senses import Context, Lesk
from hopstone.rdf.senses.lesk import TOPIC_SENTENCES
from hopstone.rdf.sentence import SenseChooser
from hopstone.rdf.source import Assertion, DocumentRecord, EntityRecord, FactRecord, Passage, SentenceRecord, Value
from hopstone.rdf.terms import (
    BASE,
    ENTITY,
    GRAPH,
    HOP,
    LABEL,
    MRO,
    OWL,
    PROV,
    RDF,
    RELATION,
    SCHEMA,
    WDT,
    WIKIDATA,
    XSD,
    A,
    Namespace,
    Statement,
    Term,
    date,
    escape,
    number,
    page,
    string,
)
from hopstone.rdf.writing import as_rdf
from hopstone.records.assertions import INFERRED

META, ENTITIES, FACTS, VOCABULARY = (GRAPH[name] for name in ("meta", "entities", "facts", "vocabulary"))
CORPUS = NamedNode(BASE + "meta/Corpus/collection")
DOCUMENT = Namespace(BASE + "meta/Document/")

_READER = NamedNode(BASE + "meta/Reader/hopstone")
_SENTENCE = Namespace(BASE + "meta/Sentence/")
_READING = Namespace(BASE + "meta/MachineReading/")
_FACT = Namespace(BASE + "Fact/")


def collection_quads() -> Iterator[str]:
    return _quads([(CORPUS, A, MRO["Corpus"]), (_READER, A, PROV["SoftwareAgent"])], META)


def entity_quads(entity: EntityRecord) -> Iterator[str]:
    return _quads(_entity(entity), ENTITIES)


class Describer:
    """Describes documents. It gives a triple of the vocabulary once, however many sentences use the term."""

    def __init__(self, lesk: Lesk | None, is_whole: bool = True) -> None:
        self._lesk, self._is_whole = lesk, is_whole
        self._vocabulary: set[Statement] = set()

    def document(self, document: DocumentRecord) -> Iterator[str]:
        yield from _quads(_document(document), META)
        for index, fact in enumerate(document.facts, start=1):
            yield from _quads(_fact(document.id, index, fact), FACTS)
        if self._is_whole:
            yield from self._sentences(document)

    def _sentences(self, document: DocumentRecord) -> Iterator[str]:
        texts = [sentence.quote.text for sentence in document.sentences]
        context = Context(self._lesk, texts) if self._lesk else None
        for index, sentence in enumerate(document.sentences):
            if sentence.penman is not None:
                senses = functools.partial(context.synset, index) if context else None
                yield from self._sentence(document.id, sentence, senses)

    def _sentence(self, document: str, sentence: SentenceRecord, senses: SenseChooser | None) -> Iterator[str]:
        key = _key(document, sentence.quote)
        translation = _translate(document, sentence, senses)
        unsaid = [statement for statement in translation.vocabulary if statement not in self._vocabulary]
        self._vocabulary.update(unsaid)
        yield from _quads(translation.statements, GRAPH[key])
        yield from _quads(unsaid, VOCABULARY)
        yield from _quads(_provenance(key), META)


def sentence_turtle(document: str, sentences: Sequence[SentenceRecord], index: int, lesk: Lesk | None) -> str:
    """What the named graph of one of a document's sentences holds. Only its neighbours bear on its words' senses."""
    place = index % TOPIC_SENTENCES
    neighbours = [sentence.quote.text for sentence in sentences[index - place :][:TOPIC_SENTENCES]]
    senses = functools.partial(Context(lesk, neighbours).synset, place) if lesk else None
    statements = _translate(document, sentences[index], senses).statements
    by_subject = sorted(statements, key=lambda each: (each[0].value, each[1] != A, each[1].value))
    return as_rdf(by_subject, RdfFormat.TURTLE, _namespace(document, sentences[index].quote))


def _quads(statements: Iterable[Statement], graph: NamedNode) -> Iterator[str]:
    """pyoxigraph reads a line sooner than it makes a `Quad`."""
    end = f"{graph} .\n"
    return (f"{subject} {predicate} {value} {end}" for subject, predicate, value in statements)


def _key(document: str, quote: Passage) -> str:
    return f"{document}_{quote.start}-{quote.end}"


def _namespace(document: str, quote: Passage) -> str:
    return f"{BASE}{escape(_key(document, quote))}/"


def _translate(document: str, sentence: SentenceRecord, senses: SenseChooser | None) -> Translation:
    identities = {
        variable: Identity(ENTITY[entity].value, span=sentence.spans.get(variable))
        for variable, entity in sentence.entities.items()
    }
    try:
        graph = decode(sentence.penman or "")
    except ParseError as error:
        raise StoreError(f"A stored graph of {document} is damaged ({error}) Add the document again.") from error
    translation = translate(graph, _namespace(document, sentence.quote), identities, senses)
    events = dict(sentence.events)
    if events and all(each.status == "asserted" for each in events.values()):  # the birth of "Oost (1815–1893)"
        wordless = (node for node, _, concept in graph.instances() if tables.roleset(str(concept)))
        events = dict.fromkeys(wordless, Assertion()) | events
    for variable in sorted(events.keys() & translation.individuals.keys()):
        translation.statements.extend(_assertion(translation.individuals[variable], events[variable]))
    return translation


def _assertion(subject: NamedNode, assertion: Assertion) -> Iterator[Statement]:
    yield subject, HOP["status"], string(assertion.status)
    if assertion.source:
        yield subject, HOP["source"], ENTITY[assertion.source]
    if time := assertion.time:
        for name, end in (("since", time.start), ("until", time.end)):
            if end and (typed := date(end)):
                yield subject, HOP[name], typed


def _entity(entity: EntityRecord) -> Iterator[Statement]:
    subject = ENTITY[entity.id]
    yield subject, A, HOP["Entity"]
    yield subject, HOP["kind"], string(entity.type)
    yield subject, SCHEMA["name"], string(entity.name)
    yield subject, LABEL, string(entity.name)
    for alias in entity.aliases:
        if alias != entity.name:
            yield subject, SCHEMA["alternateName"], string(alias)
    if entity.wiki:
        yield subject, OWL["sameAs"], page(entity.wiki)
    if entity.qid:
        yield subject, OWL["sameAs"], WIKIDATA[entity.qid]


def _document(document: DocumentRecord) -> Iterator[Statement]:
    subject = DOCUMENT[document.id]
    yield CORPUS, MRO["hasPart"], subject
    yield subject, A, MRO["Document"]
    yield subject, SCHEMA["identifier"], string(document.id)
    if document.title:
        yield subject, SCHEMA["headline"], string(document.title)
    evidence = (quote for fact in document.facts for quote in fact.evidence)
    for quote in dict.fromkeys([*(sentence.quote for sentence in document.sentences), *evidence]):
        yield from _quote(document.id, quote)
    for sentence in document.sentences:
        for entity in sentence.mentioned:
            yield _SENTENCE[_key(document.id, sentence.quote)], SCHEMA["mentions"], ENTITY[entity]


def _quote(document: str, quote: Passage) -> Iterator[Statement]:
    subject = _SENTENCE[_key(document, quote)]
    yield DOCUMENT[document], MRO["hasPart"], subject
    yield subject, A, MRO["Sentence"]
    yield subject, PROV["wasQuotedFrom"], DOCUMENT[document]
    yield subject, MRO["hasContent"], string(quote.text)
    yield subject, HOP["start"], Literal(quote.start)
    yield subject, HOP["end"], Literal(quote.end)
    if quote.page is not None:
        yield subject, HOP["page"], Literal(quote.page)


def _provenance(key: str) -> Iterator[Statement]:
    sentence, reading, graph = _SENTENCE[key], _READING[key], GRAPH[key]
    yield reading, A, MRO["MachineReading"]
    yield reading, MRO["hasInput"], sentence
    yield reading, MRO["hasOutput"], graph
    yield reading, MRO["usesReader"], _READER
    yield graph, PROV["wasGeneratedBy"], reading
    yield graph, PROV["wasDerivedFrom"], sentence


def _fact(document: str, index: int, fact: FactRecord) -> Iterator[Statement]:
    """A node that says which document states it, where, and how surely, and the triple itself if it is asserted.

    What is not, or is inferred, has a class and three properties of its own, so that no query can take it for a fact.
    """
    head, tail = ENTITY[fact.head], _tail(fact.tail)
    relation = WDT[fact.property] if fact.property else RELATION[fact.label.replace(" ", "_")]
    subject = _FACT[f"{document}_{index}"]
    is_so = fact.assertion.status == "asserted" and not fact.label.endswith(INFERRED)
    if is_so:
        yield head, relation, tail
    yield subject, A, HOP["Fact" if is_so else "Claim"]
    for name, term in (("subject", head), ("predicate", relation), ("object", tail)):
        yield subject, (RDF if is_so else HOP)[name], term
    yield from _assertion(subject, fact.assertion)
    yield subject, LABEL, string(fact.label)
    yield subject, HOP["confidence"], Literal(f"{fact.confidence:.3f}", datatype=XSD["decimal"])
    yield subject, PROV["hadPrimarySource"], DOCUMENT[document]
    for quote in fact.evidence:
        yield subject, PROV["wasDerivedFrom"], _SENTENCE[_key(document, quote)]


def _tail(tail: str | Value) -> Term:
    if isinstance(tail, str):
        return ENTITY[tail]
    typed = date(tail.text) if tail.kind == "date" else number(tail.text) if tail.kind == "number" else None
    return typed or string(tail.text)
