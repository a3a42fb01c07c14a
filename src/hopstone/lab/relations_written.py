"""Labelled biographies, film pages, letters and minutes, composed from the patterns in `relations_patterns.txt`."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from importlib.resources import files

from hopstone.english import words
from hopstone.lab.relations_data import Labelled, Offsets

_GENRES = {"life": 420, "noble": 260, "film": 70, "song": 30, "letter": 260, "minutes": 110}  # how many of each
_SUBJECTS = {"life": ("man", "woman"), "letter": ("man", "woman"), "noble": ("lord", "lady")}
_GENDERED = {
    "he": ("he", "she"),
    "his": ("his", "her"),
    "him": ("him", "her"),
    "son": ("son", "daughter"),
    "brother": ("brother", "sister"),
    "nephew": ("nephew", "niece"),
    "father": ("father", "mother"),
    "husband": ("husband", "wife"),
    "wife": ("wife", "husband"),
    "widow": ("widower", "widow"),
    "spouse": ("{woman}", "{man}"),
    "peer": ("{lady}", "{lord}"),
}
_LEFT_UNSAID = {"P17", "P27", "P131", "P150", "P800"}  # may be true of made-up texts without a pattern saying so
_CHOICE, _SLOT = re.compile(r"<([^<>]*)>"), re.compile(r"\{([A-Za-z]+)(\d?)\}")


def written(properties: Mapping[str, str]) -> Iterator[Labelled]:
    """The same texts every time. `properties` gives each id its label."""
    sections, dice = _sections(), random.Random(0)
    ids = {label: id for id, label in properties.items()}
    coverage = {id: 0.3 if id in _LEFT_UNSAID else 0.95 for id in properties}
    for genre, count in _GENRES.items():
        for _ in range(count):
            draft = _Draft(sections, dice, genre)
            body = sections[genre]
            lines = [dice.choice(sections[f"{genre} opening"]), *dice.sample(body, dice.randint(2, min(len(body), 6)))]
            for line in lines + sections.get(f"{genre} closing", []):
                draft.add(line)
            numbers = {key: number for number, key in enumerate(draft.entities)}
            facts = [(numbers[head], ids[label], numbers[tail]) for head, label, tail in draft.facts]
            title = draft.subject if genre not in ("letter", "minutes") and dice.random() < 0.6 else None
            yield Labelled("written", draft.text.strip(), title, list(draft.entities.values()), facts, coverage)


class _Draft:
    """A text being composed. An entity's key is its name."""

    def __init__(self, sections: Mapping[str, list[str]], dice: random.Random, genre: str) -> None:
        self._sections, self._dice, self._gender = sections, dice, dice.randrange(2)
        self._year = dice.randint(1100, 1750) if genre == "noble" else dice.randint(1780, 1950)
        self.subject = self._draw(_SUBJECTS.get(genre, ("work", "work"))[self._gender])
        self.text = ""
        self.entities: dict[str, list[Offsets]] = defaultdict(list)
        self.facts: list[tuple[str, str, str]] = []

    def add(self, line: str) -> None:
        """Append a line's text, unless it would give the subject a second father, birthplace or the like."""
        pattern, _, labels = line.partition("|")
        stated = [
            (head, " ".join(label), tail) for head, *label, tail in map(str.split, filter(None, labels.split(";")))
        ]
        known = {label for head, label, _ in self.facts if head == self.subject}
        if any(head == "S" and label in known for head, label, _ in stated):
            return
        filled = {"S": self.subject}
        parts = re.split(r"(\{\w+\})", self._choose(pattern.strip()).replace("\\n", "\n"))
        for number, part in enumerate(filter(None, parts)):
            slot = _SLOT.fullmatch(part)
            said = self._fill(slot, filled) if slot else part
            if slot and (slot[2] or slot[1] == "S" or (slot[1] == "s" and said.istitle())):
                name = filled.get(slot[1] + slot[2], self.subject)
                self.entities[name].append((len(self.text) + 4 * said.startswith("the "), len(self.text) + len(said)))
            self.text += said if number else said[0].upper() + said[1:]
        self.text += "" if self.text.endswith("\n") else " "
        self.facts += [(filled[h], label, filled[t]) for h, label, t in stated if h in filled and t in filled]

    def _fill(self, slot: re.Match[str], filled: dict[str, str]) -> str:
        if slot[1] == "s":
            return self._dice.choice([self.subject.split()[-1], self._draw("he"), self._draw("he")])
        key = slot[1] + slot[2]
        if slot[2] and key not in filled:
            filled[key] = self._draw(slot[1])
        return filled.get(key) or self._draw(slot[1])

    def _draw(self, section: str) -> str:
        if section == "year":
            self._year += self._dice.randint(1, 25)
            return str(min(self._year, 2000 + self._year % 20))
        if section == "day":
            return str(self._dice.randint(1, 28))
        if section in ("male", "female"):
            return self._dice.choice(sorted(words(f"given.{section}"))).title()
        line = _GENDERED[section][self._gender] if section in _GENDERED else self._dice.choice(self._sections[section])
        return _SLOT.sub(lambda slot: self._draw(slot[1]), self._choose(line))

    def _choose(self, pattern: str) -> str:
        return _CHOICE.sub(lambda choice: self._dice.choice(choice[1].split("/")), pattern)


def _sections() -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for line in (files(__package__) / "relations_patterns.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            lines = sections[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            lines.append(line)
    return sections
