"""The word lists of wikification, in the form that `names.words_of` gives."""

from hopstone.records.kinds import Kind


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Before a name, and often left out.
HONORIFICS = _words("""
    admiral archbishop baron baroness bishop captain cardinal colonel count countess dame doctor dr duchess duke
    emperor empress general herr hms king kingdom lady lord madame major miss mr mrs ms pope president prince
    princess prof professor queen republic rev reverend senator signor signora sir uss
""")

# After a name, and often left out.
DESIGNATORS = _words("""
    afc ag band cf city co company corp corporation county district dynasty empire fc gmbh group inc island kingdom
    language limited ltd magazine municipality party people plc province records regiment region river sa state
    station township university
""")

# Inside a name, where they are not middle names.
PARTICLES = _words("and at for in of on the to")

# They open the part of a name that says where: "Palma de Mallorca", "Newcastle upon Tyne".
LOCATIVES = _words("am de del di en of on sur upon")

# The nouns with which descriptions say what their subject is.
KIND_NOUNS: dict[Kind, frozenset[str]] = {
    "person": _words("""
        activist actor actress admiral architect aristocrat artist astronaut astronomer athlete author baritone
        bishop botanist boxer businessman businesswoman character chemist coach comedian composer conductor count
        countess cricketer cyclist dancer designer diplomat director duchess duke economist editor emperor empress
        engineer entrepreneur explorer footballer founder general guitarist historian inventor journalist
        judge king landgrave lawyer mathematician merchant minister musician naturalist nobleman noblewoman
        novelist officer organist painter person philosopher photographer physician physicist pianist player
        playwright poet politician pope presenter president priest prince princess producer publisher queen rapper
        saint scholar scientist sculptor singer soldier songwriter soprano statesman surfer swimmer teacher tenor
        theologian violinist writer
    """),
    "place": _words("""
        archipelago area bay borough building capital castle city commune continent country county district
        hamlet highway island lake mountain municipality neighbourhood neighborhood ocean park province region
        river sea settlement state street suburb town township village
    """),
    "organization": _words("""
        agency airline association band bank club college company corporation institute label league manufacturer
        ministry network orchestra organisation organization party regiment school society team university
    """),
    "work": _words("album book film novel opera painting play poem series single song symphony"),
    "event": _words("battle championship competition conflict election festival revolution tournament war"),
}

# Wikidata's commonest classes (the values of P31) of each kind.
KIND_CLASSES: dict[Kind, frozenset[str]] = {
    "person": _words("Q5"),
    "place": _words("Q515 Q532 Q3957 Q4022 Q6256 Q8502 Q23442 Q486972 Q1549591 Q3624078"),
    "organization": _words("Q3918 Q7278 Q43229 Q215380 Q476028 Q4830453"),
    "work": _words("Q571 Q7366 Q11424 Q134556 Q482994 Q3305213 Q5398426 Q7725634 Q13442814"),
}

# Words that a description and a context may share without meaning anything by it.
COMMON = _words("""
    about after also american been before born british died english first former from have into known later more
    most name other over some state that their there they thi united were when where which with
""")

# Descriptions of nobody in particular. A person's entry has to suit the context better than these do.
STRANGERS = (
    "American politician",
    "Australian singer",
    "Canadian businessman",
    "English actor",
    "French painter",
    "German composer",
    "Indian scientist",
    "Irish priest",
    "Italian footballer",
    "Russian writer",
    "Spanish army officer",
)
