"""The process that reads uploads into a store.

For each upload its input has a line of JSON, with a size and the arguments of `add_stream`, and then that many bytes.
It replies with lines of "progress", and then with one "report" or "message".
"""

import contextlib
import dataclasses
import json
import os
import signal
import sys
import tempfile

from hopstone.api.collection import Collection
from hopstone.apps.web.spool import CHUNK
from hopstone.errors import HopstoneError


def main(store: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server deals with Ctrl-C
    signal.signal(signal.SIGTERM, _leave)
    sys.modules.setdefault("torch", None)  # type: ignore[arg-type]  # spaCy would import it, for nothing
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # so that nothing a library prints is taken for a reply

    def reply(kind: str, value: object) -> None:
        print(json.dumps([kind, value]), file=replies, flush=True)

    def progress(done: float, total: int | None) -> None:
        reply("progress", round(min(done / (total or 1), 1), 3))

    for size, options in map(json.loads, sys.stdin.buffer):
        with tempfile.TemporaryFile() as stream:
            while chunk := sys.stdin.buffer.read(min(CHUNK, size - stream.tell())):
                stream.write(chunk)
            if stream.tell() < size:  # the server has died, and half a file must replace nothing
                return
            stream.seek(0)
            try:
                with Collection(store, create=False) as collection:
                    report = collection.add_stream(stream, progress=progress, **options)
                reply("report", dataclasses.asdict(report))
            except HopstoneError as error:
                reply("message", str(error))


def _leave(*_: object) -> None:
    """By an exception, so that any workers are stopped on the way out."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit()


if __name__ == "__main__":
    with contextlib.suppress(BrokenPipeError):  # the server has died
        main(sys.argv[1])
