"""How one side of an exchange of combat fights. Its dialog and its plan read the same footing."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from characters.models import Character
from characters.v5.armory import ARMORY, stock_weapon
from characters.v5.pools import Pool
from characters.v5.profile import Profile
from characters.v5.sheet import Weapon
from rolls.engine.errors import BadCommand
from rolls.engine.plans import Plan
from rolls.engine.table import Table
from rolls.engine.turns import done
from rolls.v5 import commands, details, prompts
from rolls.v5.dice import Hand
from rules.v5.shapes import PoolResult
from rules.v5.tables import ATTACKING

BRAWL = Pool(("strength", "brawl"))
DODGE = Pool(("dexterity", "athletics"))
GUN_IN_MELEE = Pool(("strength", "firearms"))
POOLS = {
    "unarmed": BRAWL,
    "melee_weapon": Pool(("dexterity", "melee")),
    "firearm": Pool(("composure", "firearms")),
    "light_thrown": DODGE,
    "heavy_thrown": Pool(("strength", "athletics")),
}
RANGED = ("firearm", "light_thrown", "heavy_thrown")


@dataclass(frozen=True, kw_only=True)
class Footing:
    stance: str
    move: str
    weapon: Weapon
    # Whom a gun is fired at from within a melee: `foe` or `other`. Empty otherwise.
    engaged: str
    # The attack that it answers, if any.
    attack: prompts.Defend | None

    @property
    def attacks(self) -> bool:
        return self.stance in ATTACKING

    @property
    def kind_of_pool(self) -> str:
        return "attacking" if self.attacks else "defending"

    @property
    def shoots(self) -> bool:
        return self.attacks and self.weapon.way in RANGED and not self.engaged

    @property
    def usual_cover(self) -> str:
        """Being in the open only counts under fire."""
        under_fire = self.shoots or (self.attack and self.attack.ranged)
        return "none" if under_fire else ""

    @property
    def usual_pool(self) -> Pool:
        if self.engaged:
            return GUN_IN_MELEE
        if self.attacks:
            return POOLS[self.weapon.way]
        return BRAWL if self.attack and self.attack.gun_in_melee else DODGE

    def cover(self, chosen: str | None) -> str:
        if self.engaged:
            return ""
        return self.usual_cover if chosen is None else chosen


def usual_stance(attack: prompts.Defend | None) -> str:
    return "dodge" if attack else "attack"


def usual_weapon(profile: Profile) -> str:
    return profile.sheet.weapons[0].id if profile.sheet.weapons else "fists"


def usually_engaged(attack: prompts.Defend | None) -> str:
    """Whoever attacks from close by is already at arm's length."""
    return "foe" if attack and not attack.ranged else ""


def find_weapon(profile: Profile, key: str) -> Weapon | None:
    for weapon in profile.sheet.weapons:
        if weapon.id == key:
            return weapon
    return stock_weapon(key) if key in ARMORY else None


def footing_of(
    profile: Profile,
    attack: prompts.Defend | None,
    *,
    stance: str | None,
    move: str,
    weapon: str | None,
    engaged: str | None,
) -> Footing:
    stance = stance or usual_stance(attack)
    if stance not in ATTACKING:
        move = "strike"
    if move == "bite" and not profile.sheet.vampire:
        raise BadCommand("move", _("Only a vampire can bite."))
    if move != "strike":
        weapon = "stake" if move == "stake" else "fists"
    if not (wielded := find_weapon(profile, weapon or usual_weapon(profile))):
        raise BadCommand("weapon", _("That weapon is no longer on the sheet."))
    if engaged is None:
        engaged = usually_engaged(attack)
    if wielded.way != "firearm" or stance not in ATTACKING:
        engaged = ""
    return Footing(stance=stance, move=move, weapon=wielded, engaged=engaged, attack=attack)


def footing_in(command: commands.Fighting, actor: Character, attack: prompts.Defend | None = None) -> Footing:
    return footing_of(
        Profile(actor), attack, stance=command.stance, move=command.move, weapon=command.weapon, engaged=command.engaged
    )


def require_free_turn(table: Table, actor: Character, footing: Footing) -> None:
    if table.reader.is_gm:
        return
    if footing.attacks and done(table, actor, "all_out_defence"):
        raise BadCommand("stance", _("After an all-out defence there is no other action this turn."))
    if footing.stance == "all_out_defence" and done(table, actor, *ATTACKING, "manoeuvre", "contest", "power"):
        raise BadCommand("stance", _("An all-out defence takes the whole turn, and this one is partly spent."))


def add_footing(hand: Hand, footing: Footing, command: commands.Fighting, opponents: Sequence[Character]) -> None:
    holder = str(hand.profile.character.pk)
    hand.circumstances |= {
        "stance": footing.stance if footing.stance == "all_out_defence" else "",
        "move": "" if footing.move == "strike" else footing.move,
        "grappling": all(Profile(each).state.grappled_by == holder for each in opponents),
        "cover": footing.cover(command.cover),
        "rapid_reflexes": hand.profile.sheet.rapid_reflexes,
        "large_gun_in_melee": bool(footing.engaged) and footing.weapon.large,
        "shooting_out_of_melee": footing.engaged == "other",
    }


def declare(
    plan: Plan[details.Challenge | details.Answer, PoolResult], footing: Footing, command: commands.Fighting
) -> None:
    """Put in the plan what the exchange will need to know of this side."""
    damage, aim = (footing.weapon.damage, command.aim) if footing.attacks else (0, 0)
    plan.detail.side = details.Declaration(stance=footing.stance, move=footing.move, weapon=damage, aim=aim)
    plan.detail.damage_type = footing.weapon.type
    plan.detail.stands = command.stands
    plan.labels["weapon"] = footing.weapon.name
    if aim:
        plan.hints.append(_("called shot −%(aim)d") % {"aim": aim})
