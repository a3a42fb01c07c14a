import itertools
import re

import penman
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopstone.amr.codec import decode
from hopstone.amr.verbalize import verbalize
from hopstone.errors import InputError, ParseError


def amr(text):
    """PENMAN from shorthand: variables may be left out, `@Ada_Vane` is a name and `#1851` a year."""
    text = re.sub(r"#(\d+)", r"(date-entity :year \1)", text)
    text = re.sub(r"@(\w+)", lambda name: f":name (name {operands(name[1])})", text)
    numbers = itertools.count()
    return re.sub(r"\((?!\w+ / )", lambda _: f"(v{next(numbers)} / ", text)


def operands(name):
    return " ".join(f':op{place} "{part}"' for place, part in enumerate(name.split("_"), 1))


def cases(table):
    """Pairs of a sentence and, indented below it, its graph."""
    blocks = re.findall(r"^(\S.*)\n((?: .*\n)+)", table, re.MULTILINE)
    return pytest.mark.parametrize(("sentence", "graph"), blocks, ids=[sentence for sentence, _ in blocks])


def test_the_soprano_who_sang_for_25_years():
    graph = """
    (z0 / soprano
        :domain (z1 / person
            :name (z2 / name :op1 "Teresa" :op2 "Teresina" :op3 "Brambilla")
            :ARG0-of (z8 / sing-01
                :duration (z14 / career :duration (z15 / temporal-quantity :quant 25 :unit (z16 / year))))))"""
    assert verbalize(graph) == "Teresa Teresina Brambilla is a soprano who sang for a career of 25 years."


@cases("""
Ada Vane was born in Leeds on 2 March 1851.
  (bear-02 :ARG1 (person @Ada_Vane) :time (date-entity :day 2 :month 3 :year 1851) :location (city @Leeds))
She studied harmony with John Goss from 1868 to 1872.
  (study-01 :ARG0 (she) :ARG1 (harmony) :ARG2 (person @John_Goss) :time (date-interval :op1 #1868 :op2 #1872))
She died of pneumonia at the age of 61 and was buried in Hull.
  (and :op1 (die-01 :ARG1 (s / she) :ARG1-of (cause-01 :ARG0 (pneumonia))
               :time (age-01 :ARG1 s :ARG2 (temporal-quantity :quant 61 :unit (year))))
       :op2 (bury-01 :ARG1 s :ARG2 (city @Hull)))
Ada (1851–1920) was an Italian singer.
  (person :ARG0-of (sing-01) :mod (country @Italy)
          :domain (person @Ada :ARG1-of (bear-02 :time #1851) :ARG1-of (die-01 :time #1920)))
Ada married Tom in the 1870s.
  (marry-01 :ARG1 (person @Ada) :ARG2 (person @Tom) :time (date-entity :decade 1870))
She moved to Paris, where she opened a school.
  (move-01 :ARG1 (s / she) :ARG2 (city @Paris :location-of (open-01 :ARG0 s :ARG1 (school))))
He read a poem written by Lamb.
  (read-01 :ARG0 (he) :ARG1 (poem :ARG1-of (write-01 :ARG0 (person @Lamb))))
She left after marrying Tom.
  (leave-11 :ARG0 (s / she) :time (after :op1 (marry-01 :ARG1 s :ARG2 (person @Tom))))
Dvořák sold a house for 300 pounds three years ago.
  (sell-01 :ARG0 (person @Dvořák) :ARG1 (house) :ARG3 (monetary-quantity :quant 300 :unit (pound))
           :time (before :op1 (now) :quant (temporal-quantity :quant 3 :unit (year))))
""")
def test_lives(sentence, graph):
    assert verbalize(amr(graph)) == sentence


@cases("""
Tom is the father of Ada.
  (have-rel-role-91 :ARG0 (person @Tom) :ARG1 (person @Ada) :ARG2 (father))
Ned, her brother, sang.
  (sing-01 :ARG0 (person @Ned :ARG0-of (have-rel-role-91 :ARG1 (she) :ARG2 (brother))))
He has three sisters.
  (have-03 :ARG0 (h / he) :ARG1 (person :quant 3 :ARG0-of (have-rel-role-91 :ARG1 h :ARG2 (sister))))
Ada, whose father is Tom.
  (person @Ada :ARG1-of (have-rel-role-91 :ARG0 (person @Tom) :ARG2 (father)))
Goss was a professor at the Royal Academy in 1827.
  (have-org-role-91 :ARG0 (person @Goss) :ARG1 (organization @Royal_Academy) :ARG2 (professor) :time #1827)
He became a judge.
  (become-01 :ARG1 (h / he) :ARG2 (have-org-role-91 :ARG0 h :ARG2 (judge)))
""")
def test_kinship_and_office(sentence, graph):
    assert verbalize(amr(graph)) == sentence


@cases("""
She did not sing.
  (sing-01 :ARG0 (she) :polarity -)
The opera was never performed.
  (perform-02 :ARG1 (opera) :time (ever) :polarity -)
Not all boys left.
  (leave-11 :ARG0 (boy :mod (all :polarity -)))
Tom is not her father.
  (have-rel-role-91 :ARG0 (person @Tom) :ARG1 (she) :ARG2 (father) :polarity -)
I cannot come because my mother is ill.
  (possible-01 :polarity - :ARG1 (come-01 :ARG1 (i / i))
     :ARG1-of (cause-01 :ARG0 (ill-01 :ARG1 (person :ARG0-of (have-rel-role-91 :ARG1 i :ARG2 (mother))))))
She must not sing.
  (obligate-01 :ARG2 (sing-01 :ARG0 (she) :polarity -))
She does not have to sing.
  (obligate-01 :polarity - :ARG2 (sing-01 :ARG0 (she)))
She could sing in 1870.
  (possible-01 :ARG1 (sing-01 :ARG0 (she) :time #1870))
We will leave tomorrow.
  (leave-11 :ARG0 (we) :time (tomorrow))
""")
def test_negation_modality_and_tense(sentence, graph):
    assert verbalize(amr(graph)) == sentence


