import pytest

from hopstone import Document, InputError, UnknownDocumentError, UnknownNameError

OBITUARY = "aldermere/obituary-1921.txt"


def names(summaries):
    return [each.entity.name for each in summaries]


def test_completion_goes_by_the_start_of_any_word_and_tells_namesakes_apart(aldermere):
    assert names(aldermere.complete("ÁDA v")) == ["Ada Vane"]
    assert names(aldermere.complete("observ")) == ["Harlow Observatory"]
    assert names(aldermere.complete("servatory")) == names(aldermere.complete("1850")) == []
    assert names(aldermere.complete("%")) == []
    assert {each.quote.document for each in aldermere.complete("thomas v")} >= {"register/1", "register/2"}
    documents = [each.documents for each in aldermere.complete("", 4)]
    assert (len(documents), sorted(documents, reverse=True)) == (4, documents)


def test_completions_are_paged_and_filtered_by_type(aldermere):
    for text in ("", "h"):
        whole = aldermere.complete(text, 500)
        assert [each for at in range(0, len(whole), 2) for each in aldermere.complete(text, 2, offset=at)] == whole
        places = [each for each in whole if each.entity.type == "place"]
        assert aldermere.complete(text, 500, type="place") == places != whole
    with pytest.raises(InputError, match="person, organization"):
        aldermere.complete("", type="people")


def test_find_and_the_index_cover_the_whole_document(aldermere):
    text = aldermere.text(OBITUARY)
    assert [text[start:end] for start, end in aldermere.find(OBITUARY, "VÁNE")] == ["Vane"] * text.count("Vane") != []
    assert aldermere.find(OBITUARY, ".*") == aldermere.find(OBITUARY, " ") == []
    first = aldermere.index(OBITUARY)[0]
    mentions = [each for each in aldermere.mentions("Ada Vane") if each.quote.document == OBITUARY]
    assert (first.entity.name, first.mentions) == ("Ada Vane", len(mentions))


def test_a_summary_introduces_an_entity_by_its_own_document(aldermere):
    summary = aldermere.summary("Piet Oost")
    assert (summary.documents, summary.quote.text) == (2, "Piet Oost (1815–1893) was a Belgian engraver.")
    with pytest.raises(UnknownNameError):
        aldermere.summary("Nobody Atall")


def test_the_catalogue_filters_by_words_by_entity_and_by_id(aldermere, collect):
    assert [each.id for each in aldermere.catalogue()] == aldermere.documents()
    assert [each.id for each in aldermere.catalogue("SAILOR vane")] == ["register/2"]
    assert [each.title for each in aldermere.catalogue(ids=["register/4", "none"])] == ["Ruth Okafor"]
    assert aldermere.catalogue("engravers")[0].opening.startswith("Piet Oost (1815")
    [about] = aldermere.catalogue("obituary", entity="Piet Oost")
    assert about.opening.startswith("At nineteen")
    odd = collect(Document("Émile [1]*.txt", "It rained."), Document("other", "It snowed."))
    assert [[each.id for each in odd.catalogue(word)] for word in ("éMILE", "[1]*", "?")] == [
        ["Émile [1]*.txt"]
    ] * 2 + [[]]


@pytest.mark.parametrize("method", ["mentions", "facts", "neighbours", "timeline", "catalogue"])
def test_a_page_is_a_slice_that_knows_the_total(aldermere, method):
    def page(**window):
        return getattr(aldermere, method)(entity="Ada Vane", **window)

    whole = page()
    assert whole.total == len(whole) >= 3
    assert (page(offset=1, limit=2), page(offset=1, limit=2).total) == (whole[1:3], len(whole))
    assert (page(offset=10**30), page(offset=10**30).total) == ([], len(whole))
    for window in ({"offset": -1}, {"limit": 0}):
        with pytest.raises(InputError):
            page(**window)


def test_an_entitys_facts_are_those_of_the_whole_with_its_own_first(aldermere):
    facts = aldermere.facts(entity="piet-oost")
    assert set(facts) == {fact for fact in aldermere.facts() if "piet-oost" in (fact.head.id, fact.tail.id)}
    is_own = [fact.head.id == "piet-oost" for fact in facts]
    assert (is_own[0], is_own[-1], is_own) == (True, False, sorted(is_own, reverse=True))
    both = aldermere.facts(entity="piet-oost", document=OBITUARY)
    assert both == [fact for fact in facts if fact.evidence[0].document == OBITUARY] != []


def test_neighbours_are_hops_that_lead_away_from_the_entity(aldermere):
    hops = {hop.tail.name: hop for hop in aldermere.neighbours("Piet Oost")}
    assert {hop.head.name for hop in hops.values()} == {"Piet Oost"}
    assert (hops["Bruges"].label, hops["Bruges"].inverse) == ("place of birth", False)
    assert any("born in Bruges" in quote.text for quote in hops["Bruges"].evidence)
    assert not {hop.tail.type for hop in hops.values()} & {"date", "number"}
    assert {hop.tail.name: hop.inverse for hop in aldermere.neighbours("Bruges")}["Piet Oost"] is True


def test_a_timeline_runs_by_date_and_not_by_spelling(collect):
    text = "Ines Calloway died on 3 May 1010. She was born in 951. It rained in 1001. She sailed in 1002."
    events = collect(text).timeline("Ines Calloway")
    assert [event.date.lstrip("0") for event in events] == ["951", "1002", "1010-05-03"]
    assert (events[0].label, events[0].quote.text) == ("date of birth", "She was born in 951.")


def test_excerpts_tile_a_document_and_their_offsets_slice_it(collect):
    text = "\n\n".join(f"🚢 Ines Calloway sailed to Truro in {1800 + n}. " + "It rained. " * 30 for n in range(6))
    collection = collect(text)
    excerpts = [collection.excerpt("a", 0, 1)]
    while excerpts[-1].end < excerpts[-1].length:
        excerpts.append(collection.excerpt("a", excerpts[-1].end, excerpts[-1].end))
    sentences = [sentence for each in excerpts for sentence in each.sentences]
    assert len(excerpts) > 1
    assert "".join(each.text for each in excerpts) == collection.excerpt("a").text == collection.text("a") == text
    assert [sentence.number for sentence in sentences] == list(range(len(collection.graphs("a"))))
    assert [text[r.start : r.end] for s in sentences for r in s.references if r.entity.name == "Truro"] == ["Truro"] * 6
    assert collection.excerpt("a", 10**30) == excerpts[-1]
    with pytest.raises(UnknownDocumentError):
        collection.excerpt("b")
