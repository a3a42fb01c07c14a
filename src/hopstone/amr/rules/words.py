"""The closed word classes of English that the rules consult. A hyphen joins the words of a fixed phrase."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def table(**groups: str) -> dict[str, str]:
    """Each word to the name of its group.

    >>> table(food_dish="pie stew")
    {'pie': 'food-dish', 'stew': 'food-dish'}
    """
    return {word: name.strip("_").replace("_", "-") for name, text in groups.items() for word in text.split()}


PHRASES = table(
    ADP="""according-to along-with apart-from as-for because-of close-to due-to in-addition-to in-front-of
    in-spite-of instead-of next-to on-account-of on-behalf-of out-of owing-to prior-to such-as thanks-to
    together-with up-to""",
    SCONJ="as-if as-soon-as as-though even-if even-though in-case so-that",
    CCONJ="as-well-as",
    ADV="""a-little after-all at-all at-first at-last at-least at-most at-once for-example for-instance in-fact
    no-longer of-course all-right any-more""",
    PRON="each-other no-one one-another",
    PART="in-order so-as",
)

PRONOUNS = table(
    i="i me my mine myself",
    you="you your yours yourself yourselves thou thee thy",
    he="he him his himself",
    she="she her hers herself",
    it="it its itself",
    we="we us our ours ourselves",
    they="they them their theirs themselves",
    one="oneself",
)
DEMONSTRATIVES = table(this="this these", that="that those")
WH_WORDS = words("who whom whose what which when where why how")
WH_ROLES = {"when": ":time", "where": ":location", "why": ":ARG1-of cause-01 :ARG0", "how": ":manner"}
QUOTES = words("\" “ ” „ « » '' ``")
DASHES = words("- – — − -- ‒")

MODALS = {
    "can": ("possible-01", ":ARG1"),
    "could": ("possible-01", ":ARG1"),
    "may": ("possible-01", ":ARG1"),
    "might": ("possible-01", ":ARG1"),
    "perhaps": ("possible-01", ":ARG1"),
    "maybe": ("possible-01", ":ARG1"),
    "must": ("obligate-01", ":ARG2"),
    "should": ("recommend-01", ":ARG1"),
    "ought": ("recommend-01", ":ARG1"),
}
SEMI_MODALS = {"have": "must", "ought": "ought", "able": "can", "go": "will", "use": "did", "about": "will"}
NEGATIONS = words("not n't n’t never no-longer neither nor")

CONJUNCTIONS = {"or": "or", "nor": "or", "but": "contrast-01", "yet": "contrast-01"}
CONNECTIVES = {
    "and": ("and", ":op2"),
    "or": ("or", ":op2"),
    "but": ("contrast-01", ":ARG2"),
    "yet": ("contrast-01", ":ARG2"),
    "however": ("contrast-01", ":ARG2"),
    "nevertheless": ("have-concession-91", ":ARG1"),
    "nonetheless": ("have-concession-91", ":ARG1"),
    "so": ("cause-01", ":ARG1"),
    "thus": ("cause-01", ":ARG1"),
    "therefore": ("cause-01", ":ARG1"),
    "consequently": ("cause-01", ":ARG1"),
    "hence": ("cause-01", ":ARG1"),
    "for": ("cause-01", ":ARG0"),
}
DEGREE_WORDS = table(more="more", most="most", less="less", least="least", too="too", enough="enough", equal="as")
CASE_ROLES = {
    case: role
    for role, cases in {
        ":ARG1-of cause-01 :ARG0": "because because-of due-to owing-to on-account-of thanks-to",
        ":ARG1-of say-01 :ARG0": "according-to",
        ":ARG1-of instead-of-91 :ARG2": "instead-of",
        ":ARG2-of include-01 :ARG1": "include including",
        ":concession": "although though despite even-if even-though in-spite-of",
        ":condition": "unless in-case",
        ":purpose": "in-order so-as so-that",
        ":example": "such-as",
        ":time": "when whenever during before prior-to until till as-soon-as",
    }.items()
    for case in cases.split()
}
TEMPORAL_RELATIONS = table(after="after follow following", before="before prior-to", since="since", until="until till")
SPATIAL_RELATIONS = words(
    """above across along among around behind below beneath beside between beyond close-to in-front-of inside near
    next-to outside over under"""
)
LOCATIVES = SPATIAL_RELATIONS | words("at in on upon within here there where somewhere home abroad")
PARTICLES = words("about along apart around aside away back down forth forward in off on out over through together up")
LIGHT_VERBS = words("give have make pay take")
SPEECH_VERBS = words(
    """add admit agree announce answer argue ask assert believe boast claim comment complain conclude confess confide
    continue cry declare demand exclaim explain go inquire insist interrupt murmur note object observe order protest
    recall reflect remark repeat reply report respond resume retort say shout sigh state suggest suppose tell think warn
    whisper wonder write"""
)
SUBJECT_CONTROL_VERBS = words("promise use take spend have threaten offer leave make")
RAISING_VERBS = words("seem appear happen")

APPROXIMATORS = words("about almost approximately around at-least at-most nearly over roughly some under up-to")
UNITS = table(
    temporal_quantity="second minute hour day week fortnight month year decade century",
    distance_quantity="inch foot yard mile league centimeter centimetre meter metre kilometer kilometre km cm ft",
    mass_quantity="ounce gram kilogram kg ton tonne lb",
    monetary_quantity="dollar cent pound shilling penny guinea franc euro lira florin rouble ruble rupee yen",
    area_quantity="acre hectare",
    volume_quantity="pint gallon bushel liter litre",
)
MONEY = words("arrear capital cost damage debt fund income interest loan money rent saving stock sum tax wage worth")
WEIGHING = words("heavier heavy lighter weigh weight")
CURRENCY_SIGNS = {"$": "dollar", "us$": "dollar", "£": "pound", "€": "euro", "¥": "yen", "%": "percent"}
QUANTIFIERS = words("all any both each either few half lot many most much none plenty several some")

PERIODS = table(dayperiod="morning afternoon evening night", season="spring summer autumn winter")

HONORIFICS = words("mr mrs ms miss messrs madame mme mlle monsieur herr frau signor signora sir dame esq hon")
ABBREVIATED_TITLES = table(
    doctor="dr", professor="prof", reverend="rev revd", captain="capt", colonel="col", general="gen", lieutenant="lt"
)
KIN = words(
    """ancestor aunt bride brother brother-in-law child colleague companion cousin dad daughter daughter-in-law
    descendant enemy father father-in-law fiancé fiancée friend goddaughter godfather godmother godson grandchild
    granddaughter grandfather grandmother grandparent grandson great-granddaughter great-grandfather
    great-grandmother great-grandson half-brother half-sister heir husband mentor mistress mother mother-in-law
    neighbor neighbour nephew niece parent partner pupil relative sibling sister sister-in-law son son-in-law spouse
    stepbrother stepdaughter stepfather stepmother stepsister stepson twin uncle widow widower wife"""
)
OFFICES = words(
    """abbess abbot admiral alderman ambassador archbishop bishop captain ceo chair chairman chairwoman chancellor
    chaplain chief clerk coach colonel commander commissioner congressman consul councillor councilor curate curator
    dean delegate editor deputy envoy fellow foreman governor head headmaster headmistress judge kapellmeister librarian
    lieutenant magistrate mayor member minister officer official organist pastor pope premier president principal
    professor provost rector registrar representative secretary senator sergeant sheriff spokesman spokeswoman
    superintendent treasurer trustee vicar vice-president warden"""
)
RANKS = words(
    """archduke baron baroness count countess duchess duke earl emperor empress general king lady lord marquess
    marquis monarch prince princess queen sultan tsar viscount"""
)
PEOPLE = KIN | OFFICES | RANKS | words("boy doctor gentleman girl man person woman")
NAMING_NOUNS = words("borough city county district family island kingdom parish province river state town village")
LABELS = words("article chapter figure no. number op. page paragraph part plate section table volume")
