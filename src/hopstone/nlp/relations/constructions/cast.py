"""Whom the words of a sentence stand for.

The parser loses its way in a pedigree or a list, where the order of the words can still mean only one thing. So names
are found by stepping along the words, and a verb's parties by the parse.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from spacy.tokens import Token

from hopstone.english import words
from hopstone.english.kinship import term
from hopstone.english.morphology import in_dictionary
from hopstone.english.names import Name, is_widely_known
from hopstone.nlp.discourse import Discourse, Mention, Referent
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.constructions.dependencies import antecedent, conjuncts, subject_of
from hopstone.nlp.relations.features import gender
from hopstone.nlp.sentences import Sentence
from hopstone.records.kinds import Kind

_SURE = 0.75  # the least confidence of a mention that a fact may rest on
_READ = 0.9  # set by hand
_LONGEST_EPITHET = 8  # tokens, as in "the late Belgian seed merchant"
_IN_EPITHETS = ("DT", "JJ", "JJR", "JJS", "NN", "NNS", "NNP", "HYPH", "CD", "``")
_SET_ASIDE = ("said", "late", "aforesaid", "one", "noted", "retired", "renowned")


def casts(discourse: Discourse) -> Iterator["Cast"]:
    """One for each sentence."""
    aside: dict[Sentence, dict[int, list[Mention]]] = defaultdict(lambda: defaultdict(list))
    for referent in discourse.referents:
        for mention in referent.mentions if not referent.tentative else ():
            aside[mention.sentence][mention.head.i].append(mention)
    values = {(each.kind, each.name): each for each in discourse.referents if each.is_value}
    return (Cast(discourse, sentence, aside[sentence], values) for sentence in discourse.sentences)


class Cast:
    """A sentence with its mentions, those of people known only by a description included."""

    def __init__(
        self,
        discourse: Discourse,
        sentence: Sentence,
        by_head: dict[int, list[Mention]],
        values: dict[tuple[Kind, str], Referent],
    ) -> None:
        self.discourse, self.sentence, self._by_head, self._values = discourse, sentence, by_head, values
        self.doc, self.start, self.end = sentence.span.doc, sentence.span.start, sentence.span.end
        self._names = [mention for mention in discourse.mentions(sentence) if mention.form == "name"]

    def word(self, i: int) -> str:
        """In lower case, and "" outside the sentence."""
        return self.doc[i].lower_ if self.start <= i < self.end else ""

    def tag(self, i: int) -> str:
        return self.doc[i].tag_ if self.start <= i < self.end else ""

    def name_at(self, i: int) -> Mention | None:
        mention = self.discourse.at(self.sentence, self.doc[i]) if self.word(i) else None
        return mention if mention and mention.form == "name" else None

    def meant(self, token: Token) -> list[Mention]:
        """Whom a word surely stands for: several for "they", and for "my brother Tom" or "who" the one who is named."""
        if token.tag_ in ("WP", "WP$", "WDT") and (noun := antecedent(token)) is not None:
            return self.meant(noun) if noun.tag_[:1] != "W" else []
        own = self.discourse.at(self.sentence, token)
        if own and own.form != "description":
            return [own] if is_sure(own) and not _is_common_noun(own) else []
        if token.tag_ in ("NN", "NNS", "NNP") and (named := self.named_after(token, token.tag_ == "NNS")):
            return named
        return [each for each in ([own] if own else self._by_head.get(token.i, ())) if is_sure(each)]

    def all_meant(self, tokens: Iterable[Token]) -> list[Mention]:
        """The same, with whoever "and" joins to them."""
        joined = (each for token in tokens for each in (token, *conjuncts(token)))
        found = [mention for token in joined if not self._modifies(token.i) for mention in self.meant(token)]
        is_somewhere = found and found[0].referent.kind == "place"  # "is in Canada and Ann at home"
        return [each for each in found if not (is_somewhere and each.referent.kind == "person")]

    def named_after(self, noun: Token, is_plural: bool = False) -> list[Mention]:
        """My sister Ann; a planter named Benford; two sons, Tom and Ned. But not "To his father, Tom was a fool"."""
        at = noun.i + 1
        if self.word(at) == "(" and not self.people_from(at + 1, False):
            at = next((i + 1 for i in range(at, self.end) if self.word(i) == ")"), at)
        at += self.word(at) in (",", ":", "—", "--", "(")
        is_set_off = at > noun.i + 1
        for naming in (["named"], ["called"], ["namely"], ["whose", "name", "was"], ["by", "the", "name", "of"]):
            if [self.word(at + step) for step in range(len(naming))] == naming:
                at, is_set_off = at + len(naming), False
        found = self.people_from(at, is_list=is_plural, has_epithets=is_set_off)
        if not found or (found[0].head.dep_.startswith("nsubj") and not _stands_beside(noun, found[0], is_set_off)):
            return []
        is_next_in_list = is_set_off and not is_plural and found[0].head.dep_ == "conj" == noun.dep_
        return [] if is_next_in_list else found

    def people_from(self, at: int, is_list: bool, has_epithets: bool = True) -> list[Mention]:
        """Whoever is named from here on: "the engraver Tom Vane, Earl of Elm, and Ruth Hale", but not "Tom's cook"."""
        found: list[Mention] = []
        while (mention := self._after_epithets(at, has_epithets)) and not self._modifies(mention.span.end - 1):
            if found and mention.head.dep_.startswith("nsubj") and not found[0].head.dep_.startswith("nsubj"):
                break
            found.append(mention)
            end = self.after_style(mention)
            at = end + (self.word(end) == ",")
            at += self.word(at) in ("and", "&")
            if not is_list or at == end or self.word(mention.span.end) == "and" == self.word(at):
                break
            if len(found) > 1 and self.word(found[-2].span.end) == "and":
                break
            has_epithets = True
        return found

    def after_style(self, mention: Mention) -> int:
        """Where a name ends, with its brackets and titles: Hugh II (1101–1150), 3rd Count of Lenz."""
        at = mention.span.end
        while True:
            if self.word(at) == "(":
                at = next((i + 1 for i in range(at, self.end) if self.word(i) == ")"), self.end)
            elif self.word(at) == "of" and (place := self.name_at(at + 1)):
                at = self._after_places(place)
            elif self.word(at) == "," and (rank := self._rank_from(at + 1)):
                at = rank
            else:
                return at

    def person_before(self, at: int) -> Mention | None:
        """Whoever is named just before this token, whatever commas, brackets or titles come between."""
        for mention in self._names:
            end = self.after_style(mention)
            is_beside = end + (self.word(end) == ",") == at or (mention.span.end + 1 == at and self.word(at - 1) == "(")
            if is_beside and mention.span.end <= at and is_person(mention):
                return mention
        return None

    def is_title(self, mention: Mention) -> bool:
        """Whether a name is only a rank, with or without its place: Elector of Saxony."""
        first = mention.span.start
        return self.word(first) in words("rank") and (len(mention.span) == 1 or self.word(first + 1) == "of")

    def subjects(self, verb: Token) -> list[Mention]:
        """A name that opens the sentence is the subject of the verb that follows it, however long its brackets are."""
        named = self.person_before(min([verb.i, *(each.i for each in verb.lefts if each.dep_.startswith("aux"))]))
        if verb.dep_ == "ROOT" and verb.lemma_ == "be" and self.word(verb.i - 1) in (")", ",") and self._names:
            named = self._names[0] if self._names[0].referent.is_subject else named
        is_opening = named and all(each.is_title for each in self.doc[self.start : named.span.start])
        return [named] if named and is_opening and named is self._names[0] else self.all_meant(subject_of(verb))

    def claim(self, head: Mention, label: str, tail: Mention, via: Token | None, property_: str | None = None) -> Claim:
        """A fact that the word `via` states, with any preposition that leads from it to the tail."""
        confidence = _READ * head.confidence * tail.confidence
        evidence = tuple(dict.fromkeys([self.sentence, head.sentence]))
        preposition = [
            each for each in [tail.head.head] if each.pos_ == "ADP" and via is not None and via in each.ancestors
        ]
        stating = frozenset(each.i for each in (via, *preposition) if each is not None)
        return Claim(head.referent, label, tail.referent, confidence, evidence, property_, stating)

    def value(self, start: int, end: int, name: str, kind: Kind = "text") -> Mention:
        """Some words as a fact's tail: a trade, a charge, an age."""
        if (kind, name) not in self._values:
            self._values[kind, name] = self.discourse.introduce(Referent([name], kind, sure=True))
        return self.discourse.mention(self.sentence, self.doc[start:end], "value", self._values[kind, name], True)

    def _modifies(self, i: int) -> bool:
        """Whether a name only says which one is meant, as in "Tom's cook" and "a Norfolk clergyman"."""
        end = name.span.end if (name := self.name_at(i)) else i + 1
        return self.tag(end) == "POS" or self._is_compound(i)

    def _is_compound(self, i: int) -> bool:
        end = name.span.end if (name := self.name_at(i)) else i + 1
        is_before_noun = self.tag(end) in ("NN", "NNS") and self.doc[end].is_lower
        return is_before_noun and self.doc[end - 1].dep_ in ("compound", "nmod", "amod")

    def _after_epithets(self, at: int, has_epithets: bool) -> Mention | None:
        for i in range(at, min(at + _LONGEST_EPITHET + 1, self.end)):
            mention, word = self.name_at(i), self.word(i)
            if mention and self.is_title(mention) and (named := self._name_after(mention)):
                return named
            if mention and not (has_epithets and (mention.referent.kind == "group" or self._is_compound(i))):
                return mention if mention.span.start >= at and is_person(mention) else None
            if word == "of" and has_epithets and self.word(i - 1) in words("honorific", "rank"):
                return self._name_after(place) if (place := self.name_at(i + 1)) else None
            is_honorific = self.doc[i].is_title and word.rstrip(".") in words("honorific")
            is_epithet = mention or word in _SET_ASIDE or (self.tag(i) in _IN_EPITHETS and not term(word))
            is_epithet = is_epithet or (word in (",", "and") and self._is_among_epithets(i)) or word == "consort"
            if not (is_honorific or (has_epithets and is_epithet)):
                break
        return None

    def _is_among_epithets(self, at: int) -> bool:
        """The comma and the "and" of "writer, doctor and diplomat Tom Vane"."""
        ahead = (i for i in range(at + 1, at + _LONGEST_EPITHET) if (each := self.name_at(i)) and is_person(each))
        name = next((i for i in ahead if self.tag(i + 1) not in ("NN", "NNS")), at)
        return self.tag(at - 1) == "NN" == self.tag(name - 1) and name > at and self.tag(at + 1) != "DT"

    def _name_after(self, title: Mention) -> Mention | None:
        """The King of Bahrain, Hamad; Landgrave Otto."""
        named = self.name_at(title.span.end + (self.word(title.span.end) == ","))
        return named if named and named.referent.kind == "person" and not self.is_title(named) else None

    def _rank_from(self, at: int) -> int | None:
        """Where "the 3rd Count of Lenz" or "Lord Elm" ends, if that begins here."""
        at += self.word(at) in ("the", "later")
        at += self.tag(at) == "JJ" or self.word(at)[:1].isdigit() or self.word(at) == "grand"
        if self.word(at) not in words("rank") | {"jr.", "sr.", "esq."}:
            return None
        at += 1 + (self.word(at + 1) == "of")
        return self._after_places(place) if (place := self.name_at(at)) else at

    def _after_places(self, place: Mention) -> int:
        """Where the "Lenz and Mons" of a title ends."""
        other = self.name_at(place.span.end + 1) if self.word(place.span.end) == "and" else None
        is_place = other and len(other.span) == 1 and other.span.text.lower() not in words("given")
        return other.span.end if other and is_place and self.word(other.span.end) != "of" else place.span.end


