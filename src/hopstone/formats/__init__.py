"""Files to documents, a module for each format."""

from hopstone.formats.dispatch import can_read, read, read_stream
from hopstone.formats.file import Empty, Notice

__all__ = ["Empty", "Notice", "can_read", "read", "read_stream"]
