"""Who is joined with whom, what is offered for review, and which ids they get, on profiles that are made by hand."""

import dataclasses
import itertools
import random

import pytest

from hopstone import Collection, Document, UnknownNameError
from hopstone.entities import clustering, review, score
from hopstone.entities.blocking import blocks
from hopstone.entities.candidates import CROWD
from hopstone.records.analysis import Analysis, MentionRecord, PassageRecord, SentenceRecord
from hopstone.records.profiles import Profile
from hopstone.store.documents import Origin, digest

MILLER = {"trades": ("miller",), "places": ("Otley",)}
PETITION = {"company": ("Commissioners", "Congress", "Treasury"), "places": ("Otley",), "period": 1862}
CIRCLE = {"company": ("Silas Crewe", "Dinah Orr")}


def person(*names, **fields):
    return Profile(names, "person", sure=True, **fields)


def row(name, born=None, **fields):
    return person(name, is_row=True, born=(born, born) if born else (), **fields)


def firm(name):
    return Profile((name,), "organization")


class Shelf(Collection):
    def put(self, **documents):
        """Each document is a profile or a list of them, and its text is their names."""
        with self._changing("adding"), self._store.database.writing():
            for id, given in documents.items():
                profiles, text, mentions = given if isinstance(given, list) else [given], "", []
                for number, profile in enumerate(profiles):
                    mentions.append(MentionRecord(len(text), len(text) + len(profile.names[0]), "name", number))
                    text += f"{profile.names[0]}, "
                document = Document(id, f"{text}in {id}.", title=repr(profiles))
                own = [dataclasses.replace(p, document=digest(document)) if p.kind == "person" else p for p in profiles]
                sentence = SentenceRecord(0, len(document.text), 0, mentions, [], "(a / amr-empty)", {}, False)
                analysis = Analysis(own, [PassageRecord(0, document.text, "", bytes(768), [sentence])])
                self._store.documents.put(document, Origin(digest(document), None, None), analysis, "", blocks)
        return self

    def ids(self, document):
        return [reference.entity.id for reference in self.excerpt(document).sentences[0].references]

    def id(self, document):
        return self.ids(document)[0]

    def groups(self):
        by_id = itertools.groupby(sorted(self.documents(), key=self.id), key=self.id)
        return sorted("".join(sorted(group)) for _, group in by_id)


