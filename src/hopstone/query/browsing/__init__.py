"""Leafing through a collection: its documents, and what they say of each entity."""
