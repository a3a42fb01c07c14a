"""Where a verb stands to the moment of writing."""

from typing import Literal

from spacy.tokens import Token

from hopstone.nlp.syntax import clause_verb

Tense = Literal["past", "perfect", "present", "future"]


def tense(verb: Token) -> Tense | None:
    """Came, has come, comes, will come. One with none of its own, as in "began to sing", has that of the verb above.

    What is only hoped for or might be, as in "I hope to come", lies ahead.
    """
    helpers = [child for child in verb.children if child.dep_ in ("aux", "auxpass")]
    first = helpers[0] if helpers else verb
    if first.tag_ == "MD":
        return "future" if first.lower_ not in ("could", "would", "might") and len(helpers) < 3 else None
    if first.tag_ == "VBD":
        return "past"
    if first.tag_ in ("VBP", "VBZ"):
        return "perfect" if first is not verb and first.lemma_ in ("have", "'ve") else "present"
    above = clause_verb(verb)
    if verb.tag_ == "VBN" and not helpers and verb.dep_ != "conj":
        return "past"
    inherited = tense(above) if above else None
    return "future" if inherited == "present" and first.tag_ == "TO" else inherited


def is_quoted(token: Token) -> bool:
    """Whether a quotation has opened before it in its sentence, or closes after it without having opened."""
    marks = [each for each in token.sent if each.text in ('"', "“", "”")]
    before = [each for each in marks if each.i < token.i]
    if marks and marks[0].tag_ == "''":  # it opened in an earlier sentence
        return len(before) % 2 == 0
    return len(before) % 2 == 1
