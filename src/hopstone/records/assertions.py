"""Whether a thing is so, and when."""

from dataclasses import dataclass
from typing import Literal

Factuality = Literal["asserted", "denied", "reported", "possible", "intended", "conditional", "asked"]


@dataclass(frozen=True)
class Period:
    """ISO dates, cut to their precision, such as "1851" or "1851-03". An end that is not known is None."""

    start: str | None = None
    end: str | None = None
