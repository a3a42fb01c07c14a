"""Sharing out the cores: numpy keeps to one thread, and a model reads several texts at once."""

import contextlib
import functools
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

Output = TypeVar("Output")


def side_by_side(model: Callable[[str], Output], texts: Iterable[str]) -> dict[str, Output]:
    """A text is too short for its own products to keep every core busy. Each is still a batch of its own."""
    texts = list(texts)
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return dict(zip(texts, threads.map(model, texts), strict=True))


@contextlib.contextmanager
def one_thread() -> Iterator[None]:
    """numpy's threads gain nothing on products as small as ours. They spin, and take the cores from the next model."""
    with _thread_pools().limit(limits=1, user_api="blas"):
        yield


@functools.cache
def _thread_pools() -> Any:
    import numpy  # noqa: F401  (only libraries that are loaded are found)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
