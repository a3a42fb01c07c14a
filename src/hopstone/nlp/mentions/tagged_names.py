"""The names that an edition has marked. They are mentions as they stand, whatever the tagger makes of them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.mentions.capitals import is_capital
from hopstone.nlp.mentions.kinds import NameSpan, classify
from hopstone.nlp.mentions.name_clustering import NameIndex
from hopstone.records import TaggedName
from hopstone.records.kinds import Kind

_KINDS = ("person", "place", "organization")


def enter_tagged_names(discourse: Discourse, name_index: NameIndex, names: Iterable[TaggedName]) -> None:
    """Those that share a key are one referent, and those with different keys are not. The longest goes first."""
    keyed: dict[str, Referent] = {}
    for tagged in sorted(names, key=lambda name: name.start - name.end):
        located = discourse.locate(tagged.start, tagged.end)
        if not located or tagged.type not in _KINDS:
            continue
        sentence, span = located
        referent = keyed.get(tagged.key or "")
        if not discourse.is_free(sentence, span):
            known = discourse.at(sentence, span.root)
            referent = known.referent if known and known.form == "name" else None
        elif any(map(is_capital, span)):
            kind = cast(Kind, tagged.type)
            name = (
                replace(classify(span), kind=kind, sure=True) if kind == "person" else NameSpan(span, span, kind, True)
            )
            bearers = (
                each for each in name_index.bearers(sentence, name) if not (tagged.key and each in keyed.values())
            )
            referent = name_index.bear(sentence, name, referent or next(bearers, None))
        elif referent:  # "my brother"
            discourse.mention(sentence, span, "description", referent)
        if tagged.key and referent:
            keyed.setdefault(tagged.key, referent)
