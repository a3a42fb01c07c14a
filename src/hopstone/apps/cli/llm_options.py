"""The options that name a language model."""

from typing import Annotated

import typer

from hopstone.query.llm import LanguageModel

LlmOption = Annotated[str | None, typer.Option("--llm", metavar="URL", help="An OpenAI-compatible endpoint.")]
ModelOption = Annotated[str | None, typer.Option("--model", metavar="NAME", help="The model at that endpoint.")]
TimeoutOption = Annotated[float, typer.Option("--timeout", metavar="SECONDS", help="For each of its replies.")]


def language_model(url: str | None, model: str | None, timeout: float) -> LanguageModel:
    if not url or not model:
        raise typer.BadParameter("A language model takes both --llm URL and --model NAME.")
    return LanguageModel(url, model, timeout)
