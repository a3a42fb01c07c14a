"""A small folder of letters, testimony, minutes and a register. A change that loses answers on it fails."""

import pytest

import hopstone

FILES = {
    "letter-1.txt": """\
Lawrence, Kansas, 12 May 1856

My dear Silas Crewe,

I came to Kansas in April 1855, and have taken a claim of eighty acres on the Wakarusa. I paid forty dollars for a yoke
of oxen. My brother Amos Tull keeps the ferry. We lost the wheat because the river rose in the night.

Your friend,
Hester Tull
""",
    "letter-2.txt": """\
Topeka, 3 March 1858

My dear Silas Crewe,

I came to Kansas in 1857 with nothing but a fiddle. I now work at the sawmill, and lodge with Mrs. Dorcas Whitlow.
I have not sold the fiddle.

Yours truly,
Gideon Marsh
""",
    "letter-3.txt": """\
Lawrence, Kansas, 9 October 1858

My dear Silas Crewe,

The schoolhouse was built by Jacob Renn. I am to teach there this winter. Dr. Lyman Voss cured my ague with quinine.

Your friend,
Hester Tull
""",
    "letter-4.txt": """\
Leeds, 2 January 1859

My dear Hester Tull,

Your letter came on Christmas Eve. I send you a parcel of slates by the next packet.

Yours ever,
Silas Crewe
""",
    "settlers.txt": """\
Hester Tull was born in 1831 at Otley. Gideon Marsh was born in 1820 at Hull. Lyman Voss was a surgeon from Vermont.
He died at Lawrence in 1871. Jacob Renn was a stonemason. He married Clara Dunne in 1860. Amos Tull was drowned in 1862.
""",
    "inquest.txt": """\
INQUEST ON NOAH GARTH

Martha Keel. I keep the Anchor inn. Noah Garth left my house at ten o'clock. He was carrying a lantern.
He was not drunk.

Peter Lusk. I am a lock-keeper. I found the body in the canal. Constable Ralph Dyer and Simon Orr helped me to lift it.

Ralph Dyer. I searched the pockets, and found a silver watch. I have been a constable for nine years.
""",
    "minutes.txt": """\
Minutes of the Reading Room

Edwin Platt was chairman from 1898 to 1903. Walter Sugden was chairman from 1903 to 1911.

Miss Ellen Firth gave £5 to the roof fund. Mr. Platt proposed that the room be opened on Sundays.
The committee bought a piano for £12.
""",
    "infirmary.csv": """\
Name,Age,Trade,Parish,Admitted,Disease,Fee,Died,Remarks
Abel Thorne,34,Weaver,Otley,3 January 1847,Typhus,10s,,
Sarah Croft,61,Laundress,Ilkley,9 January 1847,Typhus,£1 5s,20 January 1847,
John Reed,19,Weaver,Otley,2 February 1847,Smallpox,7s 6d,,He was nursed by his aunt.
John Reed,72,Shepherd,Denton,14 March 1847,Dropsy,10s,1 April 1847,
Ann Speight,8,,Otley,5 June 1848,Typhus,2s 6d,,
Luke Haigh,45,Carter,Ilkley,11 July 1848,Fracture,15s,,His wife had typhus last year.
""",
}
CERTAIN = {  # which need no reader
    "Who wrote to Silas Crewe?": "Hester Tull; Gideon Marsh",
    "Who wrote to Silas Crewe in 1856?": "Hester Tull",
    "To whom did Silas Crewe write?": "Hester Tull",
    "From whom did Hester Tull get letters?": "Silas Crewe",
    "How many letters did Silas Crewe receive?": "3",
    "How many times did Hester Tull write to Silas Crewe?": "2",
    "Who wrote the most letters?": "Hester Tull",
    "Who wrote more letters, Gideon Marsh or Hester Tull?": "Hester Tull",
    "When did Hester Tull last write to Silas Crewe?": "9 October 1858",
    "Where did Gideon Marsh write from?": "Topeka",
    "How many had typhus?": "3",
    "Who had typhus?": "Abel Thorne; Sarah Croft; Ann Speight",
    "Who did not have typhus?": "John Reed; John Reed; Luke Haigh",
    "Which weavers did not have typhus?": "John Reed",
    "How many patients were not from Otley?": "3",
    "Which parishes did the patients come from?": "Otley; Ilkley; Denton",
    "How many weavers were admitted?": "2",
    "How many patients died?": "2",
    "How many women were admitted?": "2",
    "How many were admitted in 1848?": "2",
    "How many patients were over sixty?": "2",
    "Who was admitted before February 1847?": "Abel Thorne; Sarah Croft",
    "Who was the oldest?": "John Reed",
    "Who was the youngest patient from Otley?": "Ann Speight",
    "Who was the oldest weaver?": "Abel Thorne",
    "Which patient was admitted last?": "Luke Haigh",
    "Who paid the highest fee?": "Sarah Croft",
    "What was the commonest disease?": "Typhus",
    "Which parish had the most patients?": "Otley",
    "What was the total of the fees?": "£3 10s",
    "What was the total fee of the weavers?": "17s 6d",
    "What was the average age of the weavers?": "26.5",
    "Who is older, Abel Thorne or Luke Haigh?": "Luke Haigh",
    "Waht was Luke Haigh's trdae?": "Carter",
    "how many had tyhpus": "3",
}
READ = {
    "What did Hester Tull pay for the oxen?": "forty dollars",
    "Who kept the ferry?": "Amos Tull",
    "Why was the wheat lost?": "river rose",
    "With whom did Gideon Marsh lodge?": "Dorcas Whitlow",
    "What did Silas Crewe send to Hester Tull?": "slates",
    "What was Noah Garth carrying?": "lantern",
    "Where did Peter Lusk find the body?": "canal",
    "What did Ralph Dyer find in the pockets?": "silver watch",
    "How much did Ellen Firth give?": "£5",
    "Whom did the man who built the schoolhouse marry?": "Clara Dunne",
    "Where did the doctor who cured Hester Tull's ague die?": "Lawrence",
    "When was Hester Tull's brother drowned?": "1862",
    "What was the occupation of the man who found the body?": "lock-keeper",
    "Who came to Kansas first, Gideon Marsh or Hester Tull?": "Hester Tull",
    "Who came to Kansas first?": "Hester Tull",
    "Who was born first, Hester Tull or Gideon Marsh?": "Gideon Marsh",
    "How old was Hester Tull when she came to Kansas?": "23 or 24",
    "Who was chairman in 1905?": "Walter Sugden",
    "Who was chairman in 1900?": "Edwin Platt",
    "Which men helped Peter Lusk?": "Ralph Dyer; Simon Orr",
    "Was Gideon Marsh born in Hull or in Otley?": "Hull",
    "Did Gideon Marsh sell the fiddle?": "no",
    "Was Noah Garth drunk?": "no",
    "Did the committee buy a piano?": "yes",
    "Where born Hester Tull?": "Otley",
    "Whom married man who built schoolhouse?": "Clara Dunne",
    "Wehn did Lyman Voss died?": "1871",
}
UNSAID = [
    "Where was Jacob Renn born?",
    "Where was Hester Tull's mother born?",
    "Whom did Gideon Marsh marry?",
    "Who wrote to Gideon Marsh?",
    "How many had cholera?",
    "Who was chairman in 1920?",
    "Did Peter Lusk own a boat?",
    "What was Ann Speight's trade?",
    "When did the man who built the schoolhouse die?",
]
CASES = CERTAIN | READ | dict.fromkeys(UNSAID)


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("accuracy")
    for name, content in FILES.items():
        (folder / name).write_text(content, encoding="utf-8")
    with hopstone.Collection(folder / "a.hop") as collection:
        collection.add([folder / name for name in FILES], workers=1)
        yield collection


