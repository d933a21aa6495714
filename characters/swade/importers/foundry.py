"""An actor of Foundry VTT's `swade` system. The file holds base values: Foundry works out the rest as it runs."""

import re
from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.bonuses import MAX_BONUS, Bonus
from characters.features import Feature
from characters.porting.documents import Node, counted
from characters.porting.foundry import body
from characters.porting.imported import Imported, missing
from characters.porting.text import letters
from characters.swade.importers import foundry_effects
from characters.swade.importers.foundry_effects import OFF_HAND, Totals, in_use
from characters.swade.importers.transcript import SavageTranscript, layered, weapon_skill
from characters.swade.importers.weapons import RANGE, Described
from characters.swade.known import FEATURES
from characters.swade.names import ATTRIBUTES, PLACES
from games.limits import NAME_LENGTH
from rules.errors import RuleError
from rules.notation import parse_toughness

NOTES = {
    "details.archetype": gettext_lazy("Archetype"),
    "details.species.name": gettext_lazy("Ancestry"),
    "advances.rank": gettext_lazy("Rank"),
    "advances.details": gettext_lazy("Advances"),
    "details.currency": gettext_lazy("Money"),
    "details.appearance": gettext_lazy("Appearance"),
    "details.goals": gettext_lazy("Goals"),
    "details.biography.value": gettext_lazy("Biography"),
    "details.notes": gettext_lazy("Notes"),
}
TALENTS = {"hindrance": "hindrances", "power": "powers", "ability": "powers", "ancestry": "powers", "action": "powers"}
# A weapon's `rangeType`.
MELEE, RANGED, MIXED = "0", "1", "2"
AMBIDEXTROUS = ("ambidextrous", "ambidiestro", "ambidiestra", "ambidextro", "ambidextra")


def read(file: Node) -> Imported | None:
    actor = body(file)
    if "smarts" not in actor["attributes"]:
        return None
    npc = file["type"].keyword == "npc"
    to = SavageTranscript("Foundry VTT", file["name"].line, npc=npc)
    added = foundry_effects.totals(to, file)
    for key, name in ATTRIBUTES.items():
        if not actor[f"attributes.{key}.die.sides"]:
            raise missing(name)
        _trait(to, key, actor[f"attributes.{key}.die"], added)
    for skill in _of_type(file["items"], "skill"):
        _trait(to, skill["name"].line, body(skill)["die"], added)
    pace = actor["pace.ground"] or actor["stats.speed.value"]
    to.sheet["wild_card"] = actor["wildcard"].flag(not npc)
    to.sheet["pace"] = pace.number(6) + added.stats["pace"]
    to.sheet["size"] = actor["stats.size"].number() + added.stats["size"]
    for item in file["items"]:
        _item(to, item)
    foundry_effects.add_features(to, file)
    _toughness(to, file, added)
    _parry(to, file, added)
    _condition(to, actor)
    _notes(to, actor)
    return to.finish()


def _of_type(items: Iterable[Node], kind: str) -> list[Node]:
    return [item for item in items if item["type"].keyword == kind]


def _trait(to: SavageTranscript, name: str, die: Node, added: Totals) -> None:
    sides = die["sides"].number(4) + added.sides[letters(name)]
    flat = die["modifier"].number() + added.modifiers[letters(name)]
    if sides == 1:
        to.warn(_("«%(name)s» has a d1, and the least here is a d4."), name=name)
    # Foundry stops at the d4, and counts on past the d12 in sides: 14 is d12+1.
    flat += max(0, sides - 12) // 2
    to.trait(name, f"d{min(max(sides, 4), 12)}{flat:+}".removesuffix("+0"))


def _item(to: SavageTranscript, item: Node) -> None:
    kind, name, fields = item["type"].keyword, item["name"].line, body(item)
    text = " ".join(filter(None, [fields["description"].prose, fields["notes"].prose]))
    if kind == "edge":
        to.edge(name, text)
    elif kind in TALENTS:
        facts = [(_("Power Points"), fields["pp"]), (_("Range"), fields["range"]), (_("Damage"), fields["damage"])]
        details = [_("Major")] if _is_major(fields) else [f"{label} {each.line}" for label, each in facts if each]
        to.write(TALENTS[kind], f"{name} ({', '.join(details)})" if details else name, text)
    elif kind != "skill":
        armor = f" (+{fields['armor'].line})" if fields["armor"].outline() else ""
        to.write("gear", counted(item["name"], fields["quantity"]) + armor, text)
    if kind == "weapon":
        _weapon(to, _described(item), fields)
    elif kind == "power" and fields["damage"].outline():
        to.attack_power(_described(item), cost=fields["pp"].line)


def _is_major(hindrance: Node) -> bool:
    """`major` is the choice for one whose severity is «either»."""
    severity = hindrance["severity"].keyword
    return severity == "major" or (severity != "minor" and hindrance["major"].flag())


def _described(item: Node) -> Described:
    fields = body(item)
    # Foundry marks a die that aces with an x, and Cubilete's damage always aces.
    damage = re.sub(r"(?<=[0-9])x=?(?![0-9])", "", fields["damage"].line)
    if (extra := fields["actions.dmgMod"].line) not in ("", "0"):
        roll, semicolon, rest = damage.partition(";")
        damage = f"{roll}{'' if extra[0] in '+-' else '+'}{extra}{semicolon}{rest}"
    return Described(
        name=item["name"].line,
        damage=damage,
        skill=(fields["actions.trait"] or fields["actions.skill"]).line,
        range=fields["range"].line,
        rof=fields["rof"].line,
        ap=fields["ap"].line,
    )