@pytest.fixture
def shelf(tmp_path):
    with Shelf(tmp_path / "shelf.hop") as opened:
        yield opened


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (person("William Tarbuck"), person("Wm. Tarbuck")),
        (person("Thos. H. Tarbuck"), person("Tarbuck, Thomas")),
        (person("Oswin Tarbuck"), person("O. Tarbuck")),
        (person("Mary Tarbuck", **MILLER), person("Polly Tarbuck", **MILLER)),
        (person("Oswin Tarbuck", **MILLER), person("Oswin Tarbuk", **MILLER)),
        (person("Oswin Tarbuck", **MILLER), person("Oswin Tarhuck", **MILLER)),
        (person("Oswin Tarbuck", **MILLER), person("Oswln Tarbuck", **MILLER)),
        (person("Ann Smith", **CIRCLE), person("Anne Smyth", **CIRCLE)),
        (person("Angus McLeod", **CIRCLE), person("Angus Macleod", **CIRCLE)),
        (person("Ada Birch", "Ada Vane"), person("Ada Vane")),
        (person("Ada Birch", kin=("spouse Tom Birch",)), person("Mrs. Birch", kin=("spouse Thomas Birch",))),
        (person("Mrs. Ada Tarbuck", period=1893), person("Mrs. Tarbuck", period=1896)),
        (
            person("Ada Vane", period=1898, trades=("pupil",), places=("York",)),
            person("Ada Vane", period=1931, **MILLER),
        ),
        (person("Mrs. Rice", **CIRCLE), person("Mrs Rice", **CIRCLE)),
        (
            person("Thomas Jefferson Vane", spellings=("Jeff",), period=1863, places=("Otley",), **CIRCLE),
            person("Jeff", period=1864, places=("Otley",), **CIRCLE),
        ),
        (person("Plato", title="Plato", is_subject=True), person("Plato")),
        (person("Tom Vane", born=(1700, 1700), title="Tom Vane", is_subject=True), person("Tom Vane", period=1990)),
        (row("John Smith", 1830, birthplace="Otley"), row("Jno. Smith", 1830, birthplace="Otley")),
        (row("Oswin Tarbuck", 1830), row("Oswin Tarbuck", 1830)),
        (row("Oswin Tarbuck", 1830), person("Oswin Tarbuck", period=1860)),
        (row("Tom Orme", key="tree:I1"), row("Thomas", key="tree:I1")),
        (firm("Vane Brothers and Company"), firm("Messrs. Vane Bros. & Co., Ltd.")),
        (firm("Leeds University"), firm("the University of Leeds")),
        (firm("Otley Harbor Assn."), firm("Otley Harbour Association")),
    ],
)
def test_these_are_one(shelf, one, other):
    assert shelf.put(a=one, b=other).groups() == ["ab"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (person("Betty Moore"), person("Moore")),
        (person("Betty Moore", places=("Otley",), period=1850), person("Mrs. Moore", places=("Otley",), period=1850)),
        (person("Tarbuck"), person("Tarbuck")),
        (person("Oswin Tarbuck", title="Oswin Tarbuck", is_subject=True), person("Tarbuck")),
        (person("Oswin Tarbuck", period=1750, **MILLER), person("Oswin Tarbuck", period=1860, **MILLER)),
        (person("Oswin Tarbuck", born=(1700, 1700)), person("Oswin Tarbuck", period=1890)),
        (person("Tom Vane", **MILLER), person("Tom Vane", trades=("surgeon",), places=("Lima",))),
        (person("Tom Vane", kin=("father Silas Vane",)), person("Tom Vane", kin=("father Hugh Vane",))),
        (person("Oswin Tarbuck", pronouns="male"), person("O. Tarbuck", pronouns="female")),
        (person("Mary Tarbuck"), person("Polly Tarbuck")),
        (person("Ada Hale", **MILLER), person("Ada Hall", **MILLER)),
        (person("Francis Vane", **MILLER), person("Frances Vane", **MILLER)),
        (person("Jeff"), person("Jeff")),
        (person("Mary", **PETITION), person("Mary", **PETITION)),
        (row("Tom Orme", 1830, key="tree:I1"), row("Tom Orme", 1830, key="tree:I2")),
        (person("Hugh VI"), person("Hugh, 2nd Duke of Otley")),
        (person("Hugh I de Vane"), person("Hugh II de Vane")),
        (person("Hugh Otto of Otley", "Hugh Otto"), person("Hugh Otto of York", "Hugh Otto")),
        (person("Tom Vane", "Tom Henry", title="Tom Vane"), person("Tom Orr", "Tom Henry", title="Tom Orr")),
        (person("John Brown", places=("Lima",)), person("Jno. M. Brown", places=("Otley",))),
        (person("the prisoner", is_nameless=True, **CIRCLE), person("the prisoner", is_nameless=True, **CIRCLE)),
        (row("Oswin Tarbuck"), row("Oswin Tarbuck")),
        (row("John Smith", 1830), row("John Smith", 1830)),
        (row("John Smith", 1830, **MILLER), row("John Smith", 1831, **MILLER)),
        (row("John Smith", **MILLER), row("John Smith", **MILLER)),
        (row("Tom Vane", 1830, birthplace="Otley"), row("Tom Vane", 1830, birthplace="York")),
        (row("John Smith", 1830), person("John Smith")),
        (firm("Vane Brothers"), firm("Vane Railway")),
    ],
)
def test_these_are_two(shelf, one, other):
    assert shelf.put(a=one, b=other).groups() == ["a", "b"]


def test_an_undated_namesake_does_not_join_two_centuries(shelf):
    shelf.put(a=person("Tom Vane", period=1750), b=person("Tom Vane"), c=person("Tom Vane", period=1880))
    assert shelf.groups() == ["a", "b", "c"]


