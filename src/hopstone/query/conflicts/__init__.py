"""The assertions that cannot all hold.

Facts are filed under the question that each answers, such as when Ada was born, and only the answers to one question
are compared. Each comparison is one pass, so the work grows with the number of facts. Namesakes are different
entities, and so have different questions.
"""

from hopstone.query.conflicts.finding import all_conflicts, conflicts_of

__all__ = ["all_conflicts", "conflicts_of"]
