"""The command that serves assistants over MCP."""

import typer

from hopstone.apps.cli.common import DEFAULT_STORE, StoreOption


def register(app: typer.Typer) -> None:
    """Add this module's commands."""
    app.command()(mcp)


def mcp(store: StoreOption = DEFAULT_STORE) -> None:
    """Serve the store to an assistant as read-only MCP tools, over standard input and output."""
    from hopstone.apps.mcp import serve

    serve(store)
