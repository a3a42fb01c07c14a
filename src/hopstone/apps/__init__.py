"""Thin adapters over `Collection`: the command line, the web page and the MCP server."""
