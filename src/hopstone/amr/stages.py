"""The order of the grammar's rules, in three stages. A learned decision follows each."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hopstone.amr.graph import Anchor
from hopstone.amr.rules import (
    clauses,
    coordination,
    copulas,
    dates,
    degrees,
    function_words,
    moods,
    names,
    nouns,
    numbers,
    punctuation,
    quantities,
    references,
    relations,
    repairs,
)
from hopstone.amr.tree import Node, Rule, plant, rewrite

if TYPE_CHECKING:
    from spacy.tokens import Span

_TO_CONTENT_WORDS: Sequence[Rule] = (
    repairs.split_auxiliary,
    function_words.pronoun,
    function_words.auxiliary,
    function_words.article,
    numbers.approximation,
    function_words.subordinator,
    function_words.preposition,
    function_words.negation,
    repairs.circumstance,
    names.honorific,
    numbers.label,
    numbers.day_of_month,
    quantities.frequency,
    quantities.quantity,
    quantities.age,
    quantities.relative_time,
    dates.period,
    copulas.existential,
    copulas.copula,
    quantities.bare_age,
    function_words.semi_modal,
    copulas.dummy_subject,
    clauses.reported_speech,
    clauses.taking_place,
    moods.fronted_object,
    moods.question_word,
    names.demonym,
    names.evident_type,
    repairs.list_or_address,
    coordination.juxtaposition,
    coordination.conjunct_chain,
    coordination.shared_dependent,
    moods.alternatives,
    nouns.naming,
    nouns.kinship,
    nouns.office,
    degrees.last,
    degrees.greatest_amount,
)

_TO_PREDICATES: Sequence[Rule] = (
    clauses.light_verb,
    nouns.unfold,
    nouns.partitive,
    numbers.bare_number,
    moods.command,
    clauses.vocative,
    clauses.opening_participle,
    clauses.relative_clause,
    clauses.free_relative,
    clauses.participle,
    clauses.understood_subject,
    clauses.raising,
    references.speaker,
    nouns.appointment,
    degrees.comparison,
    coordination.coordination,
    nouns.predicate_noun,
    nouns.apposition,
    clauses.modality,
    moods.yes_or_no,
    moods.exclamation,
    coordination.connective,
    relations.evident_role,
)

_TO_AMR: Sequence[Rule] = (
    relations.relational_preposition,
    relations.reify,
    clauses.turn_inside_out,
    numbers.bare_number,
)


def content_words(sentence: "Span", anchors: Sequence[Anchor] = ()) -> Node:
    """A tree of names, values and content words, ready to be given concepts."""
    top, words = plant(sentence)
    if not words:
        return top
    covered = [(words[max(a.start - sentence.start, 0) : max(a.end - sentence.start, 0)], a) for a in anchors]
    for run, anchor in covered:
        if anchor.form != "value" and run and all(word.attached for word in run):
            names.anchor_name(run, anchor)
    text = sentence.text
    numbers.find_old_money(words, text)
    dates.find_dates(words, text)
    for run, anchor in covered:
        if anchor.kind == "date" and run:
            dates.anchor_date(run, top, anchor.name, anchor.referent)
    names.find_names(words)
    punctuation.find_phrases(words)
    numbers.find_numbers(words)
    for run, anchor in covered:
        if anchor.kind == "number":
            numbers.anchor_number(run, anchor.referent)
    punctuation.find_brackets(words)
    punctuation.find_utterances(words)
    repairs.repair(words)
    rewrite(top, [punctuation.punctuation])
    punctuation.fragments(top)
    rewrite(top, _TO_CONTENT_WORDS)
    return top


def predicates(top: Node) -> None:
    """Put every argument under its predicate, ready to be given a role."""
    rewrite(top, _TO_PREDICATES)
    references.link_references(top)


def finish(top: Node) -> None:
    """Build what depends on the roles."""
    rewrite(top, _TO_AMR)
    punctuation.fragments(top)
