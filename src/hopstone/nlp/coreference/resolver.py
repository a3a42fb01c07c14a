"""Giving each markable its referent, one after another, so that each choice can draw on those before it."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from hopstone.english import words
from hopstone.nlp.coreference.chains import Chain, Chains, antecedents
from hopstone.nlp.coreference.features import Scene, of_candidates
from hopstone.nlp.coreference.markables import Markable
from hopstone.nlp.coreference.merging import named_candidates, of_mergers
from hopstone.nlp.coreference.quotations import Quotation
from hopstone.nlp.coreference.ranking import Ranking
from hopstone.nlp.coreference.speakers import Speakers, introduces_speaker, means_speaker, nameless
from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.mentions.catalogue_cards import find_entries
from hopstone.nlp.mentions.descriptions import describe, describing_nouns, noun_gender
from hopstone.nlp.mentions.kinds import noun_kind
from hopstone.nlp.mentions.name_clustering import NameIndex
from hopstone.nlp.sentences import Sentence

LIKELY = 0.5  # a pronoun or a speaker that is less likely than this is left unresolved
_NAME_WAS = re.compile(r"(?:'s )?(?:\w+ )?name ?(?:is|was|'s)")
_SAME = 0.6  # for two whole chains to be one person
_ANOTHER = 0.85  # for a short name to be nobody's whom it fits
_SURE = 0.7  # as a link must be for anything to be concluded from it


class Resolver:
    def __init__(self, discourse: Discourse, name_index: NameIndex, speakers: Speakers, ranking: Ranking) -> None:
        self._discourse, self._name_index, self._speakers, self._ranking = discourse, name_index, speakers, ranking
        self.chains = Chains()
        self.speeches: dict[Quotation, Markable] = {}
        self._entries: dict[Sentence, Referent | None] = {}
        self._in_sentence: dict[Sentence, list[Markable]] = defaultdict(list)
        self._story: Markable | None = None

    def resolve(self, sentences: list[Sentence], markables: list[Markable]) -> None:
        self._entries = dict(zip(sentences, find_entries(self._discourse, sentences), strict=True))
        self._in_sentence.clear()
        for markable in sorted(markables, key=lambda each: each.start):
            self._in_sentence[markable.sentence].append(markable)
        for markable in sorted(markables, key=_order):
            if markable.type == "name":
                self._name(markable)
            elif markable.type == "quotation":
                self._speaker(markable)
            elif markable.type in ("I", "you") or means_speaker(markable):
                self._deictic(markable)
            elif markable.referent:
                self.chains.extend(markable.referent, markable)
            else:
                self._anaphor(markable)
        self._name_respondent()
        for chain in list(self.chains.recent())[::-1]:
            if chain.referent.is_nameless and chain.is_person and len(chain.markables) > 1:
                self._merge(chain)

    def _merge(self, chain: Chain) -> None:
        if candidates := named_candidates(chain, self.chains.recent()):
            anaphor = replace(chain.markables[0], type="chain", members=chain.markables)
            *chances, _ = self._ranking.chances(anaphor, candidates, of_mergers(chain, candidates))
            if max(chances) >= _SAME:
                for markable in chain.markables:
                    markable.certainty *= max(chances)
                self.chains.merge(candidates[chances.index(max(chances))].chain.referent, chain.referent)

    def _name_respondent(self) -> None:
        """Whoever answers in an interview with no labels is the most named of the people whom it introduces."""
        respondent, start = self.chains.current(self._speakers.narrator), self._speakers.interview
        if start is not None and respondent.is_nameless:
            people = (chain for chain in self.chains if chain.referent.kind == "person" and chain.types["name"])
            introduced = {each.referent: each.types["name"] for each in people if each.markables[0].start < start}
            ranked = Counter(introduced).most_common(2)
            if ranked and (len(ranked) == 1 or ranked[0][1] > ranked[1][1]):
                self.chains.merge(ranked[0][0], respondent)

    def _name(self, markable: Markable) -> None:
        """A short name may be of someone with a fuller one, and a new name of someone who had none."""
        name, sentence = markable.name, markable.sentence
        bearers = self._name_index.bearers(sentence, name) if name and not markable.referent else []
        is_new = not self.chains[markable.referent].markables if markable.referent else not bearers
        speaker, _ = self._speaker_of(markable)
        if (
            speaker.is_nameless
            and markable.personhood > 0.2
            and introduces_speaker(markable, self._in_sentence[sentence])
        ):
            chosen: Referent | None = speaker
        elif bearers:
            chosen, chance = self._best(markable, [self.chains[bearer] for bearer in bearers])
            chosen = chosen or (bearers[0] if chance < _ANOTHER or bearers[0].is_subject else None)
            markable.certainty = _certainty_of_name(markable, chosen)
        elif is_new and markable.personhood >= 0.5:
            chosen, chance = self._best(markable, self.chains.candidates(markable, [self._speakers.narrator]))
            chosen, markable.certainty = chosen if chance >= _SURE else None, 1.0
            for earlier in self.chains[chosen].markables if chosen else ():
                earlier.certainty *= chance
        else:
            chosen = None
        if name and not markable.referent:
            bearer = chosen if chosen and not chosen.is_nameless else bearers[0] if bearers and chosen else None
            markable.referent = self._name_index.bear(sentence, name, bearer)
            if mention := self._discourse.at(sentence, markable.head):
                mention.confidence = markable.reliability
                describe(mention)
        if markable.referent and chosen and chosen.is_nameless:
            self.chains.merge(markable.referent, chosen)
            markable.referent.settle("person")
        if markable.referent:
            self.chains.extend(markable.referent, markable)

    def _speaker(self, markable: Markable) -> None:
        quotation = markable.quotation
        assert quotation
        earlier = self._story if quotation.is_story else quotation.continues and self.speeches.get(quotation.continues)
        if earlier and earlier.referent:
            speaker, markable.confidence, markable.certainty = earlier.referent, earlier.confidence, earlier.certainty
        elif quotation.is_story and self._speakers.has_author:
            speaker = self._speakers.narrator
        else:
            outer = self.speeches.get(quotation.outer) if quotation.outer else None
            always = [
                self._speakers.at(markable.start).speaker,
                *([outer.referent] if outer and outer.referent else []),
            ]
            chosen, markable.confidence = self._best(markable, self.chains.candidates(markable, always))
            if quotation.is_story and (not chosen or markable.confidence < LIKELY):
                chosen, markable.confidence, markable.certainty = self._speakers.narrator, 1.0, 1.0
            speaker = chosen or nameless("a speaker")
        self.speeches[quotation] = markable
        self._story = markable if quotation.is_story else self._story
        self.chains.extend(speaker, markable)

    def _deictic(self, markable: Markable) -> None:
        """ "I" is the speaker. "You" is the one addressed, who in a quotation has to be worked out."""
        if markable.type != "you":
            speaker, speech = self._speaker_of(markable)
            if speech:
                markable.confidence, markable.certainty = speech.confidence, speech.certainty
            self.chains.extend(speaker, markable)
        elif markable.depth:
            self._anaphor(markable)
        elif (addressee := self._speakers.at(markable.start).addressee) and not markable.quotation:
            self.chains.extend(addressee, markable)

    def _anaphor(self, markable: Markable) -> None:
        chosen = None
        if markable.type != "coordination" and (markable.type != "description" or markable.is_definite):
            always = [self._topic(markable), self._speakers.at(markable.start).speaker if markable.depth else None]
            chains = self.chains.candidates(markable, [each for each in always if each])
            chosen, markable.confidence = self._best(markable, chains)
        if markable.type == "description" and markable.confidence < LIKELY:
            chosen, markable.confidence, markable.certainty = None, 1.0, 1.0
        if not chosen and markable.type in ("it", "we", "you"):
            return
        referent = chosen or _somebody(markable)
        self.chains.extend(referent, markable, self._owner(markable))
        if markable.confidence >= _SURE or not chosen:
            _conclude(markable, self.chains[referent])
        if referent.is_nameless and not markable.is_plural and (named := self._named_as(markable)):
            self.chains.merge(named, referent)
            named.settle(referent.kind)

    def _named_as(self, owner: Markable) -> Referent | None:
        """My father's name was Joe; her name is Nancy."""
        doc, end = owner.head.doc, owner.span.end
        for name in (each for each in self._in_sentence[owner.sentence] if each.name and 0 < each.span.start - end < 8):
            if name.name and _NAME_WAS.fullmatch(doc[end : name.name.full.start].text):
                return name.referent
        return None

    def _best(self, anaphor: Markable, chains: list[Chain]) -> tuple[Referent | None, float]:
        """The likeliest referent, which may be nobody, and its chance. A doubtful antecedent passes its doubt on."""
        candidates = [candidate for chain in chains for candidate in antecedents(anaphor, chain)]
        if not candidates:
            return None, 1.0
        rows = of_candidates(anaphor, candidates, self._scene(anaphor))
        *chances, nobody = self._ranking.chances(anaphor, candidates, rows)
        totals: dict[Referent | None, float] = defaultdict(float, {None: nobody})
        trusted, certain = totals.copy(), totals.copy()
        for (chain, markable), chance in zip(candidates, chances, strict=True):
            totals[chain.referent] += chance
            trusted[chain.referent] += chance * min((markable.confidence if markable else 1.0) / LIKELY, 1.0)
            certain[chain.referent] += chance * (markable.certainty if markable else 1.0)
        best = max(totals, key=totals.__getitem__)
        anaphor.rivals, anaphor.certainty = totals, certain[best]
        return best, trusted[best]

    def _scene(self, anaphor: Markable) -> Scene:
        is_speaker = anaphor.type == "quotation"
        own = self.speeches.get(anaphor.quotation) if anaphor.quotation else None
        near = [each for each, _ in zip(reversed(self.speeches.values()), range(12), strict=False) if each.depth]
        before = [each for each in near if each.start < (own or anaphor).start and each.depth == anaphor.depth]
        after = [each for each in near if each.start > anaphor.start and own and each.referent is not own.referent]
        turn = self._speakers.at(anaphor.start)
        return Scene(
            speaker=self.chains.current(turn.speaker) if is_speaker else self._speaker_of(anaphor)[0],
            addressee=None if anaphor.quotation else turn.addressee,
            speeches=before,
            next_speaker=after[-1].referent if after else None,
            owner=self._owner(anaphor),
            kin=self._kin(anaphor),
            topic=self._topic(anaphor),
        )

    def _speaker_of(self, markable: Markable) -> tuple[Referent, Markable | None]:
        """Who says a markable, and the speech that it stands in, if any."""
        speech = self.speeches.get(markable.quotation) if markable.quotation else None
        if speech and speech.referent:
            return speech.referent, speech
        return self.chains.current(self._speakers.at(markable.start).speaker), None

    def _topic(self, markable: Markable) -> Referent | None:
        return self._entries.get(markable.sentence) or self._discourse.subject

    def _owner(self, markable: Markable) -> Referent | None:
        owner = markable.determiner if markable.type == "description" else None
        others = self._in_sentence[markable.sentence] if owner is not None else ()
        return next((each.referent for each in others if each.head == owner and each.type != "coordination"), None)

    def _kin(self, pronoun: Markable) -> Referent | None:
        noun = pronoun.head.head
        if pronoun.head.dep_ != "poss" or noun.lemma_.lower() not in words("kin"):
            return None
        names = (each for each in self._in_sentence[pronoun.sentence] if each.type == "name")
        return next((each.referent for each in names if noun in describing_nouns(each)), None)


