"""Facts that a relational noun states: kinship, and bonds such as a master's or a friend's.

Such a noun has two ends. In "Tom's niece, Ada" it says *whose* she is, and *who* she is. Each end is found by one of a
few constructions, and any of the one kind can go with any of the other.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from spacy.tokens import Token

from hopstone.english import classes, labels, words
from hopstone.english.kinship import Kin, term
from hopstone.english.names import Name
from hopstone.nlp.discourse import Mention, Referent
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.cues import gender
from hopstone.nlp.relations.parties import Cast, is_person, subject_of

_LONGEST_TERM = 7  # tokens, as in "great - grand - mother"
_FARTHEST_PARENT = 24  # tokens from the one to the other
_MODIFIERS = ("JJ", "JJR", "JJS", "CD", "HYPH")
_BONDS = {"owner": ("owned by", "P127"), "employer": ("employer", "P108")}
_OWNED = ("property", "slave")  # which state "owned by" from the other side
_SPOUSE = Kin(("spouse",))


@dataclass(frozen=True)
class _Noun:
    """A relational noun: its `word`, and its tokens from the `opening` of its modifiers to its `end`."""

    word: Token
    opening: int
    end: int
    kin: Kin | None
    is_plural: bool


def relatives(cast: Cast) -> Iterator[Claim]:
    """The claims of a sentence's relational nouns. Kinship is given from one side only."""
    for noun in _nouns(cast):
        if pair := _each_others(cast, noun):
            yield _claim(cast, pair[0], replace(noun, kin=noun.kin and replace(noun.kin, gender="")), pair[1])
        named = [each for each in _who(cast, noun) if is_person(each) and _fits(each, noun)]
        owners = [each for each in _whose(cast, noun, named) if is_person(each)] if named else []
        for owner in owners:
            yield from (_claim(cast, owner, noun, each) for each in named if each.referent is not owner.referent)
        if noun.kin and noun.kin.moves == ("child",) and cast.word(noun.end) == "of":
            yield from _parents_married(cast, owners)
            _tell_apart([each.referent for each in owners])


def kin_claim(cast: Cast, owner: Mention, kin: Kin, relative: Mention, via: Token) -> Claim:
    kin = replace(kin, gender=kin.gender or sex(relative.referent))
    return cast.claim(owner, kin.label, relative, via, kin.property)


def sex(referent: Referent) -> str:
    """A relative is often named once only, so the name says more of their gender than a pronoun nearby does."""
    names = [Name.parse(each) for each in (referent.name, *sorted(referent.spellings)) if not referent.is_nameless]
    usual = names[0].usual_gender if names and not referent.is_subject else ""
    return next((name.gender for name in names if name.gender), usual) or gender(referent)


def _claim(cast: Cast, owner: Mention, noun: _Noun, other: Mention) -> Claim:
    if noun.kin:
        return kin_claim(cast, owner, noun.kin, other, noun.word)
    if noun.word.lemma_.lower() in _OWNED:
        return cast.claim(other, "owned by", owner, noun.word, "P127")
    label, property_ = _BONDS.get(noun.word.lemma_.lower(), (noun.word.lemma_.lower(), None))
    return cast.claim(owner, label, other, noun.word, property_)


def _nouns(cast: Cast) -> Iterator[_Noun]:
    """The longest term at each place, so that a "brother - in - law" is no brother. "Grey Sisters" is a name."""
    at = cast.start
    while at < cast.end:
        may_open = (
            term(cast.word(at)) or cast.word(at) in words("relative_prefix") or cast.word(at) in labels("relative_by")
        )
        ends = range(min(at + _LONGEST_TERM, cast.end), at, -1) if may_open else ()
        end = next((end for end in ends if cast.word(end - 1).isalpha() and term(cast.doc[at:end].text)), at + 1)
        span = cast.doc[at:end]
        kin = term(span.text)
        word = next((token for token in reversed(span) if term(token.text)), span[-1]) if kin else span[0]
        if (kin or word.lemma_.lower() in words("stating.bond")) and word.pos_ != "VERB" and not cast.name_at(word.i):
            is_plural = word.lower_.endswith(("children", "wives")) or word.lower_[-2:] in (
                "rs",
                "ns",
                "ts",
                "es",
                "ds",
            )
            yield _Noun(word, _opening(cast, at), end, kin, is_plural or word.tag_ == "NNS")
        at = end


def _opening(cast: Cast, at: int) -> int:
    """Where the modifiers of "second and only surviving son" begin."""

    def modifies(i: int) -> bool:
        return cast.tag(i) in _MODIFIERS or cast.word(i) in ("only", "surviving", "then", "twin", "beloved", "late")

    while modifies(at - 1) or (cast.word(at - 1) == "and" and modifies(at) and cast.tag(at - 2).startswith("JJ")):
        at -= 1
    return at


