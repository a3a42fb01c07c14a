"""Links that say whom a name means."""

import re
from urllib.parse import unquote

from hopstone.formats.text import tidied

_WIKI = re.compile(
    r"(?:(?:(?:https?:)?//en\.(?:m\.)?wikipedia\.org)?/wiki/([^#?]+)"
    r"|(?:https?:)?//(?:www\.)?wikidata\.org/(?:wiki|entity)/(Q\d+))(?:[#?].*)?"
)
_NOT_AN_ARTICLE = re.compile(r"(?i)(?:category|file|help|image|portal|special|talk|template|user|wikipedia)(?: talk)?:")


def target(address: str | None) -> str | None:
    """
    >>> target("https://en.wikipedia.org/wiki/King%27s_Lynn"), target("/wiki/File:A.png"), target("a.html")
    ("King's Lynn", None, None)
    """
    found = _WIKI.fullmatch((address or "").strip())
    title = tidied(unquote(found[1] or found[2]).replace("_", " ")) if found else None
    return None if not title or _NOT_AN_ARTICLE.match(title) else title
