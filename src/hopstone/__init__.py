"""Hopstone."""
