import pytest

from hopstone import Document
from hopstone.nlp.normalisation.rewriting import Rewritten
from hopstone.nlp.normalisation.typography import plain_type
from hopstone.nlp.structure.letters import frame
from hopstone.nlp.structure.volume import unbind
from hopstone.records.documents import Deletion, Note, TaggedName

BODY = "I have sold the mare, and you shall have the money on Friday. Ruth Hale sends her love."
WHOLE = ("Jonas Pell", "Silas Crewe", "1864-05-05", "Leeds")


def read(text, **given):
    document = Document("a", text.replace("@", BODY), **given)
    return [segment for _, segment in unbind(document, plain_type(Rewritten(document.text)))]


def details(text, **given):
    [segment] = read(text, **given)
    return segment.author, segment.recipient, segment.date, segment.place


@pytest.mark.parametrize(
    "text",
    [
        "Jonas Pell to Silas Crewe, 5 May 1864\n\nLeeds May 5th '64\n\nDear Uncle\n\n@ affectionately Jonas",
        "JONAS PELL TO SILAS CREWE.\n\nLeeds, May 5, 1864.\n\nSir,—@\n\nJ. P.",
        "12. From Jonas Pell to Silas Crewe (Leeds, 5 May 1864)\n\n@",
        "Letter from Jonas Pell to his uncle, Silas Crewe\nLeeds, Thursday night, [5 May 1864]\n\n@",
        "Letter from Jonas Pell, Leeds, to Silas Crewe, Hull, 1864 May 5\n\n@",
        "To Silas Crewe\n\nLeeds, 5th May, 1864\n\nMy dear old friend,\n\n@\n\nEver yours,\nJonas Pell\nBradford",
        "Leeds\n5 May 1864\n\nSilas Crewe, Esq.\nHull\n\nDear Sir:\n\n@\n\nYours faithfully,\n\nJonas Pell\nCooper",
        "Jonas Pell\nLeeds\n5 May 1864\n\nDear Silas Crewe,\n@\nLove, Jonas\n\nP.S. Write to\nTom Birch",
        "Sir\n\n@ I am, Sir, your most obedt. humble servt. Jonas Pell\n\nLeeds, 5 May 1864\n\nTo Silas Crewe",
        "XIV.--TO SILAS CREWE.\n\n_Leeds, May 5, 1864._\n\nMY DEAR SILAS,--@\n\nYour sincere friend\n\nJONAS PELL.",
        "Leeds,\nMay 5, 1864.\n\nSilas Crewe,\nHull:\n\nGENERAL: @\n\nVery respectfully,\nJonas Pell,\nMajor.",
        "Leeds May the 5th 1864\nDear brother i hope you are well\nfrom your brother\nJonas Pell to Silas Crewe",
        "Leeds, 5 May 1864\r\n\r\nDear Silas Crewe,\r\n\r\n@\r\n\r\nJonas Pell\r\n",
        "From: Jonas Pell\nTo: Silas Crewe\nDate: 5 May 1864\nPlace: Leeds\n\n@",
        "Leeds, 5 May 1864. Dear Silas Crewe, @ Yours truly, Jonas Pell.",
        "Leeds, 5 May 1864\n\nDear Silas Crewe,\n\n@\n\n(Signed) Jonas Pell, Captain, 5th Foot",
        "Leeds, 5 May 1864\n\nDear Silas Crewe,\n\n@\n\nJonas Pell\nSt. Louis\n\nP.S. @\n\nYours,\nJ. P.",
        "[The original is lost.]\n\nLeeds, 5 May 1864\n\nDear Silas Crewe,\n\n@\n\nI remain,\nSir,\nYours &c.\n"
        "Jonas Pell",
        "Jonas Pell to Silas Crewe\n\nPell was then a cooper, and had just lost his shop.\n\nLeeds, 5 May 1864\n\n"
        "Sir,\n\n@",
    ],
)
def test_a_letter_is_a_dated_record(text):
    assert details(text) == WHOLE


