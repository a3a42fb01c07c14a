"""The assertions that cannot all hold.

Facts are filed under the slot that each fills, such as the date of Ada's birth, and only the fillers of one slot
are compared. Each comparison is one pass, so the work grows with the number of facts. Namesakes are different
entities, and so have different slots.
"""

from hopstone.query.conflicts.detection import all_conflicts, conflicts_of

__all__ = ["all_conflicts", "conflicts_of"]
