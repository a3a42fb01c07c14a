import itertools
import json
import random

import pytest

from hopstone import Document, Entity, Fact, InputError, Path, UnknownNameError
from hopstone.lab.bridges.rules import mine
from hopstone.query.bridges import pilot
from hopstone.query.bridges.inference import infer


def bridges(connection):
    return [[bridge.name for bridge in path.bridges] for path in connection.paths]


def test_each_hop_shows_its_sentence(aldermere):
    path = aldermere.relate("Ada Vane", "Harlow Observatory").paths[0]
    stops = [(hop.head.name, hop.tail.name) for hop in path.hops]
    assert stops == [("Ada Vane", "Piet Oost"), ("Piet Oost", "Harlow Observatory")]
    assert path.hops[1].evidence[0].text == "In 1866 Oost engraved the star charts of the Harlow Observatory."


def test_a_direct_statement_comes_first(aldermere):
    assert bridges(aldermere.relate("Nell Garrod", "Silas Crewe"))[0] == []


def test_strangers_have_no_path(aldermere):
    connection = aldermere.relate("Ruth Okafor", "Piet Oost")
    assert (connection.paths, connection.relations) == ([], [])


def test_a_shared_year_nationality_or_city_is_no_connection(collect):
    notes = collect(
        "Ada Lamb was an American painter. She was born in London in 1850.",
        "Tom Birch was an American sailor. He was born in London in 1850.",
    )
    assert notes.relate("Ada Lamb", "Tom Birch").paths == []


def test_the_default_score_is_not_taken_in_by_a_hub(collect):
    notes = collect(
        "Ada Lamb was an American painter of American towns and American rivers. She studied with Piet Oost.",
        "Tom Birch was an American sailor on American ships in American waters. He married a daughter of Piet Oost.",
    )
    assert bridges(notes.relate("Ada Lamb", "Tom Birch", score="paper")) == [["American"], ["Piet Oost"]]
    assert bridges(notes.relate("Ada Lamb", "Tom Birch")) == [["Piet Oost"]]


def test_a_chain_of_two_bridges(collect):
    notes = collect(
        "Ada Lamb studied with Piet Oost.", "Piet Oost married Ruth Hale.", "Ruth Hale founded the Heron Press."
    )
    [path] = notes.relate("Ada Lamb", "Heron Press").paths
    assert [bridge.name for bridge in path.bridges] == ["Piet Oost", "Ruth Hale"]
    assert [hop.evidence[0].document for hop in path.hops] == ["a", "b", "c"]


CHAIN = [
    "Ada Lamb studied with Piet Oost.",
    "Piet Oost married Ruth Hale.",
    "Ruth Hale employed Tom Birch.",
    "Tom Birch founded the Heron Press.",
]


@pytest.mark.parametrize("texts", [CHAIN, ["\n\n".join(f"{line}\n\n{'It rained all day. ' * 70}" for line in CHAIN)]])
def test_a_chain_of_three_bridges(collect, texts):
    assert bridges(collect(*texts).relate("Ada Lamb", "Heron Press")) == [["Piet Oost", "Ruth Hale", "Tom Birch"]]


def test_no_long_chain_goes_through_a_town_a_denial_or_mere_company(collect):
    notes = collect(
        *CHAIN[:2],
        "Ruth Hale was born in Otley. Nell Garrod died in Otley.",
        "Ruth Hale never met Tom Birch.",
        CHAIN[3],
        "Ruth Hale, Silas Crewe and a dog were there.",
        "Silas Crewe, Jonas Pell and a cat were there.",
        "Ruth Hale hoped to meet Edwin Marsh.",
    )
    assert notes.relate("Ruth Hale", "Edwin Marsh").paths[0].hops[0].status == "intended"
    assert [notes.relate("Ada Lamb", name).paths for name in ("Heron Press", "Jonas Pell")] == [[], []]
    assert notes.relate("Ruth Hale", "Tom Birch").paths == []


def test_a_hop_has_one_quote_that_mentions_both_of_its_ends(aldermere):
    names = ["Ada Vane", "Piet Oost", "Harlow Observatory", "Nell Garrod", "Silas Crewe", "Antwerp"]
    paths = [path for pair in itertools.combinations(names, 2) for path in aldermere.relate(*pair).paths]
    hops = {hop for path in paths for hop in path.hops}
    assert len(hops) > 20
    for hop in hops:
        [quote] = hop.evidence
        assert aldermere.text(quote.document)[quote.start : quote.end] == quote.text
        sentences = aldermere.excerpt(quote.document, quote.start, quote.end).sentences
        mentioned = {r.entity.id for each in sentences for r in each.references if quote.start <= r.start < quote.end}
        assert {hop.head.id, hop.tail.id} <= mentioned