def test_a_dated_note_with_no_greeting():
    assert details("Leeds, 5 May 1864\n\n@\n\nJonas Pell.") == ("Jonas Pell", None, "1864-05-05", "Leeds")


def test_a_title_is_a_heading_and_markup_comes_first():
    assert details("Leeds\n\nDear Uncle,\n\n@", title="Jonas Pell to Silas Crewe, 5 May 1864") == WHOLE
    given = dict(zip(("author", "recipient", "date", "place"), WHOLE, strict=True))
    assert details("Hull, 1 June 1870\n\nDear Tom,\n\n@\n\nYours,\nAda", **given) == WHOLE


@pytest.mark.parametrize(
    ("foot", "author"),
    [
        ("\n\nYours truly,\n\nBradford Station", None),
        ("\n\nYours truly,\n\nSecretary", None),
        ("\n\nNew York", None),
        ("\n\nHarrogate", None),
        (" Give my love to Ada Vane", None),
        (" I saw your brother John", None),
        (" Remember me kindly to Mr. Birch.", None),
        (" Best wishes to Ada", None),
        ("\n\nYour loving Mother", "Mother"),
        (" from your affectionate son until death Zebulon Quill", "Zebulon Quill"),
        ("\n\nYour friend and brother,\nWm. Quill", "Wm. Quill"),
        ("\n\nYours sincerely\n\nHope Baker\nManager", "Hope Baker"),
        ("\n\n— Ada", "Ada"),
        ("\n\nBest,\nXiomara", "Xiomara"),
    ],
)
def test_who_signs(foot, author):
    assert details(f"Dear Tom,\n\n@{foot}")[:2] == (author, "Tom")


def test_the_frames_words_for_writer_and_recipient():
    text = f"Jonas Pell to Ada Pell\n\nMy dear Mother\n\n{BODY}\n\nYour loving son, Jonas"
    found = frame(Document("a", text))
    assert [text[slice(*span)] for span in found.author_spans] == ["Jonas Pell", "son", "Jonas"]
    assert [text[slice(*span)] for span in found.recipient_spans] == ["Ada Pell", "Mother"]
    assert text[slice(*found.body)].strip() == BODY


@pytest.mark.parametrize(
    "text",
    [
        "Statement of Jonas Pell, cooper\n\n@",
        "The Examination of Jonas Pell of Leeds, cooper, who says that he was at home.",
        "Oral history interview with JONAS PELL\nInterviewer: Tom Birch\n\n@",
        "Recollections of a Cooper\n\nBy Jonas Pell\n\n@",
        "Jonas Pell's Diary\n\n@",
        "To the Justices.\n\nYour petitioner, Jonas Pell, is a cooper.\n\nSworn before me,\n\n(Signed) Tom Birch",
        "I, Jonas Pell, of Leeds, do make this my last will.\n\nWitness\nTom Birch",
        "Personally appeared before me Jonas Pell, who says that he is a cooper.",
        "Speech by Jonas Pell at the opening of the hall\n\nLadies and gentlemen,\n\n@",
    ],
)
def test_a_byline_names_the_speaker(text):
    assert details(text)[0] == "Jonas Pell"


@pytest.mark.parametrize(
    "text",
    [
        "The Life of Jonas Pell\n\nPell was a cooper. Pell died poor, as I have shown.",
        "Interview with the Vampire\n\nIt is a film.",
        "Dear Heart\n\nDear Heart is a film of 1964.",
        "Home\nNews\nSport\nWeather\n5 May 2014\n\nYou will like what we found.\n\nAda Vane",
        "Hull to Leeds\n\nThe line was opened in 1840.",
        "From Victoria to Alice Springs\n\nI went by train.",
        "From: Hull\nTo: Leeds\nFare: 3s.",
        "A LOSS TO THE PORT\n\nWe regret the death of a cooper.",
        "Ada Vane\nBorn 3 May 1850\n\nShe was an engraver.",
        'Tom opened the door.\n\n"I am yours," said Ada Vane',
        "Letters to Ada Vane\n\nThe book was printed in 1901.",
        "Mother\n\nShe was an engraver, and we were proud of her.",
    ],
)
def test_what_is_no_letter(text):
    assert details(text) == (None,) * 4


