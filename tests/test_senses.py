"""Word senses, against a WordNet of a dozen synsets."""

import zipfile
from types import SimpleNamespace

import pytest

from hopstone.errors import InputError
from hopstone.lab.rdf.senses import measure
from hopstone.rdf import RdfCache
from hopstone.rdf.senses import Context, Lesk, Synset, find_wordnet, wordnet
from hopstone.rdf.source import Changes, DocumentRecord, Passage, SentenceRecord

# name: (letter, lexicographer file, {lemma: times tagged}, gloss, related). Earlier lines are earlier senses.
SYNSETS = {
    "shore": ("n", 17, {"bank": 5}, "sloping land beside a river", []),
    "lender": ("n", 14, {"depository": 0, "bank": 3}, "an institution that keeps money", ["loan"]),
    "loan": ("n", 21, {"loan": 1}, "a sum borrowed against a mortgage", ["lender"]),
    "opera": ("n", 10, {"opera": 2}, "a drama set to music", []),
    "theatre": ("n", 6, {"opera_house": 0}, "a building for singers", []),
    "city": ("n", 15, {"city": 9}, "a large settlement", []),
    "kin": ("n", 18, {"brother-in-law": 0}, "a sibling by marriage", []),
    "tilt": ("v", 38, {"bank": 0}, "tip an aircraft sideways", []),
    "keep": ("v", 40, {"keep": 7}, "retain possession", []),
    "borrow": ("v", 40, {"borrow": 2}, "get temporarily", []),
    "plenty": ("s", 0, {"galore(ip)": 0}, "in great numbers", []),
    "soon": ("r", 2, {"soon": 4}, "in the near future", []),
}
PARTS = {"n": ("noun", 1), "v": ("verb", 2), "s": ("adj", 5), "r": ("adv", 4)}
WIDTH = 160


def write_wordnet(folder, version="3.0"):
    folder.mkdir(parents=True)
    lines = {part: [f"  1 WordNet {version} in miniature"] for part, _ in PARTS.values()}
    offsets, index = {}, []
    for name, (letter, *_) in SYNSETS.items():
        offsets[name] = WIDTH * (1 + sum(SYNSETS[other][0] == letter for other in offsets))
    for name, (letter, file, lemmas, gloss, related) in SYNSETS.items():
        part, digit = PARTS[letter]
        words = " ".join(f"{lemma} 0" for lemma in lemmas)
        pointers = "".join(f" @ {offsets[other]:08} n 0000" for other in related)
        head = f"{offsets[name]:08} {file:02} {letter} {len(lemmas):02x} {words} {len(related):03}{pointers}"
        lines[part].append(f"{head} | {gloss}")
        for lemma, tagged in lemmas.items():
            key = f"{lemma.partition('(')[0]}%{digit}:"
            number = 1 + sum(line.startswith(key) for line in index)
            index.append(f"{key}{file:02}:00:: {offsets[name]:08} {number} {tagged}\n")
    for part, rows in lines.items():
        (folder / f"data.{part}").write_bytes("".join(row.ljust(WIDTH - 1) + "\n" for row in rows).encode())
        (folder / f"{part}.exc").write_text("kept keep\n" if part == "verb" else "")
    (folder / "index.sense").write_text("".join(sorted(index)))
    return folder


@pytest.fixture
def lesk(tmp_path, monkeypatch):
    monkeypatch.setenv("HOPSTONE_WORDNET", str(write_wordnet(tmp_path / "wordnet")))
    monkeypatch.setenv("HOPSTONE_MODELS", str(tmp_path / "models"))
    return Lesk(find_wordnet())


@pytest.mark.parametrize(
    ("sentences", "expected"),
    [
        (["She went to the bank."], "bank-noun-1"),  # no evidence, so the commonest
        (["The bank kept her money."], "depository-noun-1"),  # the definition
        (["The bank held the mortgage."], "depository-noun-1"),  # a related synset's definition
        (["She went to the bank.", "She had no money."], "depository-noun-1"),  # the rest of the document
        (["She sat on the bank of the river.", "She had no money."], "bank-noun-1"),  # the sentence comes first
    ],
)
def test_context_chooses_the_sense(lesk, sentences, expected):
    assert Context(lesk, sentences).synset(0, "bank", "noun").name == expected


