"""Files that callers send, and their progress.

They wait in a spool, and are read one at a time by another process. So the server stays quick meanwhile,
survives a file that crashes its reader, and gets the memory back afterwards.
"""

import asyncio
import contextlib
import dataclasses
import itertools
import json
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter

from hopstone.apps.web.spool import Spool
from hopstone.errors import StoreError
from hopstone.records import AddReport

_REMEMBERED = 500  # uploads that have finished
_IDLE = 60  # seconds without work, after which the reading process is let go
_PATIENCE = 5  # seconds for it to stop when told to
_DIED = "The process that was reading it stopped, perhaps for lack of memory. Send the file again, or split it."


@dataclass(frozen=True)
class Upload:
    """`progress` runs from 0 to 1. Once it is done it has a `report`, or a `message` that says why there is none."""

    id: int
    name: str
    state: Literal["waiting", "reading", "done"] = "waiting"
    progress: float = 0
    report: AddReport | None = None
    message: str | None = None


@dataclass(frozen=True)
class _Waiting:
    """`options` are the arguments of `add_stream`."""

    id: int
    place: range
    options: dict[str, object]


class Uploads:
    def __init__(self, store: Path) -> None:
        self._store = store
        self._spool = Spool()
        self._ids = itertools.count(time.time_ns() // 1000)  # so that none is given again after a restart
        self._uploads: dict[int, Upload] = {}
        self._waiting: queue.SimpleQueue[_Waiting | None] = queue.SimpleQueue()
        self._reader: subprocess.Popen[bytes] | None = None
        self._is_closed = False
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def all(self) -> list[Upload]:
        """Newest first."""
        return list(self._uploads.values())[::-1]

    def get(self, id: int) -> Upload | None:
        return self._uploads.get(id)

    async def receive(self, name: str, chunks: AsyncIterator[bytes], **options: object) -> Upload:
        """The name becomes the document's id. It is never used as a path."""
        try:
            with tempfile.TemporaryFile() as file:
                async for chunk in chunks:
                    file.write(chunk)
                place = await asyncio.to_thread(self._spool.put, file)
        except OSError as error:
            remedy = "Check the free space in the server's temporary folder."
            raise StoreError(f"{name} could not be received ({error.strerror}). {remedy}") from error
        upload = Upload(next(self._ids), name)
        for old in [each for each in self.all() if each.state == "done"][_REMEMBERED:]:
            del self._uploads[old.id]
        self._uploads[upload.id] = upload
        self._waiting.put(_Waiting(upload.id, place, {"name": name, **options}))
        return upload

    def close(self) -> None:
        """Stop at once. A document is stored whole or not at all, so that harms nothing."""
        self._is_closed = True
        self._waiting.put(None)
        for stop in (subprocess.Popen.terminate, subprocess.Popen.kill):
            if reader := self._reader:
                stop(reader)
            self._thread.join(_PATIENCE)
        self._spool.close()

    def _work(self) -> None:
        while not self._is_closed:
            try:
                upload = self._waiting.get(timeout=_IDLE)
            except queue.Empty:
                upload = None
            if upload is None:
                self._dismiss()
            else:
                self._update(upload.id, state="reading")
                outcome = self._read(upload)
                self._spool.release()
                self._update(upload.id, state="done", progress=1, **outcome)
        self._dismiss()

    def _read(self, upload: _Waiting) -> dict[str, Any]:
        with contextlib.suppress(OSError, ValueError):  # a broken pipe, or half a line
            command = [sys.executable, "-P", "-m", "hopstone.apps.web.upload_worker", str(self._store)]
            pipe = subprocess.PIPE
            reader = self._reader = self._reader or subprocess.Popen(command, stdin=pipe, stdout=pipe)
            assert reader.stdin and reader.stdout
            reader.stdin.write(json.dumps([len(upload.place), upload.options]).encode() + b"\n")
            reader.stdin.writelines(self._spool.chunks(upload.place))
            reader.stdin.flush()
            for kind, value in map(json.loads, reader.stdout):
                if kind != "progress":
                    return {kind: TypeAdapter(AddReport).validate_python(value) if kind == "report" else value}
                self._update(upload.id, progress=value)
        self._dismiss()
        return {"message": _DIED}

    def _dismiss(self) -> None:
        if self._reader:
            self._reader.communicate()  # it ends when its input does
            self._reader = None

    def _update(self, id: int, **changes: Any) -> None:
        self._uploads[id] = dataclasses.replace(self._uploads[id], **changes)
