"""What is handed down a sentence's tree: a modality, a polarity and a source.

>>> rumour = Commitment().within("reported")
>>> rumour.status, rumour.negated().status, rumour.within("intended").status
('reported', 'denied', 'intended')
"""

from dataclasses import dataclass, replace
from typing import Literal

from spacy.tokens import Token

from hopstone.records.assertions import Factuality

Modality = Literal["asserted", "reported", "possible", "intended", "conditional", "asked"]


@dataclass(frozen=True)
class Commitment:
    """Unless it `is_passed_on`, it is on the word of whoever speaks. If it is, `source` may name from whom."""

    modality: Modality = "asserted"
    is_negative: bool = False
    is_passed_on: bool = False
    source: Token | None = None

    @property
    def status(self) -> Factuality:
        """What somebody says is not so, or is not to be, is denied. What may not be so is still possible."""
        return "denied" if self.is_negative and (self.is_actual or self.modality == "intended") else self.modality

    @property
    def is_actual(self) -> bool:
        """Whether somebody vouches for it, one way or the other."""
        return self.modality in ("asserted", "reported")

    def negated(self) -> "Commitment":
        return replace(self, is_negative=not self.is_negative)

    def positive(self) -> "Commitment":
        return replace(self, is_negative=False)

    def within(self, modality: Modality) -> "Commitment":
        """The outermost doubt prevails: all of "if she hopes to marry" is conditional."""
        return replace(self, modality=modality) if self.is_actual and modality != "asserted" else self

    def according_to(self, source: Token | None) -> "Commitment":
        return replace(self.within("reported"), is_passed_on=True, source=source)
