"""What stands in quotation marks.

A quotation may hold another, and one that runs over several paragraphs opens each and closes only the last. A story
that is told wholly in quotation marks, as an interviewer takes it down, has a narrator rather than a speaker.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Token

from hopstone.nlp.sentences import Sentence

_STORY_PARAGRAPH = 60  # tokens, on average; those of a dialogue are shorter


@dataclass(eq=False)
class Quotation:
    """From an opening mark to the `last` token, within one paragraph. `start` and `end` index the text.

    It `continues` the quotation that the paragraph before left open.
    """

    sentence: Sentence
    mark: Token
    last: tuple[Sentence, Token]
    outer: "Quotation | None" = None
    continues: "Quotation | None" = None
    is_closed: bool = False
    is_story: bool = False

    @property
    def start(self) -> int:
        return self.sentence.places[self.mark.i][0]

    @property
    def end(self) -> int:
        return self.last[0].places[self.last[1].i][1]

    @property
    def depth(self) -> int:
        """How deeply it is nested. A story's is 0, like that of the text around it."""
        return (self.outer.depth if self.outer else 0) + (not self.is_story)


def find_quotations(sentences: list[Sentence]) -> list[Quotation]:
    """The quotations that are speech, in the order in which they open."""
    found: list[Quotation] = []
    whole: list[tuple[Quotation, int]] = []  # those that are a paragraph, with their lengths
    left_open = None
    for _, block in itertools.groupby(sentences, key=lambda sentence: sentence.block):
        tokens = [(sentence, token) for sentence in block for token in sentence.span]
        own = _in_paragraph(tokens)
        if own and own[0].start == tokens[0][0].start:
            own[0].continues = left_open if left_open and left_open.mark.text == own[0].mark.text else None
            whole += [(own[0], len(tokens))] * (own[0].end >= tokens[-1][0].end - 1)
        left_open = next((each for each in own if not (each.is_closed or each.outer)), None)
        found += own
    if _is_story(whole, sum(len(sentence.span) for sentence in sentences)):
        for quotation, _ in whole:
            quotation.is_story = True
    return found


def _in_paragraph(tokens: list[tuple[Sentence, Token]]) -> list[Quotation]:
    found: list[Quotation] = []
    stack: list[Quotation] = []
    for at, opens in _marks(tokens):
        sentence, mark = tokens[at]
        same = next((each for each in reversed(stack) if each.mark.text == mark.text), None)
        if opens and at + 1 < len(tokens):
            stack.append(Quotation(sentence, mark, tokens[-1]))
            found.append(stack[-1])
        elif same:
            same.last, same.is_closed = tokens[at], True
            del stack[stack.index(same) :]
    kept: list[Quotation] = []
    for each in found:
        is_apostrophe = each.mark.text == "'" and not each.is_closed and not _opens_speech(each)  # 'tis, 'em
        if not is_apostrophe and _is_speech(each):
            each.outer = next((other for other in reversed(kept[-8:]) if other.end >= each.end), None)
            kept.append(each)
    return kept


def _marks(tokens: list[tuple[Sentence, Token]]) -> Iterator[tuple[int, bool]]:
    """Each mark, and whether it opens: by the word that it clings to, or else by turns."""
    is_open = False
    for at, (sentence, token) in enumerate(tokens):
        if token.text not in ('"', "'"):
            continue
        start, end = sentence.places[token.i]
        before, after = (tokens[n] if 0 <= n < len(tokens) else None for n in (at - 1, at + 1))
        follows = before and before[0].places[before[1].i][1] == start and before[1].text not in ("(", '"', "'")
        leads = after and after[0].places[after[1].i][0] == end and after[1].text[0] not in ",.;:!?)—-"
        if token.text == '"':
            is_open = bool(leads) if bool(leads) != bool(follows) else not is_open
            yield at, is_open
        elif leads and not (follows and before and before[1].text[-1].isalnum()):
            yield at, True
        elif follows and before and not (before[1].lower_.endswith(("s", "in")) and after and after[1].is_alpha):
            yield at, False  # but not in "the girls' school", or "goin' home"


def _opens_speech(quotation: Quotation) -> bool:
    first = quotation.mark.nbor()
    return quotation.mark.i == quotation.sentence.span.start and first.is_title and first.lower_ not in ("tis", "twas")


def _is_speech(quotation: Quotation) -> bool:
    """Unlike a title, a nickname or a word that is held at arm's length."""
    sentence, last = quotation.last
    if sentence is not quotation.sentence or not quotation.is_closed:
        return True
    inside = last.doc[quotation.mark.i + 1 : last.i]
    if not inside or (
        len(inside) > 2
        and all(token.is_title or token.is_stop or token.is_punct for token in inside[1:])
        and inside[-1].text not in ("?", "!")
        and any(token.is_title for token in inside[2:])
    ):
        return False
    has_stop = inside[-1].text in (",", ".", "?", "!", ";", "—", "--") and not inside[0].is_lower
    return has_stop or any(token.dep_.startswith("nsubj") and token.head in inside for token in inside)


def _is_story(paragraphs: list[tuple[Quotation, int]], total: int) -> bool:
    length = sum(length for _, length in paragraphs)
    speeches = sum(not quotation.continues for quotation, _ in paragraphs)
    return 2 * length > total and (length >= _STORY_PARAGRAPH * speeches or 2 * speeches <= len(paragraphs))
