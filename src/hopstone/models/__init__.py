"""Fetching and running the pretrained models, and the small weights that the project trained."""

from pathlib import Path

WEIGHTS = Path(__file__).parent / "weights"  # a folder for each of the project's own models
