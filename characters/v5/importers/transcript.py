"""What every Vampire reader does with the numbers that it finds."""

from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from characters.porting.documents import Node
from characters.porting.imported import Transcript, missing, validating
from characters.porting.text import letters
from characters.v5 import names
from characters.v5.pools import spellings
from characters.v5.sheet import Discipline, Sheet, Specialty
from rules.v5.tables import MAX_HUMANITY, MAX_HUNGER

DISCIPLINES = {
    "animalism": gettext_lazy("Animalism"),
    "auspex": gettext_lazy("Auspex"),
    "bloodsorcery": gettext_lazy("Blood Sorcery"),
    "celerity": gettext_lazy("Celerity"),
    "dominate": gettext_lazy("Dominate"),
    "fortitude": gettext_lazy("Fortitude"),
    "obfuscate": gettext_lazy("Obfuscate"),
    "oblivion": gettext_lazy("Oblivion"),
    "potence": pgettext_lazy("discipline", "Potence"),
    "presence": gettext_lazy("Presence"),
    "protean": gettext_lazy("Protean"),
    "thinbloodalchemy": gettext_lazy("Thin-Blood Alchemy"),
}
DISCIPLINES |= {"sorcery": DISCIPLINES["bloodsorcery"], "alchemy": DISCIPLINES["thinbloodalchemy"]}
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
    "touchstones": gettext_lazy("Touchstones"),
}


@cache
def _spellings() -> dict[str, str]:
    return {letters(spelling): key for spelling, key in spellings().items()}


def trait_key(name: str) -> str | None:
    return _spellings().get(letters(name))


def discipline_name(key: str) -> str:
    return str(DISCIPLINES.get(letters(key), key))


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
