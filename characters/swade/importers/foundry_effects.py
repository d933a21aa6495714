"""A Foundry `swade` actor's active effects, which Foundry applies to the file's base values as it runs."""

import re
from collections import Counter
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from characters.bonuses import MAX_BONUS, Bonus
from characters.porting.documents import MAX_ITEMS, Node, too_many
from characters.porting.foundry import body
from characters.porting.text import letters
from characters.swade.importers.transcript import SavageTranscript

# The keys that change a number on our sheet, without their «system.».
STATS = {
    "stats.parry": "parry",
    "stats.parry.value": "parry",
    "stats.parry.modifier": "parry",
    "stats.toughness": "toughness",
    "stats.toughness.value": "toughness",
    "stats.toughness.modifier": "toughness",
    "stats.toughness.armor": "armor",
    "stats.size": "size",
    "stats.speed": "pace",
    "stats.speed.value": "pace",
    "pace": "pace",
    "pace.ground": "pace",
}
# Those that add to a kind of roll.
ROLLS = {
    "stats.globalmods.trait": "traits",
    "stats.globalmods.attack": "attacks",
    "stats.globalmods.damage": "all_damage",
    "attributes.spirit.unshakebonus": "recover",
    "attributes.vigor.soakbonus": "soak",
}
DIE = re.compile(
    r"(?:attributes\.(?P<attribute>\w+)|@skill\{(?P<skill>[^}]+)\}\[(?:system|data))\.die\.(?P<part>sides|modifier)\]?"
)
ADDS = ("2", "add")
AMBIDEXTROUS = "flags.swade.ambidextrous"
OFF_HAND = 2


@dataclass(frozen=True)
class Change:
    key: str
    # What it adds to: a trait's name or a key of `STATS` or `ROLLS`. Nothing, if the sheet has no such number.
    to: str = ""
    # Of a trait's die: «sides» or «modifier».
    part: str = ""
    value: int = 0
    text: str = ""


@dataclass(frozen=True)
class Effect:
    node: Node
    # The name of the Edge or other item that brings it.
    item: str = ""

    @property
    def name(self) -> str:
        return (self.node["name"] or self.node["label"]).line or self.item

    @property
    def is_conditional(self) -> bool:
        return (self.node["system.conditionalEffect"] or self.node["flags.swade.conditionalEffect"]).flag()

    @property
    def statuses(self) -> list[str]:
        return [each.keyword for each in [*self.node["statuses"], self.node["flags.core.statusId"]] if each]

    @property
    def is_passing(self) -> bool:
        timed = any(self.node["duration"][unit].outline() for unit in ("rounds", "turns", "seconds", "value"))
        return timed or bool(self.statuses)


@dataclass
class Totals:
    """What the effects that are always on add to the file's numbers."""

    stats: Counter[str] = field(default_factory=Counter)
    sides: Counter[str] = field(default_factory=Counter)
    modifiers: Counter[str] = field(default_factory=Counter)
    ambidextrous: bool = False

    def add(self, change: Change) -> None:
        if change.part == "sides":
            self.sides[letters(change.to)] += change.value
        elif change.part == "modifier":
            self.modifiers[letters(change.to)] += change.value
        else:
            self.stats[change.to] += change.value


def in_use(item: Node) -> bool:
    fields = body(item)
    if fields["equipStatus"]:
        return fields["equipStatus"].number() >= OFF_HAND
    return fields["equipped"].flag(True)


def totals(to: SavageTranscript, file: Node) -> Totals:
    found = Totals(ambidextrous=file[AMBIDEXTROUS].flag())
    skills = _skills(file)
    for effect in _enabled(file):
        if "shaken" in effect.statuses:
            to.state["shaken"] = True
        elif effect.is_passing:
            to.write("notes", effect.name, "; ".join(change.text for change in _changes(effect, skills)))
            to.warn(_("«%(name)s» is a passing effect, so it is only in the notes."), name=effect.name)
        elif not effect.is_conditional:
            for change in _changes(effect, skills):
                if change.key == AMBIDEXTROUS:
                    found.ambidextrous = True
                elif not change.to:
                    to.set_aside(effect.name, change.text)
                elif change.to not in ROLLS.values():
                    found.add(change)
    return found


def add_features(to: SavageTranscript, file: Node) -> None:
    """What adds to a kind of roll, and what is off until it is ticked. The skills must have been read."""
    skills = _skills(file)
    for effect in _enabled(file):
        if effect.is_passing:
            continue
        bonuses = []
        for change in _changes(effect, skills):
            if change.to in ROLLS.values():
                bonuses.append(Bonus(to=change.to, value=change.value, ticked=effect.is_conditional))
            elif not effect.is_conditional:
                continue
            elif change.part == "modifier" and (trait := to.trait_id(change.to)):
                bonuses.append(Bonus(to=trait, value=change.value, ticked=True))
            else:
                # Only a roll's dialog has anything to tick.
                to.set_aside(effect.name, change.text)
        if bonuses:
            to.feature(effect.name or _("Unnamed"), bonuses, of=effect.item)


def _enabled(file: Node) -> list[Effect]:
    effects = [Effect(node) for node in file["effects"]]
    # Before Foundry 11 an item's effects were copied to its owner, so they are in the file twice.
    copied = {effect.name for effect in effects}
    for item in filter(in_use, file["items"]):
        lent = [Effect(node, item["name"].line) for node in item["effects"] if node["transfer"].flag()]
        effects += [effect for effect in lent if effect.name not in copied]
    if len(effects) > MAX_ITEMS:
        raise too_many("effects")
    return [effect for effect in effects if not effect.node["disabled"].flag()]


def _skills(file: Node) -> dict[str, str]:
    """An effect may name a skill by its id."""
    return {item["_id"].keyword: item["name"].line for item in file["items"] if item["type"].keyword == "skill"}


def _changes(effect: Effect, skills: dict[str, str]) -> list[Change]:
    return [_change(node, skills) for node in effect.node["changes"] or effect.node["system.changes"] if node["key"]]


def _change(node: Node, skills: dict[str, str]) -> Change:
    key = re.sub(r"^(?:system|data)\.", "", node["key"].text.lower())
    value = node["value"].outline()
    text = f"{node['key'].line} {value}"
    adds = (node["mode"] or node["type"]).keyword in ADDS and re.fullmatch(r"[+-]?[0-9]{1,2}", value)
    if not adds or abs(int(value)) > MAX_BONUS:
        return Change(key, text=text)
    if die := DIE.fullmatch(key):
        trait = die["attribute"] or skills.get(letters(die["skill"]), die["skill"])
        return Change(key, trait, die["part"], int(value), text)
    return Change(key, (STATS | ROLLS).get(key, ""), value=int(value), text=text)
