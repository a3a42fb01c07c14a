"""Entity linking (wikification): which entry of a knowledge base, if any, an entity is.

`read_entries` streams a knowledge base from a file, or `wikibase` gets one from Wikidata's API. A store files each
entry under its `entry_keys`, and `link` looks a name up in that store and chooses among what comes back.
"""

from hopstone.entities.linking.entry import QID, Entry
from hopstone.entities.linking.mediawiki import Api
from hopstone.entities.linking.names import entry_keys, name_keys, search_terms
from hopstone.entities.linking.ranking import LookUp, link
from hopstone.entities.linking.readers import read_entries
from hopstone.entities.linking.wikibase import WIKIDATA

__all__ = [
    "QID",
    "WIKIDATA",
    "Api",
    "Entry",
    "LookUp",
    "entry_keys",
    "link",
    "name_keys",
    "read_entries",
    "search_terms",
]