def _fits(mention: Mention, noun: _Noun) -> bool:
    """Ann is no one's brother, but a "he" is, whatever his name."""
    own = classes("pronoun.gender").get(mention.head.lower_) or sex(mention.referent)
    return not (noun.kin and noun.kin.gender) or own in ("", noun.kin.gender)


def _each_others(cast: Cast, noun: _Noun) -> list[Mention]:
    """Tom and Ned were brothers; Ann and Ruth are first cousins."""
    is_mutual = noun.kin and noun.kin.converse().moves == noun.kin.moves and noun.is_plural
    is_bare = cast.word(noun.end) not in ("of", "to") and noun.word.head.i == noun.opening - 1
    people = _predicated(cast, noun) if is_mutual and is_bare else []
    return people if len(people) == 2 and all(map(is_person, people)) else []


# Whose relative it is


def _whose(cast: Cast, noun: _Noun, named: list[Mention]) -> list[Mention]:
    return _of(cast, noun) or _possessor(cast, noun, named) or _had_by(cast, noun)


def _of(cast: Cast, noun: _Noun) -> list[Mention]:
    """Wife of Tom; son and heir of Tom Vane by his second wife, Ruth; brother to the prisoner."""
    at = noun.end + 2 * (
        cast.word(noun.end) == "and" and cast.word(noun.end + 1) in words("stating.bond") | {"successor"}
    )
    at += cast.word(at) == "born" and cast.word(at + 1) == "to"
    if cast.word(at) != "of" and not (cast.word(at) == "to" and noun.word.dep_ in ("attr", "appos", "conj")):
        return []
    if cast.word(noun.word.i - 1) in words("rank"):  # the Queen consort of Tonga
        return []
    moves = noun.kin.moves if noun.kin else ()
    owners = cast.people_from(at + 1, is_list=moves not in ((), ("spouse",), ("child",)))
    if moves == ("child",) and owners:
        return owners + _other_parent(cast, owners[0])
    nouns = [token for token in cast.doc[at].rights if token.dep_ == "pobj"]
    return owners or [each for noun in nouns for each in cast.meant(noun)]


def _other_parent(cast: Cast, first: Mention) -> list[Mention]:
    """Whoever "and" or "by" joins to a parent: Hugh, Count of Lenz and Mons, and of his second wife, Ruth."""
    is_inside = False  # a bracket
    for at in range(cast.after_style(first), min(first.span.end + _FARTHEST_PARENT, cast.end)):
        is_inside = cast.word(at) == "(" or (is_inside and cast.word(at - 1) != ")")
        if not is_inside and (term(cast.word(at)) or cast.tag(at)[:2] in ("VB", "WP") or cast.word(at) == ";"):
            break
        if not is_inside and cast.word(at) in ("and", "by"):
            for other in _partner_from(cast, at + 1 + (cast.word(at + 1) == "of")):
                sexes = {sex(first.referent), sex(other.referent)}
                is_last = not (cast.word(other.span.end) == "and" and cast.people_from(other.span.end + 1, False))
                is_title = cast.is_title(other) or (
                    len(other.span) == 1 and cast.word(at - 2) == "of" and not sex(other.referent)
                )
                if (len(sexes) == 2 or sexes == {""} or cast.tag(at + 1) == "PRP$") and is_last and not is_title:
                    return [other]
    return []


def _partner_from(cast: Cast, at: int) -> list[Mention]:
    if cast.tag(at) != "PRP$":
        return [each for each in cast.people_from(at, False) if not each.head.dep_.startswith("nsubj")]
    partners = (cast.doc[i] for i in range(at + 1, at + 4) if cast.word(i) in words("stating.partner"))
    return next((cast.people_from(each.i + 1 + (cast.word(each.i + 1) == ","), False) for each in partners), [])


def _parents_married(cast: Cast, parents: list[Mention]) -> Iterator[Claim]:
    """In "son of Tom and his wife Ruth" the wife is Tom's, whomever "his" was taken for."""
    between = range(parents[0].span.end, parents[1].span.start) if len(parents) == 2 else ()
    for word in (cast.doc[i] for i in between if cast.word(i) in ("wife", "husband", "queen", "consort")):
        yield kin_claim(cast, parents[0], _SPOUSE, parents[1], word)


def _tell_apart(parents: list[Referent]) -> None:
    """If one of two parents is a woman, the other is the father."""
    for one, other in itertools.permutations(parents, 2) if len(parents) == 2 else ():
        if not sex(one) and sex(other):
            one.gender = "male" if sex(other) == "female" else "female"


