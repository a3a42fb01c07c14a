"""The closed classes of English words, and the few facts of usage that PropBank's examples get wrong."""

import re
from typing import Any, NamedTuple


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Pronoun(NamedTuple):
    subject: str
    object: str
    possessive: str
    reflexive: str


PRONOUNS = {
    "i": Pronoun("I", "me", "my", "myself"),
    "you": Pronoun("you", "you", "your", "yourself"),
    "he": Pronoun("he", "him", "his", "himself"),
    "she": Pronoun("she", "her", "her", "herself"),
    "it": Pronoun("it", "it", "its", "itself"),
    "we": Pronoun("we", "us", "our", "ourselves"),
    "they": Pronoun("they", "them", "their", "themselves"),
}
STANDALONE = _words("""
    all another any anybody anyone anything both each either everybody everyone everything many much neither nobody
    none nothing one several some somebody someone something that these this those
""")
DETERMINERS = _words("another any both each either every neither no some such that these this those")
PLURAL_QUANTIFIERS = _words("all both few many multiple numerous several these those various")
MEASURES = _words("bit couple dozen group lot number pair series")
UNIQUE = _words("earth moon sky sun world future past public police government sea north south east west")
DEFINING = _words("first following last main next only other same very whole entire")
INTERJECTIONS = _words("ah alas goodbye hello hum no oh ok okay please yes")

# Adverbs by where they stand: before the subject, before the verb, or last.
OPENING_ADVERBS = _words("anyway besides however indeed maybe meanwhile of-course perhaps then thus yet")
MIDDLE_ADVERBS = _words("""
    almost already also always even ever first just merely nearly never often once only please really seldom
    sometimes soon still usually
""")
CLOSING_ADVERBS = _words("""
    about above abroad across after again ago ahead alone along anymore anywhere around as-well at-all at-last
    at-least at-once away back before behind below down earlier early else elsewhere everywhere far forever forward
    here home in inside late later meantime nearby now nowhere off on out outside over quite rather since so
    so-far after-all somewhat somewhere there through today together tomorrow tonight too twice up very yesterday
""")
ADVERBS = OPENING_ADVERBS | MIDDLE_ADVERBS | CLOSING_ADVERBS
FLAT_ADVERBS = {word: word for word in _words("far fast first hard high last late least less long much next straight")}
FLAT_ADVERBS |= {"good": "well", "little": "a little"}


PLURALS = {"person": "people", "foot": "feet", "penny": "pence", "brother": "brothers"}
VERB_FORMS: dict[str, dict[str, tuple[str, ...]]] = {"bear": {"VBN": ("born",)}, "get": {"VBN": ("got",)}}
HYPHENATED = re.compile(r"-in-(?:law|chief)$|^(?:co|ex|half|great|self|step|non|vice|mezzo|anti|re|well)-|^grown-up$")
MASS_ENDINGS = ("ness", "ism", "itis", "osis", "ics", "ology", "monia", "dium")

MALE = _words("""
    boy brother brother-in-law businessman duke emperor father father-in-law gentleman grandfather grandson he
    husband king man monk nephew prince son son-in-law stepfather stepson uncle widower
""")
FEMALE = _words("""
    actress aunt countess daughter daughter-in-law duchess empress girl granddaughter grandmother lady mother
    mother-in-law niece nun princess queen she sister sister-in-law stepdaughter stepmother widow wife woman
""")
PEOPLE = (
    MALE
    | FEMALE
    | _words("""
    anyone author baby child everyone friend i member one parent person poet singer soldier someone soprano tenor they
    we you
""")
)
# Relations and offices of which there are usually several: "a friend of", but "the father of".
ONE_OF_MANY = _words("""
    acquaintance brother child colleague cousin employee fellow friend member nephew niece officer partner player
    professor pupil relative sister student teacher
""")

EMPLOYEES = _words("clerk engineer lecturer organist professor researcher student teacher")
BETWEEN_PEOPLE = _words("bear-02 die-01 divorce-01 marry-01 meet-02 meet-03 succeed-02")
DONE_BY_THINGS = _words("border cause connect contain cross flow")
IMPERSONAL = _words("appear-02 seem-01 suffice-01")  # "it seems that"
WEATHER = _words("hail rain snow thunder")
NATIONALITIES = dict(
    pair.replace("_", " ").split(":")
    for pair in _words("""
        Africa:African America:American Argentina:Argentine Asia:Asian Australia:Australian Austria:Austrian
        Belgium:Belgian Brazil:Brazilian Britain:British Canada:Canadian China:Chinese Denmark:Danish Egypt:Egyptian
        England:English Europe:European Finland:Finnish France:French Germany:German Great_Britain:British
        Greece:Greek Hungary:Hungarian India:Indian Iran:Iranian Ireland:Irish Israel:Israeli Italy:Italian
        Japan:Japanese Korea:Korean Mexico:Mexican Netherlands:Dutch Norway:Norwegian Poland:Polish
        Portugal:Portuguese Romania:Romanian Russia:Russian Scotland:Scottish Spain:Spanish Sweden:Swedish
        Switzerland:Swiss Turkey:Turkish Ukraine:Ukrainian United_Kingdom:British United_States:American Wales:Welsh
    """)
)

