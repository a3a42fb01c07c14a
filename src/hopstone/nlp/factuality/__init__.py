"""Whether a sentence gives what its words speak of as so, and on whose word.

"Ada married Tom" asserts a marriage. "Ada never married Tom" denies it, "Ada hoped to marry Tom" has it intended, and
"The vicar said that Ada married Tom" reports it. This is read from the syntax, because AMR has no tense and so no
"will" or "would". It follows Saurí and Pustejovsky (2012): a commitment is handed down the tree, and each word that
embeds a clause changes it by its signature (Nairn, Condoravdi and Karttunen 2006).
"""

from hopstone.nlp.factuality.commitment import Commitment
from hopstone.nlp.factuality.composition import Composition

__all__ = ["Commitment", "Composition"]
