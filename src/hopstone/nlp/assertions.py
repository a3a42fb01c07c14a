"""A document's events and claims, each with its status and its source.

What a narrator, a writer or a witness says in her own voice is on her word. What she quotes or passes on is reported,
on the word of whoever said it. What is put to a witness is as she answers.
"""

import bisect
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from spacy.tokens import Span, Token

from hopstone.amr.graph import SentenceGraph
from hopstone.amr.notation import is_frame
from hopstone.nlp.discourse import Discourse, Referent, Speech
from hopstone.nlp.factuality import Commitment, Composition
from hopstone.nlp.mentions.kinds import noun_kind
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.sentences import Sentence
from hopstone.nlp.structure.replies import Reply, replies
from hopstone.nlp.syntax import is_predicate, is_verb
from hopstone.records import Document
from hopstone.records.analysis import EventRecord
from hopstone.records.assertions import Factuality, Period


@dataclass(frozen=True)
class Event:
    """An event or a state: the `word` for it, the `clause` that this heads, and its `node` if the graph has one."""

    word: Token
    clause: Span
    node: str | None
    status: Factuality = "asserted"
    source: Referent | None = None
    time: Period | None = None

    def record(self, sentence: Sentence, numbers: Mapping[Referent, int]) -> EventRecord:
        """`numbers` has each referent's place in the analysis."""
        word, source = sentence.places[self.word.i], numbers.get(self.source) if self.source else None
        return EventRecord(*word, sentence.locate(self.clause), self.node, self.status, source, self.time)


