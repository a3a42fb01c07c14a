"""Fetching and running the pretrained models, and the small weights that the project trained."""
