"""The powers that are known by name. Any other is written on the sheet with its own numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from characters.bonuses import Bonus
from characters.features import KnownFeature, recognised
from characters.v5.disciplines import discipline_key
from characters.v5.names import OWN_DISCIPLINE
from games.lazy_text import LazyText


class KnownPower(NamedTuple):
    name: LazyText
    discipline: str
    level: int
    rouses: int = 0
    # The attribute that is rolled with `plus`, and the two traits that resist.
    rolls: str = ""
    resisted: tuple[str, str] = ("", "")
    plus: str = OWN_DISCIPLINE
    difficulty: int | None = None
    # What its user has for the scene, for each dot in the discipline.
    per_dot: Sequence[Bonus] = ()
    aliases: Sequence[str] = ()

    def as_row(self, key: str) -> dict[str, object]:
        """The fields of a sheet's power, but for its discipline."""
        return {
            "name": str(self.name),
            "known": key,
            "level": self.level,
            "rouses": self.rouses,
            "first": self.rolls,
            "second": self.plus if self.rolls else "",
            "difficulty": self.difficulty,
            "their_first": self.resisted[0],
            "their_second": self.resisted[1],
            "leaves": "user" if self.per_dot else "",
            "per_dot": bool(self.per_dot),
            "bonuses": [each.model_dump() for each in self.per_dot],
        }


def _always(*traits: str) -> list[Bonus]:
    return [Bonus(to=trait, value=1) for trait in traits]


def _when_ticked(trait: str) -> list[Bonus]:
    return [Bonus(to=trait, value=1, ticked=True)]


LIES = ("composure", "subterfuge")
REASON = ("intelligence", "resolve")

POWERS = {
    "sense_the_beast": KnownPower(_("Sense the Beast"), "animalism", 1, 0, "resolve", LIES),
    "feral_whispers": KnownPower(_("Feral Whispers"), "animalism", 2, 1, "manipulation"),
    "quell_the_beast": KnownPower(_("Quell the Beast"), "animalism", 3, 1, "charisma", ("stamina", "resolve")),
    "heightened_senses": KnownPower(_("Heightened Senses"), "auspex", 1, per_dot=_always("awareness")),
    "sense_the_unseen": KnownPower(_("Sense the Unseen"), "auspex", 1, 0, "wits"),
    "premonition": KnownPower(_("Premonition"), "auspex", 2, 1, "resolve"),
    "scry_the_soul": KnownPower(_("Scry the Soul"), "auspex", 3, 1, "intelligence", LIES),
    "a_taste_for_blood": KnownPower(_("A Taste for Blood"), "bloodsorcery", 1, 0, "resolve", difficulty=3),
    "extinguish_vitae": KnownPower(
        _("Extinguish Vitae"), "bloodsorcery", 2, 1, "intelligence", ("stamina", "composure")
    ),
    "fleetness": KnownPower(_("Fleetness"), "celerity", 2, 1, per_dot=_when_ticked("dexterity")),
    "blink": KnownPower(_("Blink"), "celerity", 3, 1, "dexterity", plus="athletics"),
    "cloud_memory": KnownPower(_("Cloud Memory"), "dominate", 1, 0, "charisma", ("wits", "resolve")),
    "compel": KnownPower(_("Compel"), "dominate", 1, 0, "charisma", REASON),
    "mesmerize": KnownPower(_("Mesmerize"), "dominate", 2, 1, "manipulation", REASON, aliases=["hipnotizar"]),
    "the_forgetful_mind": KnownPower(_("The Forgetful Mind"), "dominate", 3, 1, "manipulation", REASON),
    "unswayable_mind": KnownPower(_("Unswayable Mind"), "fortitude", 1, per_dot=_when_ticked("resisting")),
    "cloak_of_shadows": KnownPower(_("Cloak of Shadows"), "obfuscate", 1),
    "unseen_passage": KnownPower(_("Unseen Passage"), "obfuscate", 2, 1),
    "mask_of_a_thousand_faces": KnownPower(_("Mask of a Thousand Faces"), "obfuscate", 3, 1),
    "prowess": KnownPower(_("Prowess"), "potence", 2, 1, per_dot=_when_ticked("strength")),
    "awe": KnownPower(_("Awe"), "presence", 1, per_dot=_always("persuasion", "performance"), aliases=["fascinar"]),
    "daunt": KnownPower(_("Daunt"), "presence", 1, per_dot=_always("intimidation")),
    "dread_gaze": KnownPower(_("Dread Gaze"), "presence", 3, 1, "charisma", ("composure", "resolve")),
    "entrancement": KnownPower(_("Entrancement"), "presence", 3, 1, "charisma", ("composure", "wits")),
    "feral_weapons": KnownPower(_("Feral Weapons"), "protean", 2, 1),
}


def powers_in(text: str) -> list[str]:
    """The keys of those that it lists by name."""
    lines = []
    for line in text.splitlines():
        # «Presence 3: Awe, Dread Gaze» lists them after the colon.
        heading, _colon, rest = line.partition(":")
        lines.append(rest if discipline_key(heading.strip(" 0123456789()•●")) else line)
    return recognised(lines, {key: KnownFeature(power.name, (), power.aliases) for key, power in POWERS.items()})
