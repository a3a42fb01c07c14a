"""Records of a day: a diary's or a log's entries, and the minutes of a meeting.

What they tell in the plain past happened on that day, as it need not have in a letter or a memoir.

    4 October 1871. Heavy gale. The mate broke his arm.
"""

from spacy.tokens import Token

from hopstone.english import words
from hopstone.nlp.discourse import Discourse
from hopstone.nlp.sentences import Sentence
from hopstone.nlp.times.clock import heads_an_entry
from hopstone.nlp.times.tense import is_quoted, tense

_FRONT = 3  # sentences in which minutes say what they are


def entries(discourse: Discourse) -> dict[int, str]:
    """The date of each entry, by the index of the sentence that heads it. One date alone makes no diary."""
    found = {
        sentence.index: day
        for sentence, timexes, day in zip(discourse.sentences, discourse.timexes, discourse.datelines, strict=True)
        if day and timexes and heads_an_entry(sentence, timexes[0].date) and timexes[0].period
        if timexes[0].period.start == day
    }
    return found if len(set(found.values())) > 1 else {}


def covering(days: list[str]) -> str | None:
    """The one ISO date that holds them all.

    >>> covering(["1871-10-03", "1871-10-05"]), covering(["1871-10-03", "1871-11-03"]), covering(["1871", "1872"])
    ('1871-10', '1871', None)
    """
    return next((days[0][:length] for length in (10, 7, 4) if len({day[:length] for day in days}) == 1), None)


def recorded_days(discourse: Discourse) -> dict[int, str]:
    """The day of which each sentence is a record. An entry is so only until it turns to some other date."""
    front = (word.lower_ for sentence in discourse.sentences[:_FRONT] for word in _as_heading(sentence))
    if not words("day_record.minutes").isdisjoint(front):
        return {index: day for index, day in enumerate(discourse.datelines) if day}
    found, headings, day = {}, entries(discourse), None
    for index, timexes in enumerate(discourse.timexes):
        day = headings.get(index, day)
        if day:
            found[index] = day
        if any(each.period is None or each.period.start != day for each in timexes):
            day = None
    return found


def tells_the_day(verb: Token) -> bool:
    """ "The mate broke his arm", but not "He had broken it", "He was a sailor" or "I once broke mine"."""
    main = next(each for each in (verb, *verb.ancestors) if each.dep_ != "conj")
    is_perfect = any(child.dep_ == "aux" and child.lemma_ == "have" for child in verb.children)
    is_recalled = any(word.lower_ in words("day_record.recalling") for word in verb.sent)
    is_event = verb.pos_ == "VERB" and verb.lemma_ not in words("day_record.lasting") and not is_perfect
    return main.dep_ == "ROOT" and is_event and tense(verb) == "past" and not is_recalled and not is_quoted(verb)


def _as_heading(sentence: Sentence) -> list[Token]:
    """The words of a line that has no clause of its own, such as "Minutes of the meeting held on 9 May"."""
    has_subject = any(word.dep_.startswith("nsubj") and word.lower_ != "minutes" for word in sentence.span)
    return [] if has_subject and not sentence.is_heading else [word for word in sentence.span if not _is_counted(word)]


def _is_counted(word: Token) -> bool:
    """Ten minutes, a few minutes."""
    return any(child.dep_ in ("nummod", "det") and child.lower_ != "the" for child in word.children)