def _possessor(cast: Cast, noun: _Noun, named: list[Mention]) -> list[Mention]:
    """Her son; Tom's elder sister; my brother Silas and sister Lucy."""
    at = noun.opening - 1
    if cast.tag(at) == "POS":
        return cast.meant(cast.doc[at - 1]) if at > cast.start else []
    if cast.tag(at) not in ("PRP$", "WP$") and cast.word(at) != "her":
        first = noun.word.head.head if noun.word.head.dep_ == "appos" else noun.word.head
        is_shared = cast.word(at) == "and" and noun.word.dep_ == "conj" and first.i < at and term(first.text)
        return _possessor(cast, replace(noun, word=first, opening=_opening(cast, first.i)), named) if is_shared else []
    if (
        noun.kin
        and noun.kin.moves == _SPOUSE.moves
        and cast.word(at - 1) in ("and", "by", "of")
        and cast.word(at) != "my"
    ):
        if _follows_parent(cast, at):
            return []
        if partner := _partner(cast, noun, at):
            return partner
    owners = cast.meant(cast.doc[_first_of_row(cast, at)])
    is_own = not owners or any(owner.referent is each.referent for owner in owners for each in named)
    return _named_earlier(cast, named[0], cast.word(at)) if is_own and named[0].span.end <= at else owners


def _first_of_row(cast: Cast, at: int) -> int:
    """In "his son Tom and his daughter Ann" the second "his" means whom the first does."""
    earlier = range(at - 2, at - 8, -1) if cast.word(at - 1) == "and" else ()
    first = next((i for i in earlier if cast.word(i) == cast.word(at) and term(cast.word(i + 1))), None)
    is_partner = first is not None and cast.word(at + 1) in words("stating.partner")
    return at if first is None or is_partner or cast.meant(cast.doc[at]) else first


def _partner(cast: Cast, noun: _Noun, at: int) -> list[Mention]:
    """The Tom of "Tom and his wife"."""
    is_joined = cast.word(at - 1) in ("and", "by") and cast.word(at) in ("his", "her")
    partner = cast.person_before(at - 1) if is_joined else None
    return [partner] if partner and noun.kin and sex(partner.referent) != noun.kin.gender else []


def _follows_parent(cast: Cast, at: int) -> bool:
    """Whether this is the "his wife" of "son of Tom and his wife Ruth", whom `_parents_married` tells of."""
    nouns = (i for i in range(at - 2, at - _FARTHEST_PARENT, -1) if term(cast.word(i)))
    last = next(nouns, None)
    return (
        last is not None
        and cast.word(last) in ("son", "daughter", "child")
        and cast.name_at(at - 2 - (cast.word(at - 2) == ",")) is not None
        and "of" in (cast.word(last + 1), cast.word(last + 3))
    )


def _named_earlier(cast: Cast, relative: Mention, pronoun: str) -> list[Mention]:
    """In "Ruth Orr and Dinah Orr her child", Dinah is not her own child, but that of the woman before her."""
    wanted = {"her": "female", "his": "male"}.get(pronoun)
    earlier = (m for m in reversed(cast.discourse.mentions(cast.sentence)) if m.span.end <= relative.span.start)
    nearest = next((m for m in earlier if m.form == "name" and m.referent.kind == "person"), None)
    return [nearest] if nearest and wanted and sex(nearest.referent) in ("", wanted) else []


def _had_by(cast: Cast, noun: _Noun) -> list[Mention]:
    """I had one brother and two sisters; he is survived by a son; she gave birth to a daughter."""
    word = noun.word
    while word.dep_ in ("conj", "appos", "compound", "nmod"):
        word = word.head
    verb = word.head.head if word.head.dep_ == "agent" else word.head
    is_had = word.dep_ == "dobj" and verb.lemma_ == "have" and noun.kin
    is_own = is_had or (verb.lemma_ == "survive" and word.dep_ == "pobj")
    birth = [cast.word(i) for i in range(_determiner(cast, noun.opening) - 2, _determiner(cast, noun.opening))]
    if birth == ["birth", "to"] or (verb.lemma_ == "bear" and word.dep_ == "dobj"):
        verb, is_own = cast.doc[_determiner(cast, noun.opening) - 2].head if birth[0] == "birth" else verb, True
    return cast.subjects(verb) if is_own and cast.tag(noun.opening - 1) not in ("PRP$", "POS") else []


# Who the relative is


def _who(cast: Cast, noun: _Noun) -> list[Mention]:
    if cast.tag(noun.end) == "POS":
        return _name_is(cast, noun)
    return _named_after(cast, noun) or _predicated(cast, noun) or _named_before(cast, noun) or _described(cast, noun)


