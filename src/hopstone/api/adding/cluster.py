"""Joining a Ray cluster that the user has started, and making sure that it would analyse as this machine does."""

import contextlib
import ipaddress
import logging
import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

from hopstone.api.adding.recipe import recipe
from hopstone.errors import HopstoneError, InputError

_PATIENCE = 10  # seconds for the head node to answer
_STAY_ON_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}  # on any system; else Ray looks for a route to 8.8.8.8


@contextlib.contextmanager
def connected(address: str) -> Iterator[Any]:
    """The `ray` module, connected. A connection that the caller's own program has made is used, and left open."""
    host, port = _host_and_port(address)
    with _environment(_STAY_ON_LOOPBACK if _is_loopback(host) else {}):
        ray = _imported()
    if ray.is_initialized():
        if (held := ray.get_runtime_context().gcs_address) != address:
            raise InputError(f"This program is connected to Ray at {held}. Give that address, or call ray.shutdown().")
        yield ray
        return
    _knock(address, host, port)
    on_termination = signal.getsignal(signal.SIGTERM)
    try:
        _connect(ray, address)
        yield ray
    finally:
        ray.shutdown()
        if on_termination is not None and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, on_termination)  # Ray leaves its own behind


def edition() -> str:
    """All that two machines must share."""
    return f"Hopstone {version('hopstone')} (models: {recipe()})"


def errand() -> Callable[[str, bytes | None], Any]:
    """What a node runs: a pickled call, if its Hopstone is the one wanted. Otherwise it returns what the node has.

    The function is nested so that Ray sends its code and not its name, which a node without Hopstone could not find.
    """

    def hopstone(wanted: str, call: bytes | None) -> Any:
        import pickle

        try:
            from hopstone.api.adding.cluster import edition
            from hopstone.errors import ModelError

            found = edition()
        except (ImportError, OSError) as error:
            found = f"no working Hopstone ({error})"
        if found != wanted:
            return f"The Ray node {socket.gethostname()} has {found}, and this machine has {wanted}."
        try:
            return pickle.loads(call)() if call else None
        except ModelError as error:
            raise ModelError(f"On the Ray node {socket.gethostname()}: {error}") from error

    return hopstone


def _host_and_port(address: str) -> tuple[str, int]:
    """Ray takes other forms too, but "local" starts a cluster, and "auto" may mean "local"."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(f"//{address}")
        if parts.netloc == address and parts.hostname and parts.port:
            return parts.hostname, parts.port
    raise InputError(f'A Ray address is the HOST:PORT that `ray start --head` shows, not "{address}".')


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _imported() -> Any:
    try:
        import ray
    except ImportError as error:
        raise HopstoneError("Adding on a cluster needs Ray. Install it with `pip install 'hopstone[ray]'`.") from error
    return ray


def _knock(address: str, host: str, port: int) -> None:
    """Ray itself goes on trying for many minutes."""
    try:
        socket.create_connection((host, port), _PATIENCE).close()
    except OSError as error:
        raise HopstoneError(
            f"No Ray cluster answers at {address} ({error.strerror or error}). "
            "Check the address, or start one with `ray start --head`."
        ) from error


def _connect(ray: Any, address: str) -> None:
    try:
        with _environment({"RAY_gcs_server_port_wait_time_s": "1"}):  # one try, in case something else has the port
            ray.init(address, logging_level=logging.CRITICAL, log_to_driver=False)
    except (OSError, RuntimeError, ray.exceptions.RayError) as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0].partition(". ")[0].rstrip(".")
        raise HopstoneError(
            f"Could not join the Ray cluster at {address} ({cause}). This machine needs the cluster's token in "
            "~/.ray/auth_token and the same Ray and Python, and must be one of its nodes: "
            f"`ray start --address {address} --num-cpus 0`."
        ) from error


@contextlib.contextmanager
def _environment(defaults: dict[str, str]) -> Iterator[None]:
    added = {name: value for name, value in defaults.items() if name not in os.environ}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]