def _weapon(to: SavageTranscript, weapon: Described, fields: Node) -> None:
    range_type = fields["rangeType"].text
    if range_type == MELEE and not RANGE.search(weapon.range):
        weapon = replace(weapon, range="")
    rows = to.weapon(weapon, also_in_hand=_is_held_and_thrown(weapon, range_type))
    if (modifier := (fields["actions.traitMod"] or fields["actions.skillMod"]).line) not in ("", "0"):
        to.set_aside(weapon.name, f"{weapon.skill} {modifier}")
    if trademark := min(max(fields["trademark"].number(), 0), MAX_BONUS):
        for row in rows:
            name = f"{FEATURES['trademark_weapon'].name}: {row.name}"[:NAME_LENGTH]
            bonuses = [Bonus(to="attacks", value=trademark)]
            to.add_row("features", Feature, name, known="trademark_weapon", only=row.id, bonuses=bonuses)


def _is_held_and_thrown(weapon: Described, range_type: str) -> bool:
    """An item has one skill, though a knife needs two."""
    skill = weapon_skill(weapon.skill)
    if weapon.likely_skill != "athletics" or (weapon.skill and skill not in ("fighting", "athletics")):
        return False
    if range_type == MIXED or skill == "fighting":
        return True
    return range_type != RANGED and weapon.is_thrown_or_held


def _toughness(to: SavageTranscript, file: Node, added: Totals) -> None:
    actor = body(file)
    pieces = [body(item) for item in _of_type(file["items"], "armor") if in_use(item)]
    armor = {place: _armor(pieces, place) + added.stats["armor"] for place in PLACES}
    toughness = actor["stats.toughness"]
    # Files from before the switches existed have the numbers typed by hand.
    if actor["details.autoCalcToughness"].flag() or toughness["value"].text in ("", "0"):
        to.wear(armor)
        extra = sum(piece["toughness"].number() for piece in pieces if piece["locations.torso"].flag(True))
        extra += toughness["modifier"].number() + added.stats["toughness"]
        to.defence("toughness", to.formulas()["toughness"] + extra)
    else:
        try:
            total, included = parse_toughness(toughness["value"].text)
        except RuleError:
            raise toughness["value"].wrong() from None
        to.wear(armor | {"torso": included or toughness["armor"].number()})
        to.defence("toughness", total, doubt=True)


def _parry(to: SavageTranscript, file: Node, added: Totals) -> None:
    actor = body(file)
    parry = actor["stats.parry"]
    if actor["details.autoCalcParry"].flag() or parry["value"].text in ("", "0"):
        to.sheet["parry_bonus"] = _parry_of_gear(file, added) + parry["modifier"].number() + added.stats["parry"]
    else:
        # «7(1)» is a Parry of 7 of which a shield gives 1.
        to.defence("parry", Node(parry["value"].text.partition("(")[0], parry["value"].path).number(), doubt=True)


def _parry_of_gear(file: Node, added: Totals) -> int:
    held = [item for item in file["items"] if in_use(item)]
    has_edge = any(edge["name"].keyword in AMBIDEXTROUS for edge in _of_type(held, "edge"))
    total = sum(body(shield)["parry"].number() for shield in _of_type(held, "shield"))
    for weapon in map(body, _of_type(held, "weapon")):
        total += weapon["trademark"].number()
        if weapon["equipStatus"].number() != OFF_HAND or added.ambidextrous or has_edge:
            total += weapon["parry"].number()
    return total


def _armor(pieces: list[Node], place: str) -> int:
    here = [piece for piece in pieces if piece[f"locations.{place}"].flag(place == "torso")]
    natural = [piece["armor"].number() for piece in here if piece["isNaturalArmor"].flag()]
    worn = [piece["armor"].number() for piece in here if not piece["isNaturalArmor"].flag()]
    return max(natural, default=0) + layered(worn)


def _condition(to: SavageTranscript, actor: Node) -> None:
    to.condition(**{field: actor[f"{field}.value"].number() for field in ("wounds", "fatigue", "bennies")})
    to.advances(actor["advances.value"].number())
    to.state |= {field: True for field in ("shaken", "incapacitated") if actor[f"status.is{field}"].flag()}
    # One pool in old files, and one for each arcane background in new ones.
    pools = [pool for pool in [actor["powerPoints"], *actor["powerPoints"]] if pool["max"]]
    to.power(most=sum(pool["max"].number() for pool in pools), left=sum(pool["value"].number() for pool in pools))
    level_headed = [actor[f"initiative.{edge}"].flag() for edge in ("hasLevelHeaded", "hasImpLevelHeaded")]
    if any(level_headed):
        to.sheet["action_cards"] = 3 if level_headed[1] else 2


def _notes(to: SavageTranscript, actor: Node) -> None:
    for path, title in NOTES.items():
        to.note(title, actor[path].outline())
    to.note(_("Advances"), "; ".join(filter(None, (advance["notes"].prose for advance in actor["advances.list"]))))
    for key, stat in actor["additionalStats"].items():
        to.note(stat["label"].line or key, stat["value"].outline())
    for way in ("fly", "swim", "burrow"):
        to.note(f"{_('Pace')} ({way})", actor[f"pace.{way}"].outline())
    if actor["attributes.smarts.animal"].flag():
        to.note(ATTRIBUTES["smarts"], "(A)")
