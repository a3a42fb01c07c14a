"""The HTTP client for the services that a user names: Wikidata and chat endpoints.

What is sent goes to the address that the user gave, and nowhere else: no redirect is followed, no proxy leads to this
machine, and no login is taken from `.netrc`. A failure that may pass is a `TransientError`, on which `retried` tries
again. Each service raises its own too, since both report some in the body of a reply whose status is 200.
"""

import json
import re
import urllib.parse
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from time import monotonic, sleep
from typing import Any, TypeVar

_T = TypeVar("_T")
_CONNECTING = 10  # seconds
_LARGEST_BODY = 64 << 20  # bytes; Wikidata stops at 12 MB, before JSON's escapes
_THIS_MACHINE = re.compile(r"localhost|127\.[\d.]+|::1|0\.0\.0\.0")


class RequestError(Exception):
    """What the server did, in words that can follow its address. The caller adds the remedy."""


class UnreachableError(RequestError):
    """There is no connection."""


class TransientError(RequestError):
    """A failure that may pass. `wait` is how many seconds the server asks for."""

    def __init__(self, trouble: str, wait: float = 0) -> None:
        super().__init__(trouble)
        self.wait = wait


class TimedOutError(TransientError):
    """The reply took too long."""


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def is_transient(self) -> bool:
        return self.status in (408, 429) or self.status >= 500

    @property
    def redirect(self) -> str:
        """Where the server points instead, less the query, which may repeat what was sent."""
        return self.headers.get("Location", "").partition("?")[0] if 300 <= self.status < 400 else ""

    @property
    def retry_after(self) -> float:
        """Seconds. The header has a number or a date."""
        import urllib3

        try:
            return urllib3.Retry().parse_retry_after(self.headers.get("Retry-After", "0"))
        except (urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
            return 0

    def json(self) -> Any:
        """None if the body is not JSON."""
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            return None


def is_address(url: str) -> bool:
    """Whether this is a web address with no login, query or fragment.

    >>> is_address("http://localhost:8080/v1"), is_address("localhost:8080"), is_address("http://localhost/?key=1")
    (True, False, False)
    """
    try:
        parts = urllib.parse.urlsplit(url)
        has_host = bool(parts.hostname and parts.hostname.encode("idna")) and parts.port != 0
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and has_host and url.isprintable() and set(url).isdisjoint(" @?#")


def send(method: str, url: str, timeout: float, **request: Any) -> Response:
    """One request, with requests' `headers`, `params` or `json`. Raises `RequestError`.

    The `timeout` is for the whole reply, so that one which trickles in also ends.
    """
    import requests
    import urllib3

    host = urllib.parse.urlsplit(url).hostname or ""
    deadline, body = monotonic() + timeout, bytearray()
    try:
        with requests.request(
            method,
            url,
            auth=lambda prepared: prepared,
            proxies={"no_proxy": host} if _THIS_MACHINE.fullmatch(host) else None,
            allow_redirects=False,
            timeout=(_CONNECTING, timeout),
            stream=True,
            **request,
        ) as response:
            while piece := response.raw.read1(1 << 16, decode_content=True):
                body += piece
                if len(body) > _LARGEST_BODY:
                    raise RequestError(f"sent a reply of over {_LARGEST_BODY >> 20} MB")
                if monotonic() > deadline:
                    raise requests.ReadTimeout
            return Response(response.status_code, response.headers, bytes(body))
    except (requests.ReadTimeout, urllib3.exceptions.ReadTimeoutError) as error:
        raise TimedOutError(f"did not reply within {timeout:g} seconds") from error
    except (urllib3.exceptions.DecodeError, ValueError) as error:
        raise RequestError("sent a malformed reply") from error
    except (OSError, urllib3.exceptions.HTTPError) as error:
        if any(isinstance(each, urllib3.exceptions.ProtocolError) for each in (error, *error.args)):
            raise TransientError("broke off its reply") from error
        raise UnreachableError(f"cannot be reached ({reason(error)})") from error


def retried(attempt: Callable[[], _T], retries: int, first_wait: float, longest_wait: float) -> _T:
    """What `attempt` returns. After a `TransientError` it is called again, up to `retries` times.

    The waits double, and are never shorter than the server asks. If it asks for more than the longest, that is the
    last try. The last error is raised, with the reason for giving up added to its words.
    """
    import tenacity

    doubling = tenacity.wait_exponential(multiplier=first_wait, max=longest_wait)

    def asked(state: Any) -> float:
        return float(state.outcome.exception().wait)

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(TransientError),
        wait=lambda state: max(doubling(state), asked(state)),
        stop=lambda state: state.attempt_number > retries or asked(state) > longest_wait,
        sleep=sleep,
        reraise=True,
    )
    try:
        return retrying(attempt)
    except TransientError as error:
        if error.wait > longest_wait:
            error.args = (f"{error}, and asks for a wait of {error.wait:.0f} seconds",)
        elif retries:
            error.args = (f"{error}, in {retries + 1} tries",)
        raise


def reason(error: BaseException) -> str:
    """The system's own words for what lies at the bottom of a client's exceptions."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return getattr(error, "strerror", None) or type(error).__name__
