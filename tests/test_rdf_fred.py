"""AMR to RDF, one construction at a time."""

import gzip
import json

import penman
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import RdfFormat, parse, serialize

from hopstone.amr.codec import decode
from hopstone.errors import InputError
from hopstone.lab.rdf import fred as lab
from hopstone.rdf import PREFIXES, Identity, lexicon, to_rdf
from hopstone.rdf.senses import Synset

ANN = '(p / person :name (n / name :op1 "Ann" :op2 "Lee"))'


def triples(turtle):
    prefixes = {**PREFIXES, "": PREFIXES["fred"], "my": "urn:my:"}
    header = "".join(f"@prefix {prefix}: <{iri}> ." for prefix, iri in prefixes.items())
    return {quad.triple for quad in parse(f"{header} {turtle} .", RdfFormat.TURTLE)}


def assertions(amr):
    """The triples about the graph's own terms, without their labels."""
    own = (triple for triple in to_rdf(decode(amr)) if triple.subject.value.startswith(PREFIXES["fred"]))
    return {triple for triple in own if triple.predicate.value != PREFIXES["rdfs"] + "label"}


WHOLE = {
    "(w / want-01 :ARG0 (b / boy) :ARG1 (g / go-02 :ARG0 b :polarity -))": """
        :want_1 a pbrs:want-01; pblr:want-01.wanter :boy_1; pblr:want-01.thing-wanted :go_1 . :boy_1 a :Boy .
        :go_1 a pbrs:go-02; pblr:go-02.goer :boy_1; boxing:hasTruthValue boxing:False""",
    "(h / house :mod (o / opera) :mod (b / big) :mod (t / that))": """
        :house_1 a :OperaHouse; dul:hasQuality :Big, d0:Topic; quant:hasDeterminer :That .
        :OperaHouse rdfs:subClassOf :House; dul:associatedWith :Opera""",
    f"(l / lawyer :domain {ANN} :mod (y / young) :location (c / court))": """
        :person_1 a dul:Person, :Lawyer; schema:name "Ann_Lee"; dul:hasQuality :Young; vn.role:Location :court_1 .
        :court_1 a :Court""",
    "(l / lawyer :polarity - :domain (s / she))": """
        :lawyer_1 a :Lawyer; boxing:hasTruthValue boxing:False; amr:domain :female_1 . :female_1 a :Female""",
    "(t / tall :domain (h / he))": ":male_1 a :Male; dul:hasQuality :Tall",
    "(o / or :op1 (t / tea) :op2 (i / it))": """
        :disjunct_1 a boxing:Disjunct; dul:hasMember :tea_1, :neuter_1; dul:hasQuality d0:Topic .
        :tea_1 a :Tea . :neuter_1 a :Neuter, owl:Thing""",
    "(d / die-01 :location (n / near :op1 (h / house)))": """
        :die_1 a pbrs:die-01; vn.role:Location :house_1 . :house_1 a :House; dul:hasQuality :Near""",
    "(m / multi-sentence :snt1 (r / rain-01) :snt2 (r2 / rain-01))": ":rain_1 a pbrs:rain-01 . :rain_2 a pbrs:rain-01",
    "(s / sing-01 :concession (e / even-if :op1 (r / rain-01)))": """
        :sing_1 a pbrs:sing-01; boxing:hasModality boxing:Necessary; dul:hasQuality :Even .
        :rain_1 a pbrs:rain-01; boxing:hasModality boxing:Necessary; :entails :sing_1""",
    "(s / sing-01 :polarity (a / amr-unknown) :ARG1 (a2 / amr-unknown))": """
        :sing_1 a pbrs:sing-01; boxing:hasTruthValue boxing:Unknown; pblr:sing-01.song owl:Thing""",
}

