"""A language model that the user names: calling it, and holding what it says to the evidence."""

from hopstone.query.llm.endpoint import LanguageModel, LanguageModelError
from hopstone.query.llm.wording import worded

__all__ = ["LanguageModel", "LanguageModelError", "worded"]
