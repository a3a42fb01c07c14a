"""Loading the models cheaply, in a process that will answer one question and end."""

import contextlib
import gc
import sys
from collections.abc import Iterator
from contextvars import ContextVar
from types import SimpleNamespace
from typing import Any

# What spaCy imports and never uses here: torch, wherever that is installed, and the whole of its own command line.
_STAND_INS: dict[str, Any] = {"torch": None, "spacy.cli.info": SimpleNamespace(info=None)}

is_short_lived = ContextVar("is_short_lived", default=False)  # so preparing for many runs would not pay


def spare_imports() -> None:
    """For a process that is Hopstone's own, and runs no neural parser."""
    for name, stand_in in _STAND_INS.items():
        sys.modules.setdefault(name, stand_in)


@contextlib.contextmanager
def short_lived() -> Iterator[None]:
    """Spare the work inside some costs. They are the whole process's concern, so this is not for a library's caller.

    One is spaCy's needless imports. Another is the garbage collector, which goes over the models' tables again and
    again as they grow, and once more at exit, to find nothing. And see `is_short_lived`.
    """
    hidden = {name: stand_in for name, stand_in in _STAND_INS.items() if name not in sys.modules}
    thresholds = gc.get_threshold()
    sys.modules.update(hidden)
    gc.set_threshold(0)  # spaCy would undo gc.disable()
    mark = is_short_lived.set(True)
    try:
        yield
    finally:
        is_short_lived.reset(mark)
        gc.freeze()
        gc.set_threshold(*thresholds)
        for name in hidden:
            del sys.modules[name]
