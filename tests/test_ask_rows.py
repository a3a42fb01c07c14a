"""A question on a register is answered from the one cell that it means, or not at all."""

# ruff: noqa: E501

import pytest

import hopstone

FILES = {
    "gaol.csv": """\
first_name,last_name,Age,Trade,Birthplace,Abode,InmateNo,DateAdmitted,Crime,Term,TrialPlace,Previous convictions,Vaccinated,Remarks
Abel,Northcote,28,Baker,Louth,Hull,20,24/04/1830,Larceny,2 yrs,Lincoln,1,Y,Pardoned June 1831
Prudence,Yelland,41,,Louth,"York, Yorkshire",31,04/06/1831,Forgery,7 yrs,Leeds,,N,She was taught to read by Ann Birch. Left for Ohio in 1839.
Caleb,Isham,,Carpet weaver,,Louth,56,,Horse stealing,Life,,3,,
John,Smith,19,Miller,Ireland,,57,02/07/1832,Arson,,,,,
John,Smith,52,Cooper,Corby,,58,15/07/1832,Bigamy,,,,,
""",
    "baptisms.csv": """\
Date,Child,Father,Father's occupation,Mother,Parish
3 May 1851,Olive Orme,Tom Orme,Saddler,Ruth Orme,Elm
9 June 1852,Phoebe Pell,Jonas Pell,,Dinah Pell,Upwell
""",
    "weddings.tsv": "Date\tGroom\tBride\tBride's age\n1 May 1871\tSilas Crewe\tNell Garrod\t21\n",
    "ships.csv": "Vessel,Launched,Tonnage,Master,Fate\nPetrel,1857,212,Hugh Marr,Wrecked\nTern,1860,,Eli Frost,Sold\n",
    "deaths.csv": "Name,Died,Cause of death,Employer\nMaud Ferrier,1901,Phthisis,Lucas Brandt\nZed Quill,1903,,\n",
    "trial.txt": "Prisoner. I never saw the watch.\n\nJonas Hart. I am a draper.\n\nPrisoner. I was in Lincoln.\n",
    "rents.csv": "Name,Age,Rent\nTom Birch,48,12\nSeth Gray,50,8\nTotal,,20\n",
    "births.csv": "Jane Holt,1851\nHetty Dane,1852\n",
    "names.csv": "Rose Tarn,1861\nLily Moss,1862\n",
    "pupils.md": "# Pupils\n\nThe school opened in 1840.\n\n|Name|Born|Prize|\n|-|-|-|\n|Ida Roe|1833|Latin|\n|Amos Dean|1834||\n",
}
ANSWERS = {
    "Where was Abel Northcote born?": "Louth",
    "What was Abel Northcote's place of birth?": "Louth",
    "Where did Abel Northcote live?": "Hull",
    "Where did Prudence Yelland reside?": "York, Yorkshire",
    "How old was Abel Northcote?": "28",
    "How old was Prudence Yelland when she was admitted?": "41",
    "What was Caleb Isham's occupation?": "Carpet weaver",
    "What did Abel Northcote do for a living?": "Baker",
    "What offence did Caleb Isham commit?": "Horse stealing",
    "What was Prudence Yelland convicted of?": "Forgery",
    "Why was Abel Northcote imprisoned?": "Larceny",
    "What was Abel Northcote sentenced for?": "Larceny",
    "What sentence did Caleb Isham receive?": "Life",
    "How long was Prudence Yelland's sentence?": "7 yrs",
    "Where was Abel Northcote tried?": "Lincoln",
    "What was Caleb Isham's inmate number?": "56",
    "How many previous convictions did Caleb Isham have?": "3",
    "When was Prudence Yelland admitted?": "04/06/1831 (1831-06-04)",
    "When was Abel Northcote pardoned?": "June 1831",
    "Who taught Prudence Yelland to read?": "Ann Birch",
    "When did Prudence Yelland leave for Ohio?": "1839",
    "Where was John Smith the cooper born?": "Corby",
    "What was the crime of the baker from Louth?": "Larceny",
    "Who was born in Louth?": "Abel Northcote; Prudence Yelland",
    "Which prisoners in the gaol book were born in Louth?": "Abel Northcote; Prudence Yelland",
    "According to the register, what was Caleb Isham imprisoned for?": "Horse stealing",
    "Who was baptised in May 1851?": "Olive Orme",
    "Who lived in Louth?": "Caleb Isham",
    "Which prisoner was convicted of forgery?": "Prudence Yelland",
    "Who was admitted in April 1830?": "Abel Northcote",
    "Which weaver was sentenced to life?": "Caleb Isham",
    "How many prisoners were born in Louth?": "2",
    "Who was not vaccinated?": "Prudence Yelland",
    "Which prisoners weren't born in Louth?": "John Smith; John Smith",
    "How many prisoners did not live in Hull?": "2",
    "Which prisoners from Louth were never vaccinated?": "Prudence Yelland",
    "Which prisoner came from Corby?": "John Smith",
    "Was Abel Northcote a baker?": "yes",
    "Was Prudence Yelland vaccinated?": "no",
    "When was Olive Orme baptised?": "3 May 1851",
    "In which parish was Phoebe Pell baptised?": "Upwell",
    "Who was Olive Orme's mother?": "Ruth Orme",
    "What was the trade of Olive Orme's father?": "Saddler",
    "What was Tom Orme's occupation?": "Saddler",
    "Who was the child of Jonas Pell?": "Phoebe Pell",
    "Whom did Nell Garrod marry?": "Silas Crewe",
    "Who was Silas Crewe's wife?": "Nell Garrod",
    "When did Silas Crewe marry Nell Garrod?": "1 May 1871",
    "How old was Nell Garrod?": "21",
    "When was the Petrel launched?": "1857",
    "Who was the captain of the Tern?": "Eli Frost",
    "Which ship was wrecked?": "Petrel",
    "What did Maud Ferrier die of?": "Phthisis",
    "When did Zed Quill die?": "1903",
    "Who did Maud Ferrier work for?": "Lucas Brandt",
    "Whom did Lucas Brandt employ?": "Maud Ferrier",
    "When was Hetty Dane born?": "1852",
    "What did Olive Orme's father do?": "Saddler",
    "What is the total rent?": "20",
    "What was the highest rent?": "12",
    "When was Amos Dean born?": "1834",
    "What prize did Ida Roe win?": "Latin",
    "When did the school open?": "1840",
}
REFUSALS = [
    "Where was Caleb Isham born?",
    "How old was Caleb Isham?",
    "When was Caleb Isham admitted?",
    "What was Prudence Yelland's trade?",
    "When was Abel Northcote born?",
    "When did Abel Northcote die?",
    "How old was Abel Northcote when he died?",
    "What was Abel Northcote's religion?",
    "What was the trade of Abel Northcote's father?",
    "Who was born in Hull?",
    "Who was not pardoned?",
    "Was Caleb Isham born in Louth?",
    "When was Olive Orme born?",
    "What was Olive Orme's occupation?",
    "What was Jonas Pell's occupation?",
    "Who was Tom Orme's father?",
    "Who was Tom Orme's mother?",
    "When was Tom Orme baptised?",
    "How old was Silas Crewe?",
    "What was the tonnage of the Tern?",
    "What did Zed Quill die of?",
    "Where did Zed Quill die?",
    "When did Lucas Brandt die?",
    "Who employed Lucas Brandt?",
    "When did Hetty Dane die?",
    "When was Lily Moss born?",
    "What did Phoebe Pell's father do?",
    "What prize did Amos Dean win?",
]


@pytest.fixture(scope="module")
def registers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("registers")
    for name, content in FILES.items():
        (folder / name).write_text(content, encoding="utf-8")
    with hopstone.Collection(folder / "a.hop") as collection:
        collection.add([folder / name for name in FILES], workers=1)
        yield collection


@pytest.mark.parametrize(("question", "expected"), [*ANSWERS.items(), *((each, None) for each in REFUSALS)])
def test_a_question(registers, question, expected):
    assert registers.ask(question).text == expected


def test_the_row_is_the_quote(registers):
    [quote] = registers.ask("When did Zed Quill die?").evidence
    assert quote.text == registers.text(quote.document) == "Name: Zed Quill; Died: 1903"


def test_two_rows_with_one_name_are_both_shown(registers):
    answer = registers.ask("What was John Smith's trade?")
    assert {answer.text, *(each.text for each in answer.conflicts)} == {"Miller", "Cooper"}
    assert answer.confidence < 0.7
