"""The few clusters that a profile is worth comparing with, however many people share its surname.

Clusters are listed under *handles*, such as a surname with a given name. While a list is short, all of it is compared.
Once it is a crowd, only those are that also share a particular with the profile, the rarest first. So no profile costs
more than a fixed number of comparisons.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator

from hopstone.english.names import Name
from hopstone.entities.evidence import Cluster, Entry, Particulars
from hopstone.entities.name_matching import formal_names, outlines

CROWD = 12

_Handle = tuple[str, ...]
_Listed = dict[Cluster, None]  # a set that keeps its order


class Candidates:
    def __init__(self) -> None:
        self._listed: dict[_Handle, _Listed] = defaultdict(dict)
        self._crowds: dict[_Handle, dict[object, _Listed]] = {}

    def add(self, cluster: Cluster, entry: Entry) -> None:
        """List a cluster under the names of an entry that it has taken."""
        for handle in set(_handles(entry, is_seeking=False)):
            listed = self._listed[handle]
            listed[cluster] = None
            if handle in self._crowds:
                self._index(handle, cluster, _marks(entry.profile.born, entry.particulars))
            elif len(listed) > CROWD:
                self._crowds[handle] = defaultdict(dict)
                for each in listed:
                    self._index(handle, each, _marks(each.born, each.particulars))

    def of(self, entry: Entry) -> tuple[list[Cluster], int]:
        """Those to compare, and the size of the crowd that was passed over."""
        found: _Listed = {}
        sharing: list[_Listed] = []
        crowd, marks = 0, None
        for handle in sorted(set(_handles(entry, is_seeking=True))):
            listed = self._listed.get(handle, {})
            if (by_mark := self._crowds.get(handle)) is None:
                found |= listed
                continue
            crowd, marks = max(crowd, len(listed)), marks or _marks(entry.profile.born, entry.particulars)
            sharing += (by_mark[mark] for mark in marks if mark in by_mark)
            if not entry.is_person:
                sharing.append(listed)
        picked: _Listed = {}
        for listed in sorted(sharing, key=len):
            if len(picked) >= CROWD:
                break
            picked |= dict.fromkeys(itertools.islice(listed, CROWD))
        return list(found | picked), max(crowd - len(picked), 0)

    def _index(self, handle: _Handle, cluster: Cluster, marks: list[object]) -> None:
        for mark in marks:
            self._crowds[handle][mark][cluster] = None


def _marks(born: tuple[int, ...], particulars: Particulars) -> list[object]:
    """Each particular, each possible year of birth, and those years with the birthplace and the trade."""
    marks: list[object] = [(kind, value) for kind in sorted(particulars) for value in sorted(particulars[kind])]
    origin = tuple(min(particulars.get(kind, [""])) for kind in ("birthplace", "trade"))
    years = range(born[0], born[1] + 1)[:4] if born else ()
    return marks + [mark for year in years for mark in (year, (year, *origin))]


def _handles(entry: Entry, is_seeking: bool) -> Iterator[_Handle]:
    if entry.called:
        yield from (("called", formal) for word in entry.called for formal in formal_names(word))
        return
    yield from (("name", key) for key in entry.keys)
    for name in entry.names if entry.is_person else ():
        yield from itertools.product(outlines(name.stem), _given_handles(name, is_seeking))


def _given_handles(name: Name, is_seeking: bool) -> list[str]:
    """Ada Vane seeks the Adas and those known only as "A. Vane" or "Vane". A. Vane seeks every A, and Vane them all."""
    if not name.given:
        return ["any"] if is_seeking else ["any", "none"]
    initials = {name.given[0][0], name.first[0]}
    spelt = [f"={each}" for formal in formal_names(name.first) for each in outlines(formal)] if name.is_full else []
    only_initial = [f"{initial}." for initial in initials]
    if is_seeking:
        return ["none", *((*spelt, *only_initial) if name.is_full else initials)]
    return ["any", *initials, *(spelt if name.is_full else only_initial)]
