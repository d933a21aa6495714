"""The generic JSON export of savaged.us, in which every number is already worked out."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.porting.documents import Node, counted
from characters.porting.errors import Unreadable
from characters.porting.imported import Imported
from characters.swade.importers.transcript import SavageTranscript, layered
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


def read(file: Node) -> Imported | None:
    if "attribute_assignments" in file:
        raise Unreadable(_("This is savaged.us's own save file. Export the character as «Generic JSON» instead."))
    if not isinstance(file["attributes"].value, list) or not ("toughnessTotal" in file or "paceTotal" in file):
        return None
    to = SavageTranscript("savaged.us", file["name"].line, npc=not file["playerCharacter"].flag(True))
    for trait in [*file["attributes"], *file["skills"]]:
        # `value` already includes `mod`, and starts with a dash for a skill that was never bought.
        if not trait["value"].text.startswith("-"):
            to.trait(trait["name"].line, trait["value"].line.removesuffix("(A)"))
    to.sheet |= {"wild_card": file["wildcard"].flag(True), "pace": file["paceTotal"].number(6)}
    to.sheet["size"] = file["size"].number()
    to.condition(wounds=file["wounds"].number(), fatigue=file["fatigue"].number(), bennies=file["bennies"].number())
    _defences(to, file)
    _belongings(to, file)
    _talents(to, file)
    _notes(to, file)
    return to.finish()


def _defences(to: SavageTranscript, file: Node) -> None:
    worn = [piece for piece in file["armor"] if piece["equipped"].flag()]
    armor = {
        place: layered(piece["armor"].number() for piece in worn if piece[f"covers{place}"].flag()) for place in PLACES
    }
    to.wear(armor | {"torso": file["armorValue"].number(armor["torso"])})
    to.defence("parry", file["parryTotal"].number())
    to.defence("toughness", file["toughnessTotal"].number())


def _belongings(to: SavageTranscript, holder: Node) -> None:
    for weapon in holder["weapons"]:
        if not weapon["innate"].flag():
            to.write("gear", counted(weapon["name"], weapon["quantity"]), weapon["notes"].prose)
        for profile in list(weapon["profiles"]) or [weapon]:
            name = weapon["name"].line + (
                f" ({profile['name'].line})" if profile is not weapon and profile["name"] else ""
            )
            details = {key: (profile[key] or weapon[key]).line for key in ("damage", "range", "rof", "ap")}
            # The site gives Shooting as the skill of an unarmed attack.
            to.weapon(name, skill=profile["skillName"].line if "/" in details["range"] else "", **details)
    for item in [*holder["armor"], *holder["shields"], *holder["gear"], *holder["cyberware"], *holder["vehicles"]]:
        if item["name"].keyword != "unarmored":
            armor = f" (+{item['armor'].line})" if item["armor"].outline() else ""
            to.write("gear", counted(item["name"], item["quantity"]) + armor, item["notes"].prose)
            _belongings(to, item["contains"])


def _talents(to: SavageTranscript, file: Node) -> None:
    def description(item: Node) -> str:
        return (item["customDescription"] or item["description"]).prose

    for edge in file["edges"]:
        to.edge(edge["name"].line, description(edge))
    for hindrance in file["hindrances"]:
        to.write("hindrances", hindrance["name"].line, description(hindrance))
    for ability in file["abilities"]:
        to.write("powers", ability["name"].line, description(ability))
    for power in (power for background in file["abs"] for power in background["powers"]):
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
    to.note(_("Advances"), "; ".join(advance["name"].line for advance in file["advances"]))
    for entry in file["journal"]:
        to.note(entry["title"].line, entry["text"].prose)
    for ally in file["alliedExtras"]:
        to.set_aside(_("Ally"), ally["name"].line)
    for attack in file["otherAttacks"]:
        to.set_aside(_("Attack"), attack.outline())
