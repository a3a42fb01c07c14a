"""Whether a thing is so, and when."""

from dataclasses import dataclass
from typing import Literal, get_args

from hopstone.errors import InputError

Factuality = Literal["asserted", "denied", "reported", "possible", "intended", "conditional", "asked"]
# For a command line, an address or a tool call, none of which has a None.
StatusFilter = Literal["asserted", "denied", "reported", "possible", "intended", "conditional", "asked", "all"]
INFERRED = " (inferred)"  # ends the label of a fact that its quotes make likely, but do not state


@dataclass(frozen=True)
class Period:
    """ISO dates, cut to their precision, such as "1851" or "1851-03". An end that is not known is None."""

    start: str | None = None
    end: str | None = None


def checked(status: Factuality | None) -> Factuality | None:
    """A caller's choice of status, where None stands for any."""
    if status is not None and status not in get_args(Factuality):
        raise InputError(
            f"There is no status {status!r}. Choose from {', '.join(get_args(Factuality))}, or None for all."
        )
    return status


def chosen(status: StatusFilter) -> Factuality | None:
    return None if status == "all" else status
