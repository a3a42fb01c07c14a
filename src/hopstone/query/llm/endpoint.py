"""Where a language model is, and the key to it."""

import os
import urllib.parse
from dataclasses import dataclass

from hopstone.errors import InputError, LanguageModelError
from hopstone.system.network import is_address

KEY_VARIABLE = "HOPSTONE_LLM_KEY"


@dataclass(frozen=True)
class LanguageModel:
    """The `model` at an OpenAI-compatible `url`, such as http://localhost:8080/v1.

    A request may take `timeout` seconds, and is sent up to `retries` more times if the trouble may pass. The key, if
    one is needed, is read from `HOPSTONE_LLM_KEY` at each request.
    """

    url: str
    model: str
    timeout: float = 60.0
    retries: int = 3

    def __post_init__(self) -> None:
        if "@" in self.url or "?" in self.url:  # not repeated in the message, since it may hold a key
            raise InputError(f'The language model\'s address may not have "@" or "?". Put a key in {KEY_VARIABLE}.')
        if not is_address(self.url):
            raise InputError(f'"{self.url}" is not the address of an endpoint. Give one like http://localhost:8080/v1.')
        if not self.model.strip():
            raise InputError(f"The model at {self.url} has no name. Give the one that the endpoint knows it by.")
        if not 0 < self.timeout <= 86_400 or self.retries < 0:
            raise InputError("The time-out must be above 0 seconds and at most a day, and the retries 0 or more.")


def chat_address(llm: LanguageModel) -> str:
    """Servers print their address with or without the path, so either is taken.

    >>> chat_address(LanguageModel("http://localhost:8080", "m"))
    'http://localhost:8080/v1/chat/completions'
    >>> chat_address(LanguageModel("http://localhost:8080/api/v2/chat/completions/", "m"))
    'http://localhost:8080/api/v2/chat/completions'
    """
    url = llm.url.rstrip("/")
    base = url.removesuffix("/chat/completions") if urllib.parse.urlsplit(url).path else f"{url}/v1"
    return f"{base}/chat/completions"


def key(llm: LanguageModel) -> str:
    """The key to send, or nothing. `OPENAI_API_KEY` is often set for other programs, so it goes to OpenAI alone."""
    is_openai = llm.url.startswith("https://api.openai.com/") or llm.url == "https://api.openai.com"
    variable = "OPENAI_API_KEY" if is_openai and not os.environ.get(KEY_VARIABLE) else KEY_VARIABLE
    found = os.environ.get(variable, "").strip()
    if not (found.isascii() and found.isprintable()):
        raise LanguageModelError(f"{variable} is not one line of ASCII. Set it to the key alone.")
    return found
