"""Finding the markables in some sentences, and which of them are people."""

import bisect
import statistics
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Span

from hopstone.english import words
from hopstone.english.names import Name, name_key
from hopstone.nlp.coreference import markables
from hopstone.nlp.coreference.markables import Markable
from hopstone.nlp.coreference.model import Animacy, animacy
from hopstone.nlp.coreference.quotations import Quotation
from hopstone.nlp.coreference.syntax import is_vocative
from hopstone.nlp.discourse import Discourse
from hopstone.nlp.mentions import spans
from hopstone.nlp.mentions.descriptions import describing_nouns, synonyms
from hopstone.nlp.mentions.kinds import NameSpan, noun_kind
from hopstone.nlp.passages import EncodedText
from hopstone.nlp.sentences import Sentence

_SURELY = 0.8  # the personhood at which the model overrules the tagger


def find_names(discourse: Discourse, text: EncodedText, sentences: list[Sentence]) -> list[tuple[Sentence, NameSpan]]:
    """The names that are not yet mentions. Whether one is a person's is judged from all the places where it stands."""
    found = [
        (sentence, name) for sentence in sentences for name in spans.names(sentence.span, discourse.taken(sentence))
    ]
    chances = defaultdict(list)
    for (_, name), pair in zip(found, _chances(text, [(each, name.full) for each, name in found]), strict=True):
        chances[name_key(name.full.text)].append(pair)
    means = {key: [statistics.fmean(each) for each in zip(*pairs, strict=True)] for key, pairs in chances.items()}
    places = {name_key(name.full.text) for _, name in found if name.kind == "place" and name.name[-1].is_oov}

    def judged(name: NameSpan) -> NameSpan:
        if name.kind in ("organization", "thing") and not name.sure and name_key(name.full.text) in places:
            name = replace(name, kind="place")
        personhood, femininity = means[name_key(name.full.text)]
        is_doubtful = not name.sure or Name.parse(name.name.text).usual_gender  # Charlotte Temple is no temple
        is_person = personhood > _SURELY and is_doubtful and name.kind not in ("group", "work")
        return replace(name, kind="person" if is_person else name.kind, personhood=personhood, femininity=femininity)

    return [(sentence, judged(name)) for sentence, name in found]


class Detector:
    def __init__(self, discourse: Discourse, text: EncodedText, quotations: list[Quotation]) -> None:
        self._discourse, self._text, self._quotations = discourse, text, quotations

    def markables(self, sentences: list[Sentence], names: list[tuple[Sentence, NameSpan]]) -> list[Markable]:
        """All that the sentences have. Those of the `names` that have a referent are mentions by now."""
        by_sentence = defaultdict(list)
        for sentence, name in names:
            by_sentence[sentence].append(name)
        named = {sentence: list(self._names(sentence, by_sentence[sentence])) for sentence in sentences}
        nouns = {noun for referent in self._discourse.referents for noun in referent.nouns}
        found = []
        for sentence, own in named.items():
            taken = self._discourse.taken(sentence) | {token.i for name in by_sentence[sentence] for token in name.full}
            pronouns = list(markables.pronouns(sentence, taken))
            taken |= {noun.i for each in own for noun in describing_nouns(each) if noun.lower_ not in words("oneself")}
            own += [*pronouns, *self._descriptions(sentence, taken | {each.head.i for each in pronouns}, nouns)]
            for each in own:
                each.quotation = self._quotation_at(each.start)
            found += [*own, *markables.coordinations([each for each in own if each.personhood >= 0.5])]
        return found + list(self._speakers(sentences))

    def _names(self, sentence: Sentence, names: list[NameSpan]) -> Iterator[Markable]:
        judged = {name.name.start: name for name in names}
        for mention in (each for each in self._discourse.mentions(sentence) if not each.referent.is_value):
            name = judged.pop(mention.span.start, None)
            markable = Markable("name" if mention.form == "name" else "description", sentence, mention.span, name=name)
            markable.referent = mention.referent
            markable.personhood = name.personhood if name else float(mention.referent.kind == "person")
            markable.femininity = name.femininity if name else 0.5
            yield markable
        for name in judged.values():
            yield Markable(
                "name", sentence, name.name, name=name, personhood=name.personhood, femininity=name.femininity
            )

    def _descriptions(self, sentence: Sentence, taken: set[int], known: set[str]) -> Iterator[Markable]:
        """Nouns for people; and "the film" or "the firm", if there is such a thing."""
        heads = [noun.doc[noun.i : noun.i + 1] for noun in markables.nouns(sentence, taken)]
        for span, (personhood, femininity) in zip(
            heads, _chances(self._text, [(sentence, s) for s in heads]), strict=True
        ):
            markable = Markable("description", sentence, span, personhood=personhood, femininity=femininity)
            noun = markable.head.lemma_.lower()
            if (
                noun_kind(noun) == "person"
                or markable.word in words("oneself")
                or noun in ("accused", "deceased", "prisoner")
            ):
                markable.personhood = max(personhood, 0.7)
            if markable.personhood >= 0.5 and _is_address(markable):
                markable.type = "you"
            is_known = not known.isdisjoint(synonyms(noun)) or noun_kind(noun) == "organization"
            is_definite = markable.determiner is not None and markable.determiner.lower_ in ("the", "this")
            if markable.personhood >= 0.5 or (is_known and is_definite and not markable.is_plural):
                yield markable

    def _speakers(self, sentences: list[Sentence]) -> Iterator[Markable]:
        first, last = (
            bisect.bisect_left(self._quotations, at, key=_start) for at in (sentences[0].start, sentences[-1].end)
        )
        for each in self._quotations[first:last]:
            if not self._discourse.at(each.sentence, each.mark.nbor()) or not _is_title(self._discourse, each):
                yield Markable("quotation", each.sentence, each.mark.doc[each.mark.i : each.mark.i + 1], quotation=each)

    def _quotation_at(self, offset: int) -> Quotation | None:
        at = bisect.bisect_left(self._quotations, offset, key=_start)
        quotation = self._quotations[at - 1] if at else None
        while quotation and quotation.end <= offset:
            quotation = quotation.outer
        return quotation


def _is_address(noun: Markable) -> bool:
    """Yes, sir. Come here, my lad."""
    is_bare = noun.determiner is None or noun.determiner.lower_ == "my"
    is_listed = noun.word in words("kin", "parent", "salutation.nameless")
    return is_bare and is_listed and not noun.is_plural and is_vocative(noun.span) and noun.head.dep_ != "appos"


def _is_title(discourse: Discourse, quotation: Quotation) -> bool:
    mention = discourse.at(quotation.sentence, quotation.mark.nbor())
    return mention is not None and mention.referent.kind == "work" and mention.span.end + 1 >= quotation.last[1].i


def _start(quotation: Quotation) -> int:
    return quotation.start


def _chances(text: EncodedText, found: list[tuple[Sentence, Span]]) -> list[list[float]]:
    return animacy().chances(Animacy.inputs(span, text.states(sentence, span)) for sentence, span in found)
