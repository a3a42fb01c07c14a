"""The time of each event and fact: from a date in its clause, from the clause above, or from the day of writing.

"She was chairman from 1901 to 1907" has both ends, and "since 1901" one. "I am now in camp" holds at its letter's date.
An event in the past that no date belongs to has no time, unless it is in the record of a day.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from spacy.tokens import Token

from hopstone.english import classes, kinship, words
from hopstone.english.dates import bounds, resolve
from hopstone.english.dates.periods import roughly
from hopstone.english.dates.resolution import spanning
from hopstone.nlp.assertions import Event
from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.sentences import Sentence
from hopstone.nlp.syntax import is_verb
from hopstone.nlp.times.entries import recorded_days, tells_the_day
from hopstone.nlp.times.expressions import Timex
from hopstone.nlp.times.tense import is_quoted, tense
from hopstone.records.assertions import Period

_TIMELESS = (kinship.PROPERTIES - {"P26"}) | {"P17", "P30", "P131", "P150", "P361", "P527"}  # kin, and geography
_AGE = "P3629"
_PREDICATIVE = ("attr", "acomp", "oprd")
_SIMULTANEOUS = ("when", "while", "as", "where")


class Anchoring:
    """The times of one document's words."""

    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self._own: dict[Token, Period] = {}
        self._fronted: set[Token] = set()  # verbs whose date comes before them
        self._undated: set[Token] = set()  # and those whose date is unresolved
        self._of_dates: dict[Token, Period] = {}
        self._succeeded: dict[tuple[Referent | None, str | None], str] = {}  # when each left an office, named or not
        days = recorded_days(discourse)
        for sentence in discourse.sentences:
            self._attach(sentence)
            if (day := days.get(sentence.index)) and not discourse.timexes[sentence.index]:
                self._own |= {verb: Period(day, day) for verb in sentence.span if tells_the_day(verb)}
            self._succeeded |= self._successions(sentence)

    def events(self, sentence: Sentence, events: Iterable[Event]) -> list[Event]:
        return [replace(event, time=self._of_word(sentence, event.word)) for event in events]

    def claims(self, claims: Iterable[Claim]) -> list[Claim]:
        return [replace(claim, time=self._of_claim(claim)) for claim in claims]

    def _of_claim(self, claim: Claim) -> Period | None:
        sentence = claim.evidence[0]
        if claim.tail.kind == "date":
            mentions = (mention for each in claim.evidence for mention in self._discourse.mentions(each))
            said = (mention.head for mention in mentions if mention.referent is claim.tail)
            return next(filter(None, map(self._of_dates.get, said)), Period(claim.tail.name, claim.tail.name))
        if claim.property in _TIMELESS:
            return None
        if claim.property == _AGE:
            return self._of_age(sentence, claim)
        stating = [word for word in sentence.span if word.i in claim.via] or self._joining(claim)
        times = (self._of_word(sentence, word) for word in sorted(stating, key=lambda word: not _is_office(word)))
        occasion = claim.evidence[-1]  # a toll may follow the sentence that tells what happened, and when
        of_occasion = self._own.get(occasion.span.root) if claim.tail.kind == "number" else None
        return next(filter(None, times), of_occasion if occasion is not sentence else None)

    def _of_age(self, sentence: Sentence, claim: Claim) -> Period | None:
        """ "He died on Tuesday, aged 73" is his age then. "Tom, aged 73, came here in 1850" may be his age now."""
        ages = [mention.head for mention in claim.tail.mentions if mention.sentence is sentence]
        above = (word for age in ages for word in age.ancestors)
        verbs = [word for word in above if is_verb(word) and word.lower_ != "aged"]
        is_then = verbs and (verbs[0].i < ages[0].i or tense(verbs[0]) == "present")
        return self._of_word(sentence, verbs[0]) if is_then else None

    def _joining(self, claim: Claim) -> list[Token]:
        """The lowest word above both ends of a claim, if its sentence has them."""
        mentions = self._discourse.mentions(claim.evidence[0])
        head, tail = ([m.head for m in mentions if m.referent is end][:1] for end in (claim.head, claim.tail))
        above = [word for each in tail for word in each.ancestors]
        return [word for word in above if any(word.is_ancestor(each) for each in head)][:1]

    def _of_word(self, sentence: Sentence, word: Token) -> Period | None:
        time = self._own.get(word) or self._inherited(sentence, word)
        if _is_office(word) and not (time and time.end and time.start != time.end):
            holder = self._subject(sentence, word)
            left = self._succeeded.get((holder, word.lemma_.lower())) or self._succeeded.get((holder, None))
            if left and (time is None or (time.end is None and bounds(time)[0] <= bounds(Period(None, left))[1])):
                return Period(time.start if time else None, left)
        return time

    def _inherited(self, sentence: Sentence, word: Token) -> Period | None:
        head = word.head
        if word in self._undated:
            return None
        if not is_verb(word):
            if word.dep_ == "pobj" and head.lower_ == "as":
                head = head.head
            elif word.dep_ not in _PREDICATIVE and word.dep_ != "ROOT":
                return None
            return None if head == word else _term(head, word, self._of_word(sentence, head))
        if _shares_time(word, head in self._fronted) and (time := self._of_word(sentence, head)):
            return time
        written = self._discourse.datelines[sentence.index]
        return Period(written, written) if written and tense(word) == "present" and not is_quoted(word) else None

    def _attach(self, sentence: Sentence) -> None:
        """Give each date to the verb, and any noun on the way, that it tells the time of."""
        found = self._discourse.timexes[sentence.index]
        closing = {each.until for each in found}
        times: dict[Token, list[Period]] = defaultdict(list)
        for timex in (each for each in found if each not in closing):
            hosts = list(_hosts(timex.span.root))
            time = self._at_age(sentence, timex, hosts) if timex.date.age is not None else _marked(timex)
            if time and not timex.until:
                self._of_dates[timex.span.root] = time
            for host in hosts:
                times[host] += [time] if time else []
                self._fronted |= {host} if timex.span.start < host.i else set()
        self._own |= {host: _combined(given) for host, given in times.items() if given}
        self._undated |= {host for host, given in times.items() if not given}

    def _at_age(self, sentence: Sentence, timex: Timex, hosts: list[Token]) -> Period | None:
        """At the age of twelve she went to sea."""
        person = self._subject(sentence, hosts[-1]) if hosts else None
        born = person.born if person else None
        return resolve(timex.date, f"{born[0]:04}") if born and born[0] == born[1] else None

    def _successions(self, sentence: Sentence) -> Iterator[tuple[tuple[Referent, str | None], str]]:
        """Tom succeeded Ada as chairman in 1905, and so her term ended then."""
        for verb in (word for word in sentence.span if word.lemma_ in ("succeed", "replace") and word in self._own):
            before = next((child for child in verb.children if child.dep_ in ("dobj", "nsubjpass")), None)
            mention, date = self._discourse.at(sentence, before) if before else None, self._own[verb].start
            office = next((each.lemma_.lower() for each in verb.subtree if _is_office(each) and each.i > verb.i), None)
            if mention and date:
                yield (mention.referent, office), date

    def _subject(self, sentence: Sentence, word: Token) -> Referent | None:
        """Whom a verb, or a noun such as "chairman", is said of."""
        for above in (word, *word.ancestors):
            subjects = [child for child in above.children if child.dep_.startswith("nsubj")]
            for noun in [above.head] if above.dep_ in ("appos", "relcl") else subjects[:1]:
                mention = self._discourse.at(sentence, noun)
                return mention.referent if mention else None
        return None


