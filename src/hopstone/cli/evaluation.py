"""The commands of the living benchmark."""

import typer


def register(app: typer.Typer) -> None:
    """Add this module's commands."""
