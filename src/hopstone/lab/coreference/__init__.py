"""Training and measuring the coreference model."""

from hopstone.lab.coreference.training import measure, train

__all__ = ["measure", "train"]
