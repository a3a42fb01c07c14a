"""Which of AMR's concepts and roles have a term of their own in FRED's vocabularies."""

from hopstone.rdf.terms import AMRB, BOXING, D0, DUL, FRED, VN_ROLE

DEMONSTRATIVES = frozenset({"this", "that", "these", "those"})

# A concept whose individuals are named for another word: `she` is `female_1`.
RENAMED = {
    "he": "male",
    "she": "female",
    **dict.fromkeys(["i", "you", "we", "they"], "person"),
    **dict.fromkeys(["it", *DEMONSTRATIVES], "neuter"),
    "and": "conjunct",
    "or": "disjunct",
    "amr-unknown": "unknown",
}

CLASSES = {
    **{word: DUL[word.title()] for word in ("person", "agent", "concept", "organism", "organization", "substance")},
    "location": D0["Location"],
    "topic": D0["Topic"],
    "conjunct": BOXING["Conjunct"],
    "disjunct": BOXING["Disjunct"],
}

GROUPS = frozenset({"and", "or", "amr-choice", "between", "date-interval", "value-interval"})

PREPOSITIONS = frozenset(
    """
    about above across after against along alongside amid among around as at before behind below beneath beside
    beyond by close-to down during from in in-front-of inside into near next-to off on onto opposite out-of outside
    over past since through throughout till to toward towards under until up up-to upon via with within without
    """.split()
)

# These modify a noun as an adjective does, and make no compound with it.
DETERMINERS = frozenset({"all", "another", "any", "both", "each", "either", "every", "neither", "no", "some", "such"})

_DATE_PARTS = "year month day century decade era season weekday quarter dayperiod timezone calendar year2"

PROPERTIES = {
    **{part: AMRB[part] for part in _DATE_PARTS.split()},
    **{role: VN_ROLE[role.title()] for role in ("location", "time", "source", "beneficiary", "instrument", "cause")},
    "path": VN_ROLE["Location"],
    "destination": VN_ROLE["Destination"],
    "direction": VN_ROLE["Destination"],
    "purpose": VN_ROLE["Predicate"],
    "manner": DUL["hasQuality"],
    "degree": DUL["hasQuality"],
    "extent": DUL["hasQuality"],
    "condition": DUL["hasPrecondition"],
    "frequency": DUL["associatedWith"],
    "topic": FRED["about"],
    "example": FRED["like"],
    "concession": FRED["although"],
    "accompanier": FRED["with"],
    "part": FRED["with"],
    "subevent-of": FRED["in"],
    "range": FRED["in"],
    "subset": FRED["include"],
    "subset-of": FRED["of"],
}

# Roles under which a word such as "general" or "hard" is a quality, and not a thing.
MODIFYING_ROLES = frozenset({"mod", "manner", "degree", "extent", "frequency", "quant", "time"})

# The `amr:` roles that are also generic roles of PropBank.
GENERIC_ROLES = frozenset({"duration", "medium"})

_SUPERSENSES = {
    D0["Activity"]: "act",
    D0["Characteristic"]: "attribute shape",
    D0["CognitiveEntity"]: "cognition feeling motive",
    D0["Location"]: "location",
    DUL["Amount"]: "quantity",
    DUL["BiologicalObject"]: "body",
    DUL["Collection"]: "group",
    DUL["Event"]: "event phenomenon",
    DUL["InformationEntity"]: "communication",
    DUL["Organism"]: "animal plant",
    DUL["Person"]: "person",
    DUL["PhysicalArtifact"]: "artifact",
    DUL["PhysicalObject"]: "object",
    DUL["Process"]: "process",
    DUL["Relation"]: "relation",
    DUL["Situation"]: "state",
    DUL["Substance"]: "food substance",
    DUL["TimeInterval"]: "time",
}

# The DOLCE class above a WordNet supersense, or above all of a part of speech.
DOLCE = {
    **{f"noun.{name}": above for above, names in _SUPERSENSES.items() for name in names.split()},
    "noun": DUL["Entity"],
    "verb": DUL["Event"],
    "adj": DUL["Quality"],
    "adv": DUL["Quality"],
}
