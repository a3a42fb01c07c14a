"""Listening on a port."""

import socket

import uvicorn

from hopstone.apps.web.app import create_app
from hopstone.apps.web.settings import Settings, address
from hopstone.errors import InputError


class Server:
    """It has its port from the moment that it is made, so callers may connect to `url` before `run` begins."""

    def __init__(self, settings: Settings) -> None:
        host, ip = settings.host, address(settings.host)
        family = socket.AF_INET6 if ip and ip.version == 6 else socket.AF_INET
        try:
            self._socket = socket.create_server((host, settings.port), family=family)
        except OSError as error:
            cause = str(error.strerror).partition(" (while")[0]
            raise InputError(
                f"Hopstone cannot listen on {host}, port {settings.port} ({cause}). Choose another --port or --host."
            ) from error
        # Without this, each reply on a kept connection waits 40 ms between its head and its body.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        name = "localhost" if ip and ip.is_unspecified else f"[{host}]" if family == socket.AF_INET6 else host
        self.url = f"http://{name}:{self._socket.getsockname()[1]}/"
        config = uvicorn.Config(
            create_app(settings),
            log_level="warning",  # a log of requests would be a record of the user's questions
            http="h11",
            ws="none",
            proxy_headers=False,
            timeout_keep_alive=65,
            timeout_graceful_shutdown=3,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Until Ctrl-C, or `stop`."""
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
