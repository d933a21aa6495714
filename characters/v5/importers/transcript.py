"""What every Vampire reader does with the numbers that it finds."""

from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.porting.documents import Node
from characters.porting.errors import Unreadable
from characters.porting.imported import Transcript, missing, validating
from characters.porting.text import letters
from characters.sheets import MAX_ROWS
from characters.v5 import names
from characters.v5.disciplines import DISCIPLINES, discipline_key
from characters.v5.pools import spellings
from characters.v5.sheet import MAX_XP, Discipline, Sheet, Specialty
from games.limits import NAME_LENGTH
from rules.v5.tables import MAX_HUMANITY, MAX_HUNGER

# Titles for the notes, by the key that both Progeny and Foundry use.
TITLES = {
    "ambition": gettext_lazy("Ambition"),
    "appearance": gettext_lazy("Appearance"),
    "biography": gettext_lazy("Biography"),
    "chronicle": gettext_lazy("Chronicle"),
    "concept": gettext_lazy("Concept"),
    "description": gettext_lazy("Description"),
    "desire": gettext_lazy("Desire"),
    "experience": gettext_lazy("Experience"),
    "generation": gettext_lazy("Generation"),
    "notes": gettext_lazy("Notes"),
    "player": gettext_lazy("Player"),
    "predatortype": gettext_lazy("Predator type"),
    "privatenotes": gettext_lazy("Private notes"),
    "sect": gettext_lazy("Sect"),
    "sire": gettext_lazy("Sire"),
}


@cache
def _spellings() -> dict[str, str]:
    return {letters(spelling): key for spelling, key in spellings().items()}


def trait_key(name: str) -> str | None:
    return _spellings().get(letters(name))


def discipline_name(key: str) -> str:
    return str(DISCIPLINES.get(discipline_key(key), key))


def points(value: Node) -> int:
    """Experience is often free text, which is no reason to refuse a file."""
    try:
        return value.number()
    except Unreadable:
        return 0


class VampireTranscript(Transcript):
    system = "v5"

    def traits(self, dots: dict[str, Node]) -> None:
        traits = self.sheet["traits"] = {}
        for name, value in dots.items():
            if (key := trait_key(name)) not in names.TRAITS:
                if value.number():
                    self.set_aside(name, value.text)
            elif value:
                traits[key] = value.number()
        for key, label in names.ATTRIBUTES.items():
            if key not in traits:
                raise missing(label)

    def specialty(self, skill: str, name: str) -> None:
        if name:
            self.add_row("specialties", Specialty, name, skill=trait_key(skill) or skill)

    def discipline(self, key: str, dots: int) -> None:
        if dots:
            self.add_row("disciplines", Discipline, discipline_name(key), dots=dots)

    def rated(self, where: str, name: str, details: list[str], text: str) -> None:
        """A power or a merit: «Blink (Celerity 3): …»."""
        detail = " ".join(filter(None, details))
        self.write(where, f"{name} ({detail})" if detail else name, text)
        if letters(name) in ("rapidreflexes", "reflejosrapidos"):
            self.sheet["rapid_reflexes"] = True

    def remark(self, key: str, value: Node) -> None:
        self.note(TITLES.get(letters(key), key), value.outline())

    def predator_type(self, name: str) -> None:
        if len(name) > NAME_LENGTH:
            self.note(TITLES["predatortype"], name)
        elif name:
            self.sheet["predator_type"] = name

    def experience(self, *, earned: int, spent: int) -> None:
        if earned or spent:
            self.mark("xp", max(0, earned - spent), MAX_XP)
            self.mark("xp_spent", spent, MAX_XP)

    def validated(self) -> Sheet:
        """With the merits and powers that are known by name, ready to be played."""
        sheet = super().validated()
        assert isinstance(sheet, Sheet)
        sheet.features = sheet.recognised_features()[:MAX_ROWS]
        sheet.actions = sheet.recognised_powers()[:MAX_ROWS]
        return sheet

    def track(self, track: str, *, boxes: int, superficial: int, aggravated: int) -> None:
        with validating(self.system):
            formula = Sheet(traits=self.sheet["traits"]).boxes(track)
        # A number that the formula gives is left to it, so that it follows the attributes when they change.
        if boxes and boxes != formula:
            self.sheet[track] = boxes
            if not self.sheet.get("pools"):
                message = _("%(field)s has %(stated)s boxes, which are kept. The attributes alone give %(formula)s.")
                self.warn(message, field=names.SHEET[track], stated=boxes, formula=formula)
        boxes = boxes or formula
        self.mark(f"{track}_superficial", superficial, boxes - self.mark(f"{track}_aggravated", aggravated, boxes))

    def soul(self, *, humanity: int, stains: int, hunger: int) -> None:
        self.sheet["starting_humanity"] = self.mark("humanity", humanity, MAX_HUMANITY)
        self.mark("stains", stains, MAX_HUMANITY - self.state["humanity"])
        self.mark("hunger", hunger if self.sheet.get("vampire", True) else 0, MAX_HUNGER)
