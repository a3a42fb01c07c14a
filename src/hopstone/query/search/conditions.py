"""Which passages meet the conditions of a search.

The concordance knows only stems, so it narrows a phrase down and the text settles it. Case, accents, punctuation and
line breaks never count.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from hopstone.english.names import fold
from hopstone.query.search.index import Index, Mask
from hopstone.query.search.syntax import Search, Term
from hopstone.store import Store

_AT_ONCE = 2000  # passages
_COMPLETIONS = 3  # of a prefix, which stand for it in the ranking


class Conditions:
    """`met` says which passages meet them, and `text` is what to rank those by."""

    def __init__(self, store: Store, index: Index, search: Search) -> None:
        self._store, self._index = store, index
        self._completions: dict[Term, Counter[str]] = defaultdict(Counter)
        self.met: Mask = index.has_words.copy()
        for alternatives in sorted(search.required, key=lambda terms: any(term.kind == "prefix" for term in terms)):
            self.met &= np.any([self._having(term, in_text=False) for term in alternatives], axis=0)
        for term in search.excluded:
            self.met &= ~self._having(term, in_text=True)
        self.text = " ".join(map(self._spelt_out, search.ranking))

    def _having(self, term: Term, in_text: bool) -> Mask:
        """Unless `in_text`, a word may also be in the title, or in the name that a pronoun stands for."""
        if term.kind == "word":
            return self._index.has(term.text, in_text=in_text)
        words, is_prefix = fold(term.text), term.kind == "prefix"
        pattern = re.compile(rf"(?<!\S){' '.join(words)}" + (r"\S*" if is_prefix else r"(?!\S)"))
        having = np.zeros_like(self.met)
        for place, text in self._texts(self.met if is_prefix else self.met & self._index.has(term.text)):
            if _may_have(text, max(words, key=len)) and (found := pattern.findall(" ".join(fold(text)))):
                having[place] = True
                self._completions[term].update(found)
        return having

    def _texts(self, chosen: Mask) -> Iterator[tuple[int, str]]:
        """Each passage's place and text. A document's first has its title too."""
        places = np.flatnonzero(chosen)
        for start in range(0, len(places), _AT_ONCE):
            batch = places[start : start + _AT_ONCE]
            rows = self._index.passages[batch].tolist()
            passages = self._store.texts.passages(rows)
            for place, passage in zip(batch.tolist(), map(passages.__getitem__, rows), strict=True):
                yield place, f"{passage.title}\n{passage.text}" if passage.title and not passage.start else passage.text

    def _spelt_out(self, term: Term) -> str:
        commonest = [word for word, _ in self._completions[term].most_common(_COMPLETIONS)]
        return " ".join(commonest) if term.kind == "prefix" and commonest else term.text


def _may_have(text: str, word: str) -> bool:
    """A quick test, which folds only the words that need it.

    >>> _may_have("At the Théâtre", "theat"), _may_have("At the Théâtre", "opera")
    (True, False)
    """
    if word in text.lower() or word == "and":  # which "&" is folded to
        return True
    return not text.isascii() and word in " ".join(fold(" ".join(w for w in text.split() if not w.isascii())))
