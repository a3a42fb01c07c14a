"""One prompt to an OpenAI-compatible endpoint, and its reply.

Only a reply that the model finished counts. One that was cut off may be a reasoning model's thoughts, with nothing to
mark them as such: many chat templates put the opening `<think>` in the prompt. So it is asked for again with room to
think, or as much of that as the model's context allows.
"""

import itertools
import re
from collections.abc import Sequence
from typing import Any

from hopstone.query.llm import refusals
from hopstone.query.llm.endpoint import KEY_VARIABLE, LanguageModel, LanguageModelError, chat_address, key
from hopstone.system import network

_FIRST_WAIT, _LONGEST_WAIT = 1, 60  # seconds
_ROOM_TO_THINK = 4096  # tokens
_LONGEST_ACCOUNT = 300  # characters
_OUT_OF_TOKENS = ("length", "max_tokens", "model_length")
_THINKING = re.compile(
    r"\A.*(</(think|thinking|thought)>|\[/THINK\]|<\|channel\|>final<\|message\|>)"
    r"|(<(think|thinking|thought)>|\[THINK\]).*\Z",
    re.DOTALL,
)
_CHECK = "Check the address, which usually ends in /v1, and the model's name."
_THINK_LESS = "Choose a model that thinks less, or give it a longer context."


class NoReplyError(LanguageModelError):
    """The endpoint works, but the model finished no reply to this prompt."""


class _EmptyError(network.TransientError):
    """The model said nothing."""


class _TooLongError(LanguageModelError):
    """The prompt and the tokens allowed for the reply are more than the model takes."""


def reply(llm: LanguageModel, prompt: str, tokens: int, examples: Sequence[tuple[str, str]] = ()) -> str:
    """The model's likeliest reply, which should need at most so many tokens. Raises `LanguageModelError`.

    The `examples` are prompts with their replies, which the model is shown as the conversation so far.
    """
    turns = [*itertools.chain.from_iterable(examples), prompt]
    chat = _Chat(llm, [{"role": "assistant" if i % 2 else "user", "content": turn} for i, turn in enumerate(turns)])
    try:
        return network.retried(lambda: chat.finish(tokens), llm.retries, _FIRST_WAIT, _LONGEST_WAIT)
    except _EmptyError as error:
        raise NoReplyError(f"{llm.url} {error}. Check that the model is one for chat.") from None
    except network.RequestError as error:
        raise LanguageModelError(f"{llm.url} {error}. {_remedy(error)}") from None


class _Chat:
    """A request, which is reworded if the server objects to its settings."""

    def __init__(self, llm: LanguageModel, messages: list[dict[str, str]]) -> None:
        self._llm = llm
        self._request = {"model": llm.model, "messages": messages, "stream": False, "temperature": 0}
        self._limit = "max_tokens"

    def finish(self, tokens: int) -> str:
        text, room = self._complete(tokens), _ROOM_TO_THINK
        while text is None and room > tokens:
            try:
                text = self._complete(room)
                break
            except _TooLongError:
                room //= 2
            except network.TimedOutError as error:  # it would only think as long again
                raise NoReplyError(f"{self._llm.url} was cut short, and then {error}. {_THINK_LESS}") from None
        if text is None:
            raise NoReplyError(
                f"The reply from {self._llm.url} was cut short at {max(room, tokens)} tokens. {_THINK_LESS}"
            )
        return text

    def _complete(self, tokens: int) -> str | None:
        """What the model says, or None if that needs more tokens."""
        llm, secret = self._llm, key(self._llm)
        headers = {"Authorization": f"Bearer {secret}"} if secret else {}
        request = self._request | {self._limit: tokens}
        response = network.send("POST", chat_address(llm), llm.timeout, json=request, headers=headers)
        if response.status == 200:
            return _said(llm, response)
        complaint = refusals.complaint(_account(llm, response)) if response.status in (400, 413, 422) else None
        if complaint == "too few tokens":
            return None
        if complaint == "max_tokens" and self._limit == "max_tokens":
            self._limit = "max_completion_tokens"
            self._request.pop("temperature", None)  # the models that want the one refuse the other
        elif complaint == "temperature" and "temperature" in self._request:
            del self._request["temperature"]
        else:
            raise _refusal(llm, response, complaint)
        return self._complete(tokens)


def _said(llm: LanguageModel, response: network.Response) -> str | None:
    content = response.json()
    try:
        choice = content["choices"][0] if content["choices"] != [] else {"message": {}}
        ending = str(choice.get("finish_reason")).lower()
        text = _THINKING.sub("", _text(choice.get("message") or {})).strip()
    except (AttributeError, LookupError, TypeError):
        flaw = "is not JSON" if content is None else f"is not a chat completion{_quoted(llm, response)}"
        raise LanguageModelError(f"The reply from {llm.url} {flaw}. {_CHECK}") from None
    if ending in _OUT_OF_TOKENS:
        return None
    if ending == "content_filter":
        raise NoReplyError(f"The content filter of {llm.url} stopped the reply. Choose another endpoint.")
    if ending in ("error", "abort"):
        raise network.TransientError("broke off its reply")
    if not text:
        raise _EmptyError("gave an empty reply")
    return _without_key(llm, text).encode(errors="replace").decode()


def _text(message: dict[str, Any]) -> Any:
    """The content is a string, or a list of parts, of which some may be thoughts."""
    said = message.get("content") or message.get("refusal") or ""
    if isinstance(said, list):
        return "".join(part.get("text", "") for part in said if part.get("type", "text") == "text")
    return said


def _refusal(llm: LanguageModel, response: network.Response, complaint: refusals.Complaint | None) -> Exception:
    trouble = f"answered HTTP {response.status}{_quoted(llm, response)}"
    if response.is_transient:
        return network.TransientError(trouble, response.retry_after)
    if response.redirect:
        target = _without_key(llm, response.redirect)
        return LanguageModelError(f"{llm.url} redirects to {target}. If you trust that address, give it instead.")
    if response.status == 413 or complaint == "too many tokens":
        return _TooLongError(f"{llm.url} {trouble}. Give the model a longer context, or choose one that has it.")
    if response.status in (401, 403) or complaint == "key":
        remedy = f"Set {KEY_VARIABLE} to a key that it accepts."
    elif response.status in (404, 405) or not _account(llm, response):
        remedy = _CHECK
    else:  # the address is that of a server which understood
        remedy = "See to that on the server, or choose another model."
    return LanguageModelError(f"{llm.url} {trouble}. {remedy}")


def _remedy(error: network.RequestError) -> str:
    if isinstance(error, network.TimedOutError):
        return "Try a smaller model, or again later."
    if isinstance(error, network.TransientError):
        return "Try again later, or look at the server's log."
    if isinstance(error, network.UnreachableError):
        return "Check the address, and that the server runs."
    return _CHECK


def _account(llm: LanguageModel, response: network.Response) -> str:
    is_plain = response.headers.get("Content-Type", "").startswith("text/plain")
    error = response.json() or (response.body.decode(errors="replace") if is_plain else None)
    return _without_key(llm, refusals.account(error))[:_LONGEST_ACCOUNT].encode(errors="replace").decode()


def _quoted(llm: LanguageModel, response: network.Response) -> str:
    return f" ({words.rstrip('.')})" if (words := _account(llm, response)) else ""


def _without_key(llm: LanguageModel, text: str) -> str:
    """A server may repeat the key that it refuses. A stand-in such as "x" or "none" is no secret."""
    return text.replace(secret, "[the key]") if len(secret := key(llm)) > 6 else text
