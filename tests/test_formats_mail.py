import io
import zipfile
from dataclasses import replace
from datetime import UTC, datetime
from email.message import EmailMessage

import msgforge
import pytest

from hopstone import Document, InputError, formats

TOP = "From: Hélène Vane\nTo: Tom Hoad\nDate: 2001-05-04\nSubject: Re: The café\n\n"
ADA = "Ada Crake <ada@example.org>"


def message(body, subtype="plain", **headers):
    mail = EmailMessage()
    usual = {"From": '"Vane, Hélène" <h@example.org>', "To": "Tom Hoad <t@example.org>", "Subject": "Re: The café"}
    for name, value in (usual | {"Date": "Fri, 4 May 2001 23:30:00 -0700"} | headers).items():
        mail[name] = value
    mail.set_content(body, subtype, charset="cp1252", cte="quoted-printable")
    return mail


def read(content, suffix=None):
    return list(formats.read_stream(io.BytesIO(bytes(content)), "a", suffix=suffix))


def test_a_message_has_its_sender_and_day():
    expected = Document(
        "a", TOP + "I paid £5.", "Re: The café", author="Hélène Vane", date="2001-05-04", recipient="Tom Hoad"
    )
    assert read(message("I paid £5.")) == read(message("<p>I paid <b>£5</b>.", "html")) == [expected]
    assert read(bytes(message("I paid £5.")).replace(b"\n", b"\r\n")) == [expected]


@pytest.mark.parametrize(
    ("body", "subtype"),
    [
        (f"I paid.\n\nOn Thu, May 3, 2001 at 10:00 AM {ADA} wrote:\n> I left.\n", "plain"),
        ("On 3 May 2001, at 10:00, Ada Crake\n<ada@example.org> wrote:\n\n> I left.\n\nI paid.", "plain"),
        (
            f"I paid.\n\n-----Original Message-----\nFrom: {ADA}\nSent: Thursday, May 03, 2001\nTo: H\n\nI left.",
            "plain",
        ),
        (f"I paid.\n---------- Forwarded message ---------\nFrom: {ADA}\nDate: 3 May 2001\n\nI left.", "plain"),
        ("<p>I paid.</p><div>On 3 May 2001, Ada Crake wrote:</div><blockquote><p>I left.</p></blockquote>", "html"),
        ("<p>I paid.</p><hr><p><b>From:</b> Ada Crake<br><b>Sent:</b> 3 May 2001 10:00</p><p>I left.</p>", "html"),
    ],
)
def test_quoted_words_are_not_the_senders(body, subtype):
    own, quoted = read(message(body, subtype))
    assert own.text == TOP + "I paid."
    assert replace(quoted, recipient=None) == Document("a#quoted-1", "I left.", author="Ada Crake", date="2001-05-03")


def test_each_level_of_quotation_has_its_own_author():
    _, first, second = read(message("No.\n\nAda Crake wrote:\n> Yes.\n>\n>> Maybe.\n"))
    assert [(each.text, each.author) for each in (first, second)] == [("Yes.", "Ada Crake"), ("Maybe.", None)]


def test_attachments():
    mail = message("See these.")
    mail.add_alternative("<p>See these.</p>", "html")
    mail.add_attachment("A note.", filename="../note.txt")
    mail.add_attachment(message("I left.", From=ADA))
    mail.add_attachment(b"logo", "image", "png", disposition="inline", cid="<logo>")
    mail.add_attachment(b"tune", "audio", "mpeg", filename="tune.mp3")
    own, note, enclosed, notice = read(mail)
    assert own.text == TOP + "See these."
    assert note == Document("a/note.txt", "A note.\n")
    assert (enclosed.id, enclosed.author) == ("a/message.eml", "Ada Crake")
    assert "skipped tune.mp3" in notice.message


def test_sloppy_headers():
    [mail] = read("From: Müller, Jo <j@example.org>\nTo: <@>, ;:\nDate: 3 May 2001\n\nGrüße".encode("cp1252"), ".eml")
    assert (mail.author, mail.date) == ("Jo Müller", "2001-05-03")
    assert mail.text.endswith("\n\nGrüße")


def test_a_mailbox_does_not_repeat_what_a_reply_quotes():
    first = bytes(message("I left.\n\n>From Hull.\n\nFrom here on.", From=ADA, **{"Message-ID": "<1@example.org>"}))
    reply = bytes(message("> I left.\n\nWhy?", **{"In-Reply-To": "<1@example.org>"}))
    one, error, three = read(
        b"".join(b"From - Thu May  3 10:00:00 2001\n%b\n" % each for each in (first, b"X: y\n", reply))
    )
    assert (one.id, one.author) == ("a#1", "Ada Crake")
    assert one.text.endswith("I left.\n\nFrom Hull.\n\nFrom here on.")
    assert "a#2 is not an e-mail message" in str(error)
    assert (three.id, three.text) == ("a#3", TOP + "Why?")


def test_a_mailbox_with_an_old_macs_line_ends():
    box = b"From ???@??? Thu May  3 10:00:00 2001\n" + bytes(message("I paid."))
    assert [each.text for each in read((box * 2).replace(b"\n", b"\r"))] == [TOP + "I paid."] * 2


