"""Which account is at the other end of a connection on this machine, and what it may do with a file. For Linux."""

import ipaddress
import os
import sys
from pathlib import Path

Endpoint = tuple[str, int]  # an address and a port
_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))  # a client of an IPv4 address may be in either


def caller(client: Endpoint, server: Endpoint) -> int | None:
    """The user id of the client's socket, or None if it has been closed or is on another machine.

    Raises `OSError` where the system does not tell.
    """
    wanted, port, is_listed = (_plain(*client), _plain(*server)), f":{server[1]:04X}", False
    for table in filter(Path.exists, _TABLES):
        for line in table.read_text().splitlines()[1:]:
            _, local, remote, *_, user, _, inode = line.split()[:10]
            is_listed |= local.endswith(port)
            is_open = inode != "0"  # a closed socket is listed as root's
            if is_open and remote.endswith(port) and (_parsed(local), _parsed(remote)) == wanted:
                return int(user)
    if not is_listed:
        raise OSError("The system does not list its sockets.")
    return None


def _parsed(endpoint: str) -> Endpoint:
    """The table has each 32 bits of an address as a number, in the machine's own order of bytes."""
    digits, port = endpoint.split(":")
    words = (int(digits[at : at + 8], 16).to_bytes(4, sys.byteorder) for at in range(0, len(digits), 8))
    return _plain(b"".join(words), int(port, 16))


def _plain(address: str | bytes, port: int) -> Endpoint:
    ip = ipaddress.ip_address(address)
    return str(getattr(ip, "ipv4_mapped", None) or ip), port


def may(user: int, mode: int, path: Path) -> bool:
    """Whether the modes of a file, and of the folders above it, give a user `os.R_OK` or `os.W_OK`."""
    import pwd

    try:
        account = pwd.getpwuid(user)
        groups = os.getgrouplist(account.pw_name, account.pw_gid)
    except KeyError:
        groups = []

    def allows(each: Path, wanted: int) -> bool:
        status = each.stat()
        shift = 6 if status.st_uid == user else 3 if status.st_gid in groups else 0
        return status.st_mode >> shift & wanted == wanted

    path = path.resolve()
    return user == 0 or (allows(path, mode) and all(allows(folder, os.X_OK) for folder in path.parents))
