"""Learning how a question is taken apart."""

from hopstone.lab.planning.training import train

__all__ = ["train"]
