"""Wikification: which entry of a knowledge base, if any, an entity is.

`read_entries` streams a knowledge base, a store files each entry under its `entry_keys`, and `link`
looks a name up in that store and chooses among what comes back.
"""

from hopstone.linking.entry import Entry
from hopstone.linking.names import entry_keys, name_keys
from hopstone.linking.ranking import LookUp, link
from hopstone.linking.readers import read_entries

__all__ = ["Entry", "LookUp", "entry_keys", "link", "name_keys", "read_entries"]
