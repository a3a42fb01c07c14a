"""Calibrating the verifier."""

from hopstone.lab.verification.training import train

__all__ = ["train"]
