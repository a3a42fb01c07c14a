"""Answering a simple or multi-hop question with the sentences that prove the answer, or else abstaining."""
