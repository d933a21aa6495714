"""An actor of Foundry VTT's `wod5e` system, which was `vtm5e` before."""

import re

from django.utils.translation import gettext as _

from characters.porting.documents import Node, counted
from characters.porting.errors import Unreadable, excerpt
from characters.porting.foundry import body, system_of
from characters.porting.imported import Imported, missing
from characters.porting.text import one_line
from characters.v5 import names
from characters.v5.importers.transcript import VampireTranscript, discipline_name, points, trait_key
from characters.v5.sheet import Weapon
from rules.text import fold

# «character» is a vampire in the first versions.
VAMPIRES, MORTALS = {"vampire", "character"}, {"mortal", "ghoul"}
UNCLICKED_ATTRIBUTE = 1
ARMORS = {2: "ballistic", 4: "vest", 6: "tactical"}
BLUNT = re.compile(r"\b(?:bat|club|baton|knuckles?|fists?|bate|porra|garrote|punos?|nudilleras?)\b")
BOW = re.compile(r"bow\b|\barco\b|ballesta")
LARGE = re.compile(r"rifle|shotgun|crossbow|fusil|escopeta|ballesta")


def read(file: Node) -> Imported | None:
    actor, kind = body(file), file["type"].keyword
    if not _is_wod5e(file):
        return None
    if kind not in {"spc", *VAMPIRES, *MORTALS}:
        message = _("This Foundry actor is a «%(type)s». Only vampires, ghouls, mortals and SPCs can be imported.")
        raise Unreadable(message % {"type": excerpt(file["type"].text)})
    to = VampireTranscript("Foundry VTT", file["name"].line, npc=kind == "spc")
    for key, discipline in actor["disciplines"].items():
        to.discipline(discipline["label"].line or key, discipline["value"].number())
    if kind == "spc":
        _pools(to, actor)
    else:
        _traits(to, actor)
        to.sheet["vampire"] = kind in VAMPIRES
    to.sheet["blood_potency"] = actor["blood.potency"].number() if to.sheet["vampire"] else 0
    to.sheet["clan"] = actor["clan.value"].line
    for key, skill in actor["skills"].items():
        for bonus in skill["bonuses"]:
            to.specialty(key, bonus["source"].line)
    for item in file["items"]:
        _item(to, item)
    _condition(to, actor)
    _experience(to, actor)
    _notes(to, actor)
    return to.finish()


def _is_wod5e(file: Node) -> bool:
    actor = body(file)
    if "composure" in _attributes(actor) or "standarddicepools" in actor:
        return True
    # An actor whose attributes were never clicked has none to be told by.
    if system := system_of(file):
        return system.keyword in ("wod5e", "vtm5e") and ("willpower" in actor or file["type"].keyword in VAMPIRES)
    return all(field in actor for field in ("health", "willpower", "humanity"))


def _attributes(actor: Node) -> Node:
    return actor["attributes"] or actor["abilities"]


def _traits(to: VampireTranscript, actor: Node) -> None:
    """Recent versions store only the attributes that were clicked."""
    dots = {key: Node(UNCLICKED_ATTRIBUTE) for key in names.ATTRIBUTES}
    for key, trait in [*_attributes(actor).items(), *actor["skills"].items()]:
        if trait["value"]:
            dots[key] = trait["value"]
        elif trait and not isinstance(trait.value, dict):
            raise trait.wrong()
    to.traits(dots)


def _pools(to: VampireTranscript, actor: Node) -> None:
    pools = to.sheet["pools"] = {}
    for name, pool in [*actor["standarddicepools"].items(), *actor["exceptionaldicepools"].items()]:
        if dice := pool["value"].number():
            if (key := trait_key(name)) in names.CATEGORIES | names.SKILLS:
                pools[key] = dice
            else:
                to.set_aside(name, str(dice))
    if not pools:
        raise missing(names.SHEET["pools"])
    to.sheet["traits"] = {}
    to.sheet["vampire"] = actor["spcType"].keyword == "vampire" if actor["spcType"] else "disciplines" in to.sheet
    if not actor["spcType"]:
        to.warn(_("The file does not say whether it is a vampire. It is one if it has disciplines."))
    to.note(_("General difficulty"), actor["generaldifficulty"].outline())


