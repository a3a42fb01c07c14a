"""Labelled biographies, film pages, letters and minutes, composed from the patterns in `patterns.txt`."""

import itertools
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from importlib.resources import files

from hopstone.english import words
from hopstone.lab.relations.corpora import Labelled, Offsets

# How many texts of each genre.
_GENRES = {"life": 800, "noble": 700, "film": 80, "song": 30, "letter": 380, "minutes": 160, "note": 900}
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
    "crowned": ("king", "queen"),
    "rank": ("<Count/Duke/King/Prince>", "<Countess/Duchess/Queen/Princess>"),
    "spouse": ("{woman}", "{man}"),
    "peer": ("{lady}", "{lord}"),
}
_PEOPLE = {"man": 0, "lord": 0, "woman": 1, "lady": 1}  # an index into the pairs above
_ASIDES = 0.3  # the share of names that are followed by one
_LEFT_UNSAID = {"P17", "P27", "P131", "P150", "P800"}  # may be true of a made-up page without a pattern saying so
_CHOICE, _SLOT = re.compile(r"<([^<>]*)>"), re.compile(r"\{([A-Za-z]+)(\d?)\}")


def written(properties: Mapping[str, str]) -> Iterator[Labelled]:
    """The same texts every time. `properties` gives each id its label."""
    sections, dice = _sections(), random.Random(0)
    ids = {label: id for id, label in properties.items()}
    for genre, count in _GENRES.items():
        is_page = genre not in ("letter", "minutes", "note")
        coverage = {id: 0.3 if is_page and id in _LEFT_UNSAID else 0.95 for id in properties}
        for _ in range(count):
            draft = _Draft(sections, dice, genre)
            numbers = {name: number for number, name in enumerate(draft.entities)}
            facts = [(numbers[head], ids[label], numbers[tail]) for head, label, tail in draft.facts]
            title = draft.subject if is_page and dice.random() < 0.6 else None
            yield Labelled("written", draft.text, title, list(draft.entities.values()), facts, coverage)


class _Draft:
    """One text of a genre. Its entities go by their names."""

    def __init__(self, sections: Mapping[str, list[str]], dice: random.Random, genre: str) -> None:
        self._sections, self._dice = sections, dice
        self._year = dice.randint(1100, 1750) if genre == "noble" else dice.randint(1780, 1950)
        self.text = ""
        self.entities: dict[str, list[Offsets]] = defaultdict(list)
        self.facts: list[tuple[str, str, str]] = []
        gender = dice.randrange(2)
        kinds = {"noble": ("lord", "lady"), "film": ("work", "work"), "song": ("work", "work")}
        self.subject = self._draw(kinds.get(genre, ("man", "woman"))[gender], gender)
        lines = [dice.choice(sections["span"])] if genre in ("life", "noble") else []
        lines.append(dice.choice(sections[f"{genre} opening"]))
        if body := sections.get(genre):
            lines += dice.sample(body, dice.randint(1, 3))
            lines += dice.sample(body, 3 if genre in ("life", "letter", "minutes") else 0)
        for number, line in enumerate(dict.fromkeys(lines + sections.get(f"{genre} closing", []))):
            if number < 2 or not self._repeats(line):
                self._append(" ")
                self._say(line, self.subject, gender, _ASIDES)

    def _repeats(self, line: str) -> bool:
        """Whether a line would give the subject a second father, birthplace or the like."""
        known = {label for head, label, _ in self.facts if head == self.subject}
        return any(head == "S" and label in known for head, label, _ in _facts(line))

    def _say(self, line: str, subject: str, gender: int, asides: float) -> None:
        names = {"S": subject}
        parts = re.split(r"(\{\w+\})", self._choose(line.partition("|")[0].strip()).replace("\\n", "\n"))
        for part, following in itertools.pairwise([*parts, ""]):
            slot = _SLOT.fullmatch(part)
            if not slot:
                self._append(part)
            elif slot[1] == "s" and self._dice.random() < 0.3:
                self._name(subject, subject.split()[-1])
            elif slot[1] == "S" or slot[2]:
                kind, own = self._kind(slot[1], gender)
                name = names.setdefault(slot[1] + slot[2], "" if kind == "S" else self._draw(kind, own))
                self._name(name, name)
                if self._dice.random() < asides and not following.startswith((" (", "\n")):
                    self._aside(name, kind, own)
            else:
                self._append(self._draw("he" if slot[1] == "s" else slot[1], gender))
        self.facts += [(names[h], label, names[t]) for h, label, t in _facts(line) if h in names and t in names]

    def _aside(self, name: str, kind: str, gender: int) -> None:
        """Ada Vane, a daughter of Tom Vane, ...; Leeds, England, ..."""
        if kind in _PEOPLE or kind == "town":
            line = self._dice.choice(self._sections["town aside" if kind == "town" else "person aside"])
            self._append("" if line.startswith(",") else " ")
            self._say(line, name, gender, asides=0)

    def _kind(self, slot: str, gender: int) -> tuple[str, int]:
        """The section that a slot is drawn from, and the gender of whoever is drawn."""
        kind = self._dice.choice(["man", "woman"]) if slot == "person" else slot
        kind = _GENDERED[kind][gender].strip("{}") if kind in _GENDERED else kind
        return kind, _PEOPLE.get(kind, gender)

    def _name(self, name: str, said: str) -> None:
        self._append(said)
        self.entities[name].append((len(self.text) - len(said.removeprefix("the ")), len(self.text)))

    def _append(self, piece: str) -> None:
        """Add to the text, minding capitals, spaces, and an aside's last comma."""
        if self.text.endswith(",") and piece.startswith((",", ".", ";", ")", " –")):
            self.text = self.text[:-1]
        if not self.text or self.text.endswith((" ", "\n")):
            piece = piece.lstrip(" ")
        piece = piece.replace("  ", " ")
        opens = not self.text or self.text.endswith("\n") or self.text.endswith(". ")
        self.text += piece[:1].upper() + piece[1:] if opens else piece

    def _draw(self, section: str, gender: int) -> str:
        if section == "year":
            self._year += self._dice.randint(1, 25)
            return str(min(self._year, 2000 + self._year % 20))
        if section == "day":
            return str(self._dice.randint(1, 28))
        if section in ("male", "female"):
            return self._dice.choice(sorted(words(f"given.{section}"))).title()
        line = _GENDERED[section][gender] if section in _GENDERED else self._dice.choice(self._sections[section])
        return _SLOT.sub(lambda slot: self._draw(slot[1], gender), self._choose(line))

    def _choose(self, pattern: str) -> str:
        return _CHOICE.sub(lambda choice: self._dice.choice(choice[1].split("/")), pattern)


def _facts(line: str) -> list[tuple[str, str, str]]:
    facts = (fact.split() for fact in line.partition("|")[2].split(";") if fact)
    return [(head, " ".join(label), tail) for head, *label, tail in facts]


def _sections() -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for line in (files(__package__) / "patterns.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            lines = sections[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            lines.append(line)
    return sections
