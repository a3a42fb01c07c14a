"""The command that serves assistants over MCP."""

import typer


def register(app: typer.Typer) -> None:
    """Add this module's commands."""
