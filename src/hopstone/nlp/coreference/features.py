"""What the ranking model is told of a markable, and of a candidate antecedent for it.

Features name roles, distances and agreement. They hold no word of the text but pronouns and a few other small ones.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from hopstone.english import words
from hopstone.english.names import Name, fold, name_key
from hopstone.nlp.coreference import syntax
from hopstone.nlp.coreference.chains import Candidate, Chain
from hopstone.nlp.coreference.markables import Markable
from hopstone.nlp.coreference.quotations import Quotation
from hopstone.nlp.discourse import Referent
from hopstone.nlp.mentions.descriptions import noun_gender
from hopstone.nlp.mentions.kinds import noun_kind

_THIRD_PERSON = ("name", "he", "description")


@dataclass(frozen=True)
class Scene:
    """What holds where an anaphor stands.

    `speeches` are the speakers of the quotations around it, the nearest earlier one first, and `next_speaker` is that
    of the one after. `owner` is whose it is, if it is "her son". `kin` is the name beside the noun that it owns, as
    Dinah Orr is in "Dinah Orr, her child".
    """

    speaker: Referent | None
    addressee: Referent | None
    speeches: list[Markable]
    next_speaker: Referent | None
    owner: Referent | None
    kin: Referent | None
    topic: Referent | None  # the document's subject, or whoever heads the card


def of_markable(markable: Markable) -> Iterator[str]:
    head, sentence = markable.head, markable.sentence
    yield f"type={markable.type}"
    yield f"quoted={min(markable.depth, 2)}"
    if markable.type == "chain":
        return
    if markable.type == "quotation":
        yield from _of_quotation(markable)
        return
    yield from syntax.in_sentence(markable.span, sentence)
    if sentence.is_heading:
        yield "in a heading"
    if markable.type == "name":
        name = _name(markable)
        yield f"name of {min(len(name.given), 2)} given, title={bool(name.honorifics)}, known={bool(name.usual_gender)}"
    elif markable.type == "description":
        determiner = markable.determiner
        word = determiner.lower_ if determiner is not None else None
        yield f"determiner={word if word in words('function') or not word else 'other'}"
        yield f"noun={noun_kind(head.lemma_.lower())}, kin={head.lemma_.lower() in words('kin', 'parent')}"
        yield f"plural={markable.is_plural}, capital={head.is_title and not head.is_sent_start}"
    elif markable.type != "coordination" and head.pos_ == "PRON":
        yield "word=" + {"she": "he", "hers": "his", "herself": "himself"}.get(markable.word, _case(markable))
    if markable.type in ("name", "description"):
        yield f"personhood={fifths(markable.personhood)}"


def of_candidates(anaphor: Markable, candidates: list[Candidate], scene: Scene) -> list[list[str]]:
    """The features of each candidate, and last of having no antecedent."""
    rivals = list(dict.fromkeys(chain for chain, _ in candidates))
    distances = {chain: _distance(anaphor, chain) for chain in rivals}
    by_distance = sorted(rivals, key=distances.__getitem__)
    people = [chain for chain in by_distance if chain.referent.kind == "person" and not chain.referent.is_nameless]
    by_prominence = sorted(by_distance, key=lambda chain: -chain.prominence)
    pronouns = [m for chain in rivals for m in chain.latest if m.type == anaphor.type and m.start < anaphor.start]
    last = max(pronouns, key=lambda markable: markable.start).referent if pronouns else None
    shared = {
        chain: [
            f"rank={min(by_distance.index(chain), 6)}",
            f"rank among the named={min(people.index(chain), 4) if chain in people else None} of {min(len(people), 3)}",
            f"rank by prominence={min(by_prominence.index(chain), 3)}",
            *["had the last of this type"] * (chain.referent is last),
            *_of_chain(anaphor, chain),
            *_agreement(anaphor, chain, scene),
            *_in_scene(anaphor, chain, scene),
        ]
        for chain in rivals
    }
    rows = [[*shared[chain], *_position(anaphor, markable)] for chain, markable in candidates]
    return [
        *rows,
        ["nobody", f"nobody of {min(len(people), 3)} named", f"nobody in {bits(anaphor.sentence.index, 4)}"],
    ]


def _of_quotation(speaker: Markable) -> Iterator[str]:
    assert speaker.quotation
    sentence, last = speaker.quotation.last
    after = last.doc[last.i + 1 : last.i + 2].text if last.i + 1 < sentence.span.end else None
    yield f"opens a sentence={speaker.span.start == speaker.sentence.span.start}"
    yield f"goes on={after and after.isalpha()}"
    yield f"ends with {last.nbor(-1).text if last.i and last.nbor(-1).text in ',.?!' else 'a word'}"
    yield f"characters={bits(speaker.quotation.end - speaker.start, 10)}"


def _of_chain(anaphor: Markable, chain: Chain) -> Iterator[str]:
    referent, here = chain.referent, anaphor.sentence.index
    yield f"kind={referent.kind}, sure={referent.sure}, nameless={referent.is_nameless}"
    yield f"length={bits(len(chain.markables), 6)}"
    yield f"prominence={bits(chain.prominence, 5)}"
    yield f"chain's personhood={fifths(chain.personhood)}"
    yield f"times named={bits(len(referent.mentions), 4)}"
    yield f"lately={min(sum(abs(here - each.sentence.index) <= 4 for each in chain.latest), 5)}"
    narrated = None if chain.narrated is None else bits(abs(here - chain.narrated), 6)
    yield f"narrated={narrated}, for a quoted anaphor={bool(anaphor.depth)}"
    yield f"speeches={bits(chain.types['quotation'], 3)}, narrated={narrated is not None}"
    if referent.is_nameless and chain.markables:
        yield f"began as {chain.markables[0].type}, definite={chain.markables[0].is_definite}"
        silence = abs(here - chain.markables[-1].sentence.index)
        yield f"nameless, {bits(len(chain.markables), 3)} long, {bits(silence, 4)} back"
    yield from (f"chain has {type_}" for type_ in chain.types)
    found = set()
    for each in chain.latest:
        back = here - each.sentence.index
        if each.type == "quotation" or not 0 <= back <= 2:
            continue
        found.add(f"{each.type} {back} back, {'before' if each.start < anaphor.start else 'after'}")
        if syntax.is_main_subject(each.head):
            found.add(f"main subject {back} back")
        if not back and anaphor.type != "quotation" and each.depth == anaphor.depth:
            found |= {f"some {feature}" for feature in syntax.binding(each.head, anaphor.head)}
    yield from sorted(found)


def _agreement(anaphor: Markable, chain: Chain, scene: Scene) -> Iterator[str]:
    referent = chain.referent
    if anaphor.type in _THIRD_PERSON and anaphor.personhood >= 0.5:
        theirs = float(chain.gender == "female") if chain.gender else chain.femininity
        own = noun_gender(anaphor.head) if anaphor.type == "description" else ""
        mine = float(own == "female") if own else anaphor.femininity
        yield f"gender={fifths(mine * theirs + (1 - mine) * (1 - theirs))}, known={bool(chain.gender)}"
        if chain.genders and mine in (0, 1):
            agreeing = chain.genders["female" if mine else "male"]
            yield f"pronouns for={min(agreeing, 2)}, against={min(chain.genders.total() - agreeing, 2)}"
    if anaphor.type == "description":
        noun = anaphor.head.lemma_.lower()
        yield f"noun: said={noun in chain.nouns}, given={noun in referent.nouns}, alike={chain.is_called(noun)}"
        yield f"any person={noun in words('anybody')}, named={not referent.is_nameless}, kin={noun in words('kin')}"
        if scene.owner and (owner := chain.nouns.get(noun)):
            yield f"same owner={owner is scene.owner}"
    if anaphor.type == "name" and not referent.is_nameless:
        yield from _names(anaphor, chain)
    if scene.kin and not (referent.is_nameless or scene.kin.is_nameless):
        yield f"surname of its kin={referent.parsed[0].stem == scene.kin.parsed[0].stem}"


def _names(anaphor: Markable, chain: Chain) -> Iterator[str]:
    name, referent = _name(anaphor), chain.referent
    spellings = [Name.parse(spelling) for spelling in sorted(referent.spellings)]
    titles = {title for spelling in spellings for title in spelling.honorifics}
    is_alike = name_key(anaphor.name.full.text if anaphor.name else "") in map(name_key, referent.spellings)
    is_surname = any(name.stem == each.stem for each in referent.parsed)
    yield f"spelt alike={is_alike}, word for word={any(name.last in fold(each) for each in referent.names)}"
    yield f"surname={is_surname}, of a full name={referent.parsed[0].is_full}, given={bool(name.usual_gender)}"
    yield f"title={bool(name.honorifics)}, theirs={bool(titles)}, same={not titles.isdisjoint(name.honorifics)}"
    if is_surname:
        title = "woman's" if name.gender == "female" else bool(name.honorifics)
        yield f"surname with title={title}, of {chain.gender}"
        is_familiar = any(each.is_single and each.stem != name.stem for each in spellings)
        yield f"surname with title={title}, of one who goes by a given name={is_familiar}"
        yield from ["miss and mrs"] * ({"miss", "mrs"} <= {*titles, *name.honorifics})


def _in_scene(anaphor: Markable, chain: Chain, scene: Scene) -> Iterator[str]:
    referent = chain.referent
    parts = {"speaker": scene.speaker, "addressee": scene.addressee, "next speaker": scene.next_speaker}
    parts |= {"owner": scene.owner, "kin": scene.kin, "topic": scene.topic}
    yield from (f"is the {part}" for part, holder in parts.items() if holder is referent)
    if not anaphor.quotation:
        return
    for number, speech in enumerate(scene.speeches[:3]):
        assert speech.quotation
        paragraphs = min(anaphor.sentence.block - speech.sentence.block, 4)
        if speech.referent is referent:
            yield f"spoke {number} ago, {paragraphs} paragraphs back"
        if number < 2:
            named = (each for each in chain.latest if each.quotation is speech.quotation and each is not speech)
            yield from {f"{_part(each)} in the speech {number} ago, near={paragraphs < 2}" for each in named}
    others = (speech.referent for speech in scene.speeches)
    first = scene.speaker if anaphor.type != "quotation" else scene.speeches[0].referent if scene.speeches else None
    yield from ["the other party"] * (next((each for each in others if each is not first), None) is referent)
    if anaphor.type != "quotation":
        yield from {f"{_part(each)} in this speech" for each in chain.latest if each.quotation is anaphor.quotation}
    elif any(
        anaphor.start < mention.sentence.locate(mention.span)[0] < anaphor.quotation.end
        for mention in referent.mentions[-20:]
    ):
        yield "named in this speech"


def _position(anaphor: Markable, antecedent: Markable | None) -> Iterator[str]:
    if antecedent is None:
        yield "not yet mentioned"
        return
    follows = antecedent.start >= anaphor.start
    sentence, start = anaphor.sentence, anaphor.start
    if anaphor.type == "quotation" and anaphor.quotation:
        yield from _as_tag(anaphor.quotation, antecedent)
        sentence, start = (anaphor.quotation.last[0], anaphor.quotation.end) if follows else (sentence, start)
    back = abs(sentence.index - antecedent.sentence.index)
    characters = min(abs(start - (antecedent.start if follows else antecedent.end)), 4000)
    yield f"sentences={back if back < 5 else 2 + bits(back, 6)}, follows={follows}"
    yield f"paragraphs={min(abs(sentence.block - antecedent.sentence.block), 4)}"
    yield f"characters={round(2 * math.log2(1 + characters))}"
    yield f"quoted={bool(antecedent.depth)}, {bool(anaphor.depth)}, as one={antecedent.quotation is anaphor.quotation}"
    yield f"through {antecedent.type}, confidence={fifths(antecedent.confidence**2)}"
    if "quotation" not in (anaphor.type, antecedent.type):
        yield f"{syntax.role(antecedent.head)} then {syntax.role(anaphor.head)}, {min(back, 2)} back"
        if antecedent.head.head.lemma == anaphor.head.head.lemma:
            yield "under the same word"
        if not back:
            yield from syntax.between(antecedent.span, anaphor.span)
    if anaphor.type == "description" and antecedent.type == "description":
        yield f"nouns alike={fifths(_similarity(anaphor, antecedent))}"
        mine, theirs = ({t.lower_ for t in each.head.lefts if t.dep_ != "det"} for each in (anaphor, antecedent))
        yield f"modifiers: mine={bool(mine)}, theirs={bool(theirs)}, new={bool(mine - theirs)}"


def _as_tag(quotation: Quotation, speaker: Markable) -> Iterator[str]:
    """How a markable stands as the Tom of `"No," said Tom` or of `Tom turned and said, "No."`"""
    if speaker.sentence.block != quotation.sentence.block or speaker.depth >= quotation.depth:
        return
    speaks, role = syntax.is_said_to_speak(speaker.span), syntax.role(speaker.head)
    sentence, last = quotation.last
    if speaker.start < quotation.start:
        back = min(quotation.sentence.index - speaker.sentence.index, 2)
        yield f"{role} {back} before it, speaks={speaks}, main={syntax.is_main_subject(speaker.head)}"
    elif speaker.head.doc is last.doc and len(gap := last.doc[last.i + 1 : speaker.span.start]) <= 5:
        words_between = [token for token in gap if token.pos_ not in ("DET", "ADJ", "PUNCT", "PROPN")]
        is_tag = len(words_between) <= 1 and role != "owner" and (speaks or speaker.sentence is sentence)
        yield f"just after it, as a tag={is_tag}, speaks={speaks}"
    else:
        yield f"{role} later in the paragraph, speaks={speaks}"


def _part(markable: Markable) -> str:
    return (
        "addressed" if markable.type in ("name", "description") and syntax.is_vocative(markable.span) else markable.type
    )


def _distance(anaphor: Markable, chain: Chain) -> float:
    """In characters. What follows counts as farther than it is."""
    gaps = (anaphor.start - each.start for each in chain.latest)
    return min((gap if gap > 0 else 200 - gap for gap in gaps), default=math.inf)


def _similarity(one: Markable, other: Markable) -> float:
    norms = one.head.vector_norm * other.head.vector_norm
    return max(float(one.head.vector @ other.head.vector / norms), 0.0) if norms else 0.0


def _name(markable: Markable) -> Name:
    return Name.parse((markable.name.full if markable.name else markable.span).text)


def _case(pronoun: Markable) -> str:
    """ "Her" as a man's would be, so that what is learned of either sex serves both."""
    return pronoun.word if pronoun.word != "her" else "his" if pronoun.head.tag_ == "PRP$" else "him"


def fifths(chance: float) -> int:
    return min(int(5 * chance), 4)


def bits(number: int, most: int) -> int:
    return min(number.bit_length(), most)
