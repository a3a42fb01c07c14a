"""The one verifier: whether the documents bear a claim out, be it a draft's, a question's or a language model's."""
