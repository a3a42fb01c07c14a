"""The process that reads uploads into a store.

Each line of its input is a file and its name, in JSON. It replies with lines of "progress", and then with one
"report" or "message".
"""

import dataclasses
import json
import os
import signal
import sys
from pathlib import Path

from hopstone.collection import Collection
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

    for file, name in map(json.loads, sys.stdin):
        try:
            with Collection(store, create=False) as collection, Path(file).open("rb") as stream:
                report = collection.add_stream(stream, name, progress=progress)
            reply("report", dataclasses.asdict(report))
        except HopstoneError as error:
            reply("message", str(error))


def _leave(*_: object) -> None:
    """By an exception, so that any workers are stopped on the way out."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit()


if __name__ == "__main__":
    main(sys.argv[1])
