"""A document's structure, found before any parsing: its segments, the frames of its letters, and its turns."""
