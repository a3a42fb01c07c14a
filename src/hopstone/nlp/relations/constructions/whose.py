"""Whose relative a relational noun names: the Tom of "Tom's niece", "niece of Tom" and "Tom had a niece"."""

from dataclasses import replace

from hopstone.english import words
from hopstone.english.kinship import term
from hopstone.nlp.discourse import Mention
from hopstone.nlp.relations.constructions.cast import Cast, sex
from hopstone.nlp.relations.constructions.nouns import SPOUSE, Noun, determiner, opening

_FARTHEST_PARENT = 24  # tokens from the one to the other


def whose(cast: Cast, noun: Noun, named: list[Mention]) -> list[Mention]:
    return _of(cast, noun) or _possessor(cast, noun, named) or _had_by(cast, noun)


def _of(cast: Cast, noun: Noun) -> list[Mention]:
    """Wife of Tom; son and heir of Tom Vane by his second wife, Ruth; brother to the prisoner."""
    at = _after_coordination(cast, noun.end)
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


def _after_coordination(cast: Cast, at: int) -> int:
    """Where "and heir" or "and first surviving son" ends, if it shares an "of" with the noun before it."""
    for i in range(at + 1, at + 5) if cast.word(at) == "and" else ():
        is_relational = term(cast.word(i)) or cast.word(i) in words("stating.bond") | {"successor"}
        if is_relational and cast.word(i + 1) == "of" and opening(cast, i) == at + 1:
            return i + 1
    return at


def _other_parent(cast: Cast, first: Mention) -> list[Mention]:
    """Whoever "and" or "by" joins to a parent: Hugh, Count of Lenz and Mons, and of his second wife, Ruth."""
    is_inside = False  # a bracket
    for at in range(cast.after_style(first), min(first.span.end + _FARTHEST_PARENT, cast.end)):
        is_inside = cast.word(at) == "(" or (is_inside and cast.word(at - 1) != ")")
        if not is_inside and (term(cast.word(at)) or cast.tag(at)[:2] in ("VB", "WP") or cast.word(at) == ";"):
            break
        if not is_inside and cast.word(at) in ("and", "by"):
            for other in _partner_from(cast, at + 1 + (cast.word(at + 1) == "of")):
                if cast.tag(at + 1) == "PRP$" or _may_be_couple(cast, first, other):
                    return [other]
    return []


def _may_be_couple(cast: Cast, first: Mention, other: Mention) -> bool:
    """Not two men, and not the Mons of "Count of Lenz and Mons and Ruth Hale"."""
    sexes = {sex(first.referent), sex(other.referent)}
    is_last = not (cast.word(other.span.end) == "and" and cast.people_from(other.span.end + 1, False))
    is_place = len(other.span) == 1 and cast.word(other.span.start - 3) == "of" and not sex(other.referent)
    return (len(sexes) == 2 or sexes == {""}) and is_last and not (is_place or cast.is_title(other))


def _partner_from(cast: Cast, at: int) -> list[Mention]:
    if cast.tag(at) != "PRP$":
        return [each for each in cast.people_from(at, False) if not each.head.dep_.startswith("nsubj")]
    partners = (cast.doc[i] for i in range(at + 1, at + 4) if cast.word(i) in words("stating.partner"))
    return next((cast.people_from(each.i + 1 + (cast.word(each.i + 1) == ","), False) for each in partners), [])


def _possessor(cast: Cast, noun: Noun, named: list[Mention]) -> list[Mention]:
    """Her son; Tom's elder sister; my brother Silas and sister Lucy."""
    at = noun.opening - 1
    if cast.tag(at) == "POS":
        return cast.meant(cast.doc[at - 1]) if at > cast.start else []
    if cast.tag(at) not in ("PRP$", "WP$") and cast.word(at) != "her":
        first = noun.word.head.head if noun.word.head.dep_ == "appos" else noun.word.head
        is_shared = cast.word(at) == "and" and noun.word.dep_ == "conj" and first.i < at and term(first.text)
        return _possessor(cast, replace(noun, word=first, opening=opening(cast, first.i)), named) if is_shared else []
    if noun.kin and noun.kin.moves == SPOUSE.moves and cast.word(at) in ("his", "her"):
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


def _partner(cast: Cast, noun: Noun, at: int) -> list[Mention]:
    """The Tom of "Tom and his wife"."""
    is_joined = cast.word(at - 1) in ("and", "by") and cast.word(at) in ("his", "her")
    partner = cast.person_before(at - 1) if is_joined else None
    return [partner] if partner and noun.kin and sex(partner.referent) != noun.kin.gender else []


def _follows_parent(cast: Cast, at: int) -> bool:
    """Whether this is the "his wife" of "son of Tom and his wife Ruth", whom `_parents_married` tells of."""
    last = next((i for i in range(at - 2, at - _FARTHEST_PARENT, -1) if term(cast.word(i))), at)
    is_child_of = cast.word(last) in ("son", "daughter", "child") and "of" in (cast.word(last + 1), cast.word(last + 3))
    is_after_name = cast.name_at(at - 2 - (cast.word(at - 2) == ",")) is not None
    return cast.word(at - 1) in ("and", "by", "of") and is_child_of and is_after_name


def _named_earlier(cast: Cast, relative: Mention, pronoun: str) -> list[Mention]:
    """In "Ruth Orr and Dinah Orr her child", Dinah is not her own child, but that of the woman before her."""
    wanted = {"her": "female", "his": "male"}.get(pronoun)
    earlier = (m for m in reversed(cast.discourse.mentions(cast.sentence)) if m.span.end <= relative.span.start)
    nearest = next((m for m in earlier if m.form == "name" and m.referent.kind == "person"), None)
    return [nearest] if nearest and wanted and sex(nearest.referent) in ("", wanted) else []


def _had_by(cast: Cast, noun: Noun) -> list[Mention]:
    """I had one brother and two sisters; he is survived by a son; she gave birth to a daughter."""
    word = noun.word
    while word.dep_ in ("conj", "appos", "compound", "nmod"):
        word = word.head
    at = determiner(cast, noun.opening)
    if not noun.kin or cast.tag(noun.opening - 1) in ("PRP$", "POS"):
        return []
    if (cast.word(at - 2), cast.word(at - 1)) == ("birth", "to"):
        return cast.subjects(cast.doc[at - 2].head)
    if word.head.dep_ == "agent" and word.head.head.lemma_ == "survive":
        return cast.subjects(word.head.head)
    return cast.subjects(word.head) if word.dep_ == "dobj" and word.head.lemma_ in ("have", "bear") else []
