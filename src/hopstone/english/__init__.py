"""Lists of English words, kept as data in the TOML files beside this module."""

import functools
import tomllib
from collections.abc import Collection
from importlib.resources import files
from typing import Any


@functools.cache
def words(*names: str) -> frozenset[str]:
    """The words of the lists that have these names. A table's name stands for all of its lists.

    >>> "mrs" in words("honorific.female"), "mrs" in words("honorific")
    (True, True)
    """
    lists = (classes(name) if isinstance(_entry(name), dict) else _entry(name).split() for name in names)
    return frozenset().union(*lists)


@functools.cache
def classes(name: str) -> dict[str, str]:
    """For each word in the table called `name`, the list that it is in.

    >>> classes("honorific")["mrs"]
    'female'
    """
    return {word: label for label, listed in _entry(name).items() for word in listed.split()}


def ordered(name: str) -> list[str]:
    """The words of a list whose order matters.

    >>> ordered("relative.parent")
    ['father', 'mother', 'parent']
    """
    return list(_entry(name).split())


def labels(name: str) -> Collection[str]:
    """The names of the lists in the table called `name`."""
    table: dict[str, str] = _entry(name)
    return table.keys()


@functools.cache
def _entry(name: str) -> Any:
    return functools.reduce(lambda table, key: table[key], name.split("."), _tables())


@functools.cache
def _tables() -> dict[str, Any]:
    tables: dict[str, Any] = {}
    homes: dict[str, str] = {}
    for file in (file for file in files(__name__).iterdir() if file.name.endswith(".toml")):
        for name, table in tomllib.loads(file.read_text("utf-8")).items():
            if homes.setdefault(name, file.name) != file.name:
                raise ValueError(f'The word list "{name}" is in both {homes[name]} and {file.name}. Rename one.')
            tables[name] = table
    return tables