def test_a_description_is_no_name_to_look_up(shelf):
    shelf.put(a=person("the Major", is_nameless=True), b=person("Major"))
    assert [each.id for each in shelf.entities("Major")] == [shelf.id("b")]
    assert shelf.entities(shelf.id("a"))[0].name == "the Major"


def test_a_crowd_costs_each_profile_a_few_comparisons(shelf, monkeypatch):
    compared, are_two = [], clustering.constraints.are_two
    monkeypatch.setattr(clustering.constraints, "are_two", lambda *pair: compared.append(1) or are_two(*pair))
    rows = {f"r{n}": row("John Smith", 1800 + n % 20, birthplace=f"Town {n // 20}") for n in range(400)}
    shelf.put(**rows, again=rows["r217"])
    assert shelf.id("again") == shelf.id("r217") and len(shelf.entities("John Smith")) == 400
    assert len(compared) < 400 * 2 * CROWD


@pytest.mark.parametrize("seed", range(3))
def test_any_history_gives_the_entities_of_a_new_store(shelf, tmp_path, seed):
    chance = random.Random(seed)
    names = ["John Smith", "Jno. Smyth", "J. Smith", "Smith", "Jack Smith", "Jack", "John Stone", "Mary Smith"]
    given = {
        f"d{n:02}": person(
            *chance.sample(names, chance.choice([1, 1, 1, 2])),
            spellings=("Jack",) * (n % 5 == 0),
            born=chance.choice([(), (1700 + 4 * n,) * 2]),
            trades=chance.choice([(), ("miller",), ("clerk",)]),
            company=tuple(chance.sample(["Silas Crewe", "Dinah Orr", "Piet Oost"], 1)),
        )
        for n in range(50)
    }
    for id in chance.sample(list(given), 50):
        shelf.put(**{id: given[id]})
    gone = chance.sample(list(given), 8)
    shelf.remove(*gone)
    with Shelf(tmp_path / "fresh.hop") as fresh:
        assert fresh.put(**{id: each for id, each in given.items() if id not in gone}).groups() == shelf.groups()
    assert shelf.check().repaired == ()


def test_every_weight_has_its_wording():
    assert {*score.shipped().weights, *score._WEIGHED_AS} == review._WORDING.keys()


def test_a_likely_merge_is_offered_until_it_is_settled(shelf):
    shelf.put(a=person("Mary Tarbuck"), b=person("Polly Tarbuck"), c=person("Ada Vane"))
    [found] = shelf.review()
    assert (found.kind, found.entity.name, found.other.name) == ("likely", "Mary Tarbuck", "Polly Tarbuck")
    assert found.reasons == ("One given name may be a nickname for the other.", "Nothing but the name agrees.")
    assert [quote.document for quote in found.quotes] == ["a", "b"]
    assert shelf.review("Polly Tarbuck") == [found] and shelf.review("Ada Vane") == []
    assert shelf.distinguish(found.entity, found.other).entities == ("mary-tarbuck", "polly-tarbuck")
    shelf.put(d=person("Mary Tarbuck", "Polly Tarbuck"))
    assert shelf.id("a") != shelf.id("b") and shelf.review() == []
    shelf.undo()
    assert shelf.id("a") == shelf.id("b")


@pytest.mark.parametrize("answer", ["confirm", "split"])
def test_a_doubtful_merge_is_offered_until_it_is_settled(shelf, answer):
    shelf.put(a=person("Oswin Tarbuck", period=1850), b=person("O. Tarbuck", period=1880))
    [found] = shelf.review()
    assert (found.kind, found.entity, found.documents) == ("doubtful", found.other, ("b",))
    assert found.reasons == ("Only the initial is known.", "They are 30 years apart.")
    shelf.confirm(found.entity) if answer == "confirm" else shelf.split(found.entity, found.documents)
    shelf.put(c=person("Owen Tarbuck", period=1800))
    assert shelf.review("oswin-tarbuck") == []
    assert (shelf.id("a") == shelf.id("b")) == (answer == "confirm")