# Kinds of named thing whose names take "the", and endings of such names.
NAMED_WITH_THE = _words("canal desert gulf military ocean political-party river sea ship strait treaty war")
NAME_WITH_THE = re.compile(
    r"^(?:United|Royal|National|U\.?S\.?A?\.?$|UK$|Netherlands$|Philippines$|(?:University|Academy|Bank|Battle) of )"
    r"| (?:Academy|Army|Company|Empire|Institute|Islands|Museum|Prize|Republic|Society|Theatre|Union)$"
)
PLACES = dict.fromkeys(_words("company organization school university theatre opera-house concert"), "at")
PLACES |= dict.fromkeys(_words("island planet river ship farm"), "on")
PLACES |= dict.fromkeys(_words("city country house state town village"), "in")

# States are said in the present unless the sentence is dated. Events are said in the past.
STATES = _words("""
    be believe belong border concern consist contain cost depend differ doubt exist fear flow hate have hope include
    inhabit know lack like locate love matter mean need own possess prefer remember resemble seem suppose think
    understand want weigh wish wonder
""")
SPEECH = _words("add-01 answer-01 ask-01 cry-03 demand-01 exclaim-01 reply-01 respond-01 retort-01 say-01 shout-01")
PRESENT_TIMES = _words("now today present current nowadays")
FUTURE_TIMES = _words("tomorrow future")

# A modal frame's role for the event, and its verb. The verbs' past forms, and their stand-ins where they have none.
MODALS = {
    "possible-01": (":ARG1", "can"),
    "obligate-01": (":ARG2", "must"),
    "recommend-01": (":ARG1", "should"),
    "permit-01": (":ARG1", "may"),
}
PAST_MODALS = {"can": "could", "may": "might", "should": "should"}
PERIPHRASES = {
    "can": "be able to",
    "may": "be allowed to",
    "must": "have to",
    "should": "have to",
    "have to": "have to",
}
CONJUNCTIONS = {"and": "and", "or": "or", "but": "but", "either": "or", "neither": "nor", "amr-choice": "or"}
CONJUNCTIONS |= {"sum-of": "and", "product-of": "times", "slash": "or"}

# What introduces a role that is not a numbered argument: before a thing, and before a clause.
PREPOSITIONS = {
    ":accompanier": "with",
    ":among": "of",
    ":beneficiary": "for",
    ":cause": "because of",
    ":compared-to": "compared to",
    ":concession": "despite",
    ":condition": "in case of",
    ":consist-of": "of",
    ":cost": "for",
    ":destination": "to",
    ":direction": "towards",
    ":duration": "for",
    ":example": "such as",
    ":extent": "for",
    ":instrument": "with",
    ":manner": "with",
    ":medium": "in",
    ":part": "with",
    ":part-of": "of",
    ":path": "through",
    ":poss": "of",
    ":purpose": "for",
    ":source": "from",
    ":subevent": "with",
    ":subevent-of": "during",
    ":subset": "including",
    ":subset-of": "of",
    ":than": "than",
    ":topic": "about",
}
SUBORDINATORS = {
    ":cause": "because",
    ":concession": "although",
    ":condition": "if",
    ":contrast": ", but",
    ":duration": "while",
    ":location": "where",
    ":result": ", so",
    ":so-that": "that",
    ":than": "than",
    ":time": "when",
}
QUESTION_WORDS = {
    ":cause": "why",
    ":destination": "where",
    ":direction": "where",
    ":age": "how old",
    ":degree": "how much",
    ":duration": "how long",
    ":extent": "how far",
    ":frequency": "how often",
    ":location": "where",
    ":manner": "how",
    ":purpose": "why",
    ":time": "when",
}
RELATIVE_WORDS = {":location": "where", ":time": "when", ":cause": "why", ":manner": "in which", ":whether": "whether"}

