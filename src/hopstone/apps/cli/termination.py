"""Being told to end: the command unwinds as on Ctrl-C, so that it deletes its drafts and temporary files."""

import contextlib
import os
import signal
from collections.abc import Iterator

_GRACE = 10  # seconds to unwind in, after which SIGALRM ends the process


@contextlib.contextmanager
def unwinding() -> Iterator[None]:
    """The process still ends by the signal. One that is ignored, as under `nohup`, stays so."""
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        if number != signal.SIGTERM and signal.getsignal(signal.SIGTERM) not in (stop, signal.SIG_IGN):
            signal.raise_signal(signal.SIGTERM)  # a server has its own way to stop, and then raises that again
        elif not signal.alarm(_GRACE):  # only once, though a closing terminal sends two
            raise SystemExit(128 + number)

    endings = (signal.SIGTERM, signal.SIGHUP) if os.name == "posix" else ()
    handled = [number for number in endings if signal.getsignal(number) == signal.SIG_DFL]
    for number in handled:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