def test_a_name_that_several_bear_is_not_settled_in_silence(aldermere):
    connection = aldermere.relate("Petrel", "Thomas Vane")
    assert ("Thomas Vane (printer)" in connection.other_tails[0].aliases, connection.other_heads) == (True, ())
    assert all(each.id in connection.note for each in (connection.tail, *connection.other_tails))
    assert aldermere.relate("Ada Vane", "Piet Oost").note is None


def test_a_shared_name_means_the_one_who_connects(aldermere):
    sailor = aldermere.relate("Thomas Vane", "Petrel").head
    printer = aldermere.relate("Thomas Vane", "Aldermere Courier").head
    assert "Thomas Vane (sailor)" in sailor.aliases
    assert "Thomas Vane (printer)" in printer.aliases


def test_unusable_names(aldermere):
    with pytest.raises(UnknownNameError, match="Ada Vane"):
        aldermere.relate("Ada Vain", "Piet Oost")
    with pytest.raises(InputError, match="both Ada Vane"):
        aldermere.relate("Ada Vane", "Miss Ada Vane")
    with pytest.raises(InputError, match="needs a knowledge base"):
        aldermere.relate("Ada Vane", "Piet Oost", strict=True)


def test_kinship_is_inferred_across_documents(collect):
    notes = collect(
        "Ada Vane (1850–1921) was an English engraver. She was the daughter of Thomas Vane.",
        "Thomas Vane (1818–1880) was an English printer. His mother was Ruth Hale.",
    )
    connection = notes.relate("Ada Vane", "Ruth Hale")
    assert [hop.label for hop in connection.paths[0].hops] == ["father", "mother"]
    assert (connection.relations[0].label, connection.relations[0].inferred) == ("paternal grandmother", True)
    assert notes.relate("Ruth Hale", "Ada Vane").relations[0].label == "granddaughter"


def test_born_in_a_town_so_in_its_country(collect):
    notes = collect("Ada Lamb was a painter. She was born in Bruges.", "Bruges is a city in Belgium.")
    assert "place of birth" in [relation.label for relation in notes.relate("Ada Lamb", "Belgium").relations]


def test_capitalised_common_words_are_no_bridge(collect):
    notes = collect(
        "Ada Lamb met the Vice President, and wrote of Life.", "Tom Birch became Vice President, and loved Life."
    )
    assert notes.relate("Ada Lamb", "Tom Birch").paths == []


def test_the_knowledge_base_favours_the_bridges_that_it_connects(collect, tmp_path):
    def linked(name, number):
        return f'<a href="https://www.wikidata.org/wiki/Q{number}">{name}</a>'

    ada, tom, piet, ruth = map(linked, ["Ada Lamb", "Tom Birch", "Piet Oost", "Ruth Hale"], [1, 2, 3, 4])
    (tmp_path / "a.html").write_text(f"<p>{ada} wrote to {piet}.<p>{ada} wrote to {ruth}.")
    (tmp_path / "b.html").write_text(f"<p>{tom} wrote to {piet}.<p>{tom} wrote to {ruth}.")
    knows = [
        {
            "mainsnak": {
                "snaktype": "value",
                "datavalue": {"type": "wikibase-entityid", "value": {"id": q, "entity-type": "item"}},
            }
        }
        for q in ("Q1", "Q2")
    ]
    item = {"type": "item", "id": "Q4", "labels": {"en": {"value": "Ruth Hale"}}, "claims": {"P3342": knows}}
    (tmp_path / "kb.json").write_text(json.dumps(item))
    notes = collect()
    notes.add([tmp_path / "a.html", tmp_path / "b.html"])
    assert bridges(notes.relate("Ada Lamb", "Tom Birch")) == [["Piet Oost"], ["Ruth Hale"]]
    notes.add_knowledge_base(tmp_path / "kb.json")
    assert bridges(notes.relate("Ada Lamb", "Tom Birch")) == [["Ruth Hale"], ["Piet Oost"]]
    assert bridges(notes.relate("Ada Lamb", "Tom Birch", strict=True)) == [["Ruth Hale"]]


def inferred(*hops, tail="Z"):
    stops = [Entity(name, name, "thing") for name in [*"ABC"[: len(hops)], tail]]
    facts = tuple(Fact(stops[i], stops[i + 1], *hop[:2], 0.9, (), *hop[2:]) for i, hop in enumerate(hops))
    return [relation.label for relation in infer([Path((), facts, 1.0)], lambda entity: "")]


