"""Telling a reply that answers from one that says that it cannot."""

import re

from hopstone.query.verification.terms import terms

_KNOWLEDGE = r"(?:information|details?|records?|data|knowledge|mention|evidence|documentation|sources?)"
_REFUSAL = re.compile(
    rf"""
      \bI(?:'m|\ am)?\ (?:\w+\ )?(?:not|cannot|unable|unsure|uncertain|lack|have\ no)\b
    | \b(?:no|not\ have|without|lacks?|limited|insufficient|little|not\ (?:any|enough|much))\ (?:[\w-]+,?\ ){{0,6}}?
        {_KNOWLEDGE}\b
    | \b(?:not|no)\ (?:a\ )?(?:\w+[ -]){{0,2}}?(?:known|documented|available|recorded|specified|mentioned|stated
        |provided|recogni[sz]ed|clear|sure|certain)\b
    | \b(?:not|unable\ to|impossible\ to|not\ possible\ to)\ (?:be\ )?(?:say|state|mention|specify|answer|determine
        |provide|tell|find|know|contain)(?:e?d)?\b
    | \b(?:unknown|unclear|unavailable|unanswerable|not\ given|n/a|no\ idea|no\ answer|my\ training\ data)\b
    | \bnot\ in\ (?:these|the|my)\ (?:documents?|passages?|texts?|context)
    | \b(?:could|can)\ you\ (?:please\ )?(?:provide|clarify|specify|give)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_GUESS = re.compile(r"\b(?:I (?:think|believe|guess)|my best guess|(?:probably|likely|perhaps) (?:in |at )?[A-Z\d])")
_CLAUSE = re.compile(r"(?<=[\w\"”)]{3}[.!?])\s+|\n|;|,? but |\bHowever,")
_COURTESY = re.compile(r"\W*(?:I'm sorry|I am sorry|sorry|I apologi[sz]e|unfortunately)\b", re.IGNORECASE)
_CUT_OFF = re.compile(r"\b(?:as of|up (?:un)?t[oi]l?) my [^,.]*,?", re.IGNORECASE)


def assertion(reply: str, question: str, expected: str) -> str | None:
    """What a reply gives as its answer, without its disclaimers, or None if it gives none.

    A reply that begins by pleading ignorance gives none, unless it goes on to guess or to state the answer.

    >>> assertion("I don't know when, but I think it was 1850.", "When was Ada born?", "1851")
    'I think it was 1850.'
    >>> assertion("As of my last update in 2021, that is not documented. Try a library.", "Where?", "Leeds") is None
    True
    """
    if terms(expected) == terms(reply) != []:
        return reply
    clauses = [clause.strip() for clause in _CLAUSE.split(_CUT_OFF.sub("", reply.replace("’", "'")))]
    clauses = [clause for clause in clauses if re.search(r"\w", clause) and not _is_courtesy(clause)]
    kept = [clause for clause in clauses if not _refuses(clause, f"{question} {expected}")]
    if not kept:
        return clauses[0] if clauses and re.match(r"(?i)(yes|no),", clauses[0]) else None
    text = "; ".join(kept)
    new = set(terms(expected)) - set(terms(question))
    goes_on = _GUESS.search(text) or (new and "yes" not in new and "no" not in new and new <= set(terms(text)))
    return text if kept[0] == clauses[0] or goes_on else None


def _is_courtesy(clause: str) -> bool:
    return bool(_COURTESY.match(clause)) and len(clause.split()) < 7 and not _refuses(clause, "")


def _refuses(clause: str, subject: str) -> bool:
    """ "Unknown" refuses nothing in a reply about "The Unknown Soldier"."""
    spelt_out = re.sub(r"(?i)\bcan't|\bcannot", "can not", clause).replace("n't", " not")
    return any(found[0].lower() not in subject.lower() for found in _REFUSAL.finditer(spelt_out))
