"""Mention detection: the names, dates and numbers of a text, their kinds, and which names are of one referent."""
