import bz2
import contextlib
import gzip
import io
import os
import re
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopstone import Document, InputError, formats
from hopstone.formats import Notice, isolation, kinds, limits
from hopstone.formats.file import Empty


def read(data, suffix):
    return list(formats.read_stream(io.BytesIO(data), "a", suffix=suffix))


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def refusal(data, suffix):
    [error] = read(data, suffix)
    assert isinstance(error, InputError)
    return str(error)


@pytest.mark.parametrize("suffix", kinds.MODULES)
def test_an_empty_file_has_no_text_and_no_fault(suffix):
    [part] = read(b"", suffix)
    assert part == (Document("a", "") if suffix in (".txt", ".text") else Empty("a is empty, or holds no documents."))


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        (".txt", "Ada\0 met\x1b Ἑλένη and 李白."),
        (".md", "Ada\0 met\x1b Ἑλένη and 李白."),
        (".html", "<p>Ada\0 met\x1b Ἑλένη and 李白."),
        (".csv", "id,text\n1,Ada\0 met\x1b Ἑλένη and 李白."),
        (".jsonl", '{"text": "Ada\\u0000 met\x1b Ἑλένη and 李白."}'),
        (".eml", "From: a@example.org\n\nAda\0 met\x1b Ἑλένη and 李白."),
    ],
)
def test_control_characters_and_other_scripts(suffix, content):
    assert re.search("Ada.? met.? Ἑλένη and 李白", read(content.encode(), suffix)[-1].text)


@pytest.mark.parametrize(
    ("suffix", "pack"),
    [
        (".jsonl.gz", gzip.compress),
        (".jsonl.bz2", bz2.compress),
        (".zip", lambda data: zipped({"a.jsonl": data})),
        (".docx", lambda data: zipped({"word/document.xml": data})),
        (".xlsx", lambda data: zipped({"xl/workbook.xml": data})),
    ],
)
def test_a_thousandfold_file_is_refused_before_any_of_it_is_read(suffix, pack):
    assert "unpacks to more than 200 times" in refusal(pack(b'{"text": "a"}\n' + b" " * 11_000_000), suffix)


def test_nested_archives_share_one_allowance():
    inner = zipped({"a.txt": " " * 4_000_000})
    *documents, error = read(zipped({f"{n}.zip": inner for n in range(9)}), ".zip")
    assert len(documents) == 2
    assert "unpacks to more than" in str(error)


def test_nesting_is_bounded():
    data = b"Deep."
    for _ in range(limits.NESTING):
        data = gzip.compress(data)
    assert read(data, None) == [Document("a", "Deep.")]
    assert "more than 6 levels deep" in refusal(gzip.compress(data), None)


@pytest.mark.parametrize(
    ("suffix", "cause"),
    [(".txt", "more than 20,000,000 characters"), (".jsonl", "line 1, is longer"), (".csv", "line 1, is longer")],
)
def test_an_endless_line(suffix, cause):
    assert cause in refusal(b"word " * 4_100_000, suffix)


def test_a_file_that_is_too_large(monkeypatch):
    monkeypatch.setattr(limits, "TEXT", limits.MB)
    assert "a is larger than 1 MB" in refusal(b"line\n" * 300_000, ".txt")


@pytest.mark.parametrize("is_external", [False, True])
def test_xml_entities_are_refused(tmp_path, is_external):
    (other := tmp_path / "other.txt").write_text("Elsewhere.")
    value = f'SYSTEM "{other.as_uri()}"' if is_external else '"ha ha"'
    xml = f"<!DOCTYPE mediawiki [<!ENTITY e {value}>]><mediawiki>&e;</mediawiki>"
    assert "declares XML entities" in refusal(xml.encode(), ".xml")
    for suffix, part in {
        ".docx": "word/document.xml",
        ".odt": "content.xml",
        ".epub": "META-INF/container.xml",
        ".xlsx": "[Content_Types].xml",
    }.items():
        assert "declares XML entities" in refusal(zipped({part: xml}), suffix)


def test_a_truncated_file_gives_what_it_has():
    rows = b"".join(b'{"text": "Row %d."}\n' % n for n in range(5000))
    *documents, error = read(gzip.compress(rows)[:-200], ".jsonl.gz")
    assert documents[4000].text == "Row 4000."
    assert "a is damaged" in str(error)


def test_rows_are_read_as_they_are_asked_for(tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"text": "One."}\n' * 200_000)
    with contextlib.closing(formats.read(path, "a")) as parts:
        assert next(parts).text == "One."
        os.truncate(path, 17 * 2000)
        assert sum(1 for _ in parts) < 100_000


def test_a_reader_that_crashes_or_hangs_fails_alone(monkeypatch):
    child = isolation.call("a", os.getpid)
    assert isolation.call("b", os.getpid) == child != os.getpid()
    with pytest.raises(InputError, match="c cannot be read: its reader crashed"):
        isolation.call("c", os.abort)
    with (
        monkeypatch.context() as patch,
        pytest.raises(InputError, match="d cannot be read: its reader made no headway"),
    ):
        patch.setattr(limits, "SECONDS", 0.2)
        isolation.call("d", re.match, "(a*)*b", "a" * 99)
    assert read(b"<p>Next.", ".html") == [Document("a", "Next.")]


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is set only on Linux")
def test_a_reader_cannot_take_all_the_memory():
    with pytest.raises(InputError, match="a takes more than 1,800 MB"):
        isolation.call("a", bytes, limits.MEMORY + 1)


def test_a_script_needs_no_main_guard(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import sys\nfrom hopstone import formats\nprint(next(formats.read_stream(sys.stdin.buffer, 'a')).text)"
    )
    done = subprocess.run([sys.executable, script], input=b"<p>Piped.", capture_output=True, check=True)
    assert (done.stdout.strip(), done.stderr) == (b"Piped.", b"")


SCRAPS = [b"PK\3\4", b"%PDF-", b"\x1f\x8b", b"From: a@b\n", b'{"text":', b"<mediawiki>", b"\xff\xfe", b'"', b",", b"\n"]


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.lists(st.sampled_from(SCRAPS) | st.binary(max_size=8), max_size=8), st.sampled_from([None, *kinds.MODULES]))
def test_any_bytes_give_text_or_a_one_line_message_that_names_the_file(scraps, suffix):
    for part in formats.read_stream(io.BytesIO(b"".join(scraps)), "the-file", suffix=suffix):
        if isinstance(part, Document):
            assert part.id.startswith("the-file")
        else:
            message = part.message if isinstance(part, Notice) else str(part)
            assert "the-file" in message
            assert "\n" not in message
