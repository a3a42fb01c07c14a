"""An answer in a language model's words, if they keep to the evidence.

The model only words what Hopstone has found. A refusal is never shown to it: the nearest passages are those that
resemble an answer without being one, and no test of words could tell a guess that is made from them from the truth.
"""

import dataclasses
from collections.abc import Iterable

from hopstone.query.llm.endpoint import LanguageModel, LanguageModelError
from hopstone.records import Answer

_TOKENS = 64  # beside those of the question and the answer
_TASK = (
    "Write each short answer as one full sentence. Use only the words of the question and the short answer, or those "
    'of a quote. If the short answer is "yes" or "no", begin with it. Write nothing else.'
)
_EXAMPLES = (
    (
        f"{_TASK}\n\nQuotes:\n- He bought the mill in 1871.\n\nQuestion: When did Tom Hale buy the mill?\n"
        "Short answer: 1871",
        "Tom Hale bought the mill in 1871.",
    ),
    (
        "Quotes:\n- The mill, which stood by the weir, burned down.\n\nQuestion: Did the mill burn down?\n"
        "Short answer: yes",
        "Yes, the mill burned down.",
    ),
)


def worded(answer: Answer, question: str, llm: LanguageModel) -> Answer:
    """The answer with the model's sentence as its text, or else as it was. The note says which, and why."""
    if answer.text is None or not answer.evidence:
        return answer
    from hopstone.query.llm.chat import reply
    from hopstone.query.verification.wordings import flaw

    try:
        said = reply(llm, _prompt(answer, question), _TOKENS + len(question + answer.text) // 3, _EXAMPLES)
    except LanguageModelError as error:
        return _noted(answer, f"{llm.model} could not word this answer: {error}")
    wording = said.replace("**", "")
    if reason := flaw(wording, question, answer):
        return _noted(answer, f"The wording by {llm.model} was dropped, because {reason}.")
    note = f'Worded by {llm.model} from the answer "{answer.text}".'
    return _noted(dataclasses.replace(answer, text=" ".join(wording.split())), note)


def listed(texts: Iterable[str]) -> str:
    """Texts for a prompt, one a line."""
    return "\n".join(f"- {' '.join(text.split())}" for text in dict.fromkeys(texts))


def _prompt(answer: Answer, question: str) -> str:
    graphs = [graph for graph in (answer.subgraph, *(step.subgraph for step in answer.steps)) if graph]
    parts = [
        f"Quotes:\n{listed(quote.text for quote in answer.evidence)}",
        *([f"Their meaning, as a graph:\n{listed(graphs)}"] if graphs else []),
        f"Question: {question}\nShort answer: {answer.text}",
    ]
    return "\n\n".join(parts)


def _noted(answer: Answer, note: str) -> Answer:
    return dataclasses.replace(answer, note=f"{answer.note} {note}" if answer.note else note)
