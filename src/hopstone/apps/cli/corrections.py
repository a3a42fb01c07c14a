"""How decisions about identity, and suggestions for more, are printed."""

import shlex
from collections.abc import Sequence

from hopstone.apps.cli import display
from hopstone.apps.cli.common import count, say
from hopstone.records import Decision, Page, Suggestion

_MOST_DOCUMENTS = 5


def decisions(found: Sequence[Decision]) -> None:
    if not found:
        say("No merges, splits or other decisions.")
    for each in found:
        if each.names:
            say(f"{each.id}. {_told(each)}", (f" (now {', '.join(each.entities)})" if each.entities else "", "dim"))
        else:
            say(f"{each.id}. A {each.kind} whose documents are no longer in the store")


def suggestions(found: Page[Suggestion]) -> None:
    if not found:
        say("Nothing to review.")
    for number, each in enumerate(found):
        one, other = each.entity, each.other
        if each.kind == "likely":
            question = f"Are {one.name} and {other.name} one person?"
            yes, no = ["merge", one.id, other.id], ["distinguish", one.id, other.id]
        else:
            question = f"Is it the same {one.name} in {_listed(each.documents)}?"
            yes, no = ["confirm", one.id], ["split", one.id, *each.documents]
        print(end="\n" if number else "")
        state = "kept apart" if each.kind == "likely" else "merged"
        say((question, "bold"), f" {each.probability:.0%}, {state} for now")
        say(" ".join(each.reasons), indent=2)
        for quote in each.quotes:
            display.quote(quote)
        for answer, command in (("Yes", yes), ("No", no)):
            say((f"{answer}: hopstone entity {shlex.join(command)}", "dim"), indent=2)
    if left := found.total - len(found):
        say((f"\n... and {count(left, 'more suggestion')}. Raise --limit to see them.", "dim"))


def _told(decision: Decision) -> str:
    names, documents = decision.names, _listed(decision.documents)
    if decision.kind == "split":
        return f"Split of {documents or 'documents that are gone'} from {names[0]}"
    if decision.kind != "reassignment":
        return f"{decision.kind.capitalize()} of {' and '.join(names)}"
    if not documents:
        return f"Reassignment to {names[0]} of a mention that is no longer found"
    return f"Reassignment of “{names[-1]}” in {documents} to {names[0] if len(names) > 1 else 'an entity of its own'}"


def _listed(documents: Sequence[str]) -> str:
    return ", ".join(documents[:_MOST_DOCUMENTS]) + (", ..." if len(documents) > _MOST_DOCUMENTS else "")
