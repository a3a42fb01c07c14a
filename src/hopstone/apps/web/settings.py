"""What the person who starts the server decides. A caller can change none of it."""

import ipaddress
from dataclasses import dataclass
from pathlib import Path

from hopstone.errors import InputError
from hopstone.system.controls import require_utf8

_SHORTEST_TOKEN = 16


@dataclass(frozen=True)
class Settings:
    """`names` are further names by which callers know the machine. `timeout` is SPARQL's, in seconds."""

    store: Path
    host: str = "127.0.0.1"
    port: int = 8737
    token: str | None = None
    names: tuple[str, ...] = ()
    timeout: float = 30
    largest_upload: int = 100_000_000  # bytes
    most_rows: int = 100_000  # of a SPARQL result

    def __post_init__(self) -> None:
        require_utf8(self.host, *self.names)
        if self.token and not self.token.isprintable():
            raise InputError("The token has a control character, or a byte that is not UTF-8. Give another.")
        remedy = f"Give a secret of {_SHORTEST_TOKEN} characters or more in HOPSTONE_TOKEN, or with --token."
        strangers = [name for name in (self.host, *self.names) if not is_loopback(name)]
        if strangers and self.token is None:
            raise InputError(f'Serving as "{strangers[0]}" lets other machines in, so it needs a token. {remedy}')
        if self.token is not None and len(self.token) < _SHORTEST_TOKEN:
            raise InputError(f"The token is short enough to guess. {remedy}")


def address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """The IP address that a host is written as, or None if it is a name."""
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    return host.lower() == "localhost" or ((ip := address(host)) is not None and ip.is_loopback)
