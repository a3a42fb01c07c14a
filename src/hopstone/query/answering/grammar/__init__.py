"""What a question says: its names, its form, and the smaller questions inside it."""
