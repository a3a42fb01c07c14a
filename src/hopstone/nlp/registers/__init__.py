"""Rows and cells as records of people, with no parser."""
