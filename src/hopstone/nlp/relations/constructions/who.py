"""Who a relational noun describes: the Ada of "Tom's niece, Ada" and of "Ada was his niece"."""

from hopstone.nlp.discourse import Mention
from hopstone.nlp.relations.constructions.cast import Cast
from hopstone.nlp.relations.constructions.dependencies import subject_of
from hopstone.nlp.relations.constructions.nouns import Noun, determiner


def who(cast: Cast, noun: Noun) -> list[Mention]:
    if cast.tag(noun.end) == "POS":
        return _name_is(cast, noun)
    return _named_after(cast, noun) or predicated(cast, noun) or _named_before(cast, noun) or _described(cast, noun)


def _named_after(cast: Cast, noun: Noun) -> list[Mention]:
    """My sister Ann; her two sons, Tom and Ned."""
    is_apposed = cast.word(noun.end) == "," and _named_before(cast, noun) and noun.word.dep_ == "appos"
    return [] if is_apposed else cast.named_after(cast.doc[noun.end - 1], noun.is_plural)


def _named_before(cast: Cast, noun: Noun) -> list[Mention]:
    """Mary Eales, wife of Philip; Dinah Orr her child. Not "gave Tom her son", nor "Tom, her son, and I"."""
    at = determiner(cast, noun.opening)
    person = cast.person_before(at)
    if not person or noun.is_plural or _is_in_address(person):
        return []
    opens_clause = noun.word.dep_.startswith("nsubj") and not person.head.dep_.startswith("nsubj")
    is_object = noun.word.dep_ in ("dobj", "dative") and person.head.dep_ == "dative"
    is_next_in_list = noun.word.dep_ == "conj" and cast.word(at - 1) == "," and cast.word(noun.end) != "of"
    return [] if opens_clause or is_object or is_next_in_list else [person]


def _is_in_address(mention: Mention) -> bool:
    """The London of "born in Belgravia, London, a son of Tom"."""
    first = mention.head.head if mention.head.dep_ in ("appos", "conj") else mention.head
    return first.dep_ == "pobj" and first.head.lower_ in ("in", "at") and first.head.head.lower_ == "born"


def predicated(cast: Cast, noun: Noun) -> list[Mention]:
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


def _predicated_later(cast: Cast, noun: Noun) -> list[Mention]:
    """Ada was a printer, the niece of Tom, and the wife of Ned: the parser seldom joins those nouns to "was"."""
    at = determiner(cast, noun.opening)
    if cast.word(at - 1) not in ("and", ",") or cast.word(noun.end) not in ("of", "to") or cast.tag(at) == "PRP$":
        return []
    earlier = reversed(cast.doc[cast.start : at])
    verb = next((each for each in earlier if each.pos_ in ("VERB", "AUX") and each.dep_ != "amod"), None)
    if verb is None or verb.lemma_ != "be" or noun.word.dep_.startswith("nsubj"):
        return []
    before = cast.person_before(at)
    return [] if before and not cast.is_title(before) else cast.subjects(verb)


def _described(cast: Cast, noun: Noun) -> list[Mention]:
    """He was born in Elm, the son of Tom; the son of a carter, he left; Ada, a printer and the niece of Tom."""
    if cast.word(noun.end) != "of" or noun.is_plural:
        return []
    word = noun.word
    before = cast.word(determiner(cast, noun.opening) - 1)
    verb = next((each for each in word.ancestors if each.pos_ in ("VERB", "AUX")), None)
    if verb is not None and before in (",", "as", "") and (verb.lower_ == "born" or not before):
        subjects = [each for each in subject_of(verb) if each != word]
        return cast.all_meant(subjects) if before or word.dep_ != "nsubj" else []
    while word.dep_ == "conj" and word.head.pos_ == "NOUN":
        word = word.head
    person = cast.person_before(word.left_edge.i) if word.dep_ == "appos" and word != noun.word else None
    return [person] if person else []


def _name_is(cast: Cast, noun: Noun) -> list[Mention]:
    """My mother's name was Nancy."""
    is_naming = cast.word(noun.end + 1) in ("name", "names") and cast.word(noun.end + 2) in ("is", "was", "are", "were")
    return cast.people_from(noun.end + 3, noun.is_plural) if is_naming else []