@pytest.mark.parametrize(
    ("hops", "labels"),
    [
        ([("spouse", "P26"), ("mother", "P25")], ["mother-in-law"]),
        ([("mother", "P25"), ("brother", None)], ["maternal uncle"]),
        ([("son of", None), ("daughter of", None, True)], ["sister or half-sister"]),
        ([("father", "P22"), ("father", "P22"), ("mother", "P25")], ["great-grandmother"]),
        ([("place of birth", "P19"), ("located in", "P131")], ["place of birth"]),
        ([("place of birth", "P19"), ("located in", "P131", True)], []),
        ([("father", "P22"), ("place of birth", "P19")], []),
        ([("studied with", None), ("spouse", "P26")], []),
    ],
)
def test_what_hops_compose_to(hops, labels):
    assert inferred(*hops) == labels


def test_born_in_a_town_of_a_country():
    labels = inferred(("place of birth", "P19"), ("country", "P17"), tail="Belgium")
    assert labels == ["place of birth", "country of citizenship"]


def test_a_rule_needs_several_documents():
    document = [(0, "born", 1), (1, "in", 2), (0, "citizen", 2)]
    assert mine([document] * 4)["born in"] == [("citizen", 0.8)]  # Wilson's bound for 4 of 4 is 4 / 5
    assert mine([document] * 3) == {}


def test_the_letters_of_a_bound_volume_are_as_far_apart_as_files(collect):
    bodies = [
        "Ada Lamb studied with Piet Oost.",
        "Piet Oost founded the Heron Press.",
        "Tom Birch married Ruth Hale.",
    ]
    letters = [
        f"Leeds, {day} May 1901\n\nDear Sir,\n\n{body}\n\nYours sincerely,\n{writer}\n\n"
        for day, (body, writer) in enumerate(zip(bodies, ["John Reed", "Mary Holt", "Anne Wray"], strict=True), 1)
    ]
    loose, bound = collect(*letters), collect("".join(letters))
    scores = [[path.score for path in each.relate("Ada Lamb", "Heron Press").paths] for each in (loose, bound)]
    assert scores[0] == scores[1] != []
    assert bound.relate("Ada Lamb", "Tom Birch").paths == []


def _long_life(name, seed, sentence):
    """Some hundreds of names, with one sentence that matters far down among them."""
    chance = random.Random(seed)

    def word():
        return "".join(chance.choice("bdfglmnprstv") + chance.choice("aeiou") for _ in range(3)).title()

    days = [f"{name} dined with Mr. John {word()} and Mrs. Mary {word()} at the {word()} Hotel." for _ in range(60)]
    days.insert(50, sentence)
    return Document(name, f"{name} was a painter.\n\n" + "\n\n".join(days), title=name)


def test_two_long_lives_are_joined_by_the_one_person_they_share(collect, monkeypatch):
    notes = collect(
        _long_life("Ada Vane", 1, "Ada Vane studied with Piet Oost."),
        _long_life("Tom Birch", 2, "Tom Birch married the sister of Piet Oost."),
    )
    assert notes.status().entities > 200
    asked, bridge = [], pilot.bridge
    monkeypatch.setattr(pilot, "bridge", lambda *arguments: asked.append(arguments[1]) or bridge(*arguments))
    assert [each.name for each in notes.relate("Ada Vane", "Tom Birch").paths[0].bridges] == ["Piet Oost"]
    assert len(asked) <= 8


def test_in_a_long_document_a_passing_name_is_joined_through_its_neighbours(collect):
    notes = collect(
        _long_life("Ada Vane", 1, "That year Ruth Hale studied with Piet Oost."),
        "Piet Oost founded the Heron Press.",
    )
    assert [each.name for each in notes.relate("Ruth Hale", "Heron Press").paths[0].bridges] == ["Piet Oost"]


def test_a_fact_about_a_town_holds_for_the_county_written_after_it(collect):
    notes = collect("Ada Vane was born in Otley, Yorkshire, in 1850.")
    assert notes.relate("Ada Vane", "Yorkshire").paths[0].hops[0].label == "place of birth"


def test_a_word_of_boilerplate_connects_nobody(collect):
    notes = collect(*(f"{name} bears allegiance to the Government." for name in ("Ada Vane", "Tom Birch")))
    assert notes.relate("Ada Vane", "Tom Birch").paths == []


def test_a_much_named_person_is_a_bridge_where_facts_state_the_hops(collect):
    notes = collect(
        "Ada Vane studied with Piet Oost. Ada Vane, Silas Crewe and a dog were there.",
        "Piet Oost married Nell Garrod. Nell Garrod, Silas Crewe and a cat were there.",
        *(f"Piet Oost sold {number} maps." for number in range(10, 25)),
    )
    assert bridges(notes.relate("Ada Vane", "Nell Garrod"))[0] == ["Piet Oost"]
