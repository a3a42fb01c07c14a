"""What a run is: a recipe, which all runs of an experiment share, and a variant, in which they differ."""

from dataclasses import dataclass
from typing import Literal

Model = Literal["end-to-end", "ecrim", "names"]
Choice = Literal["none", "pilot", "random", "shared", "true"]


@dataclass(frozen=True)
class Recipe:
    """The defaults are the paper's."""

    encoder: str = "google-bert/bert-base-cased"
    width: int | None = None  # of a small reader over the frozen encoder's cached output; None fine-tunes the encoder
    lexical: bool = False  # the small reader takes hashed word pieces, and the encoder is never run
    length: int = 512  # word pieces in a path
    epochs: int = 10
    rate: float = 3e-5
    weight_decay: float = 0.01
    batch: int = 4  # bags in a step
    together: int = 1  # bags in a forward pass
    ecrim_layers: int = 4
    ecrim_bridges: int = 8  # nodes in a path, besides its head and tail
    bf16: bool = False  # for the encoder alone


PRESETS = {
    "paper": Recipe(),
    "small": Recipe(
        encoder="sentence-transformers/all-MiniLM-L6-v2",
        width=64,
        epochs=6,
        rate=2e-3,
        weight_decay=0.3,
        batch=32,
        together=32,
        ecrim_layers=1,
        ecrim_bridges=1,
    ),
    "lexical": Recipe(
        encoder="sentence-transformers/all-MiniLM-L6-v2",
        width=32,
        lexical=True,
        epochs=5,
        rate=3e-3,
        weight_decay=0.3,
        batch=64,
        together=64,
        ecrim_layers=1,
        ecrim_bridges=1,
    ),
}


@dataclass(frozen=True)
class Variant:
    """`bridges` are added to each path, by `choice`. `knowledge` is the Wikidata filter, which only PILOT has.

    The model "names" is End-to-End shown the head's name and the tail's, and no documents. The choice "true" is
    an oracle: the one bridge that a stand-in built the path round.
    """

    model: Model = "end-to-end"
    choice: Choice = "none"
    bridges: int = 0
    knowledge: bool = False
    intra: bool = True

    @property
    def name(self) -> str:
        """
        >>> Variant("ecrim", "pilot", 2, knowledge=True).name
        'ecrim+pilot2+wikidata'
        """
        parts = (self.model, self.bridges and f"{self.choice}{self.bridges}", self.knowledge and "wikidata")
        return "+".join(str(part) for part in parts if part) + ("" if self.intra else "-intra")
