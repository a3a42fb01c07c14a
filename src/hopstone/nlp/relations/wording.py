"""The words that lead from a predicate to each of its complements: "married", "took lessons from", "was sold to".

A label must say what its sentence says when it is read alone. So there is none where the sense lies in what it would
leave out: Ada "sent Tom to fetch the key" is not that she "sent Tom".
"""

from collections.abc import Iterator

from spacy.tokens import Token

from hopstone.english import words
from hopstone.english.morphology import in_dictionary
from hopstone.nlp.discourse import Mention
from hopstone.nlp.relations.constructions.cast import Cast
from hopstone.nlp.relations.constructions.dependencies import (
    is_passive,
    is_unbroken,
    objects,
)

_PREPOSITIONS = ("prep", "agent", "dative")
_LONGEST_OBJECT = 6  # tokens
_NO_TIES = ("without", "like", "than", "except", "but", "besides", "despite", "unlike", "instead", "according")

Complement = tuple[str, Mention, Token]  # the label, whom it leads to, and the last word that ties them


def complements(cast: Cast, word: Token) -> Iterator[Complement]:
    if (word.pos_ == "VERB" and (_is_incomplete(word) or _has_gap(word))) or not _is_plain_word(cast, word):
        return
    things = [child for child in word.children if child.dep_ == "dobj" or _is_gerund(child)]
    if things and (_is_recipient(cast, things[0]) or _is_next_subject(cast, things[0]) or _is_astray(cast, things[0])):
        return
    said = [word.lower_, *(child.lower_ for child in word.rights if _is_particle(child))]
    if word.pos_ == "VERB" and word.lemma_ not in words("stating.wording.light") and not _is_only_half(word, things):
        label = " ".join(["was", *said] if any(each.dep_ == "auxpass" for each in word.lefts) else said)
        yield from ((label, each, word) for each in cast.all_meant(things) if _is_party(each, is_object=True))
    if word.pos_ == "NOUN":
        owners = [m for child in word.lefts if child.dep_ == "poss" for m in cast.meant(child)]
        yield from ((f"{_noun_phrase(word)} of", each, word) for each in owners)
        said = [_noun_phrase(word)]
    if things and things[0].pos_ != "PRON" and not cast.meant(things[0]):
        yield from _through_object(cast, [*said, _noun_phrase(things[0])], things[0])
    thing = _object(cast, things[0]) if things else ""
    if thing is not None and (thing or word.lemma_ not in words("stating.wording.light") or len(said) > 1):
        yield from _indirect(cast, word, [*said, thing] if thing else said)


def _indirect(cast: Cast, word: Token, said: list[str]) -> Iterator[Complement]:
    """Lent a stove to; studied with; was sued by. A date with no preposition is given "on" or "in"."""
    has_clause = word.pos_ == "VERB" and any(child.dep_ == "ccomp" and child.i > word.i for child in word.children)
    is_bare = word.pos_ == "VERB" and is_passive(word)
    for child in (child for child in word.children if _is_surely_attached(child)):
        if child.dep_ in _PREPOSITIONS and child.tag_ in ("IN", "TO"):
            was = ["was"] if is_bare and child.dep_ != "agent" and word.lower_ != "born" else []
            for other in cast.all_meant(objects(word, child.lower_)) if _ties(child) else ():
                if _is_party(other) and child.is_ancestor(other.head) and not (has_clause and other.referent.is_value):
                    yield " ".join([*was, *said, child.lower_]), other, child
        elif child.dep_ == "dative" and len(said) > 1:
            yield from ((" ".join([*said, "to"]), other, word) for other in cast.all_meant([child]) if _is_party(other))
        elif child.dep_ == "npadvmod" and not has_clause:
            for date in (each for each in cast.meant(child) if each.referent.kind == "date"):
                on = "on" if len(date.referent.name) > len("1850-05") else "in"
                yield " ".join([*["was"][: is_bare and word.lower_ != "born"], *said, on]), date, word


def _is_surely_attached(phrase: Token) -> bool:
    """The parser guesses where another verb, a colon or the end of a speech comes between a phrase and its word."""
    word = phrase.head
    between = word.doc[min(word.i, phrase.right_edge.i) + 1 : max(word.i, phrase.i)]
    is_parted = any(
        each.text in (":", "!", "?") or (each.pos_ == "VERB" and each.i > word.i and _is_clause(each))
        for each in between
    )
    return is_unbroken(word, phrase) and not is_parted


