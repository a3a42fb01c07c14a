"""Finding WordNet 3.0 on this machine, and reading it.

Its files are made to be read in place: `index.sense` is sorted, and gives the byte at which a synset's line
starts in `data.noun`, `data.verb`, `data.adj` or `data.adv`. So nothing is parsed until it is asked for.
"""

import bisect
import functools
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Literal, NamedTuple

from hopstone.errors import InputError

PartOfSpeech = Literal["noun", "verb", "adj", "adv"]
Address = tuple[PartOfSpeech, int]

_PARTS: tuple[PartOfSpeech, ...] = ("noun", "verb", "adj", "adv")
_FILES = ("index.sense", *(f"data.{part}" for part in _PARTS), *(f"{part}.exc" for part in _PARTS))
_BY_LETTER: dict[str, PartOfSpeech] = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_BY_DIGIT: dict[str, PartOfSpeech] = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
_KINDS = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjectivesatellite", "r": "adverb"}
_POSITION = re.compile(r"\(\w+\)$")  # "galore(ip)" stands only after its noun
_SUPERSENSES = """
    adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body noun.cognition
    noun.communication noun.event noun.feeling noun.food noun.group noun.location noun.motive noun.object
    noun.person noun.phenomenon noun.plant noun.possession noun.process noun.quantity noun.relation noun.shape
    noun.state noun.substance noun.time verb.body verb.change verb.cognition verb.communication verb.competition
    verb.consumption verb.contact verb.creation verb.emotion verb.motion verb.perception verb.possession
    verb.social verb.stative verb.weather adj.ppl
""".split()


class Sense(NamedTuple):
    """One meaning of a lemma. `number` ranks it among the others, and `tagged` counts it in WordNet's own corpus."""

    number: int
    key: str
    tagged: int
    address: Address


@dataclass(frozen=True)
class Synset:
    """A meaning, with a `name` such as "opera-noun-1" and a `supersense` such as "noun.communication"."""

    name: str
    supersense: str
    gloss: str


class Entry(NamedTuple):
    """A synset's line in a data file. `related` holds the synsets that it points to, by any relation."""

    lemmas: list[str]
    gloss: str
    kind: str
    supersense: str
    related: list[Address]


class WordNet:
    """The database in one folder, which may lie inside a zip file."""

    def __init__(self, folder: Traversable) -> None:
        try:
            index = (folder / "index.sense").read_bytes()
            self._data = {part: (folder / f"data.{part}").read_bytes() for part in _PARTS}
            irregular = "".join((folder / f"{part}.exc").read_text(encoding="utf-8") for part in reversed(_PARTS))
        except (OSError, zipfile.BadZipFile) as error:
            raise InputError(f"WordNet cannot be read from {folder} ({error}). Install it again.") from error
        self._index = index.decode().splitlines()
        self.fingerprint = f"{zlib.crc32(index):08x}"
        self.irregular = {form: base for form, base, *_ in map(str.split, irregular.splitlines())}

    def __contains__(self, lemma: str) -> bool:
        return any(self._lines(lemma))

    def lemmas(self) -> list[str]:
        """Every lemma, in lower case and with underscores for spaces."""
        return list(dict.fromkeys(line.partition("%")[0] for line in self._index))

    def senses(self, lemma: str, part: PartOfSpeech) -> list[Sense]:
        """The lemma's senses, the commonest first."""
        return sorted(
            Sense(int(number), key, int(tagged), (part, int(offset)))
            for key, offset, number, tagged in map(str.split, self._lines(lemma))
            if _BY_DIGIT[key[len(lemma) + 1]] == part
        )

    def synset(self, address: Address) -> Synset:
        """The synset, named for its first lemma and that lemma's sense number."""
        entry = self.entry(address)
        lemma = entry.lemmas[0]
        number = next(sense.number for sense in self.senses(lemma.lower(), address[0]) if sense.address == address)
        return Synset(f"{lemma}-{entry.kind}-{number}", entry.supersense, entry.gloss)

    def entry(self, address: Address) -> Entry:
        part, offset = address
        data = self._data[part]
        return _parse(data[offset : data.index(b"\n", offset)])

    def entries(self) -> Iterator[Entry]:
        for data in self._data.values():
            yield from (_parse(line) for line in data.splitlines() if not line.startswith(b" "))

    def _lines(self, lemma: str) -> list[str]:
        """The keys of "opera" start with "opera%", and "&" is the character after "%"."""
        return self._index[bisect.bisect(self._index, f"{lemma}%") : bisect.bisect(self._index, f"{lemma}&")]


def find_wordnet() -> WordNet | None:
    """The folder or zip file named by `HOPSTONE_WORDNET`, or else the system's copy, or else NLTK's.

    None if there is no copy, or if the variable is "none". Raises `InputError` if it names something else.
    """
    chosen = os.environ.get("HOPSTONE_WORDNET")
    if chosen == "none":
        return None
    places = [Path(chosen).expanduser()] if chosen else _usual_places()
    found = next((place for place in places if _folder(place) is not None), None)
    if chosen and not found:
        raise InputError(
            f"HOPSTONE_WORDNET is {chosen}, which does not hold WordNet 3.0. "
            "Set it to the folder with index.sense and data.noun, or to none."
        )
    return _load(found) if found else None


@functools.cache
def _load(place: Path) -> WordNet:
    return WordNet(_folder(place) or place)


def _usual_places() -> list[Path]:
    nltk = [
        *(Path(folder) for folder in os.environ.get("NLTK_DATA", "").split(os.pathsep) if folder),
        *(Path(folder, "nltk_data") for folder in (Path.home(), os.environ.get("APPDATA"), sys.prefix) if folder),
        *(Path(folder, "nltk_data") for folder in ("/usr/share", "/usr/local/share")),
    ]
    copies = [folder / "corpora" / name for folder in nltk for name in ("wordnet", "wordnet.zip")]
    return [Path("/usr/share/wordnet"), *copies]


def _folder(place: Path) -> Traversable | None:
    """The folder at or directly within `place` that has all the files, in the version that the IRIs refer to."""
    root: Traversable = zipfile.Path(place) if zipfile.is_zipfile(place) else place
    for folder in (root, root / "dict", root / "wordnet"):
        if all((folder / name).is_file() for name in _FILES):
            with (folder / "data.noun").open("rb") as file:
                return folder if b"WordNet 3.0 " in file.read(2048) else None
    return None


def _parse(line: bytes) -> Entry:
    """Read `offset file letter count (lemma id)... count (relation offset letter words)... | gloss`."""
    head, _, gloss = line.decode().partition("|")
    _, file, letter, count, *fields = head.split()
    end = 2 * int(count, 16)
    pointers = fields[end + 1 : end + 1 + 4 * int(fields[end])]
    related = [(_BY_LETTER[part], int(offset)) for offset, part in zip(pointers[1::4], pointers[2::4], strict=True)]
    lemmas = [_POSITION.sub("", lemma) for lemma in fields[:end:2]]
    return Entry(lemmas, gloss.strip(), _KINDS[letter], _SUPERSENSES[int(file)], list(dict.fromkeys(related)))
