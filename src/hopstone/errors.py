"""Everything that Hopstone raises on purpose. Each message gives the cause and the remedy in one line."""

import difflib
import re
from collections.abc import Sequence
from typing import Self


class HopstoneError(Exception):
    """The base of all of Hopstone's errors."""


class InputError(HopstoneError):
    """A file, document or argument cannot be used as it is."""

    @classmethod
    def missing(cls, path: str) -> Self:
        return cls(f"There is no such file or folder: {path}. Check the path.")

    @classmethod
    def unreadable(cls, path: object, error: OSError) -> Self:
        return cls(f"{path} cannot be read ({error.strerror}). Check that it exists and that you may read it.")

    @classmethod
    def unwritable(cls, path: object, error: OSError) -> Self:
        return cls(f"{path} cannot be written ({error.strerror or error}). Check its folder and the free space.")

    @classmethod
    def undecoded(cls, error: UnicodeEncodeError) -> Self:
        """Python hands on a byte of an argument that is not UTF-8 as a lone surrogate, which cannot be encoded."""
        words = error.object[max(error.start - 40, 0) : error.start + 40]
        shown = re.sub(r"\\udc([89a-f]\w)", r"\\x\1", words.encode(errors="backslashreplace").decode())
        return cls(f'"{shown}" has a byte that is not UTF-8. Set the terminal or program that sent it to UTF-8.')


class ParseError(InputError):
    """PENMAN or SPARQL is malformed at `line` and `column`, both counted from 1."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class StoreError(HopstoneError):
    """The store is missing, is not a store, is too new, or cannot be written."""


class ModelError(HopstoneError):
    """A model could not be fetched or loaded."""


class FetchError(HopstoneError):
    """Wikidata cannot be reached, stays busy, refuses, or replies with something other than was asked for."""


class LanguageModelError(HopstoneError):
    """A language model's endpoint cannot be reached, stays busy, refuses, or gives no usable reply."""


class QueryTimeoutError(HopstoneError):
    """A SPARQL query was stopped at its time limit."""


class UnknownDocumentError(HopstoneError):
    """No document in the collection has this id."""

    @classmethod
    def among(cls, id: str, ids: Sequence[str]) -> Self:
        near = [each for each in ids if each.endswith(f"/{id}")][:3] or difflib.get_close_matches(id, ids)
        remedy = f"Near matches: {'; '.join(near)}." if near else "`hopstone status --documents` lists the ids."
        return cls(f'There is no document "{id}". {remedy}')


class UnknownNameError(HopstoneError):
    """No entity in the collection has this name. `near` holds the closest names that do occur."""

    def __init__(self, message: str, near: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.near = tuple(near)
