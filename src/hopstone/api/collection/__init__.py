"""The entry object. Everything that the command line, the web page and the MCP server do, they do through this.

Its methods are kept by subject, a module each. A method imports what it needs, so that opening a store or asking for
its status loads no model library.
"""

from hopstone.api.collection.browsing import Browsing
from hopstone.api.collection.citing import Citing
from hopstone.api.collection.correcting import Correcting
from hopstone.api.collection.exporting import Exporting
from hopstone.api.collection.keeping import Keeping
from hopstone.api.collection.linking import Linking
from hopstone.api.collection.querying import Querying
from hopstone.api.collection.reviewing import Reviewing
from hopstone.api.collection.surveying import Surveying
from hopstone.api.collection.verifying import Verifying


class Collection(Keeping, Correcting, Citing, Querying, Verifying, Exporting, Reviewing, Surveying, Browsing, Linking):
    """The documents in one store, which is created unless `create` is false.

    Raises `StoreError` if the file is not a store or is from a newer version. Use it in the thread that opened it.
    """
