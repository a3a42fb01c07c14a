"""From a document's sentences to its referents and all of their mentions."""

from collections.abc import Callable

from spacy.tokens import Token

from hopstone.nlp import dates, pronouns
from hopstone.nlp.aliases import add_maiden_names, join_equated_names
from hopstone.nlp.descriptions import find_nouns, resolve_description, resolve_neuter
from hopstone.nlp.discourse import Discourse, Mention, Referent
from hopstone.nlp.entries import find_entries, is_meant, join_name_cells
from hopstone.nlp.lives import find_lives
from hopstone.nlp.naming import find_names, find_possible_names
from hopstone.nlp.pronouns import Candidate
from hopstone.nlp.relative_dates import relative_dates
from hopstone.nlp.sentences import Sentence
from hopstone.nlp.subject import find_subject
from hopstone.nlp.voices import Voice, find_voices, introduce_author, is_spoken_pronoun, resolve_voice
from hopstone.records.kinds import Form, Kind

Chooser = Callable[[Sentence, Token, list[Candidate]], Candidate]


def _likeliest(sentence: Sentence, pronoun: Token, candidates: list[Candidate]) -> Candidate:
    return pronouns.best(candidates)


def resolve(
    sentences: list[Sentence],
    title: str | None = None,
    choose: Chooser = _likeliest,
    author: str | None = None,
    date: str | None = None,
) -> Discourse:
    """Find the mentions in a document's sentences. Training passes its own way to `choose` an antecedent."""
    discourse = Discourse(sentences)
    values = _Values(discourse)
    find_subject(discourse, title)
    introduce_author(discourse, author)
    values.find_dates(dates.stated(date))
    for sentence in sentences:
        join_name_cells(discourse, sentence)
    find_names(discourse)
    values.find_numbers()
    find_nouns(discourse)
    for sentence, voice, entry in zip(sentences, find_voices(discourse), list(find_entries(discourse)), strict=True):
        _find_anaphors(discourse, sentence, voice, entry, choose)
        for token in sentence.span:
            if is_spoken_pronoun(token):
                _refer(discourse, sentence, token, "pronoun", resolve_voice(discourse, sentence, token, voice))
        discourse.prominence.update(m.referent for m in discourse.mentions(sentence) if _is_prominent(m))
        join_equated_names(discourse, sentence)
    if discourse.author and not (discourse.author.mentions or discourse.author.is_subject):
        discourse.referents.remove(discourse.author)
    add_maiden_names(discourse)
    find_lives(discourse)
    find_possible_names(discourse)
    return discourse


def _find_anaphors(
    discourse: Discourse, sentence: Sentence, voice: Voice, entry: Referent | None, choose: Chooser
) -> None:
    present = {voice.speaker, voice.addressee}  # whom no one calls "he" or "she"
    for token in (token for token in sentence.span if not discourse.at(sentence, token)):
        if token.lower_ in pronouns.GENDERS:
            if entry and entry not in present and is_meant(discourse, sentence, token, entry):
                referent: Referent | None = entry
            else:
                referent = choose(sentence, token, pronouns.candidates(discourse, sentence, token, present)).referent
            if referent:
                referent.gender = referent.gender or pronouns.GENDERS[token.lower_]
                referent.kind = "person"
            _refer(discourse, sentence, token, "pronoun", referent)
        elif token.lower_ in ("it", "its", "they", "their"):
            _refer(discourse, sentence, token, "pronoun", resolve_neuter(discourse, sentence, token))
        else:
            _refer(discourse, sentence, token, "description", resolve_description(discourse, sentence, token))


def _is_prominent(mention: Mention) -> bool:
    return (
        mention.form == "pronoun"
        or mention.head.dep_.startswith("nsubj")
        or mention.span.start == mention.sentence.span.start
    )


def _refer(discourse: Discourse, sentence: Sentence, token: Token, form: Form, referent: Referent | None) -> None:
    if referent and not discourse.at(sentence, token):
        discourse.mention(sentence, token.doc[token.i : token.i + 1], form, referent)


class _Values:
    """Dates and numbers, with one referent for each value."""

    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self._referents: dict[tuple[Kind, str], Referent] = {}

    def find_dates(self, stated: str | None) -> None:
        """If the document's date is `stated`, only the header of a message that it quotes gives another."""
        written, is_top = stated, True
        for sentence in self._discourse.sentences:
            found = dates.absolute_dates(sentence.span)
            if not stated or (not is_top and sentence.text.startswith(("Date:", "Sent:"))):
                written = dates.dateline(sentence, found, is_top) or written
            is_top &= sentence.is_heading and written == stated
            self._discourse.datelines[sentence.index] = written
            for date in found + (relative_dates(sentence.span, written, found) if written else []):
                self._record(sentence, date, "date", is_spelling=date in found)

    def find_numbers(self) -> None:
        for sentence in self._discourse.sentences:
            for number in dates.numbers(sentence.span):
                self._record(sentence, number, "number", is_spelling=True)

    def _record(self, sentence: Sentence, found: dates.Value, kind: Kind, is_spelling: bool) -> None:
        if not self._discourse.is_free(sentence, found.span):
            return
        if (kind, found.value) not in self._referents:
            self._referents[kind, found.value] = self._discourse.introduce(Referent([found.value], kind, sure=True))
        referent = self._referents[kind, found.value]
        referent.spellings.add(found.span.text if is_spelling else found.value)
        self._discourse.mention(sentence, found.span, "value", referent)
