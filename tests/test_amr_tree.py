"""The rules on trees built by hand, however wrong."""

import random

import penman
import pytest
from spacy.tokens import Doc
from spacy.vocab import Vocab

from hopstone.amr.graph import Anchor
from hopstone.amr.parser import parse_sentence
from hopstone.amr.tree import fuse, plant

WORDS = """she/PRP/PRON who/WP/PRON which/WDT/DET how/WRB/ADV be/VBZ/AUX can/MD/AUX sing/VB/VERB bear/VBN/VERB
say/VBD/VERB not/RB/PART and/CC/CCONJ but/CC/CCONJ of/IN/ADP after/IN/ADP the/DT/DET Vane/NNP/PROPN Italian/JJ/ADJ
wife/NN/NOUN mayor/NN/NOUN teacher/NN/NOUN year/NNS/NOUN old/JJ/ADJ tall/JJS/ADJ about/RB/ADV 12/CD/NUM 1850/CD/NUM
(/-LRB-/PUNCT )/-RRB-/PUNCT ?/./PUNCT –/:/PUNCT "/``/PUNCT £/$/SYM"""
DEPS = """nsubj nsubjpass dobj attr acomp xcomp ccomp advcl relcl acl prep pobj aux neg det poss amod advmod nummod
compound appos conj cc punct"""


def random_doc(generator):
    words, tags, pos = zip(*(word.split("/") for word in generator.choices(WORDS.split(), k=12)), strict=True)
    order = generator.sample(range(12), 12)
    heads = {word: generator.choice(order[:place] or [word]) for place, word in enumerate(order)}
    deps = ["ROOT" if heads[word] == word else generator.choice(DEPS.split()) for word in range(12)]
    return Doc(Vocab(), words, tags=tags, pos=pos, lemmas=words, heads=[heads[w] for w in range(12)], deps=deps)


@pytest.mark.parametrize("seed", range(5))
def test_any_tree_gives_the_same_valid_graph_each_time(seed):
    generator = random.Random(seed)
    for _ in range(100):
        sentence = random_doc(generator)[generator.randrange(3) :]
        anchors = [Anchor(4, 6, 0, "Ada Vane", "person", generator.choice(["name", "pronoun", "description"]))]
        graph = parse_sentence(sentence, anchors).graph
        assert sorted(penman.decode(penman.encode(graph)).triples) == sorted(graph.triples)
        assert len(graph.instances()) == len(graph.variables())
        assert parse_sentence(sentence, anchors).graph.triples == graph.triples


def test_fused_words_hang_where_the_highest_of_them_hung():
    doc = Doc(Vocab(), ["saw", "old", "New", "York"], heads=[0, 2, 3, 0], deps=["ROOT", "amod", "compound", "dobj"])
    _, words = plant(doc[:])
    city = fuse(words[2:])
    assert (city.text, city.start, city.end, city.dep, city.head.text) == ("New York", 8, 16, "dobj", "saw")
    assert [child.text for child in city.children] == ["old"]
