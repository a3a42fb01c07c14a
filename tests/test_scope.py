import pytest

from hopstone import Collection, Document, InputError, UnknownDocumentError, UnknownNameError
from hopstone.apps.mcp import tools


def letter(date, body, writer):
    return f"Leeds, {date}\n\nDear Sir,\n\n{body}\n\nYours sincerely,\n{writer}\n\n"


FIRST = letter("3 May 1851", "Tom Birch was born in Hull. He studied with Piet Oost.", "Ada Vane")
SECOND = letter("9 June 1862", "Tom Birch was born in York. Piet Oost founded the Heron Press.", "Edwin Vane")
DOCUMENTS = [
    Document("letters/volume", FIRST + SECOND),
    Document("letters/diary", "Tom Birch sailed to Riga.", author="Miss Ada Vane", date="1855"),
    Document("letters-old/note", "Tom Birch was born in Ely."),
    Document("memoir", "I met Tom Birch in Bath.", author="Silas Crewe", date="1870-02-01"),
]


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    with Collection(tmp_path_factory.mktemp("scope") / "scope.hop") as collection:
        collection.add(DOCUMENTS)
        yield collection


def towns(texts):
    return {town for text in texts for town in ("Hull", "York", "Riga", "Ely", "Bath") if town in text}


SCOPES = [
    ({}, "Hull York Riga Ely Bath"),
    ({"within": ["letters"]}, "Hull York Riga"),
    ({"within": "./letters/"}, "Hull York Riga"),
    ({"within": ["memoir", "letters-old/note"]}, "Ely Bath"),
    ({"after": "1855"}, "York Riga Bath"),
    ({"before": "1862-06"}, "Hull York Riga"),
    ({"after": "1855-06", "before": "1869"}, "York"),
    ({"author": "Ada Vane"}, "Hull Riga"),
    ({"author": "crewe"}, "Bath"),
    ({"author": "E. Vane"}, "York"),
    ({"author": "Ada Vane", "before": "1852", "within": ["letters/volume"]}, "Hull"),
]


@pytest.mark.parametrize(("scope", "found"), SCOPES)
def test_search_keeps_to_the_letters_of_its_scope(notes, scope, found):
    assert towns(hit.text for hit in notes.search("Tom Birch", 20, **scope)) == set(found.split())


@pytest.mark.parametrize(
    ("scope", "town"), [({"before": "1860"}, "Hull"), ({"author": "Edwin Vane"}, "York"), ({"within": "memoir"}, None)]
)
def test_an_answer_rests_on_its_scope_alone(notes, scope, town):
    answer = notes.ask("Where was Tom Birch born?", **scope)
    assert (answer.text, answer.conflicts) == (town, ())
    assert towns(each.text for each in (*answer.evidence, *answer.nearest)) <= {town or "Bath"}


def test_a_path_lies_in_its_scope(notes):
    assert notes.relate("Tom Birch", "Heron Press", within="letters").paths[0].bridges[0].name == "Piet Oost"
    apart = notes.relate("Tom Birch", "Heron Press", author="Ada Vane")
    assert (apart.paths, apart.note) == ([], "Nothing in the scope mentions Heron Press.")


def test_facts_keep_to_their_scope(notes):
    def births(**scope):
        return [fact.tail.name for fact in notes.facts(**scope) if fact.property == "P19"]

    assert births(after="the 1860s") == births(entity="Tom Birch", author="Edwin Vane") == ["York"]
    assert notes.facts(within="letters-old").total == 1


def test_the_undated_are_counted(notes):
    assert "1 document or letter with no date" in notes.search("Tom Birch", after="1851").note
    assert "2 documents or letters" in notes.ask("Where was Tom Birch born?", after="1855-06").note
    assert notes.search("Tom Birch", after="1851", within="letters").note is None


@pytest.mark.parametrize(
    ("scope", "error", "message"),
    [
        ({"within": ["leters"]}, UnknownDocumentError, "Near matches: letters"),
        ({"within": ["letters", "memo"]}, UnknownDocumentError, '"memo"'),
        ({"within": []}, InputError, "holds nothing"),
        ({"after": "whenever"}, InputError, "cannot be read as a date"),
        ({"before": "1851-13"}, InputError, "cannot be read as a date"),
        ({"after": "1860", "before": "1850"}, InputError, "earlier date"),
        ({"after": "1900"}, InputError, "from 1900.*1 document"),
        ({"author": "Vane"}, InputError, "Ada Vane; Edwin Vane"),
        ({"author": "Tom Birch"}, UnknownNameError, "The authors are Ada Vane"),
        ({"author": "Crewe", "within": "letters"}, InputError, 'is by "Crewe"'),
    ],
)
def test_a_scope_that_cannot_be_met_is_an_error(notes, scope, error, message):
    with pytest.raises(error, match=message):
        notes.ask("Where was Tom Birch born?", **scope)


def test_the_commands_take_a_scope(notes, command):
    store = ("--store", notes.path)
    _, out, _ = command("search", "Tom Birch", "--within", "memoir", "--within", "letters-old", "--after", 1860, *store)
    assert (towns([out]), "1 document or letter with no date" in out) == ({"Bath"}, True)
    assert towns([command("facts", "--author", "Edwin Vane", *store)[1]]) == {"York"}
    assert "No connection" in command("relate", "Tom Birch", "Heron Press", "--before", 1860, *store)[1]
    status, _, errors = command("ask", "Who?", "--after", "soon", *store)
    assert (status, "cannot be read as a date" in errors) == (1, True)


def test_the_tools_take_a_scope(notes):
    reply = tools.search(notes, "Tom Birch", after="1865")
    assert (reply["total"], reply["hits"][0]["document"], "no date" in reply["note"]) == (1, "memoir", True)
    assert tools.ask(notes, "Where was Tom Birch born?", within=["letters-old"])["text"] == "Ely"


def test_a_registers_file_stands_for_its_rows(collect, tmp_path):
    (tmp_path / "burials.csv").write_text("Name,Abode\nTom Birch,Hull\nAda Vane,Hull\n")
    notes = collect("Silas Crewe lived in Hull.")
    notes.add(tmp_path / "burials.csv")
    assert {hit.document for hit in notes.search("Hull", within="burials.csv")} == {"burials.csv#1", "burials.csv#2"}
