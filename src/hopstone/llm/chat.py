"""One prompt to an OpenAI-compatible endpoint, and its reply.

A request that times out, is turned away as one too many, meets a server's fault or comes back empty is sent again,
after a wait that doubles each time and is never shorter than the server's `Retry-After`.
"""

import itertools
import json
import re
import urllib.parse
from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic, sleep
from typing import Any

import requests
import urllib3

from hopstone.llm.endpoint import KEY_VARIABLE, LanguageModel, LanguageModelError, chat_address, key

_LONGEST_WAIT = 60  # seconds
_LARGEST_REPLY = 4 << 20  # bytes
_ROOM_TO_THINK = 4096  # tokens, for a model that spends a short allowance before it says anything
_THINKING = re.compile(r"\A.*</think>|<think>.*\Z", re.DOTALL)
_CHECK = "Check the address, which usually ends in /v1, and the model's name."


@dataclass(frozen=True)
class Reply:
    """What the model said. It `is_cut` if it ran out of tokens."""

    text: str
    is_cut: bool


class NoReplyError(LanguageModelError):
    """The endpoint works, but the model had nothing to say to this prompt."""


class _PassingError(Exception):
    """A failure that may pass. `wait` is how many seconds the server asks for."""

    def __init__(self, trouble: str, remedy: str = "Try again later.", wait: float = 0, is_empty: bool = False) -> None:
        self.trouble, self.remedy, self.wait, self.is_empty = trouble, remedy, wait, is_empty


def reply(llm: LanguageModel, prompt: str, tokens: int, examples: Sequence[tuple[str, str]] = ()) -> Reply:
    """The model's likeliest reply, of at most so many tokens. Raises `LanguageModelError`.

    The `examples` are prompts with their replies, which the model is shown as the conversation so far.
    """
    turns = [*itertools.chain.from_iterable(examples), prompt]
    messages = [{"role": "assistant" if i % 2 else "user", "content": turn} for i, turn in enumerate(turns)]
    tries = 0
    while True:
        tries += 1
        try:
            found = _reply(llm, messages, tokens)
            if not found.text and found.is_cut and tokens < _ROOM_TO_THINK:
                found = _reply(llm, messages, tokens := _ROOM_TO_THINK)
            if found.text:
                return found
            raise _PassingError("gave an empty reply", "Check that the model is one for chat.", is_empty=True)
        except _PassingError as error:
            if error.wait > _LONGEST_WAIT:
                how = f", and asks for a wait of {error.wait:.0f} seconds"
            elif tries > llm.retries:
                how = f", in {tries} tries" if tries > 1 else ""
            else:
                sleep(max(error.wait, min(2 ** (tries - 1), _LONGEST_WAIT)))
                continue
            kind = NoReplyError if error.is_empty else LanguageModelError
            raise kind(f"{llm.url} {error.trouble}{how}. {error.remedy}") from None


def _reply(llm: LanguageModel, messages: list[dict[str, str]], tokens: int) -> Reply:
    request = {"model": llm.model, "messages": messages, "stream": False}
    response, body = _post(llm, request | {"max_tokens": tokens, "temperature": 0})
    if response.status_code == 400 and re.search(rb"max_completion_tokens|temperature", body):
        response, body = _post(llm, request | {"max_completion_tokens": tokens})  # what reasoning models ask for
    try:
        content = json.loads(body)
    except (ValueError, RecursionError):
        content = None
    if response.status_code != 200:
        raise _refusal(llm, response, _account(llm, content))
    try:
        choice = content["choices"][0] if content["choices"] != [] else {"message": {}}
        said = choice["message"].get("content") or choice["message"].get("refusal") or ""
        text = "".join(part.get("text", "") for part in said) if isinstance(said, list) else said
        text = _without_key(llm, _THINKING.sub("", text).strip()).encode(errors="replace").decode()
        return Reply(text, choice.get("finish_reason") == "length")
    except (AttributeError, LookupError, TypeError):
        flaw = "is not JSON" if content is None else f"is not a chat completion{_account(llm, content)}"
        raise LanguageModelError(f"The reply from {llm.url} {flaw}. {_CHECK}") from None


def _post(llm: LanguageModel, request: dict[str, Any]) -> tuple[requests.Response, bytes]:
    """Quotes go to the address that the user gave: no redirect is followed, and no proxy leads to this machine."""
    secret, deadline, body = key(llm), monotonic() + llm.timeout, b""
    with requests.Session() as session:
        session.trust_env = urllib.parse.urlsplit(llm.url).hostname not in ("localhost", "127.0.0.1", "::1", "0.0.0.0")
        session.headers.update({"Authorization": f"Bearer {secret}"} if secret else {})
        session.auth = lambda prepared: prepared  # or else a login in .netrc would take the key's place
        try:
            with session.post(
                chat_address(llm), json=request, timeout=llm.timeout, allow_redirects=False, stream=True
            ) as response:
                while piece := response.raw.read1(1 << 16, decode_content=True):
                    body += piece
                    if len(body) > _LARGEST_REPLY:
                        raise LanguageModelError(f"The reply from {llm.url} is too long to be one of chat. {_CHECK}")
                    if monotonic() > deadline:
                        raise requests.Timeout
                return response, body
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            raise _breakdown(llm, error) from None


def _breakdown(llm: LanguageModel, error: BaseException) -> Exception:
    if isinstance(error, requests.Timeout | urllib3.exceptions.ReadTimeoutError):
        return _PassingError(f"did not reply within {llm.timeout:g} seconds", "Try a smaller model, or again later.")
    if any(isinstance(each, urllib3.exceptions.ProtocolError) for each in (error, *error.args)):
        return _PassingError("broke off its reply", "Check that the server is running, and speaks HTTP there.")
    while cause := error.__cause__ or error.__context__:
        error = cause
    reason = getattr(error, "strerror", None) or type(error).__name__
    return LanguageModelError(f"{llm.url} cannot be reached ({reason}). Check the address, and that the server runs.")


def _refusal(llm: LanguageModel, response: requests.Response, account: str) -> Exception:
    status = response.status_code
    trouble = f"answered HTTP {status}{account}"
    if status in (408, 429) or status >= 500:
        try:
            wait = urllib3.Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
        except (urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
            wait = 0
        return _PassingError(trouble, wait=wait)
    if response.is_redirect:
        target = _without_key(llm, response.headers["Location"].partition("?")[0])
        return LanguageModelError(f"{llm.url} redirects to {target}. If you trust that address, give it instead.")
    remedy = f"Set {KEY_VARIABLE} to a key that it accepts." if status in (401, 403) else _CHECK
    return LanguageModelError(f"{llm.url} {trouble}. {remedy}")


def _account(llm: LanguageModel, content: Any) -> str:
    """The server's own words about an error, in brackets."""
    error = (content.get("error") or content.get("detail")) if isinstance(content, dict) else None
    message = error.get("message") if isinstance(error, dict) else error
    return f" ({' '.join(_without_key(llm, message).split())[:200].rstrip('.')})" if isinstance(message, str) else ""


def _without_key(llm: LanguageModel, text: str) -> str:
    """A server may repeat the key that it refuses. A stand-in such as "x" or "none" is no secret."""
    return text.replace(secret, "[the key]") if len(secret := key(llm)) > 6 else text
