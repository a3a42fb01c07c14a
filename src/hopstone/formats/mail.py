"""An e-mail message. Its own words, each message that it quotes, and each attachment are documents of their own."""

import email
import email.policy
import email.utils
import io
import mimetypes
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email.message import EmailMessage
from typing import cast

from selectolax.lexbor import LexborHTMLParser

from hopstone.errors import InputError
from hopstone.formats import archives, isolation, kinds, limits, quoting, text
from hopstone.formats.file import File, Part, overlong
from hopstone.formats.html import from_html
from hopstone.records import Document

_MOST_QUOTED = 50  # levels; deeper ones stay in the last, with no author
_LARGEST_LOGO = 30_000  # bytes
_STRUCK_OR_RAISED = re.compile(rb"(?i)<(?:s|strike|del)[\s>]|style=[^<>]{0,300}line-through|\d[.,]?<sup\b[^<>]*>\d")
_OPEN, _CLOSE = "\ue000", "\ue001"  # stand for a blockquote's tags while HTML becomes text


@dataclass
class _Message:
    id: str
    replies_to: str
    own: Document
    quoted: list[Document] = field(default_factory=list)
    is_forward: bool = False
    attachments: list[tuple[str, bytes]] = field(default_factory=list)


def read(file: File, earlier: set[str] | None = None) -> Iterator[Part | File]:
    """What a reply quotes is left out if the message that it answers is among the `earlier` ones of its mailbox."""
    if not (data := file.content()).strip():
        return
    message = isolation.call(file.label, _parse, data, file.name, file.label)
    yield message.own
    if message.is_forward or not earlier or message.replies_to not in earlier:
        yield from message.quoted
    if earlier is not None and message.id:
        earlier.add(message.id)
    for filename, content in message.attachments:
        if kinds.is_known(filename):
            yield file.inner(io.BytesIO(content), filename, f"/{filename}")
    yield from archives.passed_over(file.label, [name for name, _ in message.attachments if not kinds.is_known(name)])


def _parse(data: bytes, name: str, label: str) -> _Message:
    if data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")) or b"\0" in data[:2]:  # saved again by an editor
        data = text.decoded(data, label).encode()
    mail = email.message_from_bytes(data.lstrip(), policy=email.policy.default)
    if not any(header in mail for header in ("from", "to", "subject", "date", "content-type")):
        raise InputError(f"{label} is not an e-mail message, as it has no headers. If it is text, name it .txt.")
    bodies: list[str] = []
    attachments: list[tuple[str, bytes]] = []
    _gather(mail, label, bodies, attachments)
    own, quoted = quoting.split("\n\n".join(bodies))
    subject, authors = _header(mail, "subject", label), _people(mail, "from", label)
    date = _date(_header(mail, "date", label))
    heading = {"From": authors, "To": _people(mail, "to", label), "Cc": _people(mail, "cc", label)}
    lines = {key: ", ".join(people) for key, people in heading.items()} | {"Date": date, "Subject": subject}
    top = "\n".join(f"{key}: {value}" for key, value in lines.items() if value)
    author, recipient = (next(iter(heading[key]), None) for key in ("From", "To"))
    document = Document(name, f"{top}\n\n{own}".strip(), subject or None, author=author, date=date, recipient=recipient)
    is_forward = bool(re.match(r"(?i)fwd?:", subject) or (quoted and quoted.is_forwarded))
    id, replies_to = _raw(mail, "message-id", label), _raw(mail, "in-reply-to", label)
    return _Message(id, replies_to, document, list(_quoted(quoted, name)), is_forward, attachments)


def _quoted(quoted: quoting.Quoted | None, name: str) -> Iterator[Document]:
    for level in range(1, _MOST_QUOTED + 1):
        if not quoted:
            return
        own, deeper = quoting.split(quoted.text)
        if own:
            yield Document(
                f"{name}#quoted-{level}", own, author=quoted.author, date=quoted.date, recipient=quoted.recipient
            )
        quoted = deeper
    if quoted:
        yield Document(f"{name}#quoted-rest", quoted.text)


