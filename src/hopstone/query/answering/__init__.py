"""Answering a question with the sentence that proves the answer, or not at all."""