def _named_after(cast: Cast, noun: _Noun) -> list[Mention]:
    """My sister Ann; her two sons, Tom and Ned."""
    is_apposed = cast.word(noun.end) == "," and _named_before(cast, noun) and noun.word.dep_ == "appos"
    return [] if is_apposed else cast.named_after(cast.doc[noun.end - 1], noun.is_plural)


def _named_before(cast: Cast, noun: _Noun) -> list[Mention]:
    """Mary Eales, wife of Philip; Dinah Orr her child. Not "gave Tom her son", nor "Tom, her son, and I"."""
    at = _determiner(cast, noun.opening)
    person = cast.person_before(at)
    if (
        not person
        or noun.is_plural
        or (noun.word.dep_.startswith("nsubj") and not person.head.dep_.startswith("nsubj"))
    ):
        return []
    is_object = noun.word.dep_ in ("dobj", "dative") and person.head.dep_ == "dative"
    is_next_in_list = noun.word.dep_ == "conj" and cast.word(at - 1) == "," and cast.word(noun.end) != "of"
    return [] if is_object or is_next_in_list else [person]


def _determiner(cast: Cast, opening: int) -> int:
    """Where "the", "her" or "Mr. Vane's" begins."""
    if cast.tag(opening - 1) == "POS" and (owner := cast.name_at(opening - 2)):
        return owner.span.start - (cast.word(owner.span.start - 1).rstrip(".") in words("honorific"))
    return opening - (cast.tag(opening - 1) in ("DT", "PRP$") or cast.word(opening - 1) == "her")


def _predicated(cast: Cast, noun: _Noun) -> list[Mention]:
    """Ada was a printer and the niece of Tom; she was one of his daughters; her parents were Tom and Ruth."""
    word = noun.word
    if word.dep_.startswith("nsubj") and word.head.lemma_ == "be" and not cast.name_at(noun.end):
        verb = word.head
        named = cast.people_from(verb.i + 1, noun.is_plural) if verb.i > word.i else []
        return named if any(child.dep_ == "attr" for child in verb.rights) else []
    while word.dep_ == "conj" and word.head.pos_ == "NOUN":
        word = word.head
    if word.dep_ == "pobj" and word.head.lower_ == "of" and word.head.head.tag_ in ("CD", "JJ", "JJS"):
        word = word.head.head
    is_predicate = word.dep_ == "attr" and word.head.lemma_ in ("be", "become") and not cast.name_at(noun.end)
    return cast.subjects(word.head) if is_predicate else _predicated_later(cast, noun)


def _predicated_later(cast: Cast, noun: _Noun) -> list[Mention]:
    """Ada was the daughter of Tom, a printer, and the wife of Ned: the parser seldom joins that "wife" to "was"."""
    at = _determiner(cast, noun.opening)
    if cast.word(at - 1) != "and" or cast.word(noun.end) not in ("of", "to") or cast.tag(at) == "PRP$":
        return []
    verb = next((each for each in reversed(cast.doc[cast.start : at]) if each.pos_ in ("VERB", "AUX")), None)
    is_copula = verb is not None and verb.lemma_ == "be" and any(each.dep_ == "attr" for each in verb.rights)
    return cast.subjects(verb) if verb is not None and is_copula and not noun.word.dep_.startswith("nsubj") else []


def _described(cast: Cast, noun: _Noun) -> list[Mention]:
    """He was born in Elm, the son of Tom; the son of a carter, he left; Ada, a printer and the niece of Tom."""
    if cast.word(noun.end) != "of" or noun.is_plural:
        return []
    word = noun.word
    before = cast.word(_determiner(cast, noun.opening) - 1)
    verb = next((each for each in word.ancestors if each.pos_ in ("VERB", "AUX")), None)
    if verb is not None and before in (",", "as", "") and (verb.lower_ == "born" or not before):
        subjects = [each for each in subject_of(verb) if each != word]
        return cast.all_meant(subjects) if before or word.dep_ != "nsubj" else []
    while word.dep_ == "conj" and word.head.pos_ == "NOUN":
        word = word.head
    person = cast.person_before(word.left_edge.i) if word.dep_ == "appos" and word != noun.word else None
    return [person] if person else []


def _name_is(cast: Cast, noun: _Noun) -> list[Mention]:
    """My mother's name was Nancy."""
    is_naming = cast.word(noun.end + 1) in ("name", "names") and cast.word(noun.end + 2) in ("is", "was", "are", "were")
    return cast.people_from(noun.end + 3, noun.is_plural) if is_naming else []
