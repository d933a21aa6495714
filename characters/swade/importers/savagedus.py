"""The generic JSON export of savaged.us, in which every number is already worked out."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.porting.documents import Node, counted
from characters.porting.errors import Unreadable
from characters.porting.imported import Imported
from characters.swade.importers.transcript import SavageTranscript, layered
from characters.swade.importers.weapons import Described
from characters.swade.names import PLACES

NOTES = {
    "raceGenderAndProfession": gettext_lazy("Concept"),
    "iconicFramework": gettext_lazy("Archetype"),
    "age": gettext_lazy("Age"),
    "playerName": gettext_lazy("Player"),
    "wealthFormatted": gettext_lazy("Money"),
    "runningDie": gettext_lazy("Running die"),
    "description": gettext_lazy("Appearance"),
    "background": gettext_lazy("Biography"),
}
# Settings' own numbers, each with the switch that turns it on.
OPTIONAL = {
    "sanity": "usesSanity",
    "strainCurrent": "usesStrain",
    "charisma": "usesCharisma",
    "xp": "usesXP",
    "wealthDieValue": "wealthDieActive",
    "scholarship": "usesETUScholarship",
    "ripperReason": "usesRippersReason",
    "ripperStatus": "usesRippersStatus",
}
POWER_NOTE = re.compile(r"Power, Power Points: ?(?P<cost>.*)")


class Power(NamedTuple):
    fields: Node
    skill: str

    def is_listed_as(self, weapon: Node) -> bool:
        """The site lists a power that does damage among the weapons too, with no `uuid`."""
        spellings = {self.fields[key].keyword for key in ("name", "customName", "originalName", "bookPowerName")}
        return not weapon["uuid"] and weapon["name"].keyword in spellings - {""}


def read(file: Node) -> Imported | None:
    if "attribute_assignments" in file:
        raise Unreadable(_("This is savaged.us's own save file. Export the character as «Generic JSON» instead."))
    if not isinstance(file["attributes"].value, list) or not ("toughnessTotal" in file or "paceTotal" in file):
        return None
    to = SavageTranscript("savaged.us", file["name"].line, npc=not file["playerCharacter"].flag(True))
    for attribute in file["attributes"]:
        to.trait(attribute["name"].line, _attribute_die(attribute))
    for skill in file["skills"]:
        # `value` already includes `mod`, and starts with a dash for a skill that was never bought.
        if not skill["value"].text.startswith("-"):
            to.trait(skill["name"].line, skill["value"].line)
    to.sheet |= {"wild_card": file["wildcard"].flag(True), "pace": file["paceTotal"].number(6)}
    to.sheet["size"] = file["size"].number()
    to.condition(wounds=file["wounds"].number(), fatigue=file["fatigue"].number(), bennies=file["bennies"].number())
    _defences(to, file)
    _belongings(to, file, _powers(file))
    _attack_powers(to, file)
    _talents(to, file)
    _notes(to, file)
    return to.finish()


def _attribute_die(attribute: Node) -> str:
    """`mod` has the bonus, which `value` lacks, and also the steps past the d12, which `value` has."""
    die = attribute["value"].line.removesuffix("(A)").strip()
    if modifier := attribute["mod"].number():
        return f"{re.split('[-+–−]', die)[0]}{modifier:+}"
    return die


def _defences(to: SavageTranscript, file: Node) -> None:
    worn = [piece for piece in file["armor"] if piece["equipped"].flag()]
    armor = {
        place: layered(piece["armor"].number() for piece in worn if piece[f"covers{place}"].flag()) for place in PLACES
    }
    to.wear(armor | {"torso": file["armorValue"].number(armor["torso"])})
    to.defence("parry", file["parryTotal"].number())
    to.defence("toughness", file["toughnessTotal"].number())


def _powers(file: Node) -> list[Power]:
    found = []
    for background in file["abs"]:
        for power in background["powers"]:
            found.append(Power(power, (power["arcaneSkillName"] or background["arcaneSkill"]).line))
    return found


def _attack_powers(to: SavageTranscript, file: Node) -> None:
    powers = _powers(file)
    for power in powers:
        fields = power.fields
        listed = [weapon["damage"] for weapon in file["weapons"] if power.is_listed_as(weapon)]
        if damage := next(filter(None, [fields["damage"], *listed]), None):
            attack = Described(
                name=(fields["customName"] or fields["name"]).line, damage=damage.line, skill=power.skill
            )
            to.attack_power(attack, cost=fields["powerPoints"].line, book_name=fields["originalName"].line)
    # An innate power belongs to no arcane background.
    for weapon in file["weapons"]:
        noted = POWER_NOTE.match(weapon["notes"].line)
        if noted and not any(power.is_listed_as(weapon) for power in powers):
            skill = next((profile["skillName"].line for profile in weapon["profiles"]), "")
            to.write("powers", weapon["name"].line, weapon["damage"].line)
            attack = Described(name=weapon["name"].line, damage=weapon["damage"].line, skill=skill)
            to.attack_power(attack, cost=noted["cost"])


def _weapon(to: SavageTranscript, weapon: Node) -> None:
    if not weapon["innate"].flag():
        to.write("gear", counted(weapon["name"], weapon["quantity"]), weapon["notes"].prose)
    for profile in list(weapon["profiles"]) or [weapon]:
        name = weapon["name"].line
        if profile is not weapon and profile["name"]:
            name += f" ({profile['name'].line})"
        details = {key: (profile[key] or weapon[key]).line for key in ("damage", "range", "rof", "ap")}
        # The site gives Shooting as the skill of an unarmed attack.
        skill = profile["skillName"].line if "/" in details["range"] else ""
        to.weapon(Described(name=name, skill=skill, **details))


def _belongings(to: SavageTranscript, holder: Node, powers: list[Power]) -> None:
    for weapon in holder["weapons"]:
        if not (POWER_NOTE.match(weapon["notes"].line) or any(power.is_listed_as(weapon) for power in powers)):
            _weapon(to, weapon)
    for item in [*holder["armor"], *holder["shields"], *holder["gear"], *holder["cyberware"], *holder["vehicles"]]:
        if item["name"].keyword != "unarmored":
            armor = f" (+{item['armor'].line})" if item["armor"].outline() else ""
            to.write("gear", counted(item["name"], item["quantity"]) + armor, item["notes"].prose)
            _belongings(to, item["contains"], [])


def _talents(to: SavageTranscript, file: Node) -> None:
    def description(item: Node) -> str:
        return (item["customDescription"] or item["description"]).prose

    for edge in file["edges"]:
        to.edge(edge["name"].line, description(edge))
    for hindrance in file["hindrances"]:
        to.write("hindrances", hindrance["name"].line, description(hindrance))
    for ability in file["abilities"]:
        to.write("powers", ability["name"].line, description(ability))
    for power in (each.fields for each in _powers(file)):
        facts = [
            (_("Power Points"), power["powerPoints"]),
            (_("Range"), power["range"]),
            (_("Duration"), power["duration"]),
            (_("Damage"), power["damage"]),
        ]
        text = [*(f"{label} {value.line}" for label, value in facts if value), power["trappings"].prose]
        text.append(" ".join((power["description"] or power["summary"]).prose.split()))
        to.write("powers", (power["customName"] or power["name"]).line, ". ".join(filter(None, text)))
    most = sum(background["powerPointsMax"].number() for background in file["abs"])
    left = sum((each["powerPointsCurrent"] or each["powerPointsMax"]).number() for each in file["abs"])
    to.power(most=most, left=left)


def _notes(to: SavageTranscript, file: Node) -> None:
    for key, title in NOTES.items():
        to.note(title, file[key].prose)
    for key, switch in OPTIONAL.items():
        if file[switch].flag():
            to.note(key, file[key].line)
    to.advances(file["advancesCount"].number())
    to.note(_("Advances"), "; ".join(advance["name"].line for advance in file["advances"]))
    for entry in file["journal"]:
        to.note(entry["title"].line, entry["text"].prose)
    for ally in file["alliedExtras"]:
        to.set_aside(_("Ally"), ally["name"].line)
    for attack in file["otherAttacks"]:
        to.set_aside(_("Attack"), attack.outline())