def _item(to: VampireTranscript, item: Node) -> None:
    kind, name, fields = item["type"].keyword, item["name"].line, body(item)
    text = fields["description"].prose
    if kind == "clan":
        to.sheet["clan"] = name
        to.note(name, "\n".join(filter(None, [text, fields["bane"].prose])))
    elif kind == "specialty":
        to.specialty(fields["skill"].line, name)
    elif kind == "power":
        to.rated("powers", name, [discipline_name(fields["discipline"].line), fields["level"].line], text)
    elif kind == "feature":
        flaw = _("Flaw") if fields["featuretype"].keyword == "flaw" else ""
        to.rated("merits", name, [flaw, fields["points"].line], text)
    elif kind in ("weapon", "armor", "gear"):
        to.write("gear", counted(item["name"], fields["quantity"]), text)
    elif kind == "predatortype":
        to.predator_type(name)
        to.note(name, text)
    else:
        to.write("notes", name, text)
    if kind == "weapon":
        _weapon(to, name, fields)
    elif kind == "armor":
        _armor(to, name, fields["armorvalue"].number())


def _weapon(to: VampireTranscript, name: str, fields: Node) -> None:
    if fields["weaponType"].keyword == "ranged":
        way, type = "firearm", "lethal" if BOW.search(fold(name)) else "bullet"
    else:
        way, type = "melee_weapon", "superficial" if BLUNT.search(fold(name)) else "lethal"
    large = way == "firearm" and bool(LARGE.search(fold(name)))
    to.add_row("weapons", Weapon, name, way=way, damage=fields["weaponvalue"].number(), type=type, large=large)
    message = _("Foundry gives no type of damage for «%(name)s», so it is: %(type)s.")
    to.warn(message, name=name, type=names.DAMAGE_TYPES[type])


def _armor(to: VampireTranscript, name: str, value: int) -> None:
    if value in ARMORS and "armor" not in to.sheet:
        to.sheet["armor"] = ARMORS[value]
    else:
        to.set_aside(name, str(value))


def _condition(to: VampireTranscript, actor: Node) -> None:
    for track in ("health", "willpower"):
        # A track's `value` is what its marks leave, and not its size.
        marks = {kind: actor[f"{track}.{kind}"].number() for kind in ("superficial", "aggravated")}
        to.track(track, boxes=actor[f"{track}.max"].number(), **marks)
    humanity = actor["humanity"]
    to.soul(
        humanity=humanity["value"].number(7), stains=humanity["stains"].number(), hunger=actor["hunger.value"].number(1)
    )
    if to.sheet["vampire"] and actor["frenzyActive"].flag():
        to.state["frenzied"] = True


def _experience(to: VampireTranscript, actor: Node) -> None:
    """Later versions keep a log, in which what was spent is negative. Earlier ones keep what is left of a total."""
    if actor["experiences"] and isinstance(actor["experiences"].value, list):
        log = [points(line["value"]) for line in actor["experiences"]]
        to.experience(earned=sum(each for each in log if each > 0), spent=-sum(each for each in log if each < 0))
    else:
        left, total = points(actor["exp.value"]), points(actor["exp.max"])
        to.experience(earned=max(left, total), spent=max(0, total - left))


def _notes(to: VampireTranscript, actor: Node) -> None:
    for key, value in sorted(actor["headers"].items(), key=lambda item: item[0]):
        if key in ("touchstones", "convictions"):
            to.write(key, value.outline())
        elif key == "predator" and "predator_type" not in to.sheet:
            to.predator_type(one_line(value.outline()))
        else:
            to.remark(key, value)
    for key in ("appearance", "description", "biography", "notes", "privatenotes"):
        to.remark(key, actor[key])
    to.remark("generation", actor["blood.generation"])
    to.remark("biography", actor["bio"])
    to.remark("experience", actor["experiences"] or actor["exp"])
    to.write("gear", actor["equipment"].outline())
