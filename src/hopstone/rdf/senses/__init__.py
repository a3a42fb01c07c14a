"""Word senses: which WordNet 3.0 synset a word stands for, where it stands."""

from hopstone.rdf.senses.lesk import Context, Lesk
from hopstone.rdf.senses.wordnet import PartOfSpeech, Sense, Synset, WordNet, find_wordnet

__all__ = ["Context", "Lesk", "PartOfSpeech", "Sense", "Synset", "WordNet", "find_wordnet"]
