"""The records of CodRED's files, as types that check themselves. Fields keep CodRED's names."""

from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, Field, NonNegativeInt, StringConstraints, model_validator

NO_RELATION = "n/a"

Item = Annotated[str, StringConstraints(pattern=r"^Q\d+$")]
Property = Annotated[str, StringConstraints(pattern=r"^P\d+$")]
PairKey = Annotated[str, StringConstraints(pattern=r"^Q\d+#Q\d+$")]


class LabelledPath(NamedTuple):
    """A row of `train_dataset.json` or `dev_dataset.json`."""

    key: PairKey
    doc_h: str
    doc_t: str
    label: str


class TrueBridge(NamedTuple):
    """A row of `true_bridges.json`: a path, and the page and the entity of the bridge that it was built round."""

    key: PairKey
    doc_h: str
    doc_t: str
    doc_b: str
    bridge: Item


class UnlabelledPath(BaseModel):
    """A record of the test file. In the open setting it needs no documents."""

    h_id: Item
    t_id: Item
    doc: tuple[str, str] | None = None


class Claim(NamedTuple):
    """A line of `wikidata.tsv`."""

    head: Item
    property: Property
    tail: Item


class Evidence(BaseModel):
    """A record of `train_evi.json` or `dev_evi.json`: the [paragraph, sentence] places that support a path's label."""

    key: PairKey
    r: Property
    doc_h: str
    doc_t: str
    evis_h: list[tuple[int, int]]
    evis_t: list[tuple[int, int]]


class Mention(BaseModel):
    """`pos` is the paragraph, the sentence, the first word and the word after the last. `Q` has no letter."""

    pos: tuple[NonNegativeInt, NonNegativeInt, int, int]
    name: str
    Q: int | None = None


class Edge(BaseModel):
    """`h` and `t` are places in `vertexSet`, and `rs` are property numbers."""

    h: NonNegativeInt
    t: NonNegativeInt
    rs: list[int]


class Document(BaseModel):
    """A line of a documents file. `tokens` holds paragraphs of sentences of words."""

    id: int
    title: str
    tokens: list[list[list[str]]]
    entities: list[list[Mention]] = Field(alias="vertexSet")
    edges: list[Edge] = Field(alias="edgeSet", default=[])

    @model_validator(mode="after")
    def _edges_have_ends(self) -> Self:
        for at, edge in enumerate(self.edges):
            if max(edge.h, edge.t) >= len(self.entities):
                raise ValueError(f"field edgeSet.{at}: it points past the {len(self.entities)} entities of vertexSet")
        return self

    def item(self, entity: int) -> str | None:
        """An entity's Wikidata id, which is that of its first mention."""
        return next((f"Q{mention.Q}" for mention in self.entities[entity][:1] if mention.Q is not None), None)

    def mentions(self) -> dict[str, list[Mention]]:
        """The mentions of each linked entity, in the order listed."""
        linked: dict[str, list[Mention]] = {}
        for entity, mentions in enumerate(self.entities):
            if item := self.item(entity):
                linked.setdefault(item, []).extend(mentions)
        return linked


class About(BaseModel):
    """`about.json`, which is Hopstone's addition, and optional.

    With `hide_joint_documents`, a pair is never shown a document that mentions both its head and its tail. With
    `mask_names`, a model that reads documents sees a mask token in place of every linked mention.
    """

    name: str = "CodRED"
    hide_joint_documents: bool = False
    mask_names: bool = False


def describe(error: dict[str, Any], names: tuple[str, ...] = ()) -> str:
    """One of pydantic's errors as "field: what is wrong". `names` are the fields of a record that is an array."""
    place = [names[part] if isinstance(part, int) and part < len(names) else str(part) for part in error["loc"]]
    message = error["msg"].removeprefix("Value error, ")
    return f"field {'.'.join(place)}: {message}" if place else str(message)
