"""Handing a commitment down a sentence's tree, from its root to each word."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from spacy.tokens import Token

from hopstone.nlp.factuality import moods
from hopstone.nlp.factuality.commitment import Commitment
from hopstone.nlp.factuality.embedding import (
    SIGNATURES,
    Embedding,
    comment_on,
    embedding,
    misplaced,
    preface_to,
    verdict_on,
)
from hopstone.nlp.factuality.negation import conjunction, is_correction, is_mistaken, is_negated
from hopstone.nlp.structure.replies import Reply
from hopstone.nlp.syntax import (
    beside,
    child,
    children,
    doer,
    follows_title,
    is_among,
    is_definite,
    is_in_title,
    is_infinitive,
    is_inverted,
    is_verb,
    opener,
    subject,
    tensed,
)

_PREDICATES = ("attr", "acomp", "oprd")
_NOUNS = ("NOUN", "PROPN", "PRON", "NUM")


class Composition:
    """The commitments of one sentence's words, each within its own quotation, if it is in one.

    `quotation` tells one quotation from another, `is_speaker` whether a word means whoever speaks there, and `reply`
    how the sentence was answered, if it was put to a witness.
    """

    def __init__(
        self,
        quotation: Callable[[Token], object] = lambda _: None,
        is_speaker: Callable[[Token], bool] = lambda _: False,
        reply: Reply | None = None,
    ) -> None:
        self._quotation, self._is_speaker, self._reply = quotation, is_speaker, reply
        self._granted = Commitment("asked" if reply == "no" else "asserted")  # what is presupposed
        self._found: dict[Token, Commitment] = {}
        self._contexts: dict[Token, Commitment] = {}

    def of(self, word: Token) -> Commitment:
        if word not in self._found:
            for each in (*reversed([*word.ancestors]), word):  # from the top, lest a long list overflow the stack
                if each not in self._found:
                    self._found[each] = self._contexts[each] = self._granted  # in case a faulty parse leads back to it
                    self._contexts[each] = self._context(each)
                    self._found[each] = self._marked(each, self._contexts[each])
        return self._found[word]

    def of_all(self, stating: Iterable[Token]) -> tuple[Token, Commitment] | None:
        """The word that decides a fact which several words state, and its commitment.

        In "Ada did not fail to marry Tom" it is "marry" that counts, since it has taken "fail" into account.
        """
        stating = sorted(stating, key=lambda word: (not is_verb(word), word.i))
        superseded = {each for word in stating if is_verb(word) or word.dep_ in _PREDICATES for each in _above(word)}
        superseded |= {word.head for word in stating if word.dep_ == "conj"}  # the Leeds of "not Leeds but Hull"
        found = [(word, self.of(word)) for word in stating if word not in superseded]
        return min(found, key=lambda each: (each[1].status == "asserted", each[1].status == "reported"), default=None)

    def _marked(self, word: Token, commitment: Commitment) -> Commitment:
        """With the word's own negation, modals, hedges and attributions."""
        if self._reply in ("yes", "no") and word.dep_ == "ROOT" and (self._reply == "no" or is_inverted(word)):
            return Commitment(is_negative=self._reply == "no")  # "Were you not there?" asks what "Were you there?" does
        if is_in_title(word) or follows_title(word):
            return self._granted
        is_negative = is_negated(word)
        if source := moods.cited(word):
            commitment = self._passed_on(commitment, source)
        if is_verb(word):
            if commitment.modality == "intended" and moods.is_past(word):  # she hoped that he had sailed
                commitment = replace(commitment, modality="possible")
            if comment := comment_on(word) or preface_to(word):
                commitment = self._embedded(comment, commitment)
            if moods.is_imagined(word):
                commitment = commitment.within("possible")
            if moods.is_consequence(word):
                commitment = commitment.within("conditional")
            if modality := moods.of_modal(word, is_negative):
                commitment = commitment.within(modality)
        if hedge := moods.of_hedge(word):
            commitment = commitment.according_to(None) if hedge == "reported" else commitment.within(hedge)
        if is_negative:  # a phrase only repeats its verb's negation, as "in Leeds" does in "was not in Leeds"
            return commitment.negated() if is_verb(word) else commitment.positive().negated()
        return commitment

    def _context(self, word: Token) -> Commitment:
        """What the rest of the sentence makes of a word."""
        if word.dep_ == "ROOT" or (is_verb(word) and self._quotation(word) != self._quotation(word.head)):
            return self._main(word)
        if is_in_title(word.head):
            return self._granted
        if word.dep_ == "conj":
            return self._conjunct(word)
        found = embedding(word)
        is_indirect = found is not None and found.signature in ("asking", "seeming")  # she asked if he had married
        if is_verb(word) and moods.is_condition(word) and not is_indirect:
            return self._beside(word.head).within("conditional")
        if found:
            return self._embedded(found, self.of(found.governor))
        return self._clause(word) if is_verb(word) and not word.dep_.startswith("aux") else self._phrase(word)

    def _main(self, word: Token) -> Commitment:
        if (mark := moods.question_mark(word)) is not None and self._quotation(mark) == self._quotation(word):
            return Commitment("asserted" if self._reply in ("yes", "told") else "asked")
        if found := misplaced(word):
            return self._embedded(found, Commitment(is_negative=is_negated(_verb_of(found.governor))))
        if is_verb(word) and moods.is_condition(word):
            return Commitment("conditional")
        return Commitment("intended" if moods.is_command(word) else "asserted")

    def _conjunct(self, word: Token) -> Commitment:
        """ "May go and teach" shares a modal, and "never married and died young" shares nothing."""
        head, joint = word.head, conjunction(word)
        if not is_verb(word):
            return self._contexts[head] if is_correction(word) or not is_verb(head) else self.of(head)
        while tensed(word) and not tensed(head) and head.dep_ in ("xcomp", "advcl"):  # hoped to go, but stayed
            head = head.head
        if subject(word):
            is_resumed = joint in ("but", "yet") and not opener(word)
            is_main = is_resumed or head.dep_ == "ROOT" or not is_verb(head)
            return self._main(word) if is_main else self._contexts[head]
        aims = [each for each in children(head, "xcomp") if is_infinitive(each) and each.i < word.i]
        if aims and joint == "and" and word.lower_ == word.lemma_ and not child(word, "aux"):
            return self.of(aims[-1])  # I expect to go to Leeds, and see Tom
        if is_infinitive(word) and not is_infinitive(head):
            return self.of(head).positive().within("intended")
        if [each.lower_ for each in children(word, "aux")] == ["have"] and joint == "and" and _would_have(head):
            return self.of(head)
        has_own = tensed(word) or child(word, "aux") or joint == "but" or is_negated(word)
        is_shared = not has_own or (joint in ("or", "nor") and not is_negated(word) and not child(word, "aux"))
        if is_shared and is_verb(head):
            return self.of(head)
        hedge = moods.of_hedge(head) or moods.cited(head)
        return self.of(head).positive() if hedge and joint == "and" else self._contexts[head]

    def _clause(self, verb: Token) -> Commitment:
        """A clause that no listed word governs."""
        head = verb.head
        if _is_cleft(verb):
            return self.of(head if is_verb(head) or is_negated(head) else head.head)
        if verb.dep_ in ("relcl", "acl", "amod"):
            noun = self.of(head)
            is_aside = is_definite(head) or beside(verb.left_edge, -1) == ","
            return self._granted if is_aside else noun.positive().within("possible") if noun.is_negative else noun
        if verb.dep_ == "parataxis" or (verb.dep_ == "ccomp" and (verb.i < head.i or misplaced(head))):
            return self._main(verb)
        if _is_forestalled(verb):
            return self._beside(head).negated()
        if verb.dep_ in ("ccomp", "xcomp") or (moods.is_awaited(verb) and not self.of(head).is_actual):
            above = self.of(head)
            return above.positive().within("possible") if above.is_negative and opener(verb) else above
        if verb.dep_ == "pcomp" and not self.of(head).is_actual and head.lower_ in ("by", "in", "on"):
            return self.of(head).positive()  # she hoped to rise by marrying Tom
        return self._beside(head)

    def _phrase(self, word: Token) -> Commitment:
        """ "Her father" is taken for granted in "she did not visit her father", unlike "a son" in "she had no son"."""
        is_referring = word.pos_ in _NOUNS and word.dep_ not in _PREDICATES and is_definite(word)
        is_rejected = word.dep_ == "pobj" and is_negated(word.head)
        is_had = word.dep_ == "dobj" and word.head.lemma_ in ("have", "get") and word.pos_ == "NOUN"  # had the chance
        is_granted = word.dep_ == "appos" or (is_referring and not (is_rejected or is_had))
        return self._granted if is_granted else self.of(word.head)

    def _beside(self, head: Token) -> Commitment:
        """For what escapes a negation or a doubt, but not a report: "he said that she left because Tom drank"."""
        above = self.of(head)
        is_hearsay = above.is_passed_on and above.is_actual and not above.is_negative
        return above if is_hearsay else self._granted

    def _embedded(self, found: Embedding, above: Commitment) -> Commitment:
        governor, signature = found
        if signature in ("reporting", "believing", "seeming") and (verdict := verdict_on(governor)):
            return self._embedded(verdict, self.of(verdict.governor))
        effect, inner = SIGNATURES[signature][above.is_negative], above.positive()
        if effect in ("reported", "believed") and is_mistaken(governor):
            return inner.negated()
        match effect:
            case "presupposed":
                return self._presupposed(governor, above)
            case "so":
                return inner
            case "not":
                return inner.negated()
            case "reported":
                return self._reported(governor, inner)
            case "gainsaid":
                return self._reported(governor, inner).negated()
            case "believed":
                return self._passed_on(inner, doer(governor)).within("possible")
            case _:
                return inner.within(effect)

    def _presupposed(self, governor: Token, above: Commitment) -> Commitment:
        """She did not know that he had died. But not "I do not know that he has", or "if she finds out that he has"."""
        if is_among(governor, "factuality.cognitive"):
            who, tense = doer(governor), tensed(governor)
            is_own = who is not None and self._is_own(who) and (tense is None or tense.tag_ != "VBD")
            if (is_own and above.is_negative) or above.modality == "conditional":
                return above.positive().within("possible")
        return self._beside(governor)

    def _reported(self, governor: Token, commitment: Commitment) -> Commitment:
        """Nothing is passed on in "I must tell you that" or "your petitioner states that"."""
        who, tense = doer(governor), tensed(governor)
        is_told = is_among(governor, "factuality.hearing")
        is_now = is_verb(governor) and governor.tag_ != "VBN" and (tense is None or tense.tag_ != "VBD")
        if who is not None and self._is_own(who) and is_now and not is_told:
            return commitment if commitment.modality in ("asked", "conditional", "reported") else Commitment()
        return commitment.according_to(_teller(governor) if is_told else who)

    def _passed_on(self, commitment: Commitment, source: Token | None) -> Commitment:
        return commitment if source is not None and self._is_own(source) else commitment.according_to(source)

    def _is_own(self, word: Token) -> bool:
        return word.lower_ in ("i", "we", "my", "our", "me") or self._is_speaker(word)