def is_person(mention: Mention) -> bool:
    """The tagger's guess that a bare name is a place or a firm gives way to a construction that needs a person."""
    referent = mention.referent
    is_doubtful = referent.may_be_person and not any(each.is_somewhere for each in referent.mentions[:20])
    is_doubtful = is_doubtful and not is_widely_known(referent.name)
    return (referent.kind == "person" or is_doubtful) and not _is_common_noun(mention)


def sex(referent: Referent) -> str:
    """A relative is often named once only, so the name says more of their gender than a pronoun nearby does."""
    names = [Name.parse(each) for each in (referent.name, *sorted(referent.spellings)) if not referent.is_nameless]
    usual = names[0].usual_gender if names and not referent.is_subject else ""
    return next((name.gender for name in names if name.gender), usual) or gender(referent)


def is_sure(mention: Mention) -> bool:
    """A likely pronoun is sure enough if it is taken for whomever the whole text is about."""
    return mention.confidence >= _SURE or (mention.referent.is_subject and mention.form == "pronoun")


def _stands_beside(noun: Token, subject: Mention, is_set_off: bool) -> bool:
    """Whether a subject's name is in apposition to the noun before it, as in "My sister Ann came"."""
    return noun.dep_.startswith("nsubj") or noun.head == subject.head or not (is_set_off or noun.dep_ == "pobj")


def _is_common_noun(mention: Mention) -> bool:
    """Upon the Table, my Watch, in Fear: some texts give every noun a capital. "The Petrel" is known for a ship."""
    referent, word = mention.referent, mention.span.text.lower()
    if mention.form != "name" or len(mention.span) > 1 or not in_dictionary(word) or word in words("given"):
        return False
    determiners = {child.lower_ for child in mention.head.lefts if child.dep_ in ("det", "poss", "nummod")}
    is_known = referent.sure and referent.nouns - {word}
    return bool(determiners - {"the"}) or (not is_known and (bool(determiners) or referent.kind == "thing"))