def _is_clause(verb: Token) -> bool:
    """Unlike "a printed book", "studied engraving" and "born and raised"."""
    is_paired = verb.dep_ == "conj" and verb.i == verb.head.i + 2
    return verb.dep_ not in ("amod", "compound") and not (is_paired or _is_gerund(verb))


def _through_object(cast: Cast, said: list[str], thing: Token) -> Iterator[Complement]:
    """Engraved the star charts of the Observatory; took lessons from Oost."""
    is_whole = thing.lemma_ not in words("stating.wording.partitive") and not any(thing.conjuncts)
    for child in (each for each in thing.rights if is_whole and each.dep_ == "prep" and each.i == thing.i + 1):
        others = cast.all_meant(each for each in child.rights if each.dep_ == "pobj") if _ties(child) else []
        yield from ((" ".join([*said, child.lower_]), each, child) for each in others if _is_party(each))


def _is_plain_word(cast: Cast, word: Token) -> bool:
    """Not a word of a heading, a "betwixt" that was taken for a predicate, or the "type" of "a type of"."""
    is_in_heading = word.is_upper and word.i > cast.start and word.nbor(-1).is_upper
    is_small = word.pos_ != "VERB" and word.lower_ in words("function", "stating.wording.partitive")
    is_known = word.pos_ == "NOUN" or in_dictionary(word.lower_)
    return is_known and not (is_in_heading or is_small or word.dep_ == "amod")


def _has_gap(verb: Token) -> bool:
    """The trouble that he caused me; all I know of him. What the verb lacks is the noun that it describes."""
    first = verb.left_edge
    has_subject = any(each.dep_.startswith("nsubj") and each.lower_ != "that" for each in verb.children)
    has_pronoun = first.lower_ != "that" and (first.tag_.startswith("W") or first.tag_ == "IN")
    is_of_time = verb.head.lemma_ in ("time", "day", "night", "year", "morning", "week")
    return verb.dep_ == "relcl" and has_subject and not (has_pronoun or is_of_time)


def _is_astray(cast: Cast, thing: Token) -> bool:
    """An object must follow its verb, and have no predicate after it: not "'Ada!' cried she", or "found Tom useful"."""
    verb, after = thing.head, thing.right_edge.i + 1
    if thing.tag_.startswith("W"):
        return False
    between = verb.doc[verb.i + 1 : thing.left_edge.i]
    after += cast.tag(after) == "RB"
    has_predicate = cast.tag(after) in ("JJ", "VBN", "VBG", "VB") and cast.doc[after].dep_ not in ("amod", "compound")
    is_speaker = cast.word(verb.i - 1) in ('"', "'") and cast.word(verb.i - 2) in (",", "!", "?")
    return (
        thing.i < verb.i
        or is_speaker
        or has_predicate
        or any(each.text in (",", ";", ":", "—", "--") for each in between)
    )


def _is_gerund(word: Token) -> bool:
    """The "engraving" of "studied engraving", but not the "swearing" of "began swearing"."""
    is_bare = word.dep_ == "xcomp" and word.tag_ == "VBG" and all(each.dep_ == "prep" for each in word.children)
    return is_bare and word.head.lemma_ in words("stating.wording.learning")


def _ties(preposition: Token) -> bool:
    """Not the "like" of "fought like Tom", the "as" of "ran as fast as Tom", or the "from" of "a mile from Elm"."""
    before = preposition.doc[max(preposition.i - 1, 0)]
    if preposition.lower_ == "as" and any(
        each.lower_ in ("as", "so") for each in before.doc[preposition.head.i : before.i]
    ):
        return False
    is_measure = before.dep_ == "npadvmod" or (
        preposition.lower_ == "from" and before.lower_ in words("stating.wording.distance")
    )
    return (preposition.lower_ not in _NO_TIES and not is_measure) or before.ent_type_ in ("DATE", "TIME")