def _order(markable: Markable) -> tuple[int, int, int, int, int]:
    """Names before the pronouns of their sentence, and narration before what it quotes. "You" waits for the reply."""
    sentence, quotation = markable.sentence, markable.quotation
    if markable.type == "you" and markable.depth:
        return sentence.block + 1, 9, sentence.index, 0, markable.start
    if markable.type == "quotation":
        return sentence.block, markable.depth, markable.start if markable.depth else -1, 0, 0
    start = markable.end if markable.type == "coordination" else markable.start
    return (
        sentence.block,
        markable.depth,
        quotation.start if quotation and markable.depth else 0,
        2 * sentence.index + (markable.type != "name"),
        start,
    )


def _certainty_of_name(name: Markable, chosen: Referent | None) -> float:
    """A short name leaves no doubt if it brings in somebody new, or means the document's subject."""
    return name.rivals.get(chosen, 1.0) if chosen and not chosen.is_subject else 1.0


def _somebody(markable: Markable) -> Referent:
    """A referent for a markable that has no antecedent. What it is called is settled when the text has been read."""
    referent = nameless(markable.span.text)
    if markable.is_plural:
        referent.kind = "group"
    elif markable.personhood < 0.5:
        referent.kind = noun_kind(markable.head.lemma_.lower()) or "thing"
    return referent


def _conclude(markable: Markable, chain: Chain) -> None:
    """What a mention shows of its referent."""
    referent = chain.referent
    if markable.type == "he":
        chain.genders["female" if markable.femininity else "male"] += 1
        referent.kind = "person"
    elif markable.type == "description" and referent.kind == "person":
        referent.gender = referent.gender or noun_gender(markable.head)
