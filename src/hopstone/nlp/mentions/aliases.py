"""Other names that a person turns out to have, once the pronouns are resolved."""

from spacy.tokens import Token

from hopstone.english.names import Name
from hopstone.nlp.discourse import Discourse, Mention, Referent
from hopstone.nlp.mentions.descriptions import describing_nouns
from hopstone.nlp.sentences import Sentence


def join_equated_names(discourse: Discourse, sentence: Sentence) -> None:
    """To her readers she was Ada Vane; he was known as Tom Birch; she was born Ada Hale."""
    for mention in discourse.mentions(sentence):
        other = mention.referent
        is_new = other.mentions[0] is mention and not other.is_subject
        if (
            is_new
            and other.kind == "person"
            and other.parsed[0].is_full
            and (verb := _equating_verb(mention)) is not None
        ):
            subject = next((discourse.at(sentence, c) for c in verb.children if c.dep_.startswith("nsubj")), None)
            if (
                subject
                and subject.form == "pronoun"
                and subject.span.text.lower() not in ("it", "they")
                and subject.referent.kind == "person"
                and subject.referent is not other
            ):
                discourse.merge(subject.referent, other)


def _equating_verb(mention: Mention) -> Token | None:
    head = mention.head
    before = [token.lower_ for token in head.doc[max(mention.span.start - 2, 0) : mention.span.start]]
    if before[-1:] == ["born"] or before == ["known", "as"]:
        verb = head.doc[mention.span.start - (1 if before[-1] == "born" else 2)]
    elif head.dep_ == "attr" and not any(
        c.lower_ == "in" for c in (*head.head.rights, *head.rights)
    ):  # a part in a play
        verb = head.head
    else:
        return None
    is_owner = any(child.dep_ == "case" for child in head.children)
    return None if is_owner or any(child.dep_ == "neg" for child in verb.children) else verb


def add_maiden_names(discourse: Discourse) -> None:
    """Mrs. Ada Birch, the daughter of Tom Vane, was once Ada Vane."""
    for referent in filter(_is_married_woman, discourse.referents):
        for mention in referent.mentions:
            daughters = (noun for noun in describing_nouns(mention) if noun.lower_ == "daughter")
            parents = (c for noun in daughters for of in noun.rights if of.lower_ == "of" for c in of.children)
            for word in (word for parent in parents for word in (parent, *parent.children)):
                father = discourse.at(mention.sentence, word)
                if father and _gives_surname(father.referent, referent):
                    referent.names.append(f"{referent.name.split()[0]} {father.referent.name.split()[-1]}")
                    break


def _is_married_woman(referent: Referent) -> bool:
    name = referent.parsed[0]
    has_own_name = name.is_full and name.usual_gender != "male"
    return has_own_name and any("mrs" in Name.parse(spelling).honorifics for spelling in referent.spellings)


def _gives_surname(father: Referent, daughter: Referent) -> bool:
    name = father.parsed[0]
    is_plain = bool(name.given) and not (name.seat or name.numeral or name.generation)
    is_man = father.kind == "person" and "female" not in (father.gender, name.usual_gender)
    return is_man and is_plain and all(name.stem != own.stem for own in daughter.parsed)
