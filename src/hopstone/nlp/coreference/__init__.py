"""Which mentions in a document are of one entity, and who is speaking."""

from hopstone.nlp.coreference.resolution import resolve

__all__ = ["resolve"]
