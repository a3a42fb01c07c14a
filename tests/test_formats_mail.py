import io
from email.message import EmailMessage

import pytest

from hopstone import Document, formats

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
    expected = Document("a", TOP + "I paid £5.", "Re: The café", author="Hélène Vane", date="2001-05-04")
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
    assert quoted == Document("a#quoted-1", "I left.", author="Ada Crake", date="2001-05-03")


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