PARTS = {
    "(b / boy :ARG0-of (s / sing-01))": ":sing_1 pblr:sing-01.singer :boy_1",
    "(f / found-01 :ARG0 (b / boy))": ":found_1 a pbrs:found-01; pblr:found-01.agent :boy_1",
    "(s / sing-01 :ARG7 (b / boy))": ":sing_1 vn.role:Predicate :boy_1",
    "(z / zorp-01 :ARG0 (b / boy) :ARG1 (c / cat) :ARG2 (d / dog))": """
        :zorp_1 a :Zorp; boxer:agent :boy_1; boxer:patient :cat_1; vn.role:Predicate :dog_1 .
        :Zorp rdfs:subClassOf dul:Event""",
    "(z / zorp-01 :ARG1 (b / boy) :ARG2 (c / cat))": ":zorp_1 vn.role:Experiencer :boy_1; vn.role:Cause :cat_1",
    "(z / zorp-01 :ARG1 (b / boy))": ":boy_1 dul:hasQuality :zorp_1",
    "(w / wheel :part-of (c / cart :part (a / axle)))": ":wheel_1 amr:part-of :cart_1 . :cart_1 :with :axle_1",
    "(t / team :consist-of (m / man :subset-of (c / crew)))": ":team_1 amr:consist-of :man_1 . :man_1 :of :crew_1",
    "(r / race-01 :subevent-of (g / game) :prep-against (c / crew))": ":race_1 :in :game_1; :against :crew_1",
    "(l / live-01 :manner (s / sing-01) :manner (w / well))": ":live_1 :liveBy :sing_1; dul:hasQuality :well_1",
    "(s / see-01 :ARG1 (b / boat :poss (h / he)))": ":boat_1 :boatOf :male_1",
    "(b / boy :age (t / temporal-quantity :quant 5 :unit (y / year)))": """
        :age_1 a pbrs:age-01; pblr:age-01.entity-getting-old :boy_1; pblr:age-01.amount-aged :temporal-quantity_1 .
        :temporal-quantity_1 dul:hasDataValue "5"^^xsd:decimal; quant:hasQuantifier quant:multiple; amr:unit :year_1""",
    "(d / degree :quant -3.5 :frequency 2)": ':degree_1 amr:quant -3.5; dul:hasDataValue "2"^^xsd:decimal',
    "(k / king :ord (o / ordinal-entity :value 12) :ord (o2 / ordinal-entity :value 23))": """
        :king_1 quant:hasQuantifier quant:12th, quant:23rd""",
    "(i / date-interval :op1 (d / date-entity :year 893 :month 9) :op2 (d2 / date-entity :year -44 :day 3))": """
        :date-interval_1 dul:hasMember :date-entity_1, :date-entity_2; hop:from :date-entity_1; hop:to :date-entity_2 .
        :date-entity_1 amrb:month "9"^^xsd:decimal; hop:date "0893-09"^^xsd:gYearMonth .
        :date-entity_2 hop:date "-0044"^^xsd:gYear""",
    "(b / ball :mod (b2 / big :degree (v / very)))": ":ball_1 dul:hasQuality :big_1 . :big_1 dul:hasQuality :very_1",
    "(l / lawyer :domain (s / she) :time (n / now))": ":female_1 a :Lawyer . :lawyer_1 vn.role:Time :now_1",
    "(a / and :op1 (l / lawyer :domain (s / she)) :op2 (p / poet :domain s))": ":female_1 a :Lawyer, :Poet",
    "(d / die-01 :time (b / before :op1 (w / war) :quant (l / long)))": """
        :die_1 vn.role:Time :before_1 . :before_1 dul:associatedWith :war_1; amr:quant :long_1""",
    "(g / go-02 :mode imperative :polite +)": ":go_1 amr:mode :imperative; boxing:hasModality boxing:Possible",
    '(p / person :wiki "Antonín Dvořák" :wikidata "Q7298" :name (n / name :op2 "Dvořák" :op1 "A:"))': """
        :person_1 owl:sameAs dbpedia:Antonín_Dvořák, wikidata:Q7298;
            schema:name "A:_Dvořák"; rdfs:label "A: Dvořák" """,
    '(c / 城市 :name (n / name :op1 "Αθήνα" :op2 "\\"Α\\""))': ':城市_1 a :城市; schema:name "Αθήνα_\\"Α\\""',
    "(b / bear-02 :duration (h / hour) :quant 1)": """
        pbrs:bear-02 rdfs:subClassOf dul:Event; rdfs:label "bear children"; fschema:subsumedUnder fnframe:Giving_birth .
        amr:duration a owl:ObjectProperty, fschema:SemanticRole; owl:equivalentProperty pbgr:duration .
        dul:hasDataValue a owl:DatatypeProperty . :bear_1 rdfs:label "bear" . :Hour rdfs:label "hour" """,
}


