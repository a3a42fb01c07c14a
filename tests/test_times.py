"""The times of events and facts, timelines, conflicts, and the queue for review."""

import json

import pytest

import hopstone
from hopstone import Document, Period

TEXTS = {
    "letter": """Camp near Dunmore, May 6th 1864

Dear Mary,

I am now in camp at Dunmore. I am well. Tom Birch died on Tuesday, aged 73. We have been at Norton since April 15th,
'63. We shall march to Otley on Monday. In 1850 I came to Ohio. In June I married Ruth Okafor. Two years later we moved
to Dayton. "I will come tomorrow," he said. Some years later I took a farm. The next day I saw Akron.

Your brother,
Jonas Pell""",
    "society": """Ada Vane was chairman of the Heron Society from 1901 to 1907. Silas Crewe was chairman of the Heron
Society in 1904. Eli Frost was chairman of the Heron Society from 1907 to 1912. Nell Garrod became treasurer of the
Heron Society in 1899. Piet Oost succeeded Nell Garrod as treasurer in 1905. Eli Frost lived in Leeds until 1910.""",
    "first": """The steamer Alma sank on 3 May 1881. Fourteen men were drowned.

Ivy Lamb was born in 1840. At the age of twelve she went to Liverpool.
Hugh Orme was born about 1850. Hugh Orme was born in
Louth. Hugh Orme married Ivy Lamb in 1870. Kit Marsh was born in 1830. Kit Marsh was born in Otley. Kit Marsh studied
with Rose Dunn. Kit Marsh was buried on 5 June 1890.""",
    "second": """Eleven passengers drowned when the Alma sank.

Ivy Lamb was born in 1841. Hugh Orme was born in Lincolnshire in 1851. Hugh Orme married Ann Tay in 1890. Kit Marsh was
born in Ripon in May 1830. Kit Marsh never studied with Rose Dunn. Kit Marsh was buried on 9 June 1890.""",
    "minutes": """Minutes of the meeting of the Saltby Council, 9 November 1883.

Peter Lowe succeeded Tom Garland as chairman of the Saltby Council. The members elected Alice Wren as town clerk.
Caleb Frost had sold the field to Isaac Holt. George Tripp resigned as treasurer.""",
    "log": """3 October 1871. I sailed from Whitby. I once sailed from Bergen.

5 October 1871. I landed at Yarmouth. In 1850 I came to Boston. I married there at Trinity Church.""",
    "gazette": "The Gazette, 12 October 1871\n\nSome say that Lydia Scarth married Jacob Venn.",
    "news": """Hull, 3 May 1851

Dear Sam,

I was born in Selby in 1829, since you ask. Last spring I married Jane Holm, and we now live in Goole.

Yours,
Abel Stott""",
    "namesake": "Ivy Lamb was born in 1920.",
    "diary": "3 June 1870\n\nRain all day.\n\nJune 9th.\n\nLena Holt arrived yesterday.",
    "rows.csv": """Name,Born,Admitted,Occupation
Olive Quill,about 1800,3 May 1841,weaver
Zed Quill,1802,4 May 1841,smith""",
}


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("times")
    (folder / "rows.csv").write_text(TEXTS["rows.csv"])
    with hopstone.Collection(folder / "times.hop") as collection:
        collection.add([folder / "rows.csv", *(Document(id, text) for id, text in TEXTS.items() if "." not in id)])
        yield collection


def life(notes, name):
    return [(event.date, " ".join(event.quote.text.split()[-2:])) for event in notes.timeline(name)]


def test_a_writers_timeline_counts_from_the_letter_and_from_the_story(notes):
    assert life(notes, "Jonas Pell") == [
        ("1850", "to Ohio."),
        ("1850-06", "Ruth Okafor."),
        ("1852", "to Dayton."),
        ("1863-04-15", "15th, '63."),
        ("1864-05-06", "6th 1864"),
        ("1864-05-06", "at Dunmore."),
    ]
    first, *_, last = notes.timeline("Jonas Pell", status=None)
    assert (first.status, first.source.name, first.time) == ("asserted", "Jonas Pell", Period("1850", "1850"))
    assert (last.date, last.status) == ("1864-05-09", "intended")


def test_what_minutes_record_happened_at_the_meeting(notes):
    held = {(each.head.name, each.label, each.tail.name): each.time for each in notes.facts(document="minutes")}
    assert held["Peter Lowe", "chairman of", "Saltby Council"] == Period("1883-11-09")
    assert held["Alice Wren", "position held", "town clerk"] == Period("1883-11-09")
    assert held["George Tripp", "position held", "treasurer"] == Period(None, "1883-11-09")
    assert not notes.timeline("Isaac Holt")


