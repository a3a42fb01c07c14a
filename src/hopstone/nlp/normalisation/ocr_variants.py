"""The other ways to read a name in a misread text.

One document cannot tell whether "Doreen Spunling" is an OCR error for "Doreen Spurling". So each likely reading is kept
as tentative, and counts if the collection knows that name from elsewhere. A name that was mended keeps its stored
spelling as another name.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from hopstone.english.names import name_key
from hopstone.nlp.normalisation.ocr_correction import other_readings
from hopstone.records.analysis import Analysis
from hopstone.records.profiles import Profile


def with_other_readings(analysis: Analysis, stored: str) -> Analysis:
    """A tentative referent for each other reading of a name of several words, with all of that name's mentions."""
    written: dict[int, list[str]] = defaultdict(list)
    for passage in analysis.passages:
        for mention in (m for sentence in passage.sentences for m in sentence.mentions if m.form == "name"):
            written[mention.referent].append(stored[mention.start : mention.end])
    profiles, doubles = list(analysis.profiles), defaultdict(list)
    known = {name_key(name) for profile in profiles if not profile.tentative for name in profile.names}
    for number, spellings in written.items():
        profile, parts = profiles[number], profiles[number].names[0].split()
        if profile.tentative or len(parts) < 2:
            continue
        as_stored = next((each.split() for each in spellings if len(each.split()) == len(parts)), parts)
        if name_key(alias := " ".join(as_stored)) not in known and _is_only_respelt(as_stored, parts):
            profiles[number] = replace(profile, names=(*profile.names, alias))
        for name in dict.fromkeys(_readings(parts, as_stored)):
            if name_key(name) not in known:
                doubles[number].append(len(profiles))
                profiles.append(Profile((name,), "thing", tentative=True))
    passages = []
    for passage in analysis.passages:
        sentences = [
            replace(
                s, mentions=[replace(m, referent=n) for m in s.mentions for n in (m.referent, *doubles[m.referent])]
            )
            for s in passage.sentences
        ]
        passages.append(replace(passage, sentences=sentences))
    return replace(analysis, profiles=profiles, passages=passages)


def _is_only_respelt(as_stored: list[str], parts: list[str]) -> bool:
    """Whether the stored words could be the right ones after all, unlike "Ph1lippa"."""
    return all(one == other or (one.isalpha() and one.istitle()) for one, other in zip(as_stored, parts, strict=True))


def _readings(parts: list[str], as_stored: list[str]) -> Iterator[str]:
    """The name with one of its stored words read otherwise."""
    for at, word in enumerate(as_stored):
        for other in other_readings(word) if len(word) > 2 and word[0].isupper() else ():
            yield " ".join([*parts[:at], other, *parts[at + 1 :]])
