"""What a chat server means when it refuses a request. They agree on neither the shape of an error nor its words."""

import re
from typing import Any, Literal

Complaint = Literal["key", "temperature", "too few tokens", "too many tokens", "max_tokens"]

_COMPLAINTS: dict[Complaint, str] = {  # the first that fits
    "key": r"api[ _-]?key",  # Gemini answers a wrong one with 400
    "temperature": r"temperature",
    "too few tokens": r"higher max_|output limit was reached|tokens.*(budget|below minimum|too (small|low))",
    "too many tokens": (
        r"context[ _](length|size|window|limit)|too long|token.*(exceed|too large|at most|less than|<=|range)"
        r"|(exceed|range of).*token"
    ),
    "max_tokens": r"max_(completion_)?tokens",
}


def complaint(account: str) -> Complaint | None:
    """What the server's words find fault with.

    >>> complaint("'max_tokens' is too large: 4096. This model's maximum context length is 4096 tokens")
    'too many tokens'
    >>> complaint("Unsupported parameter: 'max_tokens'"), complaint("No such model")
    ('max_tokens', None)
    """
    return next((name for name, words in _COMPLAINTS.items() if re.search(words, account, re.IGNORECASE)), None)


def account(error: Any, depth: int = 4) -> str:
    """The server's own words in the body of an error, however they are wrapped.

    >>> account([{"error": {"code": 400, "message": "No such model"}}])
    'No such model'
    >>> account({"detail": [{"loc": ["body", "max_tokens"], "msg": "Extra inputs are not permitted", "input": 8}]})
    'max_tokens: Extra inputs are not permitted'
    """
    if isinstance(error, list) and depth:
        return "; ".join(filter(None, (account(each, depth - 1) for each in error)))
    if isinstance(error, dict) and depth:
        fields = ("error", "message", "detail", "msg")
        words = max((account(error.get(field), depth - 1) for field in fields), key=len)  # one may be "Bad Request"
        place = error.get("loc")
        return f"{place[-1]}: {words}" if place and isinstance(place, list) else words
    return " ".join(error.split()) if isinstance(error, str) else ""
