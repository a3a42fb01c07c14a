import bz2
import gzip
import json

import pytest

from hopstone.entities.linking import Entry, read_entries, readers
from hopstone.errors import InputError


def statement(value, rank="normal"):
    return {"rank": rank, "mainsnak": {"snaktype": "value", "datavalue": {"value": value}}}


def item(number):
    return {"entity-type": "item", "numeric-id": number}


ADA = {
    "type": "item",
    "id": "Q900",
    "labels": {"en": {"value": "Ada Vane"}, "de": {"value": "Adelheid Vane"}},
    "aliases": {"en": [{"value": "A. Vane"}]},
    "descriptions": {"en": {"value": "English printer"}},
    "sitelinks": {"enwiki": {"title": "Ada Vane (printer)"}, "dewiki": {"title": "Adelheid Vane"}},
    "claims": {
        "P31": [statement(item(5))],
        "P19": [statement(item(84), "deprecated"), statement({"entity-type": "item", "id": "Q39121"})],
        "P22": [{"mainsnak": {"snaktype": "somevalue"}}],
        "P214": [statement("12345")],
        "P569": [statement({"time": "+1851-03-02T00:00:00Z", "precision": 11})],
        "P570": [statement({"time": "+1901-00-00T00:00:00Z", "precision": 7})],
    },
}
TOM = {"type": "item", "id": "Q901", "labels": {"mul": {"value": "Tom Vane"}}, "claims": [], "aliases": []}
PROPERTY = {"type": "property", "id": "P19", "labels": {"en": {"value": "place of birth"}}}
DISAMBIGUATION = {**TOM, "id": "Q902", "claims": {"P31": [statement(item(4167410))]}}
ITEMS = [ADA, PROPERTY, DISAMBIGUATION, TOM]
CLAIMS = (("P31", "Q5"), ("P19", "Q39121"))
ENTRIES = [
    Entry("Ada Vane (printer)", "Q900", ("Ada Vane", "A. Vane"), "English printer", CLAIMS, born=1851, popularity=2),
    Entry("Tom Vane", "Q901", article=False),
]
LAYOUTS = {
    "dump": "[\n" + ",\n".join(map(json.dumps, ITEMS)) + "\n]\n",
    "lines": "\n".join(map(json.dumps, ITEMS)),
    "one line": json.dumps(ITEMS),
    "api": json.dumps({"entities": {each["id"]: each for each in ITEMS}}, indent=2),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("suffix", "pack"), [("", bytes), (".gz", gzip.compress), (".bz2", bz2.compress)])
def test_wikidata_is_read_in_any_layout_and_any_size_of_piece(tmp_path, monkeypatch, layout, suffix, pack):
    monkeypatch.setattr(readers, "_CHUNK", 7)
    path = tmp_path / f"dump.json{suffix}"
    path.write_bytes(pack(LAYOUTS[layout].encode()))
    assert list(read_entries(path)) == ENTRIES


def test_a_list_of_titles(tmp_path):
    path = tmp_path / "kb.jsonl"
    path.write_text(
        '{"title": "Łódź", "aliases": ["Lodsch"], "qid": "Q580", "note": 1}\n\n{"title": "Mill_Lane"}', "utf-8"
    )
    assert list(read_entries(path)) == [Entry("Łódź", "Q580", ("Lodsch",)), Entry("Mill Lane")]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('{"title": "York"', "not JSON"),
        ("title,aliases", "not JSON"),
        ('"York"', "must be an object"),
        ('{"name": "York"}', 'no "title"'),
        ('{"title": "York", "aliases": "Jorvik"}', "list of strings"),
        ('{"title": "York", "aliases": [1]}', "list of strings"),
        ('{"title": "York", "qid": "42"}', "look like Q42"),
        ('{"id": "Q1", "labels": {"en": "York"}}', "Wikidata's JSON format"),
    ],
)
def test_a_bad_record_gets_its_line_after_the_good_ones_have_streamed(tmp_path, line, problem):
    path = tmp_path / "kb.jsonl"
    path.write_text(f'{{"title": "Leeds"}}\n\n{line}\n{{"title": "Hull"}}\n')
    entries = read_entries(path)
    assert next(entries) == Entry("Leeds")
    with pytest.raises(InputError, match=f"kb.jsonl:3: .*{problem}"):
        next(entries)


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("cut.json.gz", gzip.compress(LAYOUTS["dump"].encode())[:-30], "cut short"),
        ("plain.json.bz2", b"[]", "cannot be read"),
        ("latin.jsonl", b'{"title": "Z\xfcrich"}', "not UTF-8"),
    ],
    ids=["cut", "plain", "latin"],
)
def test_a_damaged_file_says_so(tmp_path, name, content, problem):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=problem):
        list(read_entries(tmp_path / name))