# Verbs whose ARG1 is the subject when nobody causes it: "it ended", not "it was ended".
UNACCUSATIVE = _words("""
    begin-01 burn-01 change-01 continue-01 decrease-01 end-01 grow-01 improve-01 increase-01 lie-07 return-01 run-04
    settle-03 sink-01 sit-01 spread-03 stand-01 start-01 stay-01 stop-01
""")

# Corrections to the learned frames, for the verbs of a life. See `lexicon.Frame`.
FRAMES: dict[str, dict[str, Any]] = {
    "arrive-01": {"markers": {":ARG3": "from", ":ARG4": "in"}},
    "bear-02": {"subjects": [":ARG0"], "noun": "birth"},
    "believe-01": {"clauses": {":ARG1": "that"}},
    "become-01": {"subjects": [":ARG1"], "markers": {":ARG2": ""}},
    "bury-01": {"subjects": [":ARG0"], "markers": {":ARG2": "in"}},
    "call-01": {"subjects": [":ARG0"], "markers": {":ARG2": ""}},
    "come-01": {"markers": {":ARG3": "from", ":ARG4": "to"}},
    "educate-01": {"markers": {":ARG2": "at"}},
    "employ-01": {"markers": {":ARG2": "as"}},
    "fame-01": {"adjective": "famous"},
    "feel-01": {"clauses": {":ARG1": "that"}},
    "find-01": {"markers": {":ARG1": ""}, "clauses": {":ARG1": "that"}},
    "give-01": {"markers": {":ARG2": "to"}},
    "go-02": {"subjects": [":ARG0", ":ARG1"], "markers": {":ARG3": "from", ":ARG4": "to"}},
    "graduate-01": {"subjects": [":ARG0", ":ARG1"], "markers": {":ARG2": "from"}},
    "know-01": {"clauses": {":ARG1": "that"}},
    "locate-01": {"subjects": [":ARG0"]},
    "marry-01": {"subjects": [":ARG0", ":ARG1"], "markers": {":ARG1": "", ":ARG2": ""}, "noun": "marriage"},
    "move-01": {"subjects": [":ARG0", ":ARG1"], "markers": {":ARG2": "to"}},
    "name-01": {"subjects": [":ARG0"], "markers": {":ARG2": ""}},
    "say-01": {"markers": {":ARG2": "to"}},
    "seem-01": {"clauses": {":ARG1": "that"}},
    "study-01": {"markers": {":ARG2": "with"}},
    "teach-01": {"markers": {":ARG2": "to"}},
    "work-01": {"markers": {":ARG1": "on", ":ARG2": "for", ":ARG3": "with"}},
    "write-01": {"markers": {":ARG1": "", ":ARG2": "to"}},
}

QUANTITIES = {"temporal-quantity": "some time", "monetary-quantity": "money", "distance-quantity": "a distance"}
MULTIPLES = {"10": "tens of", "12": "dozens of", "100": "hundreds of", "1000": "thousands of", "1000000": "millions of"}
TIMES = {"day": "on", "moment": "at", "night": "at", "time": "at", "sunset": "at", "dawn": "at", "end": "at"}
ADVERBIAL_ROLES = _words(":degree :direction :duration :extent :frequency :manner :mod :quant :time")
UNMARKED_ROLES = _words(":degree :frequency :mod :opening :predicate :quant :value")

# Concepts that are prepositions, with their objects under `:op1`.
RELATIONS = _words("""
    above across after against along amid among around at before behind below beneath beside between beyond by down
    during even-if even-when as-if as-long-as from in in-front-of inside near next-to off on outside over past since
    through throughout toward under until up up-to upon within
""")
TAKE_CLAUSES = _words("after as-if as-long-as before even-if even-when since until")
AMOUNTS = {"more many": "more", "more much": "more", "most many": "the most", "most much": "the most"}
AMOUNTS |= {"less many": "fewer", "less much": "less", "least many": "the fewest", "least much": "the least"}

DITRANSITIVE = _words("ask-01 ask-02 bring-01 give-01 offer-01 send-01 show-01 teach-01 tell-01")
BARE_INFINITIVE = _words("let-01 make-02 hear-01 watch-01")  # "made her sing"
CONTROL = _words("agree-01 decide-01 expect-01 hope-01 promise-01 resolve-02 wish-01")  # "hopes to sing"
# "became a judge", not "as a judge"
LINKING = _words("appoint-01 become-01 call-01 elect-01 feel-01 make-02 name-01 remain-01 seem-01")
SELF_EVIDENT = _words("behave-01 debut-01 dress-01 hide-01 move-01 retire-01")  # not "she retired herself"
RAISING = _words("allow-01 cause-01 expect-01 like-02 need-01 permit-01 want-01 wish-01")  # "wants her to sing"
