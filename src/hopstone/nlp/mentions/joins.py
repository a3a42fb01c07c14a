"""When two runs of capitals, with small words between them, are one name. Each rule is one construction."""

from spacy.tokens import Span

from hopstone.english import words
from hopstone.english.morphology import in_dictionary, lemmas_by_pos
from hopstone.english.names import Name, fold, is_given_name
from hopstone.nlp.mentions.capitals import is_nickname, plain
from hopstone.nlp.mentions.kinds import classify


def are_one_name(left: Span, right: Span) -> bool:
    rules = (
        _hyphenated,
        _particles,
        _nickname,
        _epithet,
        _dedication,
        _of,
        _ranked,
        _partners,
        _inverted,
        _tagged_as_title,
    )
    return any(rule(left, right) for rule in rules)


def _hyphenated(left: Span, right: Span) -> bool:
    """Fenwick-Dale, Stoke-on-Trent."""
    gap = left.doc[left.end - 1 : right.start]
    if len(left[-1]) == 1 and _between(left, right) == ["'"]:  # O' Brien
        return True
    return _between(left, right)[:1] == ["-"] and len(gap) <= 4 and not any(token.whitespace_ for token in gap)


def _particles(left: Span, right: Span) -> bool:
    """Piet van der Oost."""
    gap = [word.rstrip("'") for word in _between(left, right) if word not in ("-", "'")]
    return 0 < len(gap) <= 2 and all(word in words("particle") for word in gap)


def _nickname(left: Span, right: Span) -> bool:
    """Thomas "Tom" Vane."""
    if right.start - left.end == 1 and left.doc[left.end].text == '"' and left.start:
        return is_nickname(left.doc[left.end : right.end + 1]) or left.text.count('"') == 1
    return False


def _epithet(left: Span, right: Span) -> bool:
    """Catherine the Great."""
    return (
        _between(left, right) == ["the"]
        and len(right) == 1
        and right[0].lower_ not in words("nationality")
        and classify(left).kind == "person"
        and right[0].dep_ not in ("amod", "compound")
    )


def _dedication(left: Span, right: Span) -> bool:
    """St Anne's School and the Miners' Arms, but not Verdi's Aida."""
    if _between(left, right) not in (["'s"], ["'"]):
        return False
    is_plural = len(left) == 1 and left[0].lower_ not in lemmas_by_pos(left[0].lower_).get("NOUN", [left[0].lower_])
    if is_plural and _has_article(left) and all(in_dictionary(token.lower_) for token in right):
        return True
    is_owner = left[-1].ent_type_ == "GPE" or (left[-1].ent_type_ == "PERSON" and len(left) > 1)
    return right[-1].lower_ in words("noun") and (not is_owner or plain(left[0]) in ("st", "saint"))


def _of(left: Span, right: Span) -> bool:
    """University of Leeds, Mary of Guise, Charles IV of Spain, but not Tom Vane of Leeds."""
    if _between(left, right) not in (["of"], ["of", "the"]) or "of" in fold(left.text)[-2:]:
        return False
    name = Name.parse(left.text)
    if left[-1].lower_ in words("rank") or name.numeral:
        return True
    if left[-1].lower_ in words("noun"):
        return len(left) == 1 or _one_entity(left, right)
    is_given = all(is_given_name(word) for word in (*name.given, name.last))
    is_given |= len(left) == 1 and left[0].ent_type_ in ("PERSON", "") and not in_dictionary(name.last)  # a rarer one
    return is_given or (bool(name.honorifics) and not name.given) or _one_entity(left, right)


def _ranked(left: Span, right: Span) -> bool:
    """Hugh IV, Duke of Burgundy; John Hay, 2nd Earl of Errol; Tom Vane, Jr."""
    gap = _between(left, right)
    if gap[:1] != [","] or len(gap) > 2 or not all(word[0].isdigit() for word in gap[1:]):
        return False
    if right.text.lower().rstrip(".") in ("jr", "sr"):
        return True
    has_seat = right.end < len(right.doc) and right.doc[right.end].lower_ == "of"
    is_rank = right[-1].lower_ in words("rank") and len(right) <= 2 and has_seat
    return (is_rank or (len(gap) == 2 and right[0].lower_ in words("rank"))) and "," not in left.text


def _partners(left: Span, right: Span) -> bool:
    """Messrs. Hale and Birch; Hale & Sons; a clerk at Hale and Birch."""
    gap = _between(left, right)
    if gap != ["and"]:
        return gap == ["&"]
    is_firm = len(left) == 1 and right[-1].lower_ in words("noun.organization") and _has_article(left)
    are_surnames = all(
        len(s) == 1 and s[0].ent_type_ in ("PERSON", "") and not is_given_name(plain(s[0])) for s in (left, right)
    )
    is_workplace = are_surnames and left.start > 0 and left[0].nbor(-1).lower_ in ("at", ":")
    return plain(left[0]) == "messrs" or is_firm or is_workplace or _one_entity(left, right)


def _inverted(left: Span, right: Span) -> bool:
    """Vane, Ada: as an index has it, and not as a list of people or an address does."""
    if _between(left, right) != [","] or len(left) > 1 or len(right) > 3 or is_given_name(plain(left[0])):
        return False
    before, after = left.doc[max(left.start - 1, 0)], left.doc[min(right.end, len(left.doc) - 1)]
    stands_alone = left[0].is_sent_start or before.text in (":", ";", "(") or after.text == "("
    given = [token for token in right if plain(token) not in words("honorific")]
    is_given = [is_given_name(plain(token)) or len(plain(token)) == 1 for token in given]
    return bool(stands_alone and given and all(is_given) and left[0].ent_type_ not in ("DATE", "NORP"))


def _tagged_as_title(left: Span, right: Span) -> bool:
    """Return to the Fens, where the tagger saw one work or event."""
    is_small = all(word in words("connector") for word in _between(left, right))
    return is_small and left[-1].ent_type_ in ("WORK_OF_ART", "EVENT") and _one_entity(left, right)


def _between(left: Span, right: Span) -> list[str]:
    return [token.lower_ for token in left.doc[left.end : right.start]]


def _one_entity(left: Span, right: Span) -> bool:
    return all(token.ent_iob_ == "I" for token in left.doc[left.end : right.start + 1])


def _has_article(span: Span) -> bool:
    return bool(span[0].is_sent_start) or span.doc[span.start - 1].lower_ == "the"
