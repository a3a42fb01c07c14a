r"""Telling a message's own words from those that it quotes or forwards.

>>> own, quoted = split("Yes, I was.\n\nOn 3 May 2001, Ada Vane <ada@example.org> wrote:\n> Were you there?")
>>> own, quoted.author, quoted.date, quoted.text
('Yes, I was.', 'Ada Vane', '2001-05-03', 'Were you there?')
"""

import re
from dataclasses import dataclass

from hopstone.english.dates import first_date

_ATTRIBUTION = re.compile(
    r"^(?:(?:-+ )?(?P<dated>(?:On|At|In a message dated) .{5,200}(?:\n.{0,100}?)??)\s?(?:wrote|writes)"
    r"|(?:-+ |In (?:article|message) <[^>\n]+>,?\s)?(?P<named>.{1,100}?) ?(?:wrote|writes)(?P<when> on .{5,60})?"
    r"|Quoting (?P<quoting>.{1,100})|(?P<bare>\d.{5,150}@.{1,60}>)) ?:\s*?\n(?=>)",
    re.MULTILINE,
)
_ZONE = r"(?:[ ,]*(?:(?i:[ap]\.?m\b\.?)|\(?(?:UTC?|[A-Z]{1,3}T)\b\)?|[+-]\d{1,4}(?::\d\d)?|(?:[A-Z]\w+ ){1,2}Time\b))*"
_SAID = re.compile(rf"(?P<when>.*(?:\d[:.h]\d\d|\b\d{{4}}|\d[/.-]\d\d?)\b{_ZONE})[,:]? (?P<who>.*)")
_HANDOVER = re.compile(
    r"^(?:[-_ ]*(?P<words>original message|forwarded (?:message|by .{1,200}?)|begin forwarded message:)[-_ ]*\n\s*"
    r"|(?:-{5} ?[^\W\d][^\n-]{5,40}-{5}\s*\n(?=\w+ ?: .+\n(?:[\w ]+: .*\n){2}))"
    r"|(?:_{10,}\s*\n)?(?=From: .+\n(?:(?:To|Cc|Subject): .*\n){0,3}(?:Sent|Date): ))",
    re.IGNORECASE | re.MULTILINE,
)
_HEADER = re.compile(r"(From|Sent|Date|To|Cc|Bcc|Subject|Reply-To|Importance|Attachments): *(.*)\n+", re.IGNORECASE)
_FOREIGN_HEADERS = re.compile(  # Outlook keeps their order in any language
    r"\w+ ?: (?P<from>.+)\n[\w ]+: (?P<sent>.*\d{4}.*)\n\w+ ?: (?P<to>.+)\n(?:\w+ ?: .*\n)*"
)


@dataclass(frozen=True)
class Quoted:
    text: str
    author: str | None
    date: str | None
    is_forwarded: bool
    recipient: str | None = None


def split(body: str) -> tuple[str, Quoted | None]:
    """What is quoted may quote in its turn."""
    body = body.replace("\xa0", " ")
    handover = _HANDOVER.search(body)
    top, rest = (body[: handover.start()], body[handover.end() :]) if handover else (body, "")
    is_forwarded = bool(handover and "forward" in (handover["words"] or "").lower())
    said = _ATTRIBUTION.search(top) if re.search(r"(?m)^>", top) else None
    lines = (top[: said.start()] + top[said.end() :] if said else top).split("\n")
    own = _tidy("\n".join("" if line.startswith(">") else line for line in lines))
    if marked := _tidy("\n".join(_unmarked(line) if line.startswith(">") else "" for line in lines)):
        text = marked + (f"\n\n{body[handover.start() :]}" if handover else "")
        return own, Quoted(text, *_speaker(said), is_forwarded) if said else _headed(text, False)
    if rest.startswith(">"):
        rest = "\n".join(map(_unmarked, rest.split("\n")))
    return own, _headed(rest, is_forwarded) if rest.strip() else None


def person(address: str) -> str | None:
    """
    >>> person('"Vane, Ada" <ada@example.org>'), person("Ada Vane [mailto:ada@example.org]"), person("<a@example.org>")
    ('Ada Vane', 'Ada Vane', 'a@example.org')
    """
    name = re.split(r"[<\[]", address)[0].strip(" \"',") or address.strip(" <>[]")
    name = re.sub(r"^\S+@\S+ \((.+)\)$", r"\1", name)
    inverted = re.fullmatch(r"([\w'’-]+), (?!(?:Jr|Sr|Inc|Ltd|Esq|PhD|MD)\b)(\w[\w. -]*)", name)
    return f"{inverted[2]} {inverted[1]}" if inverted else name or None


def _headed(text: str, is_forwarded: bool) -> Quoted:
    headers: dict[str, str] = {}
    at = 0
    while (header := _HEADER.match(text, at)) and header[1].lower() not in headers:
        headers[header[1].lower()], at = header[2], header.end()
    if not headers and (foreign := _FOREIGN_HEADERS.match(text)):
        headers, at = foreign.groupdict(), foreign.end()
    date = day(headers.get("sent") or headers.get("date", ""))
    first = re.split(r";|(?<=[>\]]),", headers.get("to", ""))[0]
    return Quoted(_tidy(text[at:]), person(headers.get("from", "")), date, is_forwarded, person(first))


def _speaker(said: re.Match[str]) -> tuple[str | None, str | None]:
    """The author and the day. Whatever follows the last figure of the date, and its time zone, is the name."""
    if name := said["named"] or said["quoting"]:
        return person(name), day(said["when"] or "")
    plain, _, address = " ".join((said["dated"] or said["bare"]).split()).partition(" <")
    parts = _SAID.fullmatch(f"{plain} ")
    return (person(f"{parts['who']}<{address}"), day(parts["when"])) if parts else (None, None)


def day(text: str) -> str | None:
    return found.iso if (found := first_date(text)) else None


def _unmarked(line: str) -> str:
    return line.removeprefix(">").removeprefix(" ")


def _tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in text.split("\n"))).strip()
