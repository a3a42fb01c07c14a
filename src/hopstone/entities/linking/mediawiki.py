"""Calling a MediaWiki API as Wikimedia asks its clients to.

Requests go one at a time with a pause between them, say who is asking, and back off when they are turned away. They
carry no `maxlag`, which is for bots that edit: Wikidata counts the lag of its query service in it, often for hours.
"""

from importlib.metadata import version
from time import sleep
from typing import Any

from hopstone.errors import FetchError, InputError
from hopstone.system import network

# All in seconds.
_PAUSE = 0.3  # Wikimedia allows 200 requests a minute to a client that gives a contact
_TIMEOUT = 60
_FIRST_WAIT, _LONGEST_WAIT = 5, 300

_RETRIES = 4
_BUSY_CODES = ("ratelimited", "readonly", "cirrussearch-", "internal_api_error_")  # how each begins
_CHECK_ADDRESS = "Check that --endpoint is the address of a Wikibase's api.php."


class RefusalError(FetchError):
    """The API understood a request and refused it. `details` is its own account, which has a "code"."""

    def __init__(self, endpoint: str, details: dict[str, Any]) -> None:
        account = " ".join(f"{details.get('code')}: {details.get('info', '')}".split())[:200]
        super().__init__(f"{endpoint} refused a request ({account}). {_CHECK_ADDRESS}")
        self.details = details


class TruncatedError(FetchError):
    """A reply was larger than the API allows, so it left a part out."""


class Api:
    """The `api.php` at `endpoint`. `contact` is an e-mail address or a web page, for the server's keepers."""

    def __init__(self, endpoint: str, contact: str | None = None) -> None:
        if not network.is_address(endpoint):
            raise InputError(f'"{endpoint}" is not the address of an API. Give one like https://HOST/w/api.php.')
        if contact and not (contact.isascii() and contact.isprintable()):
            raise InputError(f"The contact {contact!r} is not one line of ASCII. Give an e-mail or a web address.")
        self.endpoint = endpoint
        agent = [f"Hopstone/{version('hopstone')}", *([f"({contact})"] if contact else []), "python-requests"]
        self._headers = {"User-Agent": " ".join(agent)}

    def get(self, action: str, parameters: dict[str, Any]) -> dict[str, Any]:
        """The whole reply to one request. Raises `FetchError`, after several tries if the trouble may pass."""
        query = {"action": action, **parameters, "format": "json"}
        sleep(_PAUSE)
        try:
            return network.retried(lambda: self._try(query), _RETRIES, _FIRST_WAIT, _LONGEST_WAIT)
        except network.RequestError as error:
            raise FetchError(f"{self.endpoint} {error}. {_remedy(error)}") from error

    def malformed(self, flaw: str) -> FetchError:
        """The error for a reply that is not what the API's documentation promises."""
        return FetchError(f"The reply from {self.endpoint} {flaw}. {_CHECK_ADDRESS}")

    def _try(self, query: dict[str, Any]) -> dict[str, Any]:
        response = network.send("GET", self.endpoint, _TIMEOUT, params=query, headers=self._headers)
        if response.status != 200:
            raise self._status_error(response)
        if (reply := response.json()) is None:
            raise self.malformed("is not JSON")
        if not isinstance(reply, dict) or not isinstance(refusal := reply.get("error", {}), dict):
            raise self.malformed("is not in MediaWiki's format")
        if str(refusal.get("code")).startswith(_BUSY_CODES):
            raise network.TransientError(f"is busy ({refusal['code']})", response.retry_after)
        if refusal:
            raise RefusalError(self.endpoint, refusal)
        if is_truncated(reply):
            raise TruncatedError(
                f"{self.endpoint} cut its reply short. Ask its keepers to raise $wgAPIMaxResultSize, "
                "or load a dump with `hopstone kb add`."
            )
        return reply

    def _status_error(self, response: network.Response) -> Exception:
        trouble = f"answered HTTP {response.status}"
        if response.is_transient:
            return network.TransientError(trouble, response.retry_after)
        if response.redirect:
            return FetchError(f"{self.endpoint} redirects to {response.redirect}. Give that as --endpoint.")
        remedy = "Say who is asking with --contact." if response.status == 403 else _CHECK_ADDRESS
        return FetchError(f"{self.endpoint} {trouble}. {remedy}")


def is_truncated(reply: dict[str, Any]) -> bool:
    """Such a reply claims success, and only has a warning to show for what it lacks.

    >>> is_truncated({"warnings": {"result": {"*": "This result was truncated ..."}}, "entities": {}, "success": 1})
    True
    """
    return isinstance(warnings := reply.get("warnings"), dict) and "result" in warnings


def _remedy(error: network.RequestError) -> str:
    if isinstance(error, network.TransientError):
        return "Run `hopstone kb fetch` later; it goes on from here."
    if isinstance(error, network.UnreachableError):
        return "Check the network and the address, or load a file with `hopstone kb add`."
    return _CHECK_ADDRESS
