"""An attack: the hit and its damage, in one roll."""

from django.utils.translation import gettext as _

from characters.models import Character
from characters.rule_errors import explain
from characters.swade import known
from characters.swade.profile import Profile
from games.models import Visibility
from rolls.engine import conditions
from rolls.engine.errors import BadCommand
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.swade import commands, details
from rolls.swade.aiming import (
    AIMS,
    UNARMED,
    Armament,
    damage_kinds,
    defence_of,
    in_hand,
    is_melee,
    kinds_of_attack,
    weapons_of,
)
from rolls.swade.ammunition import AMMUNITION, require_ammunition, spend_ammunition
from rolls.swade.circumstances import WILD_ATTACK
from rolls.swade.dice import TraitDice, cautions_for_an_action, joker_bonus, meet, trait_dice
from rolls.swade.powers import declare, pay_to_try, stock_condition
from rolls.swade.turns import record_action
from rules.errors import RuleError
from rules.notation import Damage, parse_damage
from rules.swade import actions
from rules.swade.attack import CALLED_SHOTS, RANGES, SIZED_CALLED_SHOTS
from rules.swade.shapes import AttackInput, AttackResult, DefenceInput

RECOIL = -2


@plays(commands.Attack)
def attack(play: Play, command: commands.Attack) -> None:
    plan = plan_attack(play, play.intent, command)
    draft = play.roll(plan)
    pay_to_try(play, draft, plan.detail)
    weapon = _weapon(Profile(play.actor), command)
    if weapon and weapon.weapon:
        spend_ammunition(play, draft, weapon.weapon, AMMUNITION[len(plan.detail.targets)])
    exposed = stock_condition(known.VULNERABLE)
    if WILD_ATTACK in draft.detail.modifiers and not conditions.would_cut_short(play, play.actor, exposed):
        conditions.give(play, draft, play.actor, exposed, takes_their_turn=True)
        draft.detail.cost = len(draft.effects)
    record_action(play, draft)


def plan_attack(table: Table, intent: Intent, command: commands.Attack) -> Plan[details.Attack, AttackResult]:
    actor = intent.actor
    weapon = _weapon(Profile(actor), command)
    command = _completed(command, weapon)
    melee = is_melee(weapon, ranged=command.ranged, range=command.range)
    targets = _targets(table, actor, command)
    dice = trait_dice(table, actor, weapon.skill if weapon else "", command, kinds=kinds_of_attack(weapon, melee=melee))
    if command.recoil and len(targets) > 1:
        dice.add("recoil", min(0, RECOIL + sum(dice.named("recoil").values())))
    if weapon and weapon.weapon:
        require_ammunition(dice.profile, weapon.weapon, AMMUNITION[len(targets)])
    if targets[0] and Profile(targets[0]).bonus("no_vitals") and command.called_shot:
        command = command.model_copy(update={"unliving": True})
    detail = details.Attack()
    if weapon and weapon.action:
        declare(detail, dice, weapon.action)
    known_hints = _hints(dice, command, targets)
    easier_by = _meet_targets(dice, targets, melee=melee)
    damage = _damage(dice.profile, command)
    if bonuses := dice.named(*damage_kinds(dice.kinds)):
        detail.damage_bonuses = bonuses

    input: AttackInput = {**dice.input(), "rate_of_fire": len(targets)}
    _add_defences(input, command, targets, easier_by, melee=melee)
    _add_extras(input, command, damage, bonus=joker_bonus(table, actor) + sum(bonuses.values()))
    call = actions.ATTACK(input)

    detail = dice.describe(detail, cautions_for_an_action(table, actor))
    detail.targets = [str(target.pk) if target else None for target in targets]
    detail.melee = melee and bool(weapon or targets[0])
    if "called_shot" in input and _is_unliving(command):
        detail.unliving = True
    if command.on_miss:
        detail.on_miss = command.on_miss
    labels = dice.labels()
    if weapon:
        _compare_with_the_weapon(detail, dice.profile, command, weapon, damage)
    if weapon and command.weapon != UNARMED:
        detail.weapon = weapon.id
        labels[weapon.id] = weapon.name

    is_secret = any(target and target.secret_defences for target in targets)
    return Plan(
        call=call,
        foreseen=None if is_secret and not table.reader.is_gm else call,
        detail=detail,
        reason=command.reason,
        visibility=Visibility.BLIND if is_secret else command.visibility or Visibility.OPEN,
        named=[target.speaker for target in targets if target],
        labels=labels,
        hints=known_hints if is_secret and not table.reader.is_gm else _hints(dice, command, targets),
    )


def _weapon(profile: Profile, command: commands.Attack) -> Armament | None:
    weapons = weapons_of(profile)
    if command.weapon and command.weapon not in weapons:
        raise BadCommand("weapon", _("That weapon is no longer on the sheet."))
    return weapons.get(command.weapon)


