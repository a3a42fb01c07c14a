import pytest

from hopstone import Document, InputError, Link, formats

TEXT = "Hélène wrote “yes” to Müller.\nIt cost £5.\n"


def read(tmp_path, name, content):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(formats.read(path, name))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_text_is_the_same_in_any_encoding_and_line_ending(tmp_path, encoding):
    assert read(tmp_path, "a.TXT", TEXT.replace("\n", "\r\n").encode(encoding)) == [Document("a.TXT", TEXT)]


def test_accents_are_composed(tmp_path):
    assert read(tmp_path, "a.txt", "He\u0301le\u0300ne")[0].text == "Hélène"


def test_one_damaged_byte_does_not_garble_utf8(tmp_path):
    assert read(tmp_path, "a.txt", TEXT.encode() + b"\xe9 ")[0].text == TEXT + "é "


@pytest.mark.parametrize(
    "text",
    [
        "It cost £5.",
        "Zoë Brontë",
        "Søren paid for 5 m³ in Århus.",
        "Ada’s “own”",
        "“CAFÉ” a naïve rôle",
        "Ada\x1b[2J wrote.\x1a",
    ],
)
def test_a_few_accents_are_windows_1252(tmp_path, text):
    assert read(tmp_path, "a.txt", text.encode("cp1252"))[0].text == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_a_file(tmp_path, encoding):
    assert read(tmp_path, "a.txt", ("Plain words. " * 90_000 + "Hélène").encode(encoding))[0].text.endswith(" Hélène")


@pytest.mark.parametrize(
    ("word", "encoding"), [("Dvořák", "cp1250"), ("Władysław", "iso8859-2"), ("Zürich", "mac-roman")]
)
@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_doubtful_code_page_is_reported(tmp_path, name, word, encoding):
    notice, *_ = read(tmp_path, name, f"text\nThe letter from {word} came on Friday.".encode(encoding))
    assert f'If that should be "{word}", save it as UTF-8' in notice.message


def test_another_script_in_its_own_code_page(tmp_path):
    text = "Анна родилась в Москве в 1850 году."
    assert read(tmp_path, "a.txt", text.encode("cp1251"))[0].text == text


def test_binary_content_is_refused(tmp_path):
    [error] = read(tmp_path, "photo.txt", bytes(range(256)) * 8)
    assert "photo.txt is not text" in str(error)


def test_html_keeps_its_text_and_wikipedia_links(tmp_path):
    page, *notices = read(
        tmp_path,
        "a.html",
        "<title>Ada Vane - Family site</title><style>p{}</style><nav>Home</nav><h1>Ada Vane</h1>"
        "<p>Born in\n <a href='https://en.wikipedia.org/wiki/King%27s_Lynn'>Lynn</a>, caf&eacute; <b>own</b>er.<p>Next",
    )
    assert page.text == "Ada Vane\n\nBorn in Lynn, café owner.\n\nNext"
    assert page.title == "Ada Vane"
    assert page.links == (Link(18, 22, "King's Lynn"),)
    assert ["left out" in notice.message for notice in notices] == [True]


def test_html_with_thousands_of_unclosed_tags_is_read(tmp_path):
    assert read(tmp_path, "a.html", "<div>" * 3000 + "Deep.")[0].text == "Deep."


def test_markdown_loses_its_marks_and_nothing_else(tmp_path):
    [note] = read(tmp_path, "a.md", "# Notes\n\nShe was *very* <illegible> at [Elm](http://x.test).\n\n- one\n- two\n")
    assert note.text == "Notes\n\nShe was very <illegible> at Elm.\n\none\n\ntwo"
    assert note.title == "Notes"


def test_front_matter_gives_the_title(tmp_path):
    assert read(tmp_path, "a.md", '---\ntitle: "Ada Vane"\n---\nShe engraved.')[0].title == "Ada Vane"


def test_a_markdown_footnote_keeps_its_text(tmp_path):
    assert read(tmp_path, "a.md", "She left[^1] Hull.\n\n[^1]: Census.\n")[0].text == "She left Hull.\n\nCensus."


def test_a_table_row_carries_its_headings(tmp_path):
    [table] = read(tmp_path, "a.md", "| Ship | Built |\n|---|---|\n| Petrel | 1857 |\n")
    assert table.text == "Ship: Petrel; Built: 1857"


def test_a_bad_line_costs_only_itself(tmp_path):
    lines = [
        '{"id": 7, "title": "T", "text": "One."}',
        "",
        "{oops",
        '{"id": "x"}',
        '{"text": "Two."}',
        '{"id": 7, "text": ""}',
    ]
    first, not_json, no_text, second, repeated = read(tmp_path, "a.jsonl", "\n".join(lines))
    assert (first, second) == (Document("7", "One.", "T"), Document("a.jsonl#5", "Two."))
    assert "a.jsonl, line 3: not valid JSON" in str(not_json)
    assert 'line 4: there is no "text"' in str(no_text)
    assert 'line 6: the id "7" was already used on line 1' in str(repeated)


def test_a_file_of_bad_lines_does_not_flood_the_report(tmp_path):
    errors = read(tmp_path, "a.jsonl", "{\n" * 500)
    assert len(errors) == 11
    assert "490 more lines" in str(errors[-1])


def test_penman_needs_its_sentences(tmp_path):
    [error] = read(tmp_path, "a.amr", "(r / rain-01)")
    assert isinstance(error, InputError)
    assert "::snt" in str(error)
