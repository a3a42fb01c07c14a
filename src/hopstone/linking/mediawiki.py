"""Calling a MediaWiki API as Wikimedia asks its clients to.

Requests go one at a time with a pause between them, say who is asking, accept gzip, and carry `maxlag`, so that a
server which is behind can turn them away. One that is turned away is sent again after a wait that doubles each
time, and is never shorter than the server's `Retry-After`.
"""

import email.utils
import gzip
import http.client
import json
import urllib.error
import urllib.parse
import urllib.request
import zlib
from importlib.metadata import version
from time import sleep, time
from typing import Any

from hopstone.errors import FetchError, InputError

# All in seconds.
_PAUSE = 0.3  # Wikimedia allows 200 requests a minute to a client that gives a contact
_MAXLAG = 5
_TIMEOUT = 30
_BACK_OFF = (5, 10, 20, 40)
_LONGEST_WAIT = 300

_BUSY_STATUSES = {429, 500, 502, 503, 504}
_BUSY_CODES = {"maxlag", "ratelimited", "readonly"}
_CHECK_ADDRESS = "Check that --endpoint is the address of a Wikibase's api.php."


class RefusalError(FetchError):
    """The API understood a request and refused it. `details` is its own account, which has a "code"."""

    def __init__(self, endpoint: str, details: dict[str, Any]) -> None:
        account = " ".join(f"{details.get('code')}: {details.get('info', '')}".split())[:200]
        super().__init__(f"{endpoint} refused a request ({account}). {_CHECK_ADDRESS}")
        self.details = details


class _BusyError(Exception):
    """A failure that may pass. `wait` is how many seconds the server asks for."""

    def __init__(self, reason: str, retry_after: str | None = None) -> None:
        super().__init__(reason)
        self.wait = _seconds(retry_after or "0")


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """Names go to the address that the user gave, and to no other."""

    def redirect_request(self, *_: object) -> None:
        return None


class Api:
    """The `api.php` at `endpoint`. `contact` is an e-mail address or a web page, for the server's keepers."""

    def __init__(self, endpoint: str, contact: str | None = None) -> None:
        if not _is_address(endpoint):
            raise InputError(f'"{endpoint}" is not the address of an API. Give one like https://HOST/w/api.php.')
        if contact and not (contact.isascii() and contact.isprintable()):
            raise InputError(f"The contact {contact!r} is not one line of ASCII. Give an e-mail or a web address.")
        self.endpoint = endpoint
        agent = [f"Hopstone/{version('hopstone')}", *([f"({contact})"] if contact else []), "Python-urllib"]
        self._opener = urllib.request.build_opener(_NoRedirects)
        self._opener.addheaders = [("User-Agent", " ".join(agent)), ("Accept-Encoding", "gzip")]

    def get(self, action: str, parameters: dict[str, Any]) -> dict[str, Any]:
        """The reply to one request. Raises `FetchError`, after several tries if the trouble may pass."""
        query = urllib.parse.urlencode({"action": action, **parameters, "format": "json", "maxlag": _MAXLAG})
        sleep(_PAUSE)
        tries = 0
        while True:
            tries += 1
            try:
                return self._try(f"{self.endpoint}?{query}")
            except _BusyError as busy:
                sleep(self._wait(busy, tries))

    def malformed(self, flaw: str) -> FetchError:
        """The error for a reply that is not what the API's documentation promises."""
        return FetchError(f"The reply from {self.endpoint} {flaw}. {_CHECK_ADDRESS}")

    def _wait(self, busy: _BusyError, tries: int) -> float:
        if busy.wait > _LONGEST_WAIT:
            trouble = f"{busy}, and asks for a wait of {busy.wait / 60:.0f} minutes"
        elif tries > len(_BACK_OFF):
            trouble = f"{busy}, in {tries} tries"
        else:
            return max(busy.wait, _BACK_OFF[tries - 1])
        raise FetchError(f"{self.endpoint} {trouble}. Run `hopstone kb fetch` later; it goes on from here.") from busy

    def _try(self, url: str) -> dict[str, Any]:
        body, headers = self._download(url)
        try:
            reply = json.loads(gzip.decompress(body) if headers["Content-Encoding"] == "gzip" else body)
        except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise self.malformed("is not JSON") from error
        if not isinstance(reply, dict) or not isinstance(refusal := reply.get("error", {}), dict):
            raise self.malformed("is not in MediaWiki's format")
        if str(refusal.get("code")) in _BUSY_CODES:  # these come with the status 200
            raise _BusyError(f"is busy ({refusal['code']})", headers["Retry-After"])
        if refusal:
            raise RefusalError(self.endpoint, refusal)
        return reply

    def _download(self, url: str) -> tuple[bytes, http.client.HTTPMessage]:
        try:
            with self._opener.open(url, timeout=_TIMEOUT) as response:
                return response.read(), response.headers
        except urllib.error.HTTPError as error:
            error.close()
            raise self._status_error(error) from error
        except (OSError, http.client.HTTPException) as error:
            cause = error.reason if isinstance(error, urllib.error.URLError) else error
            if isinstance(cause, TimeoutError):
                raise _BusyError(f"timed out after {_TIMEOUT} seconds") from error
            if isinstance(cause, ConnectionResetError | http.client.IncompleteRead):
                raise _BusyError("broke off its reply") from error
            if isinstance(cause, http.client.HTTPException):
                raise self.malformed("is not HTTP") from error
            raise FetchError(
                f"{self.endpoint} cannot be reached ({getattr(cause, 'strerror', None) or cause}). "
                "Check the network and the address, or load a file with `hopstone kb add`."
            ) from error

    def _status_error(self, error: urllib.error.HTTPError) -> Exception:
        status = f"answered HTTP {error.code}"
        if error.code in _BUSY_STATUSES:
            return _BusyError(status, error.headers["Retry-After"])
        if location := error.headers["Location"]:
            return FetchError(f"{self.endpoint} redirects to {location.partition('?')[0]}. Give that as --endpoint.")
        remedy = "Say who is asking with --contact." if error.code == 403 else _CHECK_ADDRESS
        return FetchError(f"{self.endpoint} {status}. {remedy}")


def _is_address(endpoint: str) -> bool:
    try:
        parts = urllib.parse.urlsplit(endpoint)
        has_host = bool(parts.hostname and parts.hostname.encode("idna")) and parts.port != 0
    except ValueError:
        return False
    is_plain = all("!" <= character <= "~" and character not in "?#@" for character in endpoint)
    return parts.scheme in ("http", "https") and has_host and is_plain


def _seconds(retry_after: str) -> float:
    """`Retry-After` is a number of seconds or a date.

    >>> _seconds("120"), _seconds("Sun, 06 Nov 1994 08:49:37 GMT"), _seconds("soon")
    (120.0, 0.0, 0.0)
    """
    if retry_after.strip().isdecimal():
        return float(retry_after)
    try:
        return max(email.utils.parsedate_to_datetime(retry_after).timestamp() - time(), 0.0)
    except ValueError:
        return 0.0
