"""The forum's attack dialog, filled in from the weapon and the target where there are sheets."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField, NumberField
from characters.models import Character
from characters.rule_errors import explain
from characters.swade.fields import DamageField, ToughnessField, without_strength
from characters.swade.notation import die_text
from characters.swade.profile import Profile
from characters.swade.sheet import Weapon
from games.fields import SpeakerField, set_choices, set_speakers
from games.ledger.draft import Draft
from games.models import Visibility
from rolls.cards.parts import signed
from rolls.dialogs.forms import RollForm
from rolls.swade import words
from rolls.swade.forms.dice import DiceForm, difficulty_field, trait_die_field
from rules.errors import RuleError
from rules.notation import Damage, parse_damage
from rules.swade.attack import CALLED_SHOTS, MAX_RATE_OF_FIRE, RANGES, SIZED_CALLED_SHOTS, UNCALLED
from rules.swade.trait import STANDARD_TARGET

RECOIL = -2
UNARMED = "unarmed"
LATER_SHOTS = tuple(f"target_{shot}" for shot in range(2, MAX_RATE_OF_FIRE + 1))
# Each choice is one of the rules' called shots, and the place whose armor it meets.
AIMS = {
    "head": ("head", "head", words.CALLED_SHOTS["head"]),
    "face": ("face", "head", words.CALLED_SHOTS["face"]),
    "arm": ("limb", "arms", _("Arm")),
    "leg": ("limb", "legs", _("Leg")),
    "hand": ("hand", "arms", words.CALLED_SHOTS["hand"]),
    "item": ("item", "torso", words.CALLED_SHOTS["item"]),
    "gap": ("gap", "torso", words.CALLED_SHOTS["gap"]),
}


def range_field() -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        return [(key, f"{words.RANGES[key]} {signed(penalty) if penalty else ''}") for key, penalty in RANGES.items()]

    return forms.ChoiceField(label=_("Range"), required=False, choices=choices)


def _aims() -> list[tuple[str, str]]:
    return [
        ("", "—"),
        *((key, f"{name} {signed(CALLED_SHOTS[shot].penalty)}") for key, (shot, _place, name) in AIMS.items()),
    ]


class AttackForm(DiceForm, RollForm):
    sources = ("weapon", "target", "ranged", "rate_of_fire", "called_shot", "range", *LATER_SHOTS)
    folded = ("called_shot", "called_penalty", "unliving", "range", "recoil", "armor", "ap", *LATER_SHOTS)
    fold = _("Called shot, range and armor")

    weapon = forms.ChoiceField(label=_("Weapon"), required=False)
    target = SpeakerField(label=_("Target"), required=False)
    ranged = forms.BooleanField(label=_("At range"), required=False)
    die = trait_die_field(_("Attack die"))
    rate_of_fire = NumberField(label=_("Rate of fire"), min_value=1, max_value=MAX_RATE_OF_FIRE, initial=1, empty=1)
    modifier = ModifierField(label=_("Modifiers"))
    difficulty = difficulty_field(help_text=_("The enemy's Parry, or 4 at range."))
    damage = DamageField(label=_("Damage dice"), help_text=_("d8+d6, or 2d6+1"))
    toughness = ToughnessField(label=_("Toughness"), help_text=_("8, or 8 (2) with armor"))
    called_shot = forms.ChoiceField(label=_("Called shot"), required=False, choices=_aims)
    called_penalty = NumberField(
        label=_("Penalty for its size"), min_value=-30, max_value=-1, help_text=_("Item or gap: −2 a sword, −4 a head.")
    )
    unliving = forms.BooleanField(
        label=_("The target is not alive"), required=False, help_text=_("It has no vitals: no +4 damage.")
    )
    range = range_field()
    recoil = forms.BooleanField(label=_("Recoil"), required=False, help_text=_("−2 with two or more shots."))
    armor = NumberField(label=_("Armor"), max_value=50, empty=0, help_text=_("The part of Toughness that is armor."))
    ap = NumberField(label=_("AP"), max_value=50, empty=0)

    field_order = [
        *("reason", "weapon", "target", "ranged"),
        *("die", "wild", "rate_of_fire", "modifier", "difficulty", "damage", "toughness"),
    ]

    def prepare(self) -> None:
        super().prepare()
        self._prepare_weapon()
        self._prepare_targets()
        self.warn_if_unfit()
        self.warn_if_spent()

    def _prepare_weapon(self) -> None:
        self.wielded: Weapon | None = None
        if not self.profile.has_sheet:
            self.drop("weapon")
            return
        weapons = {each.id: each for each in self.profile.sheet.weapons}
        weapons[UNARMED] = Weapon(name=str(_("Unarmed")), damage="str")
        set_choices(self.fields["weapon"], [("", "—"), *((key, each.name) for key, each in weapons.items())])
        if weapon := weapons.get(self.picked("weapon")):
            self.wielded = weapon
            self.drop("ranged")
            self.suggest(
                "weapon",
                die=die_text(self.sheet_die) if self.sheet_die else "",
                damage=str(self._in_hand(parse_damage(weapon.damage))),
                rate_of_fire=weapon.rate_of_fire,
                ap=weapon.ap,
                recoil=weapon.rate_of_fire > 1,
                range="short",
            )
            if self.melee:
                self.drop("range")
            if self.given.get("reason", "") in ("", *(each.name for each in weapons.values())):
                self.suggest("weapon", reason=weapon.name)

    def _prepare_targets(self) -> None:
        others = [each for each in self.table.scene_view.living if each.id != self.actor.pk]
        set_speakers(self.fields["target"], others, blank="—")
        if not others:
            self.drop("target", "ranged")
        shots = self.picked("rate_of_fire").strip()
        for number, name in enumerate(LATER_SHOTS if len(others) > 1 else (), 2):
            if shots.isdecimal() and number > int(shots[:3]) and not self.picked(name):
                continue
            self.fields[name] = SpeakerField(label=_("Target of shot %(number)d") % {"number": number}, required=False)
            set_speakers(self.fields[name], others, blank=_("The same"))
        by_id = {str(each.id): self.table.character(each.id) for each in others}
        target, *later = (by_id.get(self.picked(name)) for name in ("target", *LATER_SHOTS))
        if any(each and each.secret_defences for each in (target, *later)):
            self.fix(visibility=Visibility.BLIND)
            self.notices.append(_("This target's defences are secret, so the attack is rolled blind."))
        unsheeted = [str(each) for each in dict.fromkeys(later) if each and not self._is_known(each)]
        if target and (defence := self._defence(target)) and not unsheeted:
            hidden = target.secret_defences and not self.table.reader.is_gm
            self.fix(**dict.fromkeys(defence, "") if hidden else defence)
        elif unsheeted:
            notice = _("Type the difficulty and Toughness of whoever has no sheet: %(names)s.")
            self.notices.append(notice % {"names": ", ".join(unsheeted)})
        if not CALLED_SHOTS.get(self.picked("called_shot"), UNCALLED).damage:
            self.drop("unliving")

    @property
    def trait_key(self) -> str:
        return self.wielded.skill if self.wielded else ""

    @property
    def melee(self) -> bool:
        if self.wielded:
            return self.wielded.skill == "fighting"
        return "ranged" not in self.given and self.picked("range") in ("", "short")

    def _in_hand(self, damage: Damage) -> Damage:
        return damage.wielded(self.profile.die("strength")) if self.profile.has_traits else damage

    def _defence(self, target: Character | None) -> dict[str, Any]:
        """As much of it as the target's sheet knows."""
        if not (target and target.sheet):
            return {}
        profile, aim = Profile(target), AIMS.get(self.picked("called_shot"))
        place = aim[1] if aim else "torso"
        defence = {}
        if difficulty := profile.parry if self.melee else STANDARD_TARGET:
            defence["difficulty"] = difficulty
        at_an_item = aim and aim[0] == "item"
        if (toughness := profile.toughness(place)) and not at_an_item:
            defence |= {"toughness": toughness, "armor": profile.armor(place)}
        return defence

    def _is_known(self, target: Character) -> bool:
        profile = Profile(target)
        return bool(profile.toughness() and (profile.parry or not self.melee))

    def clean_damage(self) -> Damage | None:
        damage = self.cleaned_data["damage"] or (self.wielded and parse_damage(self.wielded.damage))
        return without_strength(self._in_hand(damage)) if damage else None

    def clean(self) -> None:
        typed = self.cleaned_data
        if self.errors:
            return
        toughness, armor = typed["toughness"]
        if armor and typed["armor"] not in (0, armor):
            self.add_error("armor", _("Toughness says that the armor is %(armor)d.") % {"armor": armor})
        elif toughness and typed["armor"] > toughness:
            self.add_error(
                "armor", explain(RuleError("armor_above_toughness", armor=typed["armor"], toughness=toughness))
            )
        elif typed["called_penalty"] and typed["called_shot"] not in SIZED_CALLED_SHOTS:
            self.add_error("called_penalty", explain(RuleError("misplaced_called_penalty")))
        elif extra := next((name for name in LATER_SHOTS[typed["rate_of_fire"] - 1 :] if typed.get(name)), None):
            self.add_error(extra, _("The rate of fire does not reach this shot."))

    @property
    def targets(self) -> list[Character | None]:
        """One for each shot."""
        typed = self.cleaned_data
        speakers = [
            typed.get(name) or typed.get("target") for name in ("target", *LATER_SHOTS)[: typed["rate_of_fire"]]
        ]
        return [speaker and self.table.character(speaker.id) for speaker in speakers]

    @property
    def secret(self) -> bool:
        return any(target and target.secret_defences for target in self.targets)

    def modifiers(self) -> dict[str, int]:
        recoil = self.cleaned_data["recoil"] and self.cleaned_data["rate_of_fire"] > 1
        return super().modifiers() | ({"recoil": RECOIL} if recoil else {})

    def rule_modifiers(self) -> dict[str, int]:
        aim, penalty = self.cleaned_data["called_shot"], 0
        if aim:
            penalty = self.cleaned_data["called_penalty"] or CALLED_SHOTS[AIMS[aim][0]].penalty
        return super().rule_modifiers() | {"called_shot": penalty}

    def typed_over(self) -> list[str]:
        typed, weapon = self.cleaned_data, self.wielded
        if not weapon:
            return super().typed_over()
        # With no Strength on the sheet, its die has to be typed.
        listed = self._in_hand(parse_damage(weapon.damage))
        differs = {
            "damage": not listed.strength and typed["damage"] != listed,
            "rate_of_fire": typed["rate_of_fire"] > weapon.rate_of_fire,
            "ap": typed["ap"] > weapon.ap,
        }
        return super().typed_over() + [field for field, over in differs.items() if over]

    def attack(self) -> dict[str, Any]:
        typed = self.cleaned_data
        toughness, armor = typed["toughness"]
        by_hand = {"difficulty": typed["difficulty"], "toughness": toughness, "armor": armor or typed["armor"]}
        defences = [by_hand | self._defence(target) for target in self.targets]
        extras = {
            "damage": typed["damage"] and str(typed["damage"]),
            "bonus": self.joker - (CALLED_SHOTS[typed["called_shot"]].damage if typed.get("unliving") else 0),
            "ap": typed["ap"],
            "range": typed.get("range"),
            "called_shot": typed["called_shot"] and AIMS[typed["called_shot"]][0],
            "called_penalty": typed["called_penalty"],
        }
        aimed = defences[0] if len(set(self.targets)) == 1 else {"targets": defences}
        return (
            self.roller()
            | {"rate_of_fire": typed["rate_of_fire"], **aimed}
            | {key: value for key, value in extras.items() if value}
        )

    def declared(self) -> tuple[str, dict[str, Any]] | None:
        return None if self.secret and not self.table.reader.is_gm else ("swade.attack", self.attack())

    def hints(self) -> list[str]:
        typed = self.cleaned_data
        untold = (
            typed["damage"]
            and not typed["toughness"][0]
            and any(each and not Profile(each).toughness() for each in self.targets)
        )
        return super().hints() + ([str(_("With no Toughness, the GM applies the damage by hand"))] if untold else [])

    def describe(self, draft: Draft) -> None:
        super().describe(draft)
        draft.detail["targets"] = [target and draft.name(target.speaker) for target in self.targets]
        draft.detail |= {"unliving": True} if self.cleaned_data.get("unliving") else {}
        if (
            self.wielded
            and self.profile.has_traits
            and parse_damage(self.wielded.damage).outweighs(self.profile.die("strength"))
        ):
            draft.detail["conditions"].append("capped")
        draft.detail["melee"] = self.melee and bool(self.wielded or self.targets[0])
        if self.wielded and self.picked("weapon") != UNARMED:
            draft.detail["weapon"] = self.wielded.id
            draft.labels[self.wielded.id] = self.wielded.name