def _completed(command: commands.Attack, weapon: Armament | None) -> commands.Attack:
    """With the weapon's own numbers wherever the command gives none."""
    if not weapon:
        return command
    filled = {
        "reason": command.reason or weapon.name,
        "damage": command.damage or weapon.damage,
        "rate_of_fire": command.rate_of_fire or weapon.rate_of_fire,
        "ap": weapon.ap if command.ap is None else command.ap,
        "recoil": weapon.recoils if command.recoil is None else command.recoil,
        "range": "" if weapon.skill == "fighting" else command.range,
    }
    return command.model_copy(update=filled)


def _targets(table: Table, actor: Character, command: commands.Attack) -> list[Character | None]:
    """One for each shot."""
    table.chosen([id for id in command.targets if id], table.others(actor), "target")
    targets: list[Character | None] = []
    for shot in range(command.rate_of_fire or 1):
        id = command.targets[shot] if shot < len(command.targets) else None
        if id:
            targets.append(table.character(id))
        else:
            targets.append(targets[0] if targets else None)
    return targets


def _damage(profile: Profile, command: commands.Attack) -> Damage | None:
    if not command.damage:
        return None
    damage = in_hand(profile, parse_damage(command.damage))
    if damage.strength:
        raise BadCommand("damage", explain(RuleError("strength_needs_sheet")))
    return damage


def _meet_targets(dice: TraitDice, targets: list[Character | None], *, melee: bool) -> list[int]:
    """Add what the targets' state brings. The shots share their modifiers, so where it differs, give each one's."""
    brought = [meet(dice, target, is_shot=not melee) if target else {} for target in targets]
    if any(each != brought[0] for each in brought):
        return [sum(each.values()) for each in brought]
    dice.modifiers |= brought[0]
    return [0] * len(targets)


def _add_defences(
    input: AttackInput, command: commands.Attack, targets: list[Character | None], easier_by: list[int], *, melee: bool
) -> None:
    """A target's sheet overrules what was typed."""
    toughness, armor = command.toughness
    if armor and command.armor not in (0, armor):
        raise BadCommand("armor", _("Toughness says that the armor is %(armor)d.") % {"armor": armor})
    if toughness and command.armor > toughness:
        raise BadCommand("armor", explain(RuleError("armor_above_toughness", armor=command.armor, toughness=toughness)))
    typed = DefenceInput(difficulty=command.difficulty, toughness=toughness, armor=armor or command.armor)
    defences = [typed | defence_of(target, melee=melee, aim=command.called_shot) for target in targets]
    for defence, easier in zip(defences, easier_by, strict=True):
        defence["difficulty"] = max(1, defence["difficulty"] - easier)
    if len(set(targets)) > 1:
        input["targets"] = defences
    else:
        input["difficulty"] = defences[0]["difficulty"]
        input["toughness"] = defences[0]["toughness"]
        input["armor"] = defences[0]["armor"]


def _is_unliving(command: commands.Attack) -> bool:
    """It only matters to a called shot at the vitals."""
    return command.unliving and CALLED_SHOTS[AIMS[command.called_shot].called_shot].damage > 0


def _add_extras(input: AttackInput, command: commands.Attack, damage: Damage | None, *, bonus: int) -> None:
    """Those that are empty are left out of the record."""
    if command.called_penalty and command.called_shot not in SIZED_CALLED_SHOTS:
        raise BadCommand("called_penalty", explain(RuleError("misplaced_called_penalty")))
    if command.called_shot:
        input["called_shot"] = AIMS[command.called_shot].called_shot
        if _is_unliving(command):
            # The rules always add the damage for vitals.
            bonus -= CALLED_SHOTS[input["called_shot"]].damage
    if command.called_penalty:
        input["called_penalty"] = command.called_penalty
    if command.range:
        input["range"] = command.range
    if damage:
        input["damage"] = str(damage)
    if bonus:
        input["bonus"] = bonus
    if command.ap:
        input["ap"] = command.ap


def _compare_with_the_weapon(
    detail: details.Attack, profile: Profile, command: commands.Attack, weapon: Armament, damage: Damage | None
) -> None:
    """Note where the attack departs from the sheet, and whether Strength limits the weapon's die."""
    listed = parse_damage(weapon.damage)
    expected = in_hand(profile, listed)
    # With no Strength on the sheet, its die has to be typed.
    if not expected.strength and damage != expected:
        detail.typed_over.append("damage")
    if (command.rate_of_fire or 1) > weapon.rate_of_fire:
        detail.typed_over.append("rate_of_fire")
    if (command.ap or 0) > weapon.ap:
        detail.typed_over.append("ap")
    if profile.has_traits and listed.outweighs(profile.die("strength")):
        detail.conditions.append("capped")


def _hints(dice: TraitDice, command: commands.Attack, targets: list[Character | None]) -> list[str]:
    from_the_rule = {"range": RANGES[command.range or "short"]}
    if command.called_shot:
        called = CALLED_SHOTS[AIMS[command.called_shot].called_shot]
        from_the_rule["called_shot"] = command.called_penalty or called.penalty
    hints = dice.hints(from_the_rule)
    typed_toughness, _armor = command.toughness
    some_is_unknown = any(target and not Profile(target).toughness() for target in targets)
    if command.damage and some_is_unknown and not typed_toughness:
        hints.append(_("With no Toughness, the GM applies the damage by hand"))
    return hints
