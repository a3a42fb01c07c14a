"""Names whose AMR type can be looked up, and words within a name that give its type away."""

from hopstone import english
from hopstone.amr.rules.words import table, words

_COUNTRIES = english.classes("nationality") | {
    "bohemian": "bohemia",
    "ottoman": "ottoman empire",
    "south african": "south africa",
    "south korean": "south korea",
    "north korean": "north korea",
    "sri lankan": "sri lanka",
}
_OTHER_HOMELANDS = table(
    africa="african",
    asia="asian",
    europe="european",
    christianity="christian",
    catholicism="catholic",
    protestantism="protestant",
    islam="muslim",
    judaism="jewish",
    buddhism="buddhist",
    hinduism="hindu",
)
DEMONYMS = {adjective: home.title() for adjective, home in (_COUNTRIES | _OTHER_HOMELANDS).items()}

# An underscore joins the words of a name.
KNOWN_NAMES = {country.replace(" ", "_"): "country" for country in _COUNTRIES.values()} | table(
    country="""america britain great_britain holland new_zealand u.k. u.s. u.s.a. uk united_kingdom united_states
    united_states_of_america us usa ussr""",
    continent="africa antarctica asia europe north_america south_america",
    world_region="balkans caribbean latin_america middle_east scandinavia west_indies",
    state="""alabama alaska arizona arkansas california colorado connecticut delaware florida hawaii idaho illinois
    indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri
    montana nebraska nevada new_hampshire new_jersey new_mexico north_carolina north_dakota ohio oklahoma oregon
    pennsylvania rhode_island south_carolina south_dakota tennessee texas utah vermont virginia west_virginia
    wisconsin wyoming bavaria saxony new_south_wales queensland""",
    province="alberta british_columbia manitoba nova_scotia ontario quebec saskatchewan",
    ocean="atlantic pacific",
    sea="adriatic baltic mediterranean",
    planet="earth jupiter mars neptune saturn uranus venus",
    religious_group="buddhism catholicism christianity hinduism islam judaism protestantism",
    language="arabic esperanto hebrew hindi latin sanskrit tamil telugu urdu yiddish",
    festival="christmas easter",
)

TYPE_WORDS = table(
    university="university college conservatory conservatoire polytechnic",
    school="school gymnasium lycée seminary",
    research_institute="institute laboratory observatory",
    organization="academy association club federation foundation guild orchestra society trust union",
    company="airlines airways bank co. company corp. corporation inc inc. ltd ltd. pictures press records studios",
    government_organization="assembly board bureau commission committee congress council court department ministry "
    "parliament senate",
    military="army battalion corps navy regiment",
    political_party="party",
    league="league",
    team="f.c. fc",
    country="empire kingdom republic",
    city="city",
    county="county",
    province="province",
    island="island islands isle",
    mountain="mount mountain mountains mt. alps",
    river="river",
    lake="lake loch",
    sea="sea",
    ocean="ocean",
    bay="bay",
    valley="valley",
    desert="desert",
    canal="canal",
    road="avenue boulevard highway lane road street",
    bridge="bridge",
    station="station",
    airport="airport",
    park="park",
    theater="opera teatro theater theatre",
    museum="gallery museum",
    palace="castle palace",
    hotel="hotel inn",
    worship_place="abbey basilica cathedral chapel church mosque synagogue temple",
    building="building hall tower",
    facility="cemetery hospital infirmary library mill prison",
    sports_facility="arena stadium",
    war="war",
    event="battle crisis exhibition invasion revolution siege",
    game="championship championships cup olympics",
    festival="festival",
    conference="conference",
    treaty="treaty",
    law="act",
    award="award awards medal prize",
    newspaper="chronicle courier gazette herald observer telegraph times tribune",
    journal="journal",
    magazine="magazine",
    music="concerto quartet requiem sonata symphony",
)

KINDS = table(
    person="PERSON",
    organization="ORG",
    place="GPE LOC FAC",
    work="WORK_OF_ART",
    event="EVENT",
    group="NORP LANGUAGE",
    thing="PRODUCT LAW",
)

# The types that a name of each kind may have. The first is the default.
KIND_TYPES = {
    "person": ("person",),
    "organization": ("organization", "company", "team", "university", "government-organization", "publication"),
    "place": ("city", "country", "state", "location", "island", "mountain", "river", "facility", "country-region"),
    "work": ("work-of-art", "book", "music", "broadcast-program", "publication", "award"),
    "event": ("event", "war", "game", "festival"),
    "group": ("ethnic-group", "religious-group", "political-party", "language"),
}
PLACE_TYPES = frozenset(KIND_TYPES["place"]) | words("continent county province world-region")
LANGUAGE_VERBS = words("learn read speak study teach translate write")
