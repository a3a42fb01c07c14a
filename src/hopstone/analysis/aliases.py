"""Other names that a person turns out to have, once the pronouns are resolved."""

from hopstone.analysis.descriptions import describing_nouns
from hopstone.analysis.discourse import Discourse, Referent
from hopstone.analysis.sentences import Sentence
from hopstone.names import Name


def join_equated_names(discourse: Discourse, sentence: Sentence) -> None:
    """To her readers she was Ada Vane; he was known as Tom Birch."""
    for mention in discourse.mentions(sentence):
        head, other = mention.head, mention.referent
        is_known_as = head.head.lower_ == "as" and head.head.head.lower_ == "known"
        verb = head.head.head if is_known_as else head.head
        if not (is_known_as or (head.dep_ == "attr" and verb.lemma_ == "be")) or any(
            c.dep_ == "neg" for c in verb.children
        ):
            continue
        subject = next((discourse.at(sentence, c) for c in verb.children if c.dep_.startswith("nsubj")), None)
        is_person = subject is not None and subject.form == "pronoun" and subject.referent.kind == "person"
        is_part = any(child.lower_ == "in" for child in (*verb.rights, *head.rights))  # she was Viola in Twelfth Night
        is_new = other.mentions[0] is mention and not other.is_subject and other.kind == "person"
        if (
            subject
            and is_person
            and is_new
            and not is_part
            and other is not subject.referent
            and other.parsed[0].is_full
        ):
            discourse.merge(subject.referent, other)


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