class Assessor:
    """Making one gives a referent to each source that has none, such as "the neighbours" or "the parish register"."""

    def __init__(self, discourse: Discourse, document: Document) -> None:
        self._discourse = discourse
        self._replies = dict(_replies(discourse.sentences, document.text)) if document.turns else {}
        self._speeches: dict[Sentence, list[Speech]] = {}
        for speech in discourse.speeches:
            self._speeches |= {
                s: [*self._speeches.get(s, ()), speech] for s in _within(discourse.sentences, *speech[:2])
            }
        self._mentioned = {
            word: mention.referent
            for referent in discourse.referents
            for mention in (referent.mentions if not (referent.tentative or referent.is_value) else ())
            for word in mention.span
            if mention.form == "name" or referent.kind != "person" or not _is_plural(word)  # one of "them" is not they
        }
        self._compositions = {sentence: self._composition(sentence) for sentence in discourse.sentences}
        self._introduce_sources()

    def events(self, sentence: Sentence, parsed: SentenceGraph) -> Iterator[Event]:
        """One for each predicate, each noun that is a frame, and each phrase that is less sure than its clause."""
        nodes, composition = _nodes(sentence, parsed), self._compositions[sentence]
        frames = {node for node, _, concept in parsed.graph.instances() if is_frame(str(concept))}
        for word in sentence.span:
            commitment = composition.of(word)
            is_doubted = commitment.status not in ("asserted", "asked", composition.of(word.head).status)
            has_clause = is_predicate(word) or is_doubted
            if has_clause or (word.pos_ == "NOUN" and nodes.get(word) in frames):
                first, last = (word.left_edge, word.right_edge) if has_clause else (word, word)
                clause = word.doc[max(first.i, sentence.span.start) : min(last.i + 1, sentence.span.end)]
                yield Event(word, clause, nodes.get(word), *self._attributed(sentence, word, commitment))

    def assessed(self, claims: Iterable[Claim]) -> list[Claim]:
        """Each claim with the status and the source of the words that state it."""
        return list(map(self._assessed, claims))

    def _assessed(self, claim: Claim) -> Claim:
        sentence = claim.evidence[0]
        stating = [word for word in sentence.span if word.i in claim.via] or self._governing(claim)
        composition = self._compositions[sentence]
        ends = (each.head for each in self._discourse.mentions(sentence) if each.referent in (claim.head, claim.tail))
        rejected = [end for end in ends if composition.of(end).status == "denied" and {*end.ancestors} & {*stating}]
        word, commitment = composition.of_all([*stating, *rejected]) or (sentence.span.root, Commitment())
        status, source = self._attributed(sentence, word, commitment)
        if status == "denied" and not claim.via:  # the denial is of something else, but leaves the fact in doubt
            status = "possible"
        if status == "asserted" and any(self._replies.get(each) == "no" for each in claim.evidence):
            status = "asked"
        if self._replies.get(sentence) == "yes":  # the question states nothing without its answer
            answer = self._discourse.sentences[sentence.index + 1 : sentence.index + 2]
            claim = replace(claim, evidence=tuple(dict.fromkeys([*claim.evidence, *answer])))
        return replace(claim, status=status, source=source)

    def _governing(self, claim: Claim) -> list[Token]:
        """For a fact about a person that spans sentences, the verbs over its ends: "hoped to study at Oxford"."""
        if claim.property is None or "person" not in (claim.head.kind, claim.tail.kind):
            return []
        ends = [end for end in (claim.head, claim.tail) if not end.is_subject]
        heads = [each.head for each in self._discourse.mentions(claim.evidence[0]) if each.referent in ends]
        return [verb for head in heads for verb in list(filter(is_verb, head.ancestors))[:1]]

    def _attributed(
        self, sentence: Sentence, word: Token, commitment: Commitment
    ) -> tuple[Factuality, Referent | None]:
        """A word's status and source, once it is known in whose mouth the word is."""
        speech = self._speech(sentence, word)
        status = "reported" if commitment.status == "asserted" and speech and speech.is_quoted else commitment.status
        if commitment.is_passed_on:
            return status, self._mentioned.get(commitment.source) if commitment.source is not None else None
        if sentence in self._replies and not speech and sentence.index + 1 < len(self._discourse.sentences):
            return status, self._discourse.narrators[sentence.index + (status != "asked")]
        return status, self._speaker(sentence, word)

    def _speech(self, sentence: Sentence, word: Token) -> Speech | None:
        """The innermost quotation that a word stands in."""
        at = sentence.places[word.i][0]
        return next((each for each in reversed(self._speeches.get(sentence, ())) if each.start <= at < each.end), None)

    def _speaker(self, sentence: Sentence, word: Token) -> Referent | None:
        speech = self._speech(sentence, word)
        return speech.speaker if speech else self._discourse.narrators[sentence.index]

    def _composition(self, sentence: Sentence) -> Composition:
        return Composition(
            lambda word: self._speech(sentence, word),
            lambda word: word in self._mentioned and self._mentioned[word] is self._speaker(sentence, word),
            self._replies.get(sentence),
        )

    def _introduce_sources(self) -> None:
        described: dict[str, Referent] = {}
        for sentence, composition in self._compositions.items():
            for noun in dict.fromkeys(composition.of(word).source for word in sentence.span if is_predicate(word)):
                if noun is not None and noun.pos_ == "NOUN" and noun not in self._mentioned:
                    parts = [each.i for each in noun.lefts if each.dep_ in ("det", "amod", "compound", "poss")]
                    phrase = noun.doc[min([*parts, noun.i]) : noun.i + 1]
                    name = phrase.text if phrase[0].pos_ == "PROPN" else phrase.text[0].lower() + phrase.text[1:]
                    if name not in described:
                        kind = "group" if noun.tag_ == "NNS" else noun_kind(noun.lemma_.lower()) or "thing"
                        described[name] = self._discourse.introduce(Referent([name], kind, True, is_nameless=True))
                    self._discourse.mention(
                        sentence, noun.doc[noun.i : noun.i + 1], "description", described[name], True
                    )
                    self._mentioned[noun] = described[name]


def _replies(sentences: list[Sentence], text: str) -> Iterator[tuple[Sentence, Reply]]:
    for start, end, reply in replies(text):
        yield from ((sentence, reply) for sentence in _within(sentences, start, end)[-1:])


def _is_plural(word: Token) -> bool:
    return "Plur" in word.morph.get("Number", [])


def _within(sentences: list[Sentence], start: int, end: int) -> list[Sentence]:
    """Those that reach into characters `start` to `end`."""
    first = bisect.bisect_right(sentences, start, key=lambda each: each.end)
    return sentences[first : bisect.bisect_left(sentences, end, key=lambda each: each.start)]


def _nodes(sentence: Sentence, parsed: SentenceGraph) -> dict[Token, str]:
    """Each node by the chief of its words. Where several have one word, as "teacher" does, a frame comes first."""
    concepts = {node: str(concept) for node, _, concept in parsed.graph.instances()}
    starts = [sentence.places[word.i][0] for word in sentence.span]
    found = {}
    for node in sorted(parsed.spans, key=lambda node: is_frame(concepts.get(node, ""))):
        first, last = (bisect.bisect_left(starts, at) for at in parsed.spans[node])
        if first < last:
            found[sentence.span[first:last].root] = node
    return found
