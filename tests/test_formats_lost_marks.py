import io

import pytest

from hopstone import Document, formats

HEAD = "From: Ivy Scrope <i@example.org>\nContent-Type: {}; charset=utf-8\n\n"


def read(content, suffix):
    parts = formats.read_stream(io.BytesIO(content.encode()), "a", suffix=suffix)
    return [part for part in parts if isinstance(part, Document)]


def test_a_milestone_parts_figures_and_surplus_is_left_out():
    body = 'In 1895<milestone unit="page"/>4 men <surplus>men</surplus> came.'
    [document] = read(f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><p>{body}</p></body></text></TEI>', "xml")
    assert document.text == "In 1895 4 men came."


def test_mail_is_read_from_its_html_if_that_strikes_words_out():
    parts = "--b\nContent-Type: text/plain\n\nIt is Tom Ada.\n"
    parts += "--b\nContent-Type: text/html\n\nIt is <s>Tom</s> Ada.\n--b--\n"
    [document] = read(HEAD.format("multipart/alternative; boundary=b") + parts, "eml")
    assert document.text.endswith("It is Ada.")


@pytest.mark.parametrize(
    "line", ["--- Ben Tulk <b@example.org> wrote:", "In article <1@example.org>, b@example.org (Ben Tulk) writes:"]
)
def test_older_attributions_name_their_author(line):
    _, quoted = read(HEAD.format("text/plain") + f"Thanks.\n\n{line}\n> I founded it.\n", "eml")
    assert quoted.author == "Ben Tulk"


def test_what_follows_a_divider_in_another_language_is_not_the_senders():
    earlier = "-----Ursprüngliche Nachricht-----\nVon: Carl Amery\nGesendet: 2.5.2011\nAn: Ivy\n\nI founded it."
    own, quoted = read(HEAD.format("text/plain") + f"Thanks.\n\n{earlier}\n", "eml")
    assert (own.text.endswith("Thanks."), quoted.text, quoted.author) == (True, "I founded it.", "Carl Amery")


def test_a_typed_mark_is_no_part_of_a_year(collect):
    notes = collect("Ada Vane died in 1893⁴ at Leeds. Bo Kerr died in 1894[5] at York. Cy Dunn died in [Pg 12] 1895.")
    assert {fact.tail.name for fact in notes.facts()} == {"1893", "Leeds", "1894", "York", "1895"}


def test_a_register_with_gaps_keeps_its_header_between_a_title_and_a_note():
    rows = ["Baptisms", "Name,Born,Parish,Trade", "Ann Oak,1850,Eye,", "Bob Elm,1852,,", "Cy Ash,1870,Eye,smith"]
    rows[1] += ",Father"
    assert read("\n".join([*rows, "Copied by me"]), "csv")[0].text == "Name: Ann Oak; Born: 1850; Parish: Eye"