@pytest.mark.parametrize("amr", WHOLE)
def test_a_graph_gives_exactly(amr):
    assert assertions(amr) == triples(WHOLE[amr])


@pytest.mark.parametrize("amr", PARTS)
@pytest.mark.parametrize("read", [decode, penman.decode])
def test_a_graph_gives_among_others(amr, read):
    assert triples(PARTS[amr]) - set(to_rdf(read(amr))) == set()


def test_an_impossible_date_is_not_typed():
    assert "hopstone" not in str(assertions("(d / date-entity :year 1900 :month 2 :day 29)"))


def test_links_and_a_namespace():
    identities = {"p": Identity("urn:my:ann", wiki="Ann Lee", qid="Q1", span=(0, 7))}
    found = to_rdf(decode(f"(s / sing-01 :ARG0 {ANN} :topic (w / war))"), "urn:my:", identities=identities)
    assert set(found) >= triples("""
        my:person_1 owl:sameAs my:ann, dbpedia:Ann_Lee, wikidata:Q1; hop:start 0; hop:end 7 .
        my:sing_1 fred:about my:war_1 . my:war_1 a my:War""")
    with pytest.raises(InputError, match="is not an IRI"):
        to_rdf(decode(ANN), "my notes")


def test_senses_go_to_classes_that_have_no_other_link():
    known = {
        ("opera", "noun"): Synset("opera-noun-1", "noun.communication", "a sung drama"),
        ("also", "adv"): Synset("besides-adverb-2", "adv.all", "in addition"),
    }
    asked = []
    graph = decode(f"(s / sing-01 :ARG0 {ANN} :ARG1 (o / opera) :mod (a / also))")
    found = to_rdf(graph, senses=lambda *word: asked.append(word) or known.get(word))
    assert sorted(asked) == [("also", "adj"), ("also", "adv"), ("opera", "noun")]
    assert set(found) >= triples("""
        :Opera owl:equivalentClass wn30instances:synset-opera-noun-1;
            rdfs:subClassOf wn30instances:supersense-noun_communication, dul:InformationEntity .
        wn30instances:synset-opera-noun-1 wn30schema:gloss "a sung drama" . :Also rdfs:subClassOf dul:Quality""")


ODD = st.text(st.characters(codec=None, exclude_categories=()), max_size=4)
SPECIAL = "name multi-sentence even-if after near date-entity ordinal-entity tall lawyer sing-01 zorp-01"
CONCEPTS = st.sampled_from([*SPECIAL.split(), *lexicon.RENAMED]) | ODD | st.none()
ROLES = "op1 op1 op2 ARG0 ARG1-of snt1 mod domain domain name wiki ord value concession polarity age year quant part"
VARIABLES = st.sampled_from("abcd")
TARGETS = VARIABLES | VARIABLES | st.sampled_from(["-", "2", '"x"', 7, None]) | ODD | ODD.map('"{}"'.format)
EDGES = st.tuples(VARIABLES, st.sampled_from(ROLES.split()) | st.sampled_from(ROLES.split()) | ODD, TARGETS)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(CONCEPTS, min_size=4, max_size=4), st.lists(EDGES, max_size=6))
def test_any_graph_survives_an_export(concepts, edges):
    instances = [(variable, ":instance", concept) for variable, concept in zip("abcd", concepts, strict=True)]
    found = to_rdf(penman.Graph([*instances, *edges]), "urn:my:")
    written = serialize(found, format=RdfFormat.TURTLE, prefixes={**PREFIXES, "my": "urn:my:"})
    assert {quad.triple for quad in parse(written, RdfFormat.TURTLE)} == set(found)


def test_the_measure_ignores_numbering_and_counts_the_rest(tmp_path):
    reference = triples("""
        :cat_2 a :Cat; :with :cat_1; dul:hasQuality d0:Topic . :cat_1 a :Cat; dul:precedes :cat_2 .
        dul:hasQuality a owl:ObjectProperty""")
    pair = {"amr": "(c / cat :accompanier (d / cat))", "ntriples": "".join(f"{triple} .\n" for triple in reference)}
    (tmp_path / "pairs.jsonl.gz").write_bytes(gzip.compress(json.dumps(pair).encode()))
    figures = lab.measure(tmp_path)
    assert (figures["precision"], figures["recall"], figures["only_reference dul:precedes"]) == (100, 83.3, 1)