def test_each_letter_of_a_volume_has_its_own_details_and_annotations():
    first = f"Eau Claire, Wis.\n\n5 May 1864\n\nDear Tom,\n\nThe ﬁrst ﬂoor. {BODY}\n\nYours,\nAda Vane\n\n"
    text = first + f"Tom Birch to Ada Vane\n\nHull, 9 May 1864\n\nDear Ada,\n\n{BODY}\n\nYours,\nTom\n\nA note."
    name, note = text.rindex("Ruth Hale"), text.index("A note.")
    one, two = read(
        text,
        names=(TaggedName(name, name + 9, "person"),),
        notes=(Note(note, len(text), name),),
        deletions=(Deletion(text.index("I have"), "Alas"),),
    )
    assert (one.author, one.recipient, one.date, one.place) == ("Ada Vane", "Tom", "1864-05-05", "Eau Claire, Wis")
    assert (two.author, two.recipient, two.date, two.place) == ("Tom Birch", "Ada Vane", "1864-05-09", "Hull")
    assert one.text[one.deletions[0].at :].startswith("I have")
    assert (one.names, one.notes, two.deletions) == ((), (), ())
    assert [two.text[each.start : each.end] for each in (*two.names, *two.notes)] == ["Ruth Hale", "A note."]
    assert two.notes[0].at == two.names[0].start


def test_a_bare_signature_stays_with_its_letter():
    text = "Dear Tom,\n\n@\n\nAda Vane\n\nRuth is here.\n\n" * 2 + "Dear Ada,\n\n@\n\nTom Birch\n\n" * 2
    assert [segment.author for segment in read(text)] == ["Ada Vane"] * 2 + ["Tom Birch"] * 2


def test_letters_with_only_headings_between_them():
    text = "".join(
        f"{one} to {other}, {day} May 1864\n\n@\n\n"
        for one, other, day in [("Ada Vane", "Tom Birch", 5), ("Tom Birch", "Ada Vane", 9)]
    )
    assert [(segment.author, segment.date) for segment in read(text)] == [
        ("Ada Vane", "1864-05-05"),
        ("Tom Birch", "1864-05-09"),
    ]


def test_a_sworn_statement_has_the_date_of_its_oath():
    text = "I, Jonas Pell, was born on 3 May 1820.\n\nSworn to before me this 10th day of May A. D. 1862.\n\nTom Birch"
    assert details(text) == ("Jonas Pell", None, "1862-05-10", None)


@pytest.mark.parametrize(
    "text",
    [
        "Received 19 June 1864\n\nLeeds, 5 May 1864\n\nDear Silas Crewe,\n\n@\n\nYours truly,\nJonas Pell",
        "[Ansd. 2 July 1864]\n\nDear Silas Crewe,\n\n@\n\nYours truly,\nJonas Pell\nLeeds, 5 May 1864",
        "To\nSilas Crewe, Esq.\n\nDated Leeds, the 5th May 1864\n\nSir,\n\n@\n\nYours truly,\nJonas Pell",
        "Dear Silas Crewe,\n\n@\n\nYours truly,\nJonas Pell (Mr)\nLeeds, 5 May 1864",
    ],
)
def test_a_docket_or_a_bare_label_is_no_dateline(text):
    assert details(text) == WHOLE


@pytest.mark.parametrize("when", ["le 5 mai 1864", "5th mo. 5th, 1864"])
def test_a_date_that_cannot_be_read_is_no_part_of_the_place(when):
    assert details(f"Leeds, {when}\n\nDear Silas Crewe,\n\n@\n\nYours truly,\nJonas Pell")[3] == "Leeds"


@pytest.mark.parametrize(
    "text",
    [
        "This is the last will and testament of me, Jonas Pell, of Saltby. I give my boat to my son.",
        "Log of the brig Petrel, kept by Jonas Pell, master\n\nI went aboard at six, and we sailed at noon.",
    ],
)
def test_a_will_and_a_log_name_their_writer(text):
    assert frame(Document("a", text)).author == "Jonas Pell"
