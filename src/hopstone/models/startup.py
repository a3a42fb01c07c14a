"""Loading the models cheaply, in a process that will answer one question and end."""

import contextlib
import gc
import sys
from collections.abc import Iterator


@contextlib.contextmanager
def short_lived() -> Iterator[None]:
    """Spare the work inside two costs. Both are the whole process's concern, so this is not for a library's caller.

    spaCy imports torch wherever that is installed, and never uses it here. And the garbage collector goes over the
    models' tables again and again as they grow, and once more at exit, to find nothing.
    """
    hides_torch, thresholds = "torch" not in sys.modules, gc.get_threshold()
    if hides_torch:
        sys.modules["torch"] = None  # type: ignore[assignment]
    gc.set_threshold(0)  # spaCy would undo gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(*thresholds)
        if hides_torch:
            del sys.modules["torch"]
