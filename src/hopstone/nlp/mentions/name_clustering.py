"""Which of a document's names stand for the same referent.

"Vane" and "Miss Vane" may be "Ada Vane", and "CBC" joins the company that it abbreviates. Two bearers of one
name stay two if the text gives them different lives, or calls one the other's father or son.
"""

import bisect
import itertools
import re
from collections import defaultdict
from dataclasses import replace

from spacy.tokens import Span

from hopstone.english import classes, words
from hopstone.english.morphology import in_dictionary
from hopstone.english.names import Name, differ, fold, is_given_name, name_key, usual_form
from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.mentions.capitals import plain
from hopstone.nlp.mentions.kinds import NameSpan, field_kind, noun_kind
from hopstone.nlp.mentions.lifespans import implied_generation, life_span
from hopstone.nlp.sentences import Sentence

_REMEMBERED = 24  # bearers of one word, from one stretch of a book to the next
_MOST_BEARERS = 6
_IN_MIND = 25  # sentences, within which a pet name can be understood of somebody who was named in full
_OWN = re.compile(
    r"""\b(?: I, | I\ ?(?:am|'m) | [Mm]y\ (?:\w+\ )?name\ ?(?:is|was|'s)
          | I\ ?(?:am|'m|was)(?:\ \w+)?\ (?:called|named|christened) | [Cc]all(?:ed|s)?\ me )\ $""",
    re.VERBOSE,
)
_NEWCOMER = re.compile(r"\b[Aa](?:n|nother)? [\w -]+,? (?:named|called|by the name of) $")
_ALIAS = re.compile(
    r"""(?:[,(;]\ ?|\ or\ |\ and\ )
    (?: (?:\w+\ )?(?:known|referred\ to|credited)\ (?:\w+\ )?as
      | (?:\w+\ )?(?:called|spelled|spelt|styled)
      | (?:\w+\ ){0,5}(?:(?:stage|pen|maiden)\ name|pseudonym)(?:\ of)?
      | alias | aka | a\.k\.a\. | formerly | born | n[ée]e?
    ),?\ (?:the\ )?"?$""",
    re.VERBOSE,
)


def is_speakers_own(name: Span) -> bool:
    """I, Ada Vane; my name is Ada Vane."""
    return bool(_OWN.search(_lead(name)))


def _lead(name: Span) -> str:
    return name.doc[max(name.start - 7, name[0].sent.start) : name.start].text + " "


def _turn(name: NameSpan) -> tuple[bool, bool, bool]:
    """The Ada Vane of "Mrs. Birch, born Ada Vane" has to wait for Mrs. Birch."""
    before = name.full.doc[max(name.full.start - 4, 0) : name.full.start]
    waits = (
        len(before) == 4 and plain(before[0]) in words("honorific.female") and bool(_ALIAS.search(before.text + " "))
    )
    return _is_short(name) or waits, waits, _may_be_plain_word(name)


def _is_short(name: NameSpan) -> bool:
    return not Name.parse(name.full.text).is_full


def _may_be_plain_word(name: NameSpan) -> bool:
    """ "Flags were lowered"; "he wrote of Life". Such a word is a name only if it is plainly one elsewhere.

    "The Marigold" and "born in Bath" are plainly names.
    """
    first = name.full[0]
    if len(name.full) == 1 and first.lower_ in words("noun") and not name.sure:
        return first.ent_type_ not in ("PERSON", "GPE")
    if (
        name.sure
        or name.personhood > 0.9
        or len(name.full) > 1
        or is_given_name(first.lower_)
        or not in_dictionary(first.lower_)
    ):
        return False
    is_untagged = name.kind == "thing" and not first.ent_type_
    if first.is_sent_start:
        return True
    before = first.nbor(-1).lower_
    if before == ":":  # "Fate: Wrecked", but "Vessel: Marigold"
        return name.kind == "thing" and not field_kind(name.full) and first.doc[max(first.i - 2, 0)].lower_ != "name"
    return is_untagged and before not in ("the", "in", "at") and not noun_kind(before)


