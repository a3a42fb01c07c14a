"""How decisions, conflicts and suggestions are printed."""

import shlex
from collections.abc import Sequence

from hopstone.apps.cli import display
from hopstone.apps.cli.common import count, say
from hopstone.records import Conflict, Decision, Fact, Page, Suggestion

_MOST_DOCUMENTS = 5


def decisions(found: Sequence[Decision]) -> None:
    if not found:
        say("No merges, splits or other decisions.")
    for each in found:
        if each.names:
            say(f"{each.id}. {_told(each)}", (f" (now {', '.join(each.entities)})" if each.entities else "", "dim"))
        else:
            say(f"{each.id}. A {each.kind} whose documents are no longer in the store")


def conflicts(found: Page[Conflict]) -> None:
    if not found:
        say("No conflicts found.")
    for number, each in enumerate(found):
        print(end="\n" if number else "")
        say((f"{number + 1}. These cannot all hold:", "bold yellow"))
        for fact in each.facts:
            display.fact(fact, indent=3)
    _rest(found, "more conflict")


def suggestions(found: Page[Suggestion]) -> None:
    if not found:
        say("Nothing to review.")
    for number, each in enumerate(found):
        print(end="\n" if number else "")
        (_about_facts if each.facts else _about_identity)(each)
    _rest(found, "more suggestion")


def _about_identity(suggestion: Suggestion) -> None:
    one, other = suggestion.entity, suggestion.other
    if suggestion.kind == "likely":
        question, state = f"Are {one.name} and {other.name} one person?", "kept apart"
        yes, no = ["merge", one.id, other.id], ["distinguish", one.id, other.id]
    else:
        question, state = f"Is it the same {one.name} in {_listed(suggestion.documents)}?", "merged"
        yes, no = ["confirm", one.id], ["split", one.id, *suggestion.documents]
    say((question, "bold"), f" {suggestion.probability:.0%}, {state} for now")
    say(" ".join(suggestion.reasons), indent=2)
    for quote in suggestion.quotes:
        display.quote(quote)
    for answer, command in (("Yes", yes), ("No", no)):
        say((f"{answer}: hopstone entity {shlex.join(command)}", "dim"), indent=2)


def _about_facts(suggestion: Suggestion) -> None:
    question = "Do the sources say all of these?" if suggestion.kind == "conflict" else "Does the source say this?"
    say((question, "bold"), f" {' '.join(suggestion.reasons)}")
    for fact in suggestion.facts:
        display.fact(fact, indent=2)
        for answer, command in (("Yes", "confirm"), ("No", "reject")):
            say((f"{answer}: hopstone fact {command} {_arguments(fact)}", "dim"), indent=4)


def _arguments(fact: Fact) -> str:
    return shlex.join([fact.head.id, fact.label, fact.tail.id, "--document", fact.evidence[0].document])


def _rest(found: Page[Conflict] | Page[Suggestion], noun: str) -> None:
    if left := found.total - len(found):
        say((f"\n... and {count(left, noun)}. Raise --limit to see them.", "dim"))


def _told(decision: Decision) -> str:
    names, documents = decision.names, _listed(decision.documents)
    if decision.kind.startswith("fact"):
        return f"{decision.kind.split()[1].capitalize()} of {names[0]} –{names[1]}→ {names[2]} in {documents}"
    if decision.kind == "split":
        return f"Split of {documents or 'documents that are gone'} from {names[0]}"
    if decision.kind != "reassignment":
        return f"{decision.kind.capitalize()} of {' and '.join(names)}"
    if not documents:
        return f"Reassignment to {names[0]} of a mention that is no longer found"
    return f"Reassignment of “{names[-1]}” in {documents} to {names[0] if len(names) > 1 else 'an entity of its own'}"


def _listed(documents: Sequence[str]) -> str:
    return ", ".join(documents[:_MOST_DOCUMENTS]) + (", ..." if len(documents) > _MOST_DOCUMENTS else "")
