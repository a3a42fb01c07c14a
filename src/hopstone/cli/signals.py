"""Being told to end: the command unwinds as on Ctrl-C, so that it deletes its drafts and temporary files."""

import contextlib
import os
import signal
from collections.abc import Iterator

_ENDINGS = (signal.SIGTERM, signal.SIGHUP) if os.name == "posix" else ()
_GRACE = 10  # seconds to unwind in, after which SIGALRM ends the process


@contextlib.contextmanager
def unwinding() -> Iterator[None]:
    """The process still ends by the signal. One that is ignored, as under `nohup`, stays so."""
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        if not received:  # a closing terminal sends two
            received.append(number)
            signal.alarm(_GRACE)
            raise SystemExit(128 + number)

    handled = [number for number in _ENDINGS if signal.getsignal(number) == signal.SIG_DFL]
    for number in handled:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