@cases("""
She wants to sing.
  (want-01 :ARG0 (s / she) :ARG1 (sing-01 :ARG0 s))
She wants him to sing.
  (want-01 :ARG0 (she) :ARG1 (sing-01 :ARG0 (he)))
The girl blamed herself.
  (blame-01 :ARG0 (g / girl) :ARG1 g)
The widow said that she sold her press.
  (say-01 :ARG0 (w / widow) :ARG1 (sell-01 :ARG0 w :ARG1 (press :poss w)))
Robin Vane said that Vane sang.
  (say-01 :ARG0 (p / person @Robin_Vane) :ARG1 (sing-01 :ARG0 p))
Ada, Tom and Ned are tall.
  (tall :domain (and :op1 (person @Ada) :op2 (person @Tom) :op3 (person @Ned)))
She sang, but he left.
  (contrast-01 :ARG1 (sing-01 :ARG0 (she)) :ARG2 (leave-11 :ARG0 (he)))
Ada is older than Tom.
  (have-degree-91 :ARG1 (person @Ada) :ARG2 (old) :ARG3 (more) :ARG4 (person @Tom))
It rained. She left.
  (multi-sentence :snt2 (leave-11 :ARG0 (she)) :snt1 (rain-01))
""")
def test_reentrancy_coordination_and_comparison(sentence, graph):
    assert verbalize(amr(graph)) == sentence


@cases("""
Who founded Macmillan?
  (found-01 :ARG0 (amr-unknown) :ARG1 (company @Macmillan))
Whom did Ada marry?
  (marry-01 :ARG1 (person @Ada) :ARG2 (amr-unknown))
Where was the director of Amadeus born?
  (bear-02 :ARG1 (person :ARG0-of (direct-01 :ARG1 (movie @Amadeus))) :location (amr-unknown))
In which city did she die?
  (die-01 :ARG1 (she) :location (city :mod (amr-unknown)))
How many operas did Verdi write?
  (write-01 :ARG0 (person @Verdi) :ARG1 (opera :quant (amr-unknown)))
Did she sing?
  (sing-01 :ARG0 (she) :polarity (amr-unknown))
Please send me a letter.
  (send-01 :mode imperative :polite + :ARG0 (you) :ARG1 (letter) :ARG2 (i / i))
He asked, “Why did you leave?”
  (ask-01 :ARG0 (he) :ARG1 (leave-11 :ARG0 (you) :ARG1-of (cause-01 :ARG0 (amr-unknown))))
""")
def test_questions_and_commands(sentence, graph):
    assert verbalize(amr(graph)) == sentence


def test_the_sentence_in_the_metadata_is_not_used():
    assert verbalize("# ::snt He wept.\n(s / sing-01 :ARG0 (s2 / she))") == "She sang."


def test_a_subgraph_is_said_from_its_own_top_and_the_graph_is_left_alone():
    graph = decode(amr("(m / meet-03 :ARG0 (he) :ARG1 (g / girl :ARG0-of (s / sing-01 :time #1870)))"))
    before = list(graph.triples)
    part = [triple for triple in graph.triples if triple[0] not in ("m", "v0")]
    assert verbalize(penman.Graph(part, top="s")) == "The girl sang in 1870."
    assert verbalize(penman.Graph(part, top="g")) == "A girl who sang in 1870."
    assert verbalize(graph) == verbalize(graph)
    assert graph.triples == before


def test_unconnected_parts_are_all_said():
    assert verbalize(penman.Graph([("r", ":instance", "rain-01"), ("b", ":instance", "boy")])) == "It rained. A boy."
    assert verbalize(penman.Graph()) == ""


def test_malformed_and_bottomless_graphs_raise_the_packages_errors():
    with pytest.raises(ParseError, match="line 1, column 1"):
        verbalize("(s / sing-01")
    chain = [each for n in range(600) for each in [(f"v{n}", ":instance", "box"), (f"v{n}", ":part", f"v{n + 1}")]]
    with pytest.raises(InputError, match="too deeply"):
        verbalize(penman.Graph(chain))


CONCEPTS = """and but multi-sentence person thing name she tall more many after amr-unknown date-entity date-interval
temporal-quantity ordinal-entity multiple say-01 want-01 teach-01 happy-01 possible-01 obligate-01 cause-01 contrast-01
have-rel-role-91 have-degree-91 have-quant-91 include-91 be-located-at-91 rate-entity-91 age-01 mean-01"""
ROLES = ":ARG0 :ARG1 :ARG2 :ARG3 :ARG5 :op1 :op2 :snt1 :mod :domain :name :time :poss :quant :degree :polarity :month"
VARIABLES = ["a", "b", "c", "d", "e"]


@settings(max_examples=500, deadline=None)
@given(
    st.lists(st.sampled_from(CONCEPTS.split()), min_size=5, max_size=5),
    st.lists(st.tuples(*map(st.sampled_from, [VARIABLES, ROLES.split(), [*VARIABLES, "-", "2", '"Ada"']])), max_size=9),
)
def test_any_graph_however_senseless_is_said(concepts, edges):
    instances = [(variable, ":instance", concept) for variable, concept in zip(VARIABLES, concepts, strict=True)]
    assert isinstance(verbalize(penman.Graph(instances + edges)), str)
