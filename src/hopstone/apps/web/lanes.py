"""Calling `Collection` from a server.

A collection belongs to the thread that opened it, so calls queue up for threads that each have one. The queues are by
kind of work, so that nothing quick waits behind something slow. Each collection that searches loads the index for
itself, so a lane that does has one thread.
"""

import asyncio
import ctypes
import queue
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

from hopstone.api.collection import Collection

_T = TypeVar("_T")
_PATIENCE = 2  # seconds to wait, on closing, for a call that is under way
_HEAVY = 0.25  # seconds of work, after which a call may have left much freed memory behind


class Lane:
    def __init__(self, store: Path, threads: int) -> None:
        self._store = store
        self._calls: queue.SimpleQueue[tuple[Callable[[Collection], Any], Future[Any]] | None] = queue.SimpleQueue()
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in range(threads)]
        for thread in self._threads:
            thread.start()

    async def __call__(self, call: Callable[[Collection], _T]) -> _T:
        future: Future[_T] = Future()
        self._calls.put((call, future))
        return await asyncio.wrap_future(future)

    def close(self) -> None:
        for _ in self._threads:
            self._calls.put(None)
        for thread in self._threads:
            thread.join(_PATIENCE)

    def _work(self) -> None:
        collection = None
        for call, future in iter(self._calls.get, None):
            began = time.thread_time()
            if future.set_running_or_notify_cancel():
                try:
                    collection = collection or Collection(self._store, create=False)
                    future.set_result(call(collection))
                except Exception as error:
                    future.set_exception(error)
            if time.thread_time() - began > _HEAVY:
                _give_back_memory()
        if collection:
            collection.close()


class Lanes:
    def __init__(self, store: Path) -> None:
        self.browse = Lane(store, threads=3)
        self.search = Lane(store, threads=1)
        self.query = Lane(store, threads=1)  # the large models are never run by two threads at once
        self.files = Lane(store, threads=1)  # nor is PDFium
        self.sparql = Lane(store, threads=2)
        self.change = Lane(store, threads=1)  # which waits for any other writer to finish
        self.note = Lane(store, threads=1)  # which does not

    def close(self) -> None:
        for lane in vars(self).values():
            lane.close()


def _give_back_memory() -> None:
    """glibc keeps what each thread has freed, so updates of the RDF would otherwise swell the server by 100 MB."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
