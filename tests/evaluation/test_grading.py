import pytest

from hopstone.lab.benchmark.grading import grade

TEACHER = "Who taught Ada Vane?", "Her uncle Piet Oost"
FATHER = "Who was Ada Vane's father?", "Tom Vane"
SCHOOL = "Where did Ada Vane study?", "Royal Academy of Music"
TOWN = "Where was Ada Vane born?", "Leeds, England"
DATE = "When was Ada Vane born?", "29 February 1836"
AGE = "How old was Ada Vane when she began to sing?", "25 years old"
COUNT = "How many brothers and sisters did Ada Vane have?", "one brother and three sisters"
TRADE = "What did Ada Vane's brother do?", "Photographer"
LIST = "What did Ada Vane play?", "harp, organ and violin"
PARENTS = "Where were Ada Vane's parents from?", "Her father was from Spain, her mother was Irish"
POLAR = "Did Ada Vane visit Italy?", "Yes, Florence."
CHOICE = "Who was born first, Ada Vane or Piet Oost?", "Piet Oost"
REASON = "Why did Ada Vane stop singing?", "Because she lost her voice after an illness"
TITLE = "What did Ada Vane compose?", "The Unknown Shore"


@pytest.mark.parametrize(
    ("asked", "given", "expected"),
    [
        (TEACHER, "Piet Oost", "yes"),
        (TEACHER, "Ada Vane was taught by P. Oost.", "yes"),
        (TEACHER, "Oost was her teacher, but no other details are known.", "yes"),
        (TEACHER, "Her uncle Jan Oost.", "no"),
        (TEACHER, "Her uncle taught her.", "no"),
        (TEACHER, "It was not Piet Oost, but Tom Hale.", "no"),
        (FATHER, "Ada Vane's father was Sam Vane.", "no"),
        (FATHER, "Tom Vane, a printer.", "yes"),
        (SCHOOL, "At the Royal Academy of Music in London.", "yes"),
        (SCHOOL, "At the Royal College of Music.", "no"),
        (TOWN, "In Leeds.", "yes"),
        (TOWN, "In York, England.", "no"),
        (TOWN, "I'm not sure, but I think it was York.", "no"),
        (TOWN, "I'm not sure, but I think it was Leeds.", "yes"),
        (TOWN, "She was born in York. I have no information on her parents.", "no"),
        (TOWN, "I don’t know.", "not given"),
        (TOWN, "I'm sorry, but I don't have specific information about Ada Vane. Try an archive.", "not given"),
        (TOWN, "The passages do not mention where she was born.", "not given"),
        (TOWN, "There is no widely known person named Ada Vane. She may be a private person.", "not given"),
        (TOWN, "Unknown", "not given"),
        (TOWN, " ", "not given"),
        (TOWN, None, "not given"),
        (DATE, "On February 29th, 1836.", "yes"),
        (DATE, "In 1836.", "yes"),
        (DATE, "1836-03-29", "no"),
        ((DATE[0], "1836-02-29"), "February 29, 1836", "yes"),
        (DATE, "On 29 March 1836.", "no"),
        (DATE, "On 2 February 1836.", "no"),
        (DATE, "In 1837.", "no"),
        (AGE, "She was twenty-five.", "yes"),
        (AGE, "She was 5 years old.", "no"),
        (COUNT, "She had 3 sisters and 1 brother.", "yes"),
        (COUNT, "She had three brothers and one sister.", "no"),
        (TRADE, "He worked in photography.", "yes"),
        (TRADE, "He was a painter.", "no"),
        (LIST, "The violin, the organ and the harp.", "yes"),
        (LIST, "The harp and the flute.", "no"),
        (PARENTS, "Spain and Italy.", "no"),
        (POLAR, "Yes.", "yes"),
        (POLAR, "She travelled there in 1860.", "yes"),
        (POLAR, "No, she did not.", "no"),
        (POLAR, "She never went abroad.", "no"),
        (POLAR, "There is no information about her travels.", "not given"),
        (CHOICE, "Piet Oost was born before Ada Vane.", "yes"),
        (CHOICE, "Ada Vane was born before Piet Oost.", "no"),
        (REASON, "She stopped because an illness made her lose her voice.", "yes"),
        (REASON, "She stopped because she married.", "no"),
        (TITLE, 'She composed "The Unknown Shore".', "yes"),
        (("What was her voice?", "mezzo-soprano"), "She was a soprano.", "no"),
        (("Who was her son?", "James VI of Scotland"), "James V of Scotland", "no"),
        (("What is Victoria's reign called?", "Victorian era"), "Victoria's reign is the Regency.", "no"),
        (("Who admired her?", "Dvořák"), "Dvorak did.", "yes"),
        (("Who admired her?", "Mendelsohn"), "Felix Mendelssohn", "yes"),
        (("What did she sing?", "Oost's (1770–1837) opera Ebb Tide"), "Ebb Tide", "yes"),
        (("Where did she die?", "Bombay / Mumbai"), "In Mumbai.", "yes"),
    ],
)
def test_grade(asked, given, expected):
    assert grade(*asked, given) == expected
