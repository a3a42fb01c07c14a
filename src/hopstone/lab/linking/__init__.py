"""Measuring entity linking."""
