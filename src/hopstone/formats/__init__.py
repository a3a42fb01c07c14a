"""Files to documents, a module for each format."""

from hopstone.formats.file import Notice
from hopstone.formats.reading import Empty, can_read, read, read_stream

__all__ = ["Empty", "Notice", "can_read", "read", "read_stream"]
