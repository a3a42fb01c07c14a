"""A collection as read-only tools for an assistant, over the Model Context Protocol."""

from hopstone.apps.mcp.server import serve

__all__ = ["serve"]
