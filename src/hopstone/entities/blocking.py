"""Where a profile is filed. Only profiles that share a block, and a key in it, are ever compared.

| Block | Holds | Keys |
|---|---|---|
| A letter | Names whose last word begins so | The whole name and, for a person, the outlines of the surname |
| `given` | People known by a given name alone, those also called so, and a letter's parties | What it stands for |
| `firm` | Organizations | The name without abbreviations and legal forms |
| Any other | Profiles that are one entity without comparing: of one date, link, key or one decision | |
"""

from hopstone.english.names import Name, name_key, split_qualifier
from hopstone.entities.name_matching import firm_key, formal_names, is_familiar, outlines
from hopstone.records.kinds import VALUES
from hopstone.records.profiles import Profile

GIVEN, FIRM = "given", "firm"


def blocks(profile: Profile) -> set[tuple[str, str]]:
    """The blocks that a profile is filed in, each with a key."""
    if profile.reassigned:
        return set()
    if profile.is_nameless:
        return {(f"nameless {profile.serial} {profile.names[0]} {profile.document}", "")}
    if profile.kind in VALUES:
        return {(f"{profile.kind} {'-'.join(profile.names[0].split())}", "")}
    places = {
        (block, key)
        for block, names in filed_names(profile).items()
        for name in names
        for key in keys(block, name, profile)
    }
    return places | {(f"{kind} {id}", "") for kind, id in (("link", profile.link), ("key", profile.key)) if id}


def is_compared(block: str) -> bool:
    return " " not in block


def filed_names(profile: Profile) -> dict[str, list[str]]:
    """The names by which a profile is known in each of its blocks."""
    filed: dict[str, list[str]] = {}
    telling = telling_names(profile)
    for name in telling:
        parsed = Name.parse(name)
        filed.setdefault(GIVEN if profile.kind == "person" and is_familiar(parsed) else letter(parsed), []).append(name)
    if profile.kind == "person" and GIVEN not in filed and not profile.is_row:
        familiar = [name for name in (*profile.names, *profile.spellings) if is_familiar(Name.parse(name))]
        if called := familiar or _greeted_as(profile):
            filed[GIVEN] = called
    elif profile.kind == "organization" and not (profile.tentative or split_qualifier(profile.title or "")[1]):
        filed[FIRM] = telling
    return filed


def _greeted_as(profile: Profile) -> list[str]:
    """Whoever signs as Oswin Tarbuck may be "Dear Oswin" in the reply, however rare that name is."""
    name = Name.parse(telling_names(profile)[0])
    return [name.first] if profile.correspondent and (name.is_full or is_bare(profile)) else []


def is_bare(profile: Profile) -> bool:
    """Whether a person is known by one word, with no honorific to show that it is a surname."""
    names = map(Name.parse, (*profile.names, *profile.spellings))
    return all(name.is_single and not name.honorifics for name in names)


def telling_names(profile: Profile) -> list[str]:
    """A person's names of one word count only if there are no others."""
    if profile.kind != "person":
        return list(profile.names)
    return [name for name in profile.names if not Name.parse(name).is_single] or [profile.names[0]]


def keys(block: str, name: str, profile: Profile) -> set[str]:
    if block == FIRM:
        return {firm_key(name)}
    parsed = Name.parse(name)
    if block == GIVEN:
        return formal_names(parsed.last)
    return {f"={name_key(name)}", *(outlines(parsed.stem) if profile.kind == "person" else ())}


def letter(name: Name) -> str:
    return outlines(name.stem)[0][:1].strip() or "?"