def _above(word: Token) -> Iterable[Token]:
    """The words that a predicate hangs from, as far as a noun that it only describes."""
    while word.dep_ not in ("ROOT", "relcl", "acl", "appos", "amod"):
        word = word.head
        if word.pos_ not in _NOUNS:
            yield word


def _would_have(verb: Token) -> bool:
    """She would have gone to Leeds, and so have met Tom."""
    auxiliaries = list(children(verb, "aux"))
    return any(each.tag_ == "MD" for each in auxiliaries) and any(each.lower_ == "have" for each in auxiliaries)


def _verb_of(word: Token) -> Token:
    return word.head if word.dep_ in _PREDICATES else word


def _is_cleft(verb: Token) -> bool:
    """It was not Ada who married Tom."""
    copula = next(filter(is_verb, verb.ancestors), verb)
    who = subject(copula)
    is_it = copula.lemma_ == "be" and who is not None and who.lower_ == "it" and verb.i > copula.i
    is_focused = beside(verb.left_edge, -1) != "," or is_negated(verb.head)
    return is_it and is_focused and verb.left_edge.lower_ in ("who", "whom", "that") and verb.head.dep_ != "pobj"


def _is_forestalled(verb: Token) -> bool:
    """He died before marrying her."""
    head = verb.head.head if verb.dep_ == "pcomp" else verb.head
    is_before = (verb.head.lower_ if verb.dep_ == "pcomp" else opener(verb)) == "before"
    who = subject(verb)
    return is_before and is_among(head, "factuality.dying") and (who is None or who.lower_ in ("he", "she", "they"))


def _teller(verb: Token) -> Token | None:
    """Tom, in "I hear from Tom that"."""
    phrases = (each for each in children(verb, "prep") if each.lower_ in ("from", "in"))
    return next((noun for each in phrases for noun in children(each, "pobj")), None)
