"""A small archive to try Hopstone on. Its town, people and events are fictional."""

from pathlib import Path

FOLDER = Path(__file__).parent / "aldermere"
ANSWERABLE = "Who taught Ada Vane engraving?"
UNANSWERABLE = "Where was Marta Oost born?"
PAIR = ("Ada Vane", "Harlow Observatory")
