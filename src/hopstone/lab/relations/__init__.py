"""Training and measuring the relation model."""

from hopstone.lab.relations.training import train, train_support

__all__ = ["train", "train_support"]