def _hosts(date: Token) -> Iterator[Token]:
    """The common nouns and the verb above a date. The date of "your letter of 5 May" is no verb's."""
    below = date
    for word in date.ancestors:
        is_part = word.lower_ in words("time_noun") or word.ent_type_ in ("DATE", "TIME")
        if is_verb(word) and word.lower_ != "aged":
            yield from [word] if below.dep_ not in ("nsubj", "nsubjpass", "appos", "parataxis") else []
            return
        if word.pos_ in ("NOUN", "PROPN", "PRON") and not is_part:
            yield from [word] if word.pos_ == "NOUN" or _is_office(word) else []
            is_adverbial = below.dep_ in ("prep", "npadvmod", "advmod") and below.lower_ != "of"
            if not is_adverbial or word.dep_ in ("appos", "nsubj", "nsubjpass"):
                return
        below = word


def _marked(timex: Timex) -> Period | None:
    """A date's period, as the words before it make it: since 1901, until 1907, about 1850, from 1901 to 1907."""
    if timex.until:
        return spanning(timex.period, timex.until.period)
    before = timex.span.doc[max(timex.span.start - 3, timex.span.sent.start) : timex.span.start]
    said = [word.lower_ for word in before if word.lower_ not in ("the", "year")]
    time = timex.period
    if time and said and classes("time_marker").get(said[-1]) == "rough":
        time, said = roughly(time), said[:-1]
    marker = classes("time_marker").get(said[-1]) if said and said[-2:] != ["not", "until"] else None
    if time is None or marker not in ("start", "end"):
        return time
    return Period(time.start, None) if marker == "start" else Period(None, time.end)


def _combined(times: list[Period]) -> Period:
    """ "From 1901" with "until 1907"; or else the first, unless a later one says the same more exactly."""
    first = times[0]
    for other in times[1:]:
        if first.end is None and other.start is None:
            return Period(first.start, other.end)
        if bounds(first)[0] <= bounds(other)[0] and bounds(other)[1] <= bounds(first)[1]:
            first = other
    return first


def _shares_time(verb: Token, follows_date: bool) -> bool:
    """In 1884 she left and married; she began to paint in 1884; in 1884, when she left.

    Not "In 1884 she married, and now lives in Leeds", whose tense has changed.
    """
    if verb.dep_ == "conj":
        if tense(verb.head) == "past" and tense(verb) in ("present", "perfect", "future"):
            return False
        return follows_date and not any(child.lower_ in ("later", "afterwards", "then") for child in verb.children)
    if verb.dep_ == "xcomp":
        return verb.head.lemma_ in ("begin", "start", "continue", "come", "go")
    return verb.dep_ == "advcl" and any(child.lower_ in _SIMULTANEOUS for child in verb.lefts)


def _term(verb: Token, noun: Token, time: Period | None) -> Period | None:
    """One who "became chairman in 1901" is so from then on, and one who "resigned as chairman" was so until then."""
    change = classes("tenure").get(verb.lemma_.lower()) if noun.pos_ in ("NOUN", "PROPN") else None
    if time is None or change is None or time.start is None or time.end is None:
        return time
    return Period(time.start, None) if change == "start" else Period(None, time.end)


def _is_office(word: Token) -> bool:
    return word.pos_ in ("NOUN", "PROPN") and word.lemma_.lower() in words("sole.office", "office", "post")
