"""Answering from the rows of tables."""
