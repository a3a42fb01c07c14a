"""In `factuality.txt`, a word is followed by the status that it should have."""

import re
from pathlib import Path

from hopstone.nlp.factuality import Composition
from hopstone.nlp.sentences import split

LINES = (Path(__file__).parent / "factuality.txt").read_text("utf-8").splitlines()


def commitments(text):
    return {word.text: Composition().of(word) for sentence in split(text) for word in sentence.span}


def test_each_word_has_its_status():
    def marked(line):
        found = commitments(re.sub(r"/\w+", "", line))
        return re.sub(r"(\w+)/\w+", lambda match: f"{match[1]}/{found[match[1]].status}", line)

    assert list(map(marked, LINES)) == LINES


def test_the_source_is_whoever_is_cited_last():
    sources = {
        "The vicar said that Ada married Tom.": "vicar",
        "The vicar said that Crewe claimed that Ada married Tom.": "Crewe",
        "It was stated by the vicar that Ada married Tom.": "vicar",
        "By the vicar's account, Ada married Tom.": "vicar",
        "I hear from Crewe that Ada married Tom.": "Crewe",
        "The family denied that Ada married Tom.": "family",
        "It is said that Ada married Tom.": "None",
    }
    assert {text: str(commitments(text)["married"].source) for text in sources} == sources


def test_a_sentence_of_hundreds_of_clauses_is_read():
    found = commitments("Ada did not " + "go or " * 190 + "stay.")
    assert found["Ada"].status == "asserted"


def test_a_correction_is_not_denied_with_what_it_corrects():
    [sentence] = split("Tom was not born in Leeds but in Hull.")
    statuses = {
        place.text: Composition().of_all([place, *place.ancestors])[1].status
        for place in sentence.span
        if place.text in ("Leeds", "Hull")
    }
    assert statuses == {"Leeds": "denied", "Hull": "asserted"}
