"""An actor of Foundry VTT's `swade` system. The file holds base values: Foundry works out the rest as it runs."""

import re
from collections import Counter

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.porting.documents import Node, counted
from characters.porting.foundry import body
from characters.porting.imported import Imported, missing
from characters.porting.text import letters
from characters.swade.importers.transcript import SavageTranscript, layered
from characters.swade.names import ATTRIBUTES, PLACES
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
# The keys of the active effects that change a number on our sheet.
EFFECT = re.compile(
    r"(?:system|data)\.(?:stats\.(?P<stat>parry|toughness|size|speed)(?:\.value|\.modifier)?|(?P<pace>pace)(?:\.ground)?"
    r"|stats\.toughness\.(?P<armor>armor)|attributes\.(?P<attribute>\w+\.die\.(?:sides|modifier)))"
    r"|@skill\{(?P<skill>[^}]+)\}\[(?:system|data)(?P<part>\.die\.(?:sides|modifier))\]"
)
ADDS, FIRST_EQUIPPED_STATUS = ("2", "add"), 2


def read(file: Node) -> Imported | None:
    actor = body(file)
    if "smarts" not in actor["attributes"]:
        return None
    npc = file["type"].keyword == "npc"
    to = SavageTranscript("Foundry VTT", file["name"].line, npc=npc)
    bonus = _effects(to, file)
    for key, name in ATTRIBUTES.items():
        if not actor[f"attributes.{key}.die.sides"]:
            raise missing(name)
        to.trait(key, _die(key, actor[f"attributes.{key}.die"], bonus))
    pace = actor["pace.ground"] or actor["stats.speed.value"]
    to.sheet["wild_card"] = actor["wildcard"].flag(not npc)
    to.sheet["pace"] = pace.number(6) + bonus["speed"] + bonus["pace"]
    to.sheet["size"] = actor["stats.size"].number() + bonus["size"]
    for item in file["items"]:
        _item(to, item, bonus)
    _defences(to, actor, [item for item in file["items"] if _in_use(item)], bonus)
    _condition(to, actor)
    _notes(to, actor)
    return to.finish()


def _in_use(item: Node) -> bool:
    fields = body(item)
    if fields["equipStatus"]:
        return fields["equipStatus"].number() >= FIRST_EQUIPPED_STATUS
    return fields["equipped"].flag(True)


def _effects(to: SavageTranscript, file: Node) -> Counter[str]:
    def name(effect: Node) -> str:
        return (effect["name"] or effect["label"]).line

    # Before Foundry 11 an item's effects were copied to its owner, so they are in the file twice.
    copied = {name(effect) for effect in file["effects"]}
    lent = [
        effect for item in file["items"] if _in_use(item) for effect in item["effects"] if effect["transfer"].flag()
    ]
    bonus: Counter[str] = Counter()
    for effect in [*file["effects"], *(effect for effect in lent if name(effect) not in copied)]:
        if effect["disabled"].flag():
            continue
        if any(status.value == "shaken" for status in [*effect["statuses"], effect["flags.core.statusId"]]):
            to.state["shaken"] = True
            continue
        for change in effect["changes"] or effect["system.changes"]:
            key, value = EFFECT.fullmatch(change["key"].text.lower()), change["value"].outline()
            if key and (change["mode"] or change["type"]).keyword in ADDS and re.fullmatch(r"[+-]?[0-9]{1,2}", value):
                target = letters(key["skill"]) + key["part"] if key["skill"] else next(filter(None, key.groups()))
                bonus[target] += int(value)
            else:
                to.set_aside(name(effect), f"{change['key'].line} {value}")
    return bonus


def _die(name: str, die: Node, bonus: Counter[str]) -> str:
    sides = die["sides"].number(4) + bonus[f"{letters(name)}.die.sides"]
    flat = die["modifier"].number() + bonus[f"{letters(name)}.die.modifier"]
    # Foundry counts on past the d12 in sides: 14 is d12+1.
    return f"d{min(sides, 12)}{flat + max(0, sides - 12) // 2:+}".removesuffix("+0")