@pytest.mark.parametrize(
    "attribution",
    [
        f"On Thu, May 3, 2001 at 9:54 AM, {ADA} wrote:",
        f"On Thu, May 3, 2001 at 9:54\u202fAM {ADA}\nwrote:",
        f"On May 3rd, 2001, at 9:54 a.m., {ADA} wrote:",
        "On Thursday, May 3, 2001 at 9:54:12 AM UTC-5, Ada Crake wrote:",
        f"On Thursday, 3 May 2001, 09:54:12 GMT+1, {ADA} wrote:",
        f"On Thu, 3 May 2001 9:54:12 +0000 (UTC)\n{ADA} wrote:",
        'On 2001-05-03 9.54, "Crake, Ada" <ada1901@example.org> wrote:',
        f"On 3 May 2001, {ADA} wrote:".replace(" ", "\xa0"),
        f"On 03-May-2001 9:54 pm, {ADA} wrote:",
        f"--- On Thu, 3 May 2001, {ADA} wrote:",
        f"2001-05-03 9:54 GMT+01:00 {ADA}:",
        f"{ADA} wrote on 3 May 2001 9:54:",
        "At 9:54 AM 3 May 2001 -0500, Ada Crake wrote:",
        "In a message dated 3 May 2001 9:54:00 AM Eastern Daylight Time, Ada Crake writes:",
    ],
)
def test_the_quoted_author_has_no_part_of_the_time(attribution):
    own, quoted = read(message(f"I paid.\n\n{attribution}\n> I left.\n".replace("\u202f", "\xa0")))
    assert (own.text, quoted.author, quoted.date) == (TOP + "I paid.", "Ada Crake", "2001-05-03")


def test_a_forwarded_message_has_its_own_recipient():
    _, quoted = read(message(f"See.\n\nFrom: {ADA}\nSent: 3 May 2001\nTo: Birch, Ruth; Tom Hoad\n\nI left."))
    assert quoted.recipient == "Ruth Birch"
    assert read(message("News.", To="undisclosed-recipients:;"))[0].recipient is None


def test_apple_mail_keeps_its_attachments_with_the_html():
    rich = EmailMessage()
    rich.set_content("<p>See these.</p>", "html")
    rich.add_attachment("A note.", filename="note.txt", disposition="inline")
    rich.add_attachment(bytes(40_000), "image", "heic", filename="scan.heic", disposition="inline", cid="<scan>")
    mail = message("See these.")
    mail.make_alternative()
    mail.attach(rich)
    own, note, notice = read(mail)
    assert (own.text, note.text) == (TOP + "See these.", "A note.\n")
    assert "scan.heic" in notice.message


@pytest.mark.parametrize("separator", [b"From ", b"From - ", b"From - Thu May  3 10:00:00 2001"])
@pytest.mark.parametrize("flag", [b"X-Mozilla-Status: 0009", b"X-Mozilla-Status2: 00200000", b"X-Status: AD"])
def test_a_thunderbird_box_without_its_deleted_messages(tmp_path, separator, flag):
    kept = b"X-Mozilla-Status: 0011\nX-Mozilla-Status2: 10000000"
    bodies = [(kept, "One."), (flag, "Gone."), (kept, "X-Mozilla-Status: 0008")]
    box = b"".join(b"%b\n%b\n%b\n" % (separator, status, bytes(message(body))) for status, body in bodies)
    (tmp_path / "Inbox").write_bytes(box.replace(b"\n", b"\r\n"))
    assert formats.can_read(tmp_path / "Inbox")
    one, three, notice = formats.read(tmp_path / "Inbox", "Inbox")
    assert (one.text, three.id) == (TOP + "One.", "Inbox#3")
    assert "left out 1 message that is marked as deleted" in notice.message


def test_a_thunderbird_box_in_an_archive():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("Mail/Inbox", b"From \n" + bytes(message("One.")))
        archive.writestr("Mail/LICENSE", "Free.")
    one, notice = read(packed.getvalue(), ".zip")
    assert one.id == "a/Mail/Inbox#1"
    assert "skipped Mail/LICENSE" in notice.message


def outlook(**body):
    sent = datetime(2001, 5, 4, 12, tzinfo=UTC)
    people = {"sender": ("h@example.org", "Vane, Hélène"), "to": [("t@example.org", "Tom Hoad")]}
    return msgforge.Message("Re: The café", sent=sent, **people, **body)


@pytest.mark.parametrize("body", [{"text_body": "I paid £5."}, {"html_body": "<p>I paid <b>£5</b>.</p>"}])
def test_an_outlook_message_reads_as_any_other(body):
    assert read(outlook(**body).as_bytes(), ".msg") == read(message("I paid £5."))


def test_an_outlook_message_with_only_rich_text():
    data = outlook(html_body="<p>I paid.</p>").as_bytes()
    for tag, unknown in ((0x1000001F, 0x6000001F), (0x10130102, 0x60130102)):  # the plain body and the HTML
        data = data.replace(tag.to_bytes(4, "little"), unknown.to_bytes(4, "little"))
    [mail] = read(data, ".msg")
    assert (mail.text, mail.author) == (TOP + "I paid.", "Hélène Vane")


def test_an_outlook_messages_quotations_copies_and_attachments():
    copied = [("r@example.org", "Ruth Birch"), ("o@example.org", "Oost, Piet")]
    mail = outlook(text_body=f"I paid.\r\n\r\nFrom: {ADA}\r\nSent: 3 May 2001\r\n\r\nI left.", cc=copied)
    mail.attach_bytes("note.txt", b"A note.")
    mail.attach_bytes("tune.mp3", b"tune")
    own, quoted, note, notice = read(mail.as_bytes(), ".msg")
    assert "\nCc: Ruth Birch, Piet Oost\n" in own.text
    assert (quoted.author, quoted.text, note.id, note.text) == ("Ada Crake", "I left.", "a/note.txt", "A note.")
    assert "tune.mp3" in notice.message


def test_what_is_no_outlook_message_is_refused():
    assert "name it .eml" in str(read(message("I paid."), ".msg")[0])
    assert "a " in str(error := read(outlook(text_body="I paid.").as_bytes()[:700], ".msg")[0])
    assert isinstance(error, InputError)
