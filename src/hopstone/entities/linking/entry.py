"""One thing that a knowledge base knows of."""

import re
from dataclasses import dataclass

QID = re.compile(r"Q[1-9][0-9]*")

_NO_SUBJECT = {
    *("Q4167410", "Q22808320", "Q66480449", "Q61996773", "Q15407973", "Q15623926"),  # disambiguations and set indexes
    *("Q4167836", "Q11266439", "Q13406463", "Q17362920"),  # categories, templates, lists and duplicates
    *("Q101352", "Q202444", "Q12308941", "Q11879590", "Q3409032"),  # family names and given names
}
_WIKI_PAGE = re.compile(r"Wiki[mp]edia ([\w-]+ ){0,4}(page|article|category|list|template|module|portal)\b", re.I)
_LIFE_SPAN = re.compile(r"\([^()]*?\b(\d{3,4})\s*[-–—][^()]*?\b(\d{3,4})\)")
_BIRTH = re.compile(r"\b(?:born|b\.)\s(?:\d{1,2} \w+ |\w+ \d{1,2}, |in )?(\d{3,4})\b")
_DEATH = re.compile(r"\b(?:died|d\.)\s(?:\d{1,2} \w+ |\w+ \d{1,2}, |in )?(\d{3,4})\b")


@dataclass(frozen=True)
class Entry:
    """A title with what is known of its subject.

    `claims` are pairs of a property and an item, such as `("P19", "Q350")`. `popularity` is the number of
    wikis with a page on the subject. `article` is false for an item with no English Wikipedia article:
    its `title` is then only a label, and the article of that name is about something else, if it exists.
    An item that was `merged_into` another has nothing left but its QID.
    """

    title: str
    qid: str | None = None
    aliases: tuple[str, ...] = ()
    description: str = ""
    claims: tuple[tuple[str, str], ...] = ()
    born: int | None = None
    died: int | None = None
    popularity: int = 0
    article: bool = True
    merged_into: str | None = None

    def has_subject(self) -> bool:
        """False for the wikis' own pages, and for an item about a name as such: no mention means one of those.

        Such pages have ever more classes, but Wikidata describes them all alike.

        >>> Entry("John Goss", description="Wikimedia human name disambiguation page").has_subject()
        False
        >>> Entry("Wikimedia UK", description="Wikimedia chapter").has_subject()
        True
        """
        classes = {item for property_, item in self.claims if property_ == "P31"}
        is_page = _WIKI_PAGE.match(self.description) or self.title.endswith("(disambiguation)")
        return not is_page and classes.isdisjoint(_NO_SUBJECT)

    def life(self) -> tuple[int | None, int | None]:
        """The years of birth and death, from the fields or else from the words.

        >>> Entry("John Goss (composer)", description="English organist (27 December 1800 – 10 May 1880)").life()
        (1800, 1880)
        >>> Entry("Tom Vane (footballer, born 1982)").life()
        (1982, None)
        """
        if self.born is not None or self.died is not None:
            return self.born, self.died
        words = f"{self.title} {self.description}"
        if span := _LIFE_SPAN.search(words):
            return int(span[1]), int(span[2])
        birth, death = _BIRTH.search(words), _DEATH.search(words)
        return int(birth[1]) if birth else None, int(death[1]) if death else None
