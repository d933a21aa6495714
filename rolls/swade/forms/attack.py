"""The forum's attack dialog, filled in from the weapon and the target where there are sheets."""

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.fields import ModifierField, NumberField
from characters.models import Character
from characters.swade.fields import DamageField, ToughnessField
from characters.swade.notation import die_text
from games.fields import SpeakerField, set_choices
from games.models import Visibility
from rolls.cards.parts import with_modifier
from rolls.dialogs.chips import Chip
from rolls.dialogs.forms import RollForm
from rolls.dialogs.registry import dialog
from rolls.swade import commands, words
from rolls.swade.aiming import AIMS, Armament, defence_of, in_hand, is_melee, kinds_of_attack, weapons_of
from rolls.swade.attacks import plan_attack
from rolls.swade.dice import cautions_for_an_action, sheet_die
from rolls.swade.forms.dice import DiceForm, difficulty_field, on_miss_field, trait_die_field
from rules.notation import parse_damage
from rules.swade.attack import CALLED_SHOTS, MAX_RATE_OF_FIRE, RANGES, UNCALLED

LATER_SHOTS = tuple(f"target_{shot}" for shot in range(2, MAX_RATE_OF_FIRE + 1))
SHOTS = ("target", *LATER_SHOTS)
AIM_NAMES = words.CALLED_SHOTS | {"arm": _("Arm"), "leg": _("Leg")}


def _ranges() -> list[tuple[str, str]]:
    return [(key, with_modifier(words.RANGES[key], penalty)) for key, penalty in RANGES.items()]


def range_field() -> forms.ChoiceField:
    return forms.ChoiceField(label=_("Range"), required=False, choices=_ranges)


def _aims() -> list[tuple[str, str]]:
    aims = [(key, with_modifier(AIM_NAMES[key], CALLED_SHOTS[aim.called_shot].penalty)) for key, aim in AIMS.items()]
    return [("", "—"), *aims]