class NameIndex:
    """The document's referents, indexed by the words of their names."""

    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self._by_word: dict[str, list[Referent]] = defaultdict(list)
        self._by_key: dict[str, list[Referent]] = defaultdict(list)
        self._places: dict[Referent, list[int]] = defaultdict(list)  # the sentences that name each, in order
        self._correspondents: tuple[Referent, ...] = ()
        self._body = 0, 0
        for referent in discourse.referents:
            if not referent.is_value:
                self._index(referent)
                self._places[referent] = sorted(mention.sentence.index for mention in referent.mentions)
                for mention in referent.mentions[:1]:
                    born, died = life_span(mention.span)
                    referent.born, referent.died = referent.born or born, referent.died or died

    def enter(self, names: list[tuple[Sentence, NameSpan]]) -> list[tuple[Sentence, NameSpan]]:
        """Record the names that leave no doubt, full ones first, and give back all that are names.

        A person's short name is not recorded: the ranking model chooses among its `bearers`.
        """
        self._forget()
        following = {name: other for (sentence, name), (same, other) in itertools.pairwise(names) if sentence is same}
        kept = []
        for sentence, name in sorted(names, key=lambda pair: _turn(pair[1])):
            alias_of = self._alias_of(sentence, name)
            bearers = [alias_of] if alias_of else self.bearers(sentence, name)
            is_personal = name.kind == "person" or any(each.kind == "person" for each in bearers)
            has_alias = name in following and _ALIAS.fullmatch(_gap(name.full, following[name].full))
            is_open = is_personal and _is_short(name) and not (alias_of or has_alias)
            if is_open or self.bear(sentence, name, next(iter(bearers), None)):
                kept.append((sentence, name))
        return kept

    def person(self, said: str) -> Referent:
        """Whom a document's details name as its author, its recipient or a speaker."""
        parsed = Name.parse(said)
        name = re.sub(rf"^(?:(?i:{'|'.join(parsed.honorifics)})\.? )+(?=[A-Z])", "", said)
        alike = (each for each in self._by_key[name_key(name)] if each.may_be_person)
        person = next((each for each in alike if not differ(_gender(each), parsed.gender)), None)
        person = person or self._discourse.introduce(Referent([name], "person", gender=parsed.gender))
        person.settle("person")
        person.spellings.add(said)
        self._index(person)
        return person

    def set_correspondents(self, parties: tuple[Referent, Referent], body: tuple[int, int]) -> None:
        """The writer and the recipient of a letter, and where its body begins and ends."""
        self._correspondents, self._body = parties, body

    def bear(self, sentence: Sentence, name: NameSpan, referent: Referent | None) -> Referent | None:
        """Record a name as a mention of a referent, or of a new one. None if it is only a word with a capital."""
        born, died = life_span(name.name)
        if referent is None and _may_be_plain_word(name):
            return None
        if referent is None:
            referent = self._discourse.introduce(Referent([name.name.text], name.kind))
            self._set_generations(name, referent)
        if name.sure:
            referent.settle(name.kind)
        parsed = Name.parse(name.full.text)
        referent.gender = referent.gender or (parsed.gender if referent.kind == "person" else "")
        referent.born, referent.died = referent.born or born, referent.died or died
        referent.spellings |= {name.name.text, name.full.text}
        is_new = name_key(name.name.text) not in map(name_key, referent.names)
        if is_new and parsed.is_full and referent.kind == "person":
            referent.names.append(name.name.text)
        self._index(referent)
        bisect.insort(self._places[referent], sentence.index)
        self._discourse.mention(sentence, name.name, "name", referent)
        return referent

    def _forget(self) -> None:
        """Of a book's hundreds of Smiths, the long unmentioned are found again only by their whole name."""
        for bearers in (each for each in self._by_word.values() if len(each) > _REMEMBERED):
            bearers.sort(key=lambda referent: (referent.is_subject, self._places[referent][-1:]))
            del bearers[:-_REMEMBERED]

    def _index(self, referent: Referent) -> None:
        for name in referent.names:
            if referent not in self._by_key[name_key(name)]:
                self._by_key[name_key(name)].append(referent)
            parsed = Name.parse(name)
            for word in {parsed.stem, parsed.stem[:1], _formal(parsed.first), *fold(name)[:2], _initials(name)}:
                if referent not in self._by_word[word]:
                    self._by_word[word].append(referent)

    def _alias_of(self, sentence: Sentence, name: NameSpan) -> Referent | None:
        """Ada Vane, née Birch; the Calder Barge Company (CBC); Eric Blair, better known as George Orwell."""
        before = [m for m in self._discourse.before(sentence, name.full[0], 0) if not m.referent.is_value]
        if not before:
            return None
        alias, gap = name.name.text, _gap(before[0].span, name.full)
        opening = before[-1]
        is_in_lead = opening.referent.is_subject and not re.search(r" (is|was) ", _gap(opening.span, name.full))
        if gap.strip() == "(" and _abbreviates(alias, before[0].span.text):
            referent = before[0].referent
        elif not _is_whole_alias(name, gap):
            return None
        elif is_in_lead and (_ALIAS.search(gap) or (len(before) == 1 and gap == " or ")):
            referent = opening.referent
        elif _ALIAS.fullmatch(gap) and before[0].form == "name" and not gap.startswith(" and"):
            referent = before[0].referent
        else:
            return None
        if re.search(r"n[ée]e?,? $", gap) and Name.parse(alias).is_single and not referent.parsed[0].is_single:
            alias = f"{referent.name.split()[0]} {alias}"
        is_better = referent.kind == "person" and referent.parsed[0].is_single and Name.parse(alias).is_full
        referent.names.insert(0 if is_better and not referent.is_subject else len(referent.names), alias)
        return referent

    def bearers(self, sentence: Sentence, name: NameSpan) -> list[Referent]:
        """The referents that a name could belong to: first the subject, and then those last mentioned."""
        born, _ = life_span(name.name)
        parsed = Name.parse(name.full.text)
        folded = fold(name.name.text)
        alike = (self._by_word[word] for word in (parsed.stem, _formal(parsed.last), folded[0], "".join(folded)))
        nearby = dict.fromkeys(itertools.chain(*alike, self._by_key[name_key(name.name.text)]))
        generation = parsed.generation or implied_generation(name.full)
        bearers = [r for r in nearby if not differ(r.born, born) and _can_bear(r, name, parsed)]
        bearers = [
            r for r in bearers if not (self._is_third_party(r, sentence, name) or self._is_stranger(r, sentence, name))
        ]
        if parsed.is_single and not parsed.honorifics:
            bearers = _without_pet_names(_without_married_names(bearers, parsed), parsed)
        if generation:
            bearers = [r for r in bearers if not self._is_namesake(r, sentence, name, generation)]
        return sorted(bearers, key=lambda referent: self._claim(referent, sentence, name), reverse=True)[:_MOST_BEARERS]

    def _claim(self, referent: Referent, sentence: Sentence, name: NameSpan) -> tuple[bool, bool, bool, int]:
        text, is_short = name.name.text, _is_short(name)
        earlier = bisect.bisect_right(self._places[referent], sentence.index)
        return (
            name_key(text) in map(name_key, referent.names) and not is_short,
            referent.is_subject and is_short,
            referent.parsed[0].stem == Name.parse(name.full.text).stem or is_given_name(text.lower()),
            self._places[referent][earlier - 1] if earlier else -1,
        )

    def _is_third_party(self, referent: Referent, sentence: Sentence, name: NameSpan) -> bool:
        """A letter calls its parties "I" and "you". So one to "Miss Vane" that speaks of Ellen Vane is not to her."""
        if referent not in self._correspondents or _is_short(name) or any(each.is_full for each in referent.parsed):
            return False
        is_told = self._body[0] <= sentence.start < self._body[1] and not sentence.is_heading
        return is_told and not is_speakers_own(name.full) and not _lead(name.full).lower().endswith(("dear ", "you, "))

    def _is_stranger(self, referent: Referent, sentence: Sentence, name: NameSpan) -> bool:
        """ "A man named Tom" is nobody who was named before, and "Jack" is not the John Birch of another chapter."""
        word, places = Name.parse(name.full.text), self._places[referent]
        if not word.is_single or referent.kind != "person" or not places:
            return False
        at = bisect.bisect_left(places, sentence.index)
        if at and referent.parsed[0].is_full and _NEWCOMER.search(_lead(name.full)):
            return True
        if referent.name.startswith(("St ", "St. ")) and any(each.is_somewhere for each in referent.mentions[:1]):
            return not name.full.text.startswith("St")  # after "baptised at St Mary", Mary is not the church
        own = {usual_form(part) for each in (*referent.names, *referent.spellings) for part in fold(each)}
        is_far = all(abs(place - sentence.index) > _IN_MIND for place in places[max(at - 1, 0) : at + 1])
        return is_far and not referent.is_subject and len(word.last) > 1 and word.stem not in own

    def _is_namesake(self, referent: Referent, sentence: Sentence, name: NameSpan, generation: str) -> bool:
        """In "Tom Vane ... his son Tom Vane", the one just spoken of is not the son."""
        theirs = referent.generation or referent.parsed[0].generation
        if theirs or Name.parse(name.full.text).generation:
            return theirs != generation
        people = (m.referent for m in self._discourse.before(sentence, name.full[0], 3) if m.referent.kind == "person")
        return referent.is_subject or referent is next(people, None)

    def _set_generations(self, name: NameSpan, referent: Referent) -> None:
        parsed = Name.parse(name.full.text)
        generation = parsed.generation or implied_generation(name.full)
        for other in self._by_word[parsed.stem] if generation and parsed.is_full else ():
            if not other.generation and any(
                n.given[:1] == parsed.given[:1] and n.stem == parsed.stem and n.numeral == parsed.numeral
                for n in other.parsed
            ):
                referent.generation, other.generation = generation, "senior" if generation == "junior" else "junior"