def test_a_far_part_of_a_long_document_has_no_say(lesk):
    sentences = ["She went to the bank.", *["So it went."] * 400, "She had no money."]
    assert Context(lesk, sentences).synset(0, "bank", "noun").name == "bank-noun-1"


def test_synsets_are_named_and_described(lesk):
    context = Context(lesk, ["Soon her brother-in-law had an opera house, operas galore, and banked."])
    assert context.synset(0, "opera house", "noun") == Synset(
        "opera_house-noun-1", "noun.artifact", "a building for singers"
    )
    assert context.synset(0, "brother-in-law", "noun").supersense == "noun.person"
    assert context.synset(0, "galore", "adj").name == "galore-adjectivesatellite-1"
    assert context.synset(0, "soon", "adv").name == "soon-adverb-1"
    assert context.synset(0, "bank", "verb").name == "bank-verb-1"


@pytest.mark.parametrize(("word", "part"), [("city", "noun"), ("leeds", "noun"), ("opera", "verb"), ("東京", "noun")])
def test_no_sense_for_a_word_that_is_unsaid_or_unknown(lesk, word, part):
    assert Context(lesk, ["An opera in Leeds and 東京."]).synset(0, word, part) is None


@pytest.mark.usefixtures("lesk")
def test_senses_follow_the_documents_and_wordnet_in_the_dataset(tmp_path, monkeypatch):
    versions = []
    source = SimpleNamespace(
        identity=lambda: "store",
        revision=lambda: len(versions),
        changes=lambda since: Changes(len(versions), ["a"]),
        document=lambda id: DocumentRecord(id, None, [SentenceRecord(Passage(versions[-1], 0, 15), "(b / bank)")]),
    )
    cache = RdfCache(tmp_path / "rdf", source)
    query = "SELECT ?gloss ?word { ?s wn30schema:gloss ?gloss OPTIONAL { ?s ^owl:equivalentClass/rdfs:label ?word } }"
    for text, name in [("A bank of money", "lender"), ("A river's bank.", "shore")]:
        versions.append(text)
        assert list(cache.query(query)) == [{"gloss": SYNSETS[name][3], "word": "bank"}]
    monkeypatch.setenv("HOPSTONE_WORDNET", "none")
    assert not cache.query(query)


def test_nltks_zip_is_found(tmp_path, monkeypatch):
    folder = write_wordnet(tmp_path / "files")
    archive = tmp_path / "nltk_data" / "corpora" / "wordnet.zip"
    archive.parent.mkdir(parents=True)
    with zipfile.ZipFile(archive, "w") as packed:
        for file in folder.iterdir():
            packed.write(file, f"wordnet/{file.name}")
    monkeypatch.delenv("HOPSTONE_WORDNET", raising=False)
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "nltk_data"))
    places = [place for place in wordnet._usual_places() if place.is_relative_to(tmp_path)]
    monkeypatch.setattr(wordnet, "_usual_places", lambda: places)
    assert [sense.key for sense in find_wordnet().senses("bank", "noun")] == ["bank%1:17:00::", "bank%1:14:00::"]
    archive.unlink()
    assert find_wordnet() is None


def test_the_variable_turns_senses_off_or_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("HOPSTONE_WORDNET", "none")
    assert find_wordnet() is None
    for wrong in (tmp_path / "missing", write_wordnet(tmp_path / "newer", version="3.1")):
        monkeypatch.setenv("HOPSTONE_WORDNET", str(wrong))
        with pytest.raises(InputError, match=r"does not hold WordNet 3\.0"):
            find_wordnet()


@pytest.mark.usefixtures("lesk")
def test_the_measure_scores_both_choosers(tmp_path):
    bank = '<instance id="toy.{}" lemma="bank" pos="NOUN">bank</instance>'
    texts = [f"<text><sentence><wf>{word}</wf>{bank.format(word)}</sentence></text>" for word in ("money", "river")]
    (tmp_path / "ALL.data.xml").write_text(f"<corpus>{''.join(texts)}</corpus>")
    (tmp_path / "ALL.gold.key.txt").write_text("toy.money bank%1:14:00::\ntoy.river bank%1:17:00::\n")
    figures = measure(tmp_path)
    assert (figures["instances"], figures["f1"], figures["first_sense"]) == (2, 100, 50)
