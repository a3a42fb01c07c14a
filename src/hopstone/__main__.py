"""`python -m hopstone`."""

from hopstone.cli import main

if __name__ == "__main__":
    main()