def _can_bear(referent: Referent, name: NameSpan, parsed: Name) -> bool:
    if differ(_gender(referent), parsed.gender or (parsed.usual_gender if parsed.given else "")):
        return False  # Mrs. Vane and Mrs. Tom Vane are not Tom Vane
    if name_key(name.name.text) in map(name_key, referent.names):
        return referent.kind == name.kind or not (referent.sure and name.sure)
    if referent.kind != "person":
        return _is_short_for(name, referent.name)
    if parsed.is_single and len(parsed.last) == 1 and parsed.honorifics:  # Mr. H.
        return referent.parsed[0].stem.startswith(parsed.last)
    return (name.kind == "person" or not name.sure) and any(_may_be(parsed, known) for known in referent.parsed)


def _without_married_names(bearers: list[Referent], surname: Name) -> list[Referent]:
    """In an account of Piet Oost, a bare "Oost" is not Marta Claes, "afterwards known as Marta Oost"."""
    own = [each for each in bearers if each.parsed[0].stem == surname.stem]
    return own if any(each.is_subject for each in own) else bearers


def _without_pet_names(bearers: list[Referent], given: Name) -> list[Referent]:
    """Once there is a man whose own name is Jack, that is no longer a pet name for John Birch."""
    own = [each for each in bearers if any(given.stem in map(usual_form, fold(name)) for name in each.names)]
    return [each for each in bearers if each in own or each.is_subject] if own else bearers