@dialog(commands.Attack, plan=plan_attack)
class AttackForm(DiceForm, RollForm):
    submit = pgettext_lazy("button", "Attack")
    sources = ("weapon", "target", "ranged", "rate_of_fire", "called_shot", "range", *LATER_SHOTS)
    folded = ("called_shot", "called_penalty", "unliving", "range", "recoil", "armor", "ap", *LATER_SHOTS)
    last_words = ("on_miss",)
    fold = _("Called shot, range and armor")

    weapon = forms.ChoiceField(label=_("Weapon"), required=False)
    target = SpeakerField(label=_("Target"), required=False)
    ranged = forms.BooleanField(label=_("At range"), required=False)
    die = trait_die_field(_("Attack die"))
    rate_of_fire = NumberField(label=_("Rate of fire"), min_value=1, max_value=MAX_RATE_OF_FIRE, initial=1, empty=1)
    modifier = ModifierField(label=_("Modifiers"))
    difficulty = difficulty_field(help_text=_("4, or their Parry"))
    damage = DamageField(label=_("Damage dice"), help_text=_("d8+d6, or 2d6+1"))
    toughness = ToughnessField(label=_("Toughness"), help_text=_("8, or 8 (2)"))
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
    on_miss = on_miss_field()

    field_order = [
        *("reason", "weapon", "target", "ranged"),
        *("die", "wild", "rate_of_fire", "modifier", "difficulty", "damage", "toughness"),
        *("called_shot", "called_penalty", "unliving", "range", "recoil", "armor", "ap"),
    ]
    side_by_side = [
        ("target", "ranged"),
        ("wild", "rate_of_fire", "modifier"),
        ("difficulty", "damage", "toughness"),
        ("range", "recoil"),
        ("armor", "ap"),
    ]

    def prepare(self) -> None:
        super().prepare()
        weapon = self._offer_weapons()
        melee = is_melee(weapon, ranged="ranged" in self.given, range=self.picked("range"))
        if weapon and melee:
            self.drop("range")
        self._show_defences(self._offer_targets(), melee=melee)
        if not CALLED_SHOTS.get(self.picked("called_shot"), UNCALLED).damage:
            self.drop("unliving")
        if weapon and weapon.action and (weapon.action.leaves or weapon.action.bonuses):
            self.notices.append(_("The condition that it leaves shows at the table, whoever sees the roll."))
        self.warn(cautions_for_an_action(self.table, self.actor))
        self.offer_to_decide_ahead()
        self._offer_modifiers(weapon, melee=melee)

    def _offer_modifiers(self, weapon: Armament | None, *, melee: bool) -> None:
        ranges = []
        # With a ranged weapon its range is a chip, unless the form came with the field that it stands for.
        if weapon and not melee and not (self.is_bound and "range" in self.given):
            self.drop("range")
            ranges = [Chip(key, label, _("Range")) for key, label in _ranges() if RANGES[key]]
        if "range" not in self.fields:
            self.fold = _("Called shot and armor")
        self.offer_modifiers(weapon.skill if weapon else "", *kinds_of_attack(weapon, melee=melee), besides=ranges)

    def _offer_weapons(self) -> Armament | None:
        """Give the one that is picked."""
        weapons = weapons_of(self.profile)
        if not weapons:
            self.drop("weapon")
            return None
        self.side_by_side = [*self.side_by_side, ("weapon", "target")]
        set_choices(self.fields["weapon"], [("", "—"), *((key, each.name) for key, each in weapons.items())])
        weapon = weapons.get(self.picked("weapon"))
        if not weapon:
            return None
        self.drop("ranged")
        die = sheet_die(self.profile, weapon.skill)
        self.suggest(
            "weapon",
            die=die_text(die) if die else "",
            damage=str(in_hand(self.profile, parse_damage(weapon.damage))),
            rate_of_fire=weapon.rate_of_fire,
            ap=weapon.ap,
            recoil=weapon.recoils,
            range="short",
        )
        if weapon.skill == "fighting" and weapon.rate_of_fire > 1:
            self.fields["rate_of_fire"].label = _("Blows")
        self.from_the_sheet("damage", "rate_of_fire", "ap")
        if die:
            self.from_the_sheet("die")
        if self.given.get("reason", "") in ("", *(each.name for each in weapons.values())):
            self.suggest("weapon", reason=weapon.name)
        return weapon

    def _offer_targets(self) -> list[Character | None]:
        """Give the one that is picked for each shot."""
        others = self.table.others(self.actor)
        self.offer_characters("target", others, blank="—")
        self.start_on_a_lone_foe()
        if not others:
            self.drop("target", "ranged")
        shots = self.picked("rate_of_fire").strip()
        for number, name in enumerate(LATER_SHOTS, 2):
            is_beyond_the_burst = shots.isdecimal() and number > int(shots[:3]) and not self.picked(name)
            if len(others) > 1 and not is_beyond_the_burst:
                label = _("Target of shot %(number)d") % {"number": number}
                self.fields[name] = SpeakerField(label=label, required=False)
                self.offer_characters(name, others, blank=_("The same"))
        by_id = {str(each.id): self.table.character(each.id) for each in others}
        return [by_id.get(self.picked(name)) for name in SHOTS]

    def _show_defences(self, targets: list[Character | None], *, melee: bool) -> None:
        first, *later = targets
        if any(each and each.secret_defences for each in targets):
            self.fix(visibility=Visibility.BLIND)
            self.notices.append(_("This target's defences are secret, so the attack is rolled blind."))
        unknown = []
        for each in dict.fromkeys(later):
            if each and not defence_of(each, melee=melee, aim="").keys() >= {"difficulty", "toughness"}:
                unknown.append(str(each))
        if unknown:
            notice = _("Type the difficulty and Toughness of whoever has no sheet: %(names)s.")
            self.notices.append(notice % {"names": ", ".join(unknown)})
            return
        defence = defence_of(first, melee=melee, aim=self.picked("called_shot"))
        if first and first.secret_defences and not self.table.reader.is_gm:
            self.fix(**dict.fromkeys(defence, ""))
        else:
            self.fix(**defence)

    def check(self) -> None:
        for name in SHOTS[self.cleaned_data["rate_of_fire"] :]:
            if self.cleaned_data.get(name):
                self.add_error(name, _("The rate of fire does not reach this shot."))
                return

    def values(self) -> dict[str, object]:
        speakers = [self.cleaned_data.get(name) for name in SHOTS]
        values = super().values() | {"targets": [speaker.id if speaker else None for speaker in speakers]}
        for key in RANGES.keys() & self.cleaned_data.get("ticked", []):
            values["range"] = key
        return values
