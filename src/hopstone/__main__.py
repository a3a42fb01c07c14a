"""The `hopstone` command, and `python -m hopstone`: the product's commands, with the lab's."""

from hopstone.apps.cli import app, main
from hopstone.lab import commands

commands.register(app)

if __name__ == "__main__":
    main()
