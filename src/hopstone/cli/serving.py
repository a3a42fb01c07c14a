"""The command that serves the web page and the HTTP API."""

import typer


def register(app: typer.Typer) -> None:
    """Add this module's commands."""
