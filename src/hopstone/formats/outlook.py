"""An Outlook .msg file, which is written out as an ordinary e-mail message and read as one."""

import email.parser
import email.utils
import io
from collections.abc import Iterator
from email.message import EmailMessage

import compressed_rtf
import olefile
from oxmsg.attachment import Attachment
from oxmsg.domain import constants as tags
from oxmsg.properties import Properties
from oxmsg.recipient import Recipient
from oxmsg.storage import Storage

from hopstone.errors import InputError
from hopstone.formats import isolation, rtf, text
from hopstone.formats.file import File, Part
from hopstone.formats.markup.writer import Writer

_HEADER, _ENCLOSED_HEADER = 32, 24  # bytes before a message's properties
_RECIPIENTS = {"To": 1, "Cc": 2}


def read(file: File) -> Iterator[Part | File]:
    yield file.inner(io.BytesIO(isolation.call(file.label, _converted, file.content(), file.label)), "message.eml")


def _converted(data: bytes, label: str) -> bytes:
    if not data.startswith(olefile.MAGIC):
        raise InputError(f"{label} is not an Outlook message. If it is a message saved as text, name it .eml.")
    with olefile.OleFileIO(io.BytesIO(data)) as container:
        return bytes(_message(Storage.from_ole(container), _HEADER, label))


def _message(storage: Storage, header: int, label: str) -> EmailMessage:
    properties, mail = Properties(storage, header), EmailMessage()
    for name, value in _headers(storage, properties).items():
        if value:
            mail.set_raw(name, " ".join(value.split()).encode().decode("ascii", "surrogateescape"))
    mail.set_content(*_body(properties, label))
    for attached in storage.iter_attachment_storages():
        _attach(mail, attached, label)
    return mail


def _body(properties: Properties, label: str) -> tuple[str, str]:
    """The text and its subtype, from the plainest of the three forms that Outlook may have kept."""
    if plain := (properties.str_prop_value(tags.PID_BODY) or "").rstrip("\0 \r\n"):
        return plain, "plain"
    if html := properties.binary_prop_value(tags.PID_HTML):
        return text.decoded(html, label, properties.body_encoding), "html"
    if marked_up := properties.str_prop_value(tags.PID_HTML):
        return marked_up, "html"
    writer = Writer()
    if compressed := properties.binary_prop_value(tags.PID_RTF_COMPRESSED):
        rtf.write(writer, compressed_rtf.decompress(compressed), label)
    return writer.document("").text, "plain"


def _headers(storage: Storage, properties: Properties) -> dict[str, str | None]:
    """A message that came over the internet keeps its header, which has the day by the sender's own clock."""
    said = properties.str_prop_value
    received = email.parser.HeaderParser().parsestr(said(tags.PID_TRANSPORT_MESSAGE_HEADERS) or "")
    sent = properties.date_prop_value(tags.PID_CLIENT_SUBMIT_TIME)
    sender = said(tags.PID_SENT_REPRESENTING_NAME) or said(tags.PID_SENDER_NAME) or said(tags.PID_SENDER_EMAIL_ADDRESS)
    recipients = list(map(Recipient, storage.iter_recipient_storages()))
    headers = {
        "From": _mailbox(sender) if sender else received["from"],
        "Date": received["date"] or (email.utils.format_datetime(sent) if sent else None),
        "Subject": said(tags.PID_SUBJECT),
    }
    for name, kind in _RECIPIENTS.items():
        own = (each for each in recipients if each.properties.int_prop_value(tags.PID_RECIPIENT_TYPE) == kind)
        headers[name] = ", ".join(_mailbox(each.name or each.email_address) for each in own) or received[name]
    return {name: value and value.replace("\0", "") for name, value in headers.items()}


def _mailbox(name: str) -> str:
    """Only the name is read, and an Exchange address would not parse."""
    return f'"{email.utils.quote(name)}" <unknown@invalid>'


def _attach(mail: EmailMessage, storage: Storage, label: str) -> None:
    attachment = Attachment(storage)
    said = attachment.properties.str_prop_value
    name = attachment.file_name or said(tags.PID_ATTACH_FILENAME) or said(tags.PID_DISPLAY_NAME) or "attachment"
    name = " ".join(name.replace("\0", "").split())
    enclosed = [each for each in storage.storages if any("__properties" in stream.name for stream in each.streams)]
    if enclosed:
        mail.add_attachment(_message(enclosed[0], _ENCLOSED_HEADER, label), filename=name)
    elif said(tags.PID_ATTACH_CONTENT_ID) and (attachment.mime_type or "").startswith("image/"):
        mail.add_attachment(
            attachment.file_bytes or b"", "image", "png", disposition="inline", cid="<a>", filename=name
        )
    else:
        mail.add_attachment(attachment.file_bytes or b"", "application", "octet-stream", filename=name)
