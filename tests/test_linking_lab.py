from hopstone.entities.linking import Entry
from hopstone.lab.linking.measures import Mention, knowledge_base, score


def mention(name, target, article="a"):
    return Mention(article, name, "place", (f"She went to {name}.",), target, None)


def test_the_ranker_is_scored_beside_the_look_up_by_title():
    mentions = [
        mention("Leeds", "Leeds"),
        mention("Zurich", "Zürich"),
        mention("Hull", "Hull"),
        mention("Ebor", "York"),
    ]
    figures = score(mentions, [Entry("Leeds"), Entry("Zürich"), Entry("York")])
    assert (figures["right"], figures["precision"], figures["recall"]) == (75.0, 100.0, 66.7)
    assert figures["by_title_right"] == 50.0


def test_a_fifth_is_withheld_and_no_anchor_enters_the_knowledge_base():
    entries = knowledge_base([mention(f"Anchor {n}", f"Town {n}", str(n)) for n in range(300)], namesakes=False)
    assert 220 < len(entries) < 260
    assert "Anchor" not in repr(entries)