def _gather(part: EmailMessage, label: str, bodies: list[str], attachments: list[tuple[str, bytes]]) -> None:
    kind, filename = part.get_content_type(), text.tidied(re.split(r"[/\\]", part.get_filename() or "")[-1])
    children = cast(list[EmailMessage], part.get_payload()) if part.is_multipart() else []
    if kind == "message/rfc822" and children:
        name = filename if filename.lower().endswith(".eml") else f"{filename or 'message'}.eml"
        attachments.append((name, children[0].as_bytes(policy=email.policy.default.clone(refold_source="none"))))
    elif kind == "multipart/alternative" and children:
        best = max(children, key=_preference)
        for child in (each for each in children if each is best or each.is_multipart() or each.get_filename()):
            _gather(child, label, bodies if child is best else [], attachments)  # Apple Mail's are with its HTML
    elif children:
        for child in children[: 1 if kind == "multipart/signed" else None]:
            _gather(child, label, bodies, attachments)
    elif kind in ("text/plain", "text/html") and not filename and not part.is_attachment():
        bodies.append(_body(part, label))
    elif not _is_logo(part):
        ending = "" if kinds.ending(filename) else mimetypes.guess_extension(kind) or ""
        attachments.append((f"{filename or 'attachment'}{ending}", _payload(part)))


def _is_logo(part: EmailMessage) -> bool:
    """A scan or a photograph may be set in the text just as a logo is, but it is larger."""
    is_inline = part.get_content_maintype() == "image" and "content-id" in part and not part.is_attachment()
    return is_inline and len(_payload(part)) <= _LARGEST_LOGO


def _preference(alternative: EmailMessage) -> int:
    """Plain text marks its quotations best, unless it only points to the HTML or has lost what that strikes out."""
    pages = (_payload(part) for part in alternative.walk() if part.get_content_type() == "text/html")
    if any(map(_STRUCK_OR_RAISED.search, pages)):
        return 3
    if alternative.get_content_type() == "text/plain":
        plain = _payload(alternative).strip()
        return 0 if not plain or (len(plain) < 200 and re.search(rb"(?i)\bhtml\b|browser", plain)) else 2
    return int(alternative.is_multipart() or alternative.get_content_type() == "text/html")


def _payload(part: EmailMessage) -> bytes:
    return cast(bytes, part.get_payload(decode=True) or b"")


def _body(part: EmailMessage, label: str) -> str:
    body = text.decoded(_payload(part), label, part.get_content_charset())
    if part.get_content_type() == "text/html":
        return _from_html(body)
    if len(body) > limits.DOCUMENT:
        raise overlong(label)
    if str(part.get_param("format")).lower() == "flowed":
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        return re.sub(r"(?m)^(?!>|-- $)(.*) \n(?=[^>\n])", rf"\1{joint}", body)
    return body


def _from_html(source: str) -> str:
    """As plain text would have it, with `>` before each quoted line."""
    tree = LexborHTMLParser(source)
    for quote in tree.css("blockquote"):
        quote.insert_before(_OPEN)
        quote.insert_after(_CLOSE)
    lines, depth = [], 0
    for piece in re.split(f"([{_OPEN}{_CLOSE}])", from_html(tree.html or "", "").text):
        if piece in (_OPEN, _CLOSE):
            depth = max(depth + (1 if piece == _OPEN else -1), 0)
        elif piece.strip():
            lines += ["> " * depth + line for line in [*piece.strip().split("\n"), ""]]
    return re.sub(r"(?m)^((?:From|Sent|Date|To|Cc): .*)\n\n(?=\w+: )", r"\1\n", "\n".join(lines))


def _raw(mail: EmailMessage, name: str, label: str) -> str:
    """Read leniently, since the strict parser of headers raises on some that real mail has."""
    value = next((value for key, value in mail.raw_items() if key.lower() == name), "")
    return " ".join(text.decoded(str(value).encode("utf-8", "surrogateescape"), label).split())


def _decoded(value: str) -> str:
    return text.tidied(" ".join(str(email.policy.default.header_factory("comments", value)).split()))


def _header(mail: EmailMessage, name: str, label: str) -> str:
    return _decoded(_raw(mail, name, label))


def _people(mail: EmailMessage, name: str, label: str) -> list[str]:
    raw = _raw(mail, name, label)
    named = [_decoded(name) or address for name, address in email.utils.getaddresses([raw])]
    is_one = raw.count("@") < 2 and not raw.endswith(")")  # whatever commas and spaces it has
    if raw.endswith(";") and "@" not in raw:  # "undisclosed-recipients:;"
        return []
    return [person for each in ([_decoded(raw)] if is_one else named) if (person := quoting.person(each))]


def _date(header: str) -> str | None:
    """The day by the sender's own clock."""
    try:
        return email.utils.parsedate_to_datetime(header).date().isoformat()
    except (ValueError, OverflowError):
        return quoting.day(header)
