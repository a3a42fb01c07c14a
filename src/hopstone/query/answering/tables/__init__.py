"""Answering from the rows of tables, which have no sentences to read."""
