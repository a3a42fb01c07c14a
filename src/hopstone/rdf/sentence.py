"""One sentence's RDF while it is being written: its individuals, its classes and the statements about them."""

from collections import Counter
from collections.abc import Callable

from pyoxigraph import NamedNode

from hopstone.rdf import lexicon, vocabulary
from hopstone.rdf.nodes import Constant, Node
from hopstone.rdf.senses import PartOfSpeech, Synset
from hopstone.rdf.terms import FRED, LABEL, Statement, Term, escape, number, string

SenseChooser = Callable[[str, PartOfSpeech], Synset | None]


class Reading:
    """`statements` are about this sentence's own terms, and `shared` about terms that other sentences use too."""

    def __init__(self, namespace: str, senses: SenseChooser | None) -> None:
        self.statements: list[Statement] = []
        self.shared: list[Statement] = []
        self.terms: dict[Node, NamedNode] = {}
        self._namespace = namespace
        self._senses = senses
        self._counts: Counter[str] = Counter()
        self._classes: dict[str, NamedNode] = {}

    def say(self, subject: NamedNode, predicate: NamedNode, value: Term) -> None:
        self.statements.append((subject, predicate, value))

    def term(self, target: Node | Constant) -> Term:
        """What a role points at: an individual, a number, a string, or a symbol such as `fred:imperative`."""
        if isinstance(target, Node):
            return self.terms[target]
        return string(target.text) if target.quoted else number(target.text) or FRED[target.text]

    def individual(self, word: str) -> NamedNode:
        """A new individual: `boy_1`, then `boy_2`."""
        self._counts[word] += 1
        return NamedNode(f"{self._namespace}{escape(word)}_{self._counts[word]}")

    def noun(self, *words: str) -> NamedNode:
        """The class of a noun, or of a compound of nouns: `Opera`, `OperaHouse`, `dul:Person`."""
        return lexicon.CLASSES.get(" ".join(words)) or self.local_class(words, "noun")

    def quality(self, word: str) -> NamedNode:
        """The class of an adjective or an adverb: `Big`."""
        return self.local_class((word,), "adj", "adv")

    def local_class(self, words: tuple[str, ...], *parts: PartOfSpeech) -> NamedNode:
        """A class of this sentence, linked to its synset under the first of `parts` that has one."""
        name = "".join(map(capitalise, words))
        if name not in self._classes:
            self._classes[name] = NamedNode(self._namespace + escape(name))
            self._describe(self._classes[name], " ".join(words), parts)
        return self._classes[name]

    def _describe(self, local: NamedNode, label: str, parts: tuple[PartOfSpeech, ...]) -> None:
        self.say(local, LABEL, string(label))
        for part in parts:
            if self._senses and (synset := self._senses(label, part)):
                self.statements += vocabulary.link_sense(local, synset)
                self.shared += vocabulary.describe_synset(synset)
                return


def capitalise(word: str) -> str:
    return word[:1].upper() + word[1:]
