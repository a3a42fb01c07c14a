"""Files to documents, a module for each format."""

from hopstone.formats.file import Notice
from hopstone.formats.reading import can_read, read, read_stream

__all__ = ["Notice", "can_read", "read", "read_stream"]
