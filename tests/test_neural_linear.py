import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopstone.amr.codec import decode, encode
from hopstone.amr.linear import restore


def spring(text):
    return re.sub(r"#(\d+)", r"<pointer:\1>", text)


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        (
            "<s> ( #0 want-01 :ARG0 ( #1 she ) :ARG1 ( #2 go-02 :ARG0 #1 ) ) </s>",
            "(w / want-01 :ARG0 (s / she) :ARG1 (g / go-02 :ARG0 s))",
        ),
        ("( #0 go-02 :ARG0 #1 :accompanier ( #1 he ) )", "(g / go-02 :ARG0 h :accompanier (h / he))"),
        (
            "( #0 city :wiki <lit> New York (state) </lit> :quant 2 :polarity - )",
            '(c / city :wiki "New_York_(state)" :quant 2 :polarity -)',
        ),
        ('( #0 name :op1 <lit> "Teresina" </lit> )', r'(n / name :op1 "\"Teresina\"")'),
        (
            "( #0 yodel -01 : prep-with ( #1 boy :ARG0 -of ( #2 run-02 ) ) )",
            "(y / yodel-01 :prep-with (b / boy :ARG0-of (r / run-02)))",
        ),
        ('(z0 / see-01 :ARG0 (z1 / i) :ARG1 z1 :value "a (b)")', '(s / see-01 :ARG0 (i / i) :ARG1 i :value "a (b)")'),
        ("( #0 go-02 :ARG0 ( #1 she", "(g / go-02 :ARG0 (s / she))"),
        ("( #0 go-02 :ARG0 ( #1 she ) ) ) :time ( #2 now ) )", "(g / go-02 :ARG0 (s / she) :time (n / now))"),
        ("( #0 go-02 :ARG0 #1 she ) :time ( #2 now ) )", "(g / go-02 :ARG0 (s / she) :time (n / now))"),
        ("( #0 and :op1 ( #1 boy ) :op2 ( #1 bird ) )", "(a / and :op1 (b / boy) :op2 (b2 / bird))"),
        ("( #0 go-02 :polarity - :polarity - :polarity - )", "(g / go-02 :polarity -)"),
        ("( #0 name :op1 <lit> Ada :op2 <lit> Vane </lit> )", '(n / name :op1 "Ada" :op2 "Vane")'),
        ("( #0 rain-01 ) ( #1 snow-01 )", "(m / multi-sentence :snt1 (r / rain-01) :snt2 (s / snow-01))"),
    ],
)
def test_output_that_can_be_mended_loses_nothing(output, expected):
    restored = restore(spring(output))
    assert (encode(restored.graph, indent=None), restored.degraded) == (expected, False)


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("( #0 go-02 :ARG0 #7 )", "(g / go-02)"),
        ("( #0 go-02 :ARG0 :time ( #1 now ) :manner", "(g / go-02 :time (n / now))"),
        ("( #0 go-02 :ARG0-of 3 )", "(g / go-02)"),
        ("She went home.", "(a / amr-empty)"),
        ("", "(a / amr-empty)"),
    ],
)
def test_output_that_cannot_is_degraded(output, expected):
    restored = restore(spring(output))
    assert (encode(restored.graph, indent=None), restored.degraded) == (expected, True)


def test_a_model_that_never_stops_nesting():
    restored = restore("( box :part " * 2000)
    assert restored.degraded
    assert decode(encode(restored.graph)).top == "b"


PIECES = '( ( ( ) ) / : :ARG0 :ARG1-of :op1 :instance -of #0 #1 #2 <lit> </lit> " \\ go-02 boy b 3 - ~ é'


@given(st.lists(st.sampled_from(PIECES.split()), max_size=30) | st.lists(st.text(max_size=4)))
def test_any_output_gives_a_graph_that_the_strict_reader_accepts(pieces):
    graph = restore(spring(" ".join(pieces))).graph
    assert set(decode(encode(graph)).triples) == set(graph.triples)