def test_an_entry_tells_of_its_day_until_it_looks_back_and_a_log_is_dated_by_all_its_entries(notes):
    days = [[each.date for each in notes.timeline(name)] for name in ("Whitby", "Yarmouth", "Bergen", "Trinity Church")]
    assert days == [["1871-10-03"], ["1871-10-05"], [], []]
    assert notes.cite("log").date == "1871-10"


def test_a_rumour_is_no_fact_of_the_day_on_which_it_is_told(notes):
    assert [each.status for each in notes.timeline("Lydia Scarth", status=None)] == ["reported"]


def test_what_holds_at_the_writing_keeps_apart_from_the_dated_rest_of_its_sentence(notes):
    assert [date for date, words in life(notes, "Abel Stott") if words == "you ask."] == ["1829"]
    times = {fact.label: fact.time for fact in notes.facts(entity="Jane Holm")}
    assert times["spouse"] == Period("1850-03", "1850-05")
    assert times["residence"] == Period("1851-05-03", "1851-05-03")


def test_weekdays_ages_and_diary_entries(notes):
    assert life(notes, "Tom Birch") == [("1864-05-03", "aged 73.")]
    assert life(notes, "Lena Holt") == [("1870-06-08", "arrived yesterday.")]
    assert [event.time for event in notes.timeline("Liverpool")] == [Period("1852", "1853")]
    assert not notes.timeline("Akron")


@pytest.mark.parametrize(
    ("head", "tail", "time"),
    [
        ("Ada Vane", "Heron Society", Period("1901", "1907")),
        ("Nell Garrod", "Heron Society", Period("1899", "1905")),
        ("Eli Frost", "Leeds", Period(None, "1910")),
        ("Hugh Orme", "1850", Period("1848", "1852")),
        ("Hugh Orme", "Louth", None),
        ("Tom Birch", "73", Period("1864-05-03", "1864-05-03")),
        ("Olive Quill", "weaver", Period("1841-05-03", "1841-05-03")),
        ("Olive Quill", "1800", Period("1798", "1802")),
    ],
)
def test_the_time_of_a_fact(notes, head, tail, time):
    assert {fact.time for fact in notes.facts() if (fact.head.name, fact.tail.name) == (head, tail)} == {time}


def sides(conflicts):
    return {(each.kind, *sorted({f"{fact.head.name}: {fact.tail.name}" for fact in each.facts})) for each in conflicts}


def test_only_what_cannot_all_hold_is_a_conflict(notes):
    assert sides(notes.conflicts()) == {
        ("value", "Ivy Lamb: 1840", "Ivy Lamb: 1841"),
        ("value", "Kit Marsh: Otley", "Kit Marsh: Ripon"),
        ("value", "Kit Marsh: 1890-06-05", "Kit Marsh: 1890-06-09"),
        ("count", "Alma: Eleven", "Alma: Fourteen"),
        ("office", "Ada Vane: Heron Society", "Silas Crewe: Heron Society"),
        ("denial", "Kit Marsh: Rose Dunn"),
    }
    assert [each.kind for each in notes.conflicts("Silas Crewe")] == ["office"]
    assert not notes.conflicts("Eli Frost") and not notes.conflicts("Hugh Orme")
    assert (len(page := notes.conflicts(offset=1, limit=2)), page.total) == (2, 6)


def test_a_conflict_leaves_the_queue_when_a_side_is_rejected_or_all_are_confirmed(notes):
    [item] = notes.review("Alma", kind="conflict")
    assert item.documents == ("first", "second") and notes.review()[0].kind == "conflict"
    notes.reject_fact(item.facts[0])
    assert not notes.review("Alma") and not notes.conflicts("Alma")
    notes.undo()
    confirmations = [notes.confirm_fact(fact) for fact in item.facts]
    assert not notes.review("Alma") and notes.conflicts("Alma")
    for decision in confirmations:
        notes.undo(decision.id)
    assert notes.review("Alma", kind="conflict") == [item]


def test_the_commands(notes, command):
    store = ("--store", notes.path)
    assert "Eleven passengers drowned" in command("conflicts", "Alma", *store)[1]
    assert len(json.loads(command("conflicts", "--json", *store)[1])) == 6
    shown = command("review", "Alma", "--kind", "conflict", *store)[1]
    assert "No: hopstone fact reject alma 'number dead' number-Eleven --document second" in shown
    assert command("fact", "reject", "alma", "number dead", "number-Eleven", "--document", "second", *store)[0] == 0
    assert command("conflicts", "Alma", *store)[1] == "No conflicts found.\n"
    notes.undo()
