"""From chains to a discourse's mentions and speakers. What the model was unsure of is left out."""

from collections.abc import Iterable

from hopstone.english import labels, words
from hopstone.nlp.coreference.chains import Chain
from hopstone.nlp.coreference.markables import Markable
from hopstone.nlp.coreference.resolver import LIKELY, Resolver
from hopstone.nlp.coreference.speakers import Speakers
from hopstone.nlp.discourse import Discourse, Referent, Speech
from hopstone.nlp.mentions.descriptions import describing_nouns
from hopstone.nlp.mentions.kinds import noun_kind
from hopstone.nlp.sentences import Sentence

_PLAINLY = 0.7  # the personhood of a noun that makes an entity


def record(discourse: Discourse, resolver: Resolver, speakers: Speakers) -> None:
    chains = sorted((chain for chain in resolver.chains if chain.markables), key=lambda chain: chain.markables[0].start)
    entities = [chain for chain in chains if _is_entity(chain)]
    for chain in entities:
        _record_chain(discourse, chain)
    known = {chain.referent for chain in entities}
    for chain in entities:
        if chain.referent.is_nameless and not chain.types["I"] and chain.types["description"]:
            _describe(chain, known)
    for chain in chains:
        _record_members(discourse, chain, known)
    _record_speakers(discourse, resolver, speakers, known)
    discourse.author = resolver.chains.current(speakers.narrator)
    discourse.recipient = speakers.recipient and resolver.chains.current(speakers.recipient)


def _is_entity(chain: Chain) -> bool:
    """Somebody nameless is one if they say "I" or are spoken to, or if the text treats them as a particular person."""
    if not chain.referent.is_nameless or chain.referent.mentions:
        return True
    sure = _sure(chain.markables)
    if any(each.type == "I" or (each.type == "you" and not each.depth) for each in sure):
        return True
    described = [each for each in sure if each.type == "description"]
    is_particular = any(each.is_definite and each.determiner is not None for each in described) or len(sure) > 1
    if chain.referent.kind == "organization":
        return len(sure) > 1 or any(each.word in labels("synonym") for each in described)
    is_person = any(each.personhood >= _PLAINLY or noun_kind(each.word) == "person" for each in described)
    return chain.referent.kind == "person" and is_person and is_particular


def _record_chain(discourse: Discourse, chain: Chain) -> None:
    referent = chain.referent
    if referent.is_nameless:
        discourse.introduce(referent)
    referent.gender = referent.gender or max(chain.genders, key=chain.genders.__getitem__, default="")
    named = {each.sentence for each in chain.markables if each.type == "name"}
    is_aside = referent.is_nameless and not chain.types["I"]
    for each in _sure(chain.markables):
        if each.type not in ("name", "quotation", "coordination") and discourse.is_free(each.sentence, each.span):
            is_word = is_aside or _is_relation(each, named)
            mention = discourse.mention(each.sentence, each.span, each.form, referent, is_word)
            mention.confidence = each.confidence if referent.is_subject else each.reliability
            predicated = describing_nouns(each) if referent.kind == "person" and each.form == "pronoun" else ()
            referent.nouns |= {noun.lemma_.lower() for noun in predicated}


def _is_relation(markable: Markable, named: set[Sentence]) -> bool:
    """In "her brother was Tom" and "the son of Ada", the noun states a fact, and has to stay a word for that."""
    is_personal = markable.type == "description" and markable.personhood >= 0.5
    return is_personal and (markable.sentence in named or any(child.lower_ == "of" for child in markable.head.rights))


def _describe(chain: Chain, known: set[Referent]) -> None:
    """Call somebody "the prisoner", "an old man" or "Ada Vane's first husband"."""
    first = next(each for each in chain.markables if each.type == "description")
    noun, determiner = first.head, first.determiner
    modifiers = [child.i for child in noun.lefts if child.dep_ in ("amod", "compound")]
    phrase = noun.doc[min([*modifiers, noun.i]) : noun.i + 1].text
    owner = chain.nouns.get(noun.lemma_.lower())
    if owner in known and owner and determiner is not None and noun.lower_ not in words("oneself"):
        chain.referent.names = [f"{owner.name}'s {phrase}"]
    elif determiner is not None:
        article = determiner.lower_ if determiner.pos_ in ("DET", "PRON") else "the"
        chain.referent.names = [f"{article} {phrase}"]


def _record_members(discourse: Discourse, chain: Chain, known: set[Referent]) -> None:
    """ "They", "we" and "the prisoners" mention each of the people whom the text has joined."""
    members = [member.referent for member in _sure(chain.markables[0].members) if member.referent in known]
    for each in _sure(chain.markables[1:]) if members else ():
        for member in dict.fromkeys(members) if each.type != "coordination" else ():
            assert member
            discourse.mention(each.sentence, each.span, each.form, member, is_aside=True).confidence = each.reliability


def _record_speakers(discourse: Discourse, resolver: Resolver, speakers: Speakers, known: set[Referent]) -> None:
    """A sentence's speaker is that of a quotation which makes up most of it, or else of its turn or its letter."""
    present = set(discourse.referents)
    for sentence in discourse.sentences:
        speaker = resolver.chains.current(speakers.at(sentence.start).speaker)
        if speaker.is_nameless and speaker not in present and speakers.is_in_turn(sentence.start):
            present.add(discourse.introduce(speaker))
        discourse.speakers[sentence.index] = speaker if speaker in present else None
    discourse.narrators = list(discourse.speakers)
    for quotation, speech in resolver.speeches.items():
        teller = speech.referent if speech.confidence >= LIKELY and speech.referent in known else None
        discourse.speeches.append(Speech(quotation.start, quotation.end, teller, quotation.depth > 0))
        for sentence in discourse.sentences[quotation.sentence.index : quotation.last[0].index + 1]:
            if (
                3 * (min(quotation.end, sentence.end) - max(quotation.start, sentence.start))
                > sentence.end - sentence.start
            ):
                discourse.speakers[sentence.index] = teller


def _sure(markables: Iterable[Markable]) -> list[Markable]:
    return [markable for markable in markables if markable.confidence >= LIKELY]
