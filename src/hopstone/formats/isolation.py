"""Running a reader in another process, so that a file which hangs or crashes it fails alone.

The child is a fresh interpreter that imports nothing of the user's, so this works from any script or notebook. It is
kept for the next file. It holds its own watchdog and ends when its input does, so it never outlives a killed parent.
"""

import atexit
import contextlib
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from typing import IO, Any, TypeVar, cast

from hopstone.errors import InputError
from hopstone.formats import limits

Result = TypeVar("Result")
_START = "import sys; sys.path[:] = sys.argv[1:]; from hopstone.formats.isolation import serve; serve()"
_ONE_THREAD = {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}

_idle: list["_Child"] = []
_allowed: float | None = None  # in a child, the seconds that one step may take


def call(label: str, function: Callable[..., Result], *arguments: object) -> Result:
    """`function(*arguments)`, or else an `InputError` about the file `label`. Threads each get their own child."""
    child = _take()
    try:
        succeeded, result = child.ask((limits.SECONDS, label, function, arguments))
    except (EOFError, OSError, pickle.UnpicklingError) as error:
        overran = time.monotonic() - child.asked >= limits.SECONDS
        child.stop()
        fate = f"made no headway in {limits.SECONDS} seconds" if overran else "crashed"
        raise InputError(f"{label} cannot be read: its reader {fate}. Open it and save a fresh copy.") from error
    except BaseException:
        child.stop()
        raise
    _idle.append(child)
    if not succeeded:
        raise InputError(result)
    return cast(Result, result)


def headway() -> None:
    """A reader calls this after each page or row, and its time starts again."""
    if _allowed:
        faulthandler.dump_traceback_later(_allowed, exit=True)  # its thread runs even while C code holds the GIL


def damaged(label: str, error: Exception) -> InputError:
    if isinstance(error, MemoryError):
        return InputError(f"{label} takes more than {limits.megabytes(limits.MEMORY)} of memory to read. Split it.")
    cause = " ".join(str(error).split())[:120] or type(error).__name__
    return InputError(f"{label} is damaged, or is not what its name says ({cause}). Open it and save a fresh copy.")


class _Child:
    def __init__(self) -> None:
        self.asked = 0.0
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ONE_THREAD,
        )
        self._requests, self._replies = cast(IO[bytes], self.process.stdin), cast(IO[bytes], self.process.stdout)

    def ask(self, request: object) -> Any:
        self.asked = time.monotonic()
        pickle.dump(request, self._requests)
        self._requests.flush()
        return pickle.load(self._replies)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self._replies.close()
        with contextlib.suppress(OSError):
            self._requests.close()


def _take() -> _Child:
    with contextlib.suppress(IndexError):
        while (child := _idle.pop()).process.poll() is not None:
            child.stop()
        return child
    return _Child()


@atexit.register
def _stop_all() -> None:
    while _idle:
        _idle.pop().stop()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)


def serve() -> None:
    """The child's whole life."""
    global _allowed
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent deals with Ctrl-C
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that what a library prints is not taken for a reply
    _cap_memory()
    requests = os.fdopen(0, "rb")
    while requests.peek(1):
        _allowed, label, function, arguments = pickle.load(requests)
        headway()
        try:
            reply = True, function(*arguments)
        except Exception as error:
            reply = False, str(error if isinstance(error, InputError) else damaged(label, error))
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(reply, replies)
        replies.flush()
        del reply, arguments


def _cap_memory() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError):  # a lower cap is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (limits.MEMORY, limits.MEMORY))