def _may_be(name: Name, known: Name) -> bool:
    """Vane, Ada and Addie for Ada Vane; Larry Birch for Lawrence Birch; Ada Vane for Ada Vane Birch."""
    if name.is_single:
        return name.fits(known) or _formal(name.last) == _formal(known.first)
    name, known = (replace(each, given=tuple(map(_formal, each.given))) for each in (name, known))
    short, long = sorted((name, known), key=lambda each: len(each.given))
    has_married = long.usual_gender == "female" and bool(short.given) and (*short.given, short.last) == long.given
    return name.fits(known) or has_married


def _formal(given: str) -> str:
    return classes("nickname").get(given) or usual_form(given)


def _is_short_for(name: NameSpan, full: str) -> bool:
    """CBC for the Calder Barge Company; "the Lyric" for the Lyric Theatre."""
    key = name_key(name.name.text)
    if len(key.replace(" ", "")) > 2 and key.replace(" ", "") == _initials(full) and name.name.text.isupper():
        return True
    start, _, last = name_key(full).rpartition(" ")
    has_article = name.full.start > 0 and name.full[0].nbor(-1).lower_ == "the"
    return has_article and name.name.root.dep_ not in ("compound", "amod") and last in words("noun") and key == start


def _gender(referent: Referent) -> str:
    name = referent.parsed[0]
    return referent.gender or name.gender or (name.usual_gender if referent.kind == "person" else "")


def _is_whole_alias(name: NameSpan, gap: str) -> bool:
    """Not the start of a longer foreign title, and not the town in "born Leeds, 1850"."""
    following = name.full.doc[name.full.end : name.full.end + 1].text
    is_town = gap.endswith("born ") and not (name.kind == "person" and len(name.name) > 1)
    return not is_town and (not following.isalpha() or following in words("function"))


def _gap(left: Span, right: Span) -> str:
    return left[-1].whitespace_ + left.doc[left.end : right.start].text_with_ws


def _initials(name: str) -> str:
    return "".join(word[0] for word in fold(name) if word not in words("connector"))


def _abbreviates(acronym: str, name: str) -> bool:
    """Whether the letters are some of the name's initials, in order: FOL for Friends of the Lyric."""
    initials = iter(word[0] for word in fold(name))
    return acronym.isupper() and len(acronym) > 1 and all(letter in initials for letter in "".join(fold(acronym)))