def _is_particle(word: Token) -> bool:
    """Gave up; passed away; was paid for."""
    is_stranded = word.dep_ == "prep" and word.i == word.head.i + 1 and not any(word.children)
    return (
        word.dep_ == "prt"
        or is_stranded
        or (word.dep_ == "advmod" and word.lower_ in words("stating.wording.particle"))
    )


def _is_incomplete(verb: Token) -> bool:
    """Sent him to fetch it; made her angry; was called Fed; began to swear at him."""
    has_more = any(
        child.dep_ in ("xcomp", "oprd", "acomp", "attr") and not _is_gerund(child) for child in verb.children
    )
    has_clause = any(child.dep_ == "ccomp" and is_unbroken(verb, child) for child in verb.rights)
    return has_more or (has_clause and verb.lemma_ not in words("stating.wording.addressing"))


def _is_recipient(cast: Cast, thing: Token) -> bool:
    """The "him" of "tendered him six pounds", which the parser has taken for the object."""
    following = thing.doc[min(thing.i + 1, cast.end - 1)]
    is_named = thing.pos_ in ("PRON", "PROPN") and following != thing
    return is_named and following.tag_ in ("DT", "CD", "NN", "NNS", "JJ", "$") and following.ent_type_ != "TIME"


def _is_next_subject(cast: Cast, thing: Token) -> bool:
    """The Tom of "I wish Tom would write"."""
    is_in_subject = any(each.dep_.startswith(("nsubj", "csubj")) for each in thing.ancestors)
    is_accusative = thing.lower_ in ("me", "him", "her", "us", "them")
    after = thing.right_edge.i + 1
    is_before_verb = cast.tag(after + (cast.word(after) == ".")) in ("MD", "VBD", "VBZ", "VBP")
    return is_before_verb and not (is_in_subject or is_accusative)


def _is_only_half(verb: Token, things: list[Token]) -> bool:
    """Took him by the arm; reminded her of Tom: the object alone would read as another sense of the verb."""
    later = [child for child in verb.rights if things and child.i > things[0].i]
    inner = [child for thing in things for child in thing.rights]
    is_phrasal = any(f"{verb.lemma_}_{each.lower_}" in words("stating.wording.completed") for each in (*later, *inner))
    return is_phrasal or (verb.lemma_ in words("stating.wording.moving") and bool(later))


def _object(cast: Cast, thing: Token) -> str | None:
    """An object in a few words, or None if it cannot be put so: "which", "a good deal of what he owed"."""
    if named := cast.all_meant([thing]):
        is_told = named[0].form != "description" and len(named) == 1
        return named[0].referent.name if is_told else None if len(named) > 1 else _noun_phrase(thing)
    if thing.lower_ in ("it", "them") or _is_gerund(thing):
        return thing.lower_
    is_cut = any(child.dep_ in ("conj", "acl") or child.lower_ == "of" for child in thing.rights)
    if thing.pos_ not in ("NOUN", "PROPN") or thing.lemma_ in words("stating.wording.partitive"):
        return None
    whole = thing.doc[thing.left_edge.i : thing.right_edge.i + 1]
    if is_cut:
        is_plain = len(whole) <= _LONGEST_OBJECT and all(each.is_alpha for each in whole)
        return whole.text if is_plain else None
    return _noun_phrase(thing)


def _noun_phrase(noun: Token) -> str:
    """A noun with the adjectives, numbers and nouns before it."""
    start = min([noun.i, *(each.left_edge.i for each in noun.lefts if each.dep_ in ("amod", "compound", "nummod"))])
    return noun.doc[max(start, noun.i + 1 - _LONGEST_OBJECT) : noun.i + 1].text.lower()


def _is_party(mention: Mention, is_object: bool = False) -> bool:
    """A number is one only if it is the whole phrase, with its unit: not the "four" of "took all four"."""
    if mention.referent.kind == "number":
        return (len(mention.span) > 1 and mention.span[-1].pos_ != "NUM") or mention.span[0].is_currency
    if mention.form == "name" and len(mention.span) == 1 and any(w.lower_ in ("a", "an") for w in mention.head.lefts):
        return False  # a Dane
    is_reflexive = mention.head.lower_.endswith(("self", "selves"))
    return not is_reflexive and not (is_object and mention.referent.kind == "date")
