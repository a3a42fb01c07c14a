"""The command that answers."""

from typing import Annotated, Literal

import typer

from hopstone.api.collection import Collection
from hopstone.api.pages.wording import attribution
from hopstone.apps.cli import display
from hopstone.apps.cli.common import DEFAULT_STORE, JsonOption, StoreOption, print_json, say
from hopstone.apps.cli.llm_options import LlmOption, ModelOption, TimeoutOption, language_model
from hopstone.apps.cli.saving import CitedOption, HtmlOption, save_cited, save_page
from hopstone.apps.cli.scope_options import AfterOption, AuthorOption, BeforeOption, WithinOption
from hopstone.models.startup import short_lived
from hopstone.records import Answer, Step
from hopstone.system.controls import plain

_SHOWN = 240  # characters of a nearest passage


def ask(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION")],
    mode: Annotated[
        Literal["auto", "graph", "reader"], typer.Option(help="Only the graphs and facts, only the reader, or both.")
    ] = "auto",
    explain: Annotated[bool, typer.Option("--explain", help="Show the plan, each step, and its graph.")] = False,
    within: WithinOption = None,
    after: AfterOption = None,
    before: BeforeOption = None,
    author: AuthorOption = None,
    llm: LlmOption = None,
    model: ModelOption = None,
    timeout: TimeoutOption = 60.0,
    html: HtmlOption = None,
    cited: CitedOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Answer a question with the sentence that proves the answer."""
    named = language_model(llm, model, timeout) if llm or model else None
    with short_lived(), Collection(store, create=False) as collection:
        answer = collection.ask(
            " ".join(question), mode, llm=named, within=within, after=after, before=before, author=author
        )
        save_page(answer, html, collection, " ".join(question))
        save_cited(answer, cited, collection)
    if as_json:
        print_json(answer)
    else:
        show(answer, explain)


def show(answer: Answer, explain: bool = False) -> None:
    if answer.text is None:
        say(("not in these documents", "bold yellow"))
    else:
        say((answer.text, "bold green"), (f" (confidence {answer.confidence:g})" if explain else "", "dim"))
        if said := attribution(answer):
            say((said, "yellow"), indent=2)
    if explain:
        say("Plan:")
        for line in answer.plan:
            say((line.strip(), "dim"), indent=2 + len(line) - len(line.lstrip()))
        say("Steps:")
        for number, step in enumerate(answer.steps, 1):
            _step(number, step)
    else:
        for quote in answer.evidence:
            display.quote(quote)
    if answer.note:
        say((answer.note, "dim"), indent=2)
    for other in answer.conflicts:
        about = f" ({other.note})" if other.note else ""
        say(("Another source says: ", "yellow"), (other.text or "", "bold"), (about, "dim"))
        for quote in other.evidence:
            display.quote(quote)
    if answer.nearest:
        say("Nearest passages:")
    for hit in answer.nearest:
        text = plain(hit.text)
        say(
            (hit.document + (f", page {hit.page}" if hit.page else ""), "cyan"),
            f": {text[:_SHOWN].rsplit(' ', 1)[0]} ..." if len(text) > _SHOWN else f": {text}",
            indent=2,
        )


def _step(number: int, step: Step) -> None:
    basis = f" ({', '.join(step.methods)}; {step.confidence:g})" if step.answer else ""
    say(f"{number}. {step.question} ", (step.answer or "Not said.", "bold"), (basis, "dim"), indent=2)
    for quote in step.evidence:
        display.quote(quote, 5)
    for line in (step.subgraph or "").splitlines():
        say((line.strip(), "dim"), indent=5 + len(line) - len(line.lstrip()))
    if step.verbalization:
        say(("In words: ", "dim"), step.verbalization, indent=5)