def _item(to: SavageTranscript, item: Node, bonus: Counter[str]) -> None:
    kind, name, fields = item["type"].keyword, item["name"].line, body(item)
    text = " ".join(filter(None, [fields["description"].prose, fields["notes"].prose]))
    if kind == "skill":
        to.trait(name, _die(name, fields["die"], bonus))
    elif kind == "edge":
        to.edge(name, text)
    elif kind in TALENTS:
        facts = [(_("Power Points"), fields["pp"]), (_("Range"), fields["range"]), (_("Damage"), fields["damage"])]
        details = [_("Major")] if fields["major"].flag() else [f"{label} {each.line}" for label, each in facts if each]
        to.write(TALENTS[kind], f"{name} ({', '.join(details)})" if details else name, text)
    else:
        armor = f" (+{fields['armor'].line})" if fields["armor"].outline() else ""
        to.write("gear", counted(item["name"], fields["quantity"]) + armor, text)
    if kind == "weapon":
        _weapon(to, name, fields)


def _weapon(to: SavageTranscript, name: str, fields: Node) -> None:
    # Foundry marks a die that aces with an x, and Cubilete's damage always aces.
    damage = re.sub(r"(?<=[0-9])x=?(?![0-9])", "", fields["damage"].line)
    if (extra := fields["actions.dmgMod"].line) not in ("", "0"):
        roll, semicolon, rest = damage.partition(";")
        damage = f"{roll}{'' if extra[0] in '+-' else '+'}{extra}{semicolon}{rest}"
    skill = (fields["actions.trait"] or fields["actions.skill"]).line
    to.weapon(name, damage, skill=skill, **{key: fields[key].line for key in ("range", "rof", "ap")})
    if (modifier := (fields["actions.traitMod"] or fields["actions.skillMod"]).line) not in ("", "0"):
        to.set_aside(name, f"{skill} {modifier}")


def _defences(to: SavageTranscript, actor: Node, in_use: list[Node], bonus: Counter[str]) -> None:
    pieces = [body(item) for item in in_use if item["type"].keyword == "armor"]
    armor = {place: _armor(pieces, place) + bonus["armor"] for place in PLACES}
    parry, toughness = actor["stats.parry"], actor["stats.toughness"]
    # Files from before the switches existed have the numbers typed by hand.
    if actor["details.autoCalcToughness"].flag() or toughness["value"].text in ("", "0"):
        to.wear(armor)
        extra = sum(piece["toughness"].number() for piece in pieces if piece["locations.torso"].flag(True))
        to.defence(
            "toughness", to.formulas()["toughness"] + toughness["modifier"].number() + bonus["toughness"] + extra
        )
    else:
        try:
            total, included = parse_toughness(toughness["value"].text)
        except RuleError:
            raise toughness["value"].wrong() from None
        to.wear(armor | {"torso": included or toughness["armor"].number()})
        to.defence("toughness", total, doubt=True)
    if actor["details.autoCalcParry"].flag() or parry["value"].text in ("", "0"):
        gear = sum(body(item)["parry"].number() for item in in_use if item["type"].keyword in ("shield", "weapon"))
        to.sheet["parry_bonus"] = gear + parry["modifier"].number() + bonus["parry"]
    else:
        # «7(1)» is a Parry of 7 of which a shield gives 1.
        to.defence("parry", Node(parry["value"].text.partition("(")[0], parry["value"].path).number(), doubt=True)


def _armor(pieces: list[Node], place: str) -> int:
    here = [piece for piece in pieces if piece[f"locations.{place}"].flag(place == "torso")]
    natural = [piece["armor"].number() for piece in here if piece["isNaturalArmor"].flag()]
    worn = [piece["armor"].number() for piece in here if not piece["isNaturalArmor"].flag()]
    return max(natural, default=0) + layered(worn)


def _condition(to: SavageTranscript, actor: Node) -> None:
    to.condition(**{field: actor[f"{field}.value"].number() for field in ("wounds", "fatigue", "bennies")})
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