def test_the_commands_of_review(shelf, command):
    shelf.put(a=person("Mary Tarbuck"), b=person("Polly Tarbuck"))
    shown = command("review", "--store", shelf.path)[1]
    assert "Are Mary Tarbuck and Polly Tarbuck one person?" in shown
    no = shown.partition("No: hopstone ")[2].split()
    assert "1. Distinction of Mary Tarbuck and Polly Tarbuck" in command(*no, "--store", shelf.path)[1]
    assert command("review", "--store", shelf.path)[1] == "Nothing to review.\n"


OLD, YOUNG = person("Oswin Tarbuck", born=(1750, 1750)), person("Oswin Tarbuck", born=(1850, 1850), is_subject=True)


def test_an_id_keeps_its_person_when_a_namesake_comes_and_goes(shelf):
    shelf.put(a=OLD).put(b=YOUNG)
    young = shelf.id("b")
    assert shelf.id("a") == "oswin-tarbuck" != young
    shelf.remove("a")
    assert shelf.id("b") == young
    shelf.put(c=person("Oswin Tarbuck", born=(1900, 1900)))
    with pytest.raises(UnknownNameError, match="no longer in these documents"):
        shelf.summary("oswin-tarbuck")
    assert shelf.put(moved=OLD).id("moved") == "oswin-tarbuck"


def test_an_id_goes_with_its_first_bearer_when_an_entity_comes_apart(shelf):
    shelf.put(a=person("Oswin Tarbuck")).put(b=OLD)
    assert shelf.id("a") == shelf.id("b")
    shelf.put(c=YOUNG)
    assert shelf.id("a") == "oswin-tarbuck" and len(shelf.groups()) == 3


def test_ids_follow_their_people_through_an_edit(shelf):
    shelf.put(a=[OLD, YOUNG, person("Ada Vane"), person("Silas Crewe")])
    old, young, ada, silas = shelf.ids("a")
    shelf.put(a=[person("Tom Vane"), YOUNG, OLD, person("Ada Vane", **MILLER), person("Silas Crew")])
    assert shelf.ids("a") == ["tom-vane", young, old, ada, "silas-crew"]
    assert shelf.summary(silas).entity.id == "silas-crew"


def test_a_stranger_under_an_old_document_id_gets_another_id(shelf):
    assert shelf.put(a=OLD).put(a=YOUNG).id("a") != "oswin-tarbuck"


def test_both_ids_lead_to_a_merge_and_come_back_after_it(shelf):
    shelf.put(a=OLD).put(b=YOUNG)
    old, young = shelf.id("a"), shelf.id("b")
    assert shelf.merge(young, old).id == shelf.entities(old)[0].id == young
    shelf.remove("a", "b")
    assert shelf.put(a=OLD, b=YOUNG).summary(old).entity.id == young
    shelf.undo()
    assert (shelf.id("a"), shelf.id("b")) == (old, young)


@pytest.mark.parametrize("profile", [person("Tom Vane"), firm("Heron Press")])
def test_a_split_leaves_the_id_with_those_that_stay(shelf, profile):
    id = shelf.put(a=profile).put(b=profile).id("a")
    new = shelf.split(id, ["a"]).id
    assert (shelf.id("b"), shelf.id("a")) == (id, new) != (id, id)
    shelf.remove("a")
    assert shelf.put(a=profile).id("a") == new
    shelf.undo()
    assert shelf.id("a") == shelf.summary(new).entity.id == id


def test_no_id_keeps_an_erased_name(shelf):
    shelf.put(a=person("Oswin Tarbuck", "Piet Oost")).put(b=person("Piet Oost"), c=person("Keziah Treadgold"))
    shelf.remove("a", "c")
    assert shelf.summary("oswin-tarbuck").entity.id == "piet-oost"
    kept = b"".join(file.read_bytes() for file in shelf.path.parent.iterdir() if file.is_file()).lower()
    assert b"oost" in kept and not any(word in kept for word in (b"oswin", b"tarbuck", b"treadgold"))