@pytest.mark.parametrize(("question", "expected"), CERTAIN.items())
def test_registers_and_letters_are_covered_whole(notes, question, expected):
    answer = notes.ask(question)
    assert answer.text == expected
    assert answer.evidence


def test_nearly_all_that_prose_says_is_found(notes):
    given = {question: notes.ask(question).text for question in READ}
    missed = {question: text for question, text in given.items() if READ[question] not in (text or "")}
    assert len(missed) <= 3, missed
    assert sum(text is not None for text in missed.values()) <= 1, missed


def test_nearly_all_that_is_not_said_is_refused(notes):
    answered = {question: text for question in UNSAID if (text := notes.ask(question).text)}
    assert len(answered) <= 1, answered


@pytest.mark.parametrize("question", ["Who did not write to Silas Crewe?", "Who didn't find the body?"])
def test_those_who_did_are_not_given_for_those_who_did_not(notes, question):
    assert notes.ask(question).text is None


def test_each_item_has_its_quote(notes):
    quotes = notes.ask("How many had typhus?").evidence
    assert [quote.text.split(";")[0] for quote in quotes] == [
        f"Name: {n}" for n in CERTAIN["Who had typhus?"].split("; ")
    ]


def test_a_list_keeps_to_the_scope(notes):
    assert notes.ask("Who wrote to Silas Crewe?", after="1858", before="1858-06").text == "Gideon Marsh"
    assert notes.ask("How many had typhus?", within=["letter-1.txt"]).text is None


def test_a_namesake_is_never_passed_over_in_silence(notes):
    answer = notes.ask("Which disease did John Reed the shepherd have?")
    assert answer.text == "Dropsy"
    assert "to mean John Reed (infirmary.csv#4). There is also John Reed (infirmary.csv#3)." in answer.note


def test_a_slip_is_owned_up_to(notes):
    assert notes.ask("Who had tyhpus?").note.startswith("Read as: Who had typhus?")
