"""What kind of thing a name names. Its own words are trusted first, and the tagger only after them."""

from dataclasses import dataclass
from typing import cast

from spacy.tokens import Span

from hopstone.english import classes, words
from hopstone.english.dates import is_calendar_word
from hopstone.english.morphology import in_dictionary
from hopstone.english.names import Name, fold, is_given_name, is_widely_known
from hopstone.nlp.mentions.capitals import plain
from hopstone.records.kinds import Kind

TAGGED: dict[str, Kind] = {
    "PERSON": "person",
    "ORG": "organization",
    "GPE": "place",
    "LOC": "place",
    "FAC": "place",
    "WORK_OF_ART": "work",
    "EVENT": "event",
    "NORP": "group",
    "LANGUAGE": "group",
}


@dataclass(frozen=True, eq=False)
class NameSpan:
    """`name` is the name proper, and `full` has its honorifics too.

    `personhood` and `femininity` are the chances that it is a person's, and that such a person is a woman.
    """

    name: Span
    full: Span
    kind: Kind
    sure: bool
    personhood: float = 0.5
    femininity: float = 0.5


def classify(span: Span) -> NameSpan:
    """Set a name's honorifics apart, and say what kind of thing it names."""
    tagged = TAGGED.get(span.root.ent_type_) or TAGGED.get(span[-1].ent_type_)
    parsed = Name.parse(span.text)
    if kind := _by_last_word(parsed, tagged):
        return NameSpan(span, span, kind, tagged != "person")
    if parsed.honorifics or (parsed.seat and parsed.last in words("rank")):
        return NameSpan(_without_honorifics(span), span, "person", True)
    if plain(span[0]) == "messrs" and len(span) > 1:
        return NameSpan(span[1:], span, "organization", True)
    return NameSpan(span, span, _guess(span, parsed, tagged), False)


def noun_kind(noun: str) -> Kind | None:
    """The kind of thing that a noun denotes: "steamer" a thing, "niece" a person."""
    return (
        "person" if noun in words("person", "kin", "rank", "parent") else cast(Kind | None, classes("noun").get(noun))
    )


def field_kind(value: Span) -> Kind | None:
    """What the heading of "Vessel: Petrel" or "Birthplace: Elm" says that its value is."""
    label = value.doc[max(value.start - 2, 0) : value.start]
    is_whole = value.doc[value.end : value.end + 1].text in (";", ",", ".", "") or value.end == value.sent.end
    if len(label) < 2 or label[1].text != ":" or not label[0].is_title or not is_whole:
        return None
    return "place" if label[0].lower_ in words("whereabouts") else noun_kind(label[0].lower_)


def is_common(span: Span) -> bool:
    """The Chairman, Tuesday, FRS: a capital, but no name."""
    folded, tagged = fold(span.text), span.root.ent_type_
    if len(folded) == 1 and is_given_name(folded[0]) and span.root.left_edge.i == span.start and tagged != "DATE":
        return is_calendar_word(folded[0]) and tagged != "PERSON"  # Don; but May
    offices = words("honorific", "person", "kin", "parent", "generation", "office", "function", "oneself", "anybody")
    if all(word in offices or (len(word) == 1 and word.isascii()) for word in folded):
        return not (len(folded) > 1 and (folded[0] in words("courtesy") or tagged == "GPE"))  # Mr. King; U.S.
    if span.text.rstrip(".") in ("Esq", "P.S", "N.B") or (
        span.text.isupper() and words("decoration", "era").issuperset(folded)
    ):
        return True
    if len(folded) > 1:  # Town Clerk; Easter Monday
        is_office = folded[-1] in words("person.either") and words("noun", "office").issuperset(folded[:-1])
        return is_office or (folded[0] in words("feast") and all(map(is_calendar_word, folded)))
    if span.root.pos_ in ("ADV", "VERB", "INTJ", "SCONJ") and not tagged and in_dictionary(folded[0]):  # However
        return True
    if folded[0] in words("noun"):
        return tagged not in ("PERSON", "GPE") and span.root.left_edge.i < span.start  # the Hall; but Hall may be a man
    return folded[0] in words("feast") or (is_calendar_word(folded[0]) and tagged != "PERSON")


def _by_last_word(name: Name, tagged: Kind | None) -> Kind | None:
    """King Street is a place and the Heron Press an organization, but Mr. Hall and Rose Hill are people."""
    is_person = not words("courtesy").isdisjoint(name.honorifics) or (name.usual_gender and tagged == "person")
    return noun_kind(name.last) if (name.given or name.seat or name.honorifics) and not is_person else None


def _without_honorifics(span: Span) -> Span:
    """ "Ada Vane" of "Dr. Ada Vane"; but all of "Duke of York", which has no other name."""
    titles = words("honorific") | {"grand", "crown"}
    first = next((token for token in span if plain(token) not in titles and not token.is_punct), span[0])
    return span if first.lower_ in words("connector") else span.doc[first.i : span.end]


def _guess(span: Span, name: Name, tagged: Kind | None) -> Kind:
    if span.text.lower() in words("nationality"):
        return "group"
    if is_widely_known(span.text) and not (tagged == "person" and name.usual_gender):
        return "place"
    if name.usual_gender or name.generation:
        return "place" if name.is_single and tagged == "place" else "person"
    is_town = tagged == "person" and name.is_single and _is_destination(span)
    is_village = tagged in ("organization", None) and span[-1].is_oov and _is_whereabouts(span)
    return "place" if is_town or is_village or (tagged != "group" and _is_birthplace(span)) else tagged or "thing"


def _is_whereabouts(span: Span) -> bool:
    """Lodged at Lythe; came from Sandsend; Jonas Pell of Ugthorpe. The tagger takes a word it never saw for a firm."""
    root, marker = span.root, span.root.head
    if root.dep_ != "pobj":
        return root.dep_ == "dobj" and marker.lemma_ in words("verb.reaching")
    governor = marker.head
    if marker.lower_ in ("of", "from") and governor.pos_ != "VERB":
        is_native = marker.lower_ == "from" and noun_kind(governor.lemma_.lower()) == "person"
        return is_native or governor.ent_type_ == "PERSON" or governor.lemma_.lower() in words("local_office")
    if marker.lower_ in ("to", "from", "for", "towards"):
        return governor.lemma_ in words("verb.motion") or governor.lemma_ == "come"
    return marker.lower_ in ("in", "near", "off", "beyond") or (
        marker.lower_ == "at" and governor.lemma_ in words("verb.staying")
    )


def _is_birthplace(span: Span) -> bool:
    """Born in Hull; born in 1818 at Nether Sallow. Whatever the tagger says."""
    marker = span.root.head
    return span.root.dep_ == "pobj" and marker.lower_ in ("in", "near", "at") and marker.head.lower_ == "born"


def _is_destination(span: Span) -> bool:
    """Born in Ghent; moved to Ghent. The tagger takes many small towns for people."""
    marker = span.root.head
    is_motion = marker.lower_ == "to" and marker.head.lemma_ in words("verb.motion")
    return span.root.dep_ == "pobj" and (marker.lower_ in ("in", "near", "at") or is_motion)
