"""The dialogs of an exchange of combat: the attack, and the answer to it."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import NotationField, NumberField
from characters.models import Character
from characters.v5.armory import ARMORY, stock_choices, stock_weapon
from characters.v5.pools import Pool
from characters.v5.sheet import Weapon
from games.fields import SpeakersField, offer
from games.ledger.draft import Draft
from rolls.cards import signed
from rolls.forms import ReasonField, ReasonForm
from rolls.v5 import words
from rolls.v5.contest_forms import AnsweringForm, stands_field
from rolls.v5.forms import EXTRAS, DiceForm, house_rules
from rules.v5.tables import COVER

BRAWL, DODGE = Pool(("strength", "brawl")), Pool(("dexterity", "athletics"))
GUN_IN_MELEE = Pool(("strength", "firearms"))
POOLS = {
    "unarmed": BRAWL,
    "melee_weapon": Pool(("dexterity", "melee")),
    "firearm": Pool(("composure", "firearms")),
    "light_thrown": DODGE,
    "heavy_thrown": Pool(("strength", "athletics")),
}
RANGED = ("firearm", "light_thrown", "heavy_thrown")
ATTACKING = ("attack", "all_out_attack")


def _covers() -> list[tuple[str, Any]]:
    return [("", _("Not under fire")), *((key, f"{words.COVERS[key]} {signed(dice)}") for key, dice in COVER.items())]


class FighterForm(DiceForm, ReasonForm):
    """One side: its stance, move, weapon and cover."""

    submit = _("Roll")
    sources = ("stance", "move", "weapon", "engaged")
    folded = ("aim", "engaged", "both_exposed", "split", *EXTRAS, "stands")

    stance = forms.ChoiceField(label=_("Stance"), required=False, choices=list(words.STANCES.items()))
    move = forms.ChoiceField(label=_("Move"), required=False, choices=list(words.MOVES.items()))
    weapon = forms.ChoiceField(label=_("Weapon"), required=False)
    cover = forms.ChoiceField(label=_("Your cover"), required=False, choices=_covers)
    aim = NumberField(label=_("Called shot"), max_value=3, empty=0, help_text=_("It costs 1 to 3 successes."))
    engaged = forms.ChoiceField(
        label=_("Firing in a melee"),
        required=False,
        choices=[("", _("No")), ("foe", _("At whom I am wrestling with")), ("other", _("At someone else"))],
    )
    stands = stands_field()

    def prepare(self) -> None:
        super().prepare()
        own = {each.id: each for each in self.profile.sheet.weapons}
        self.fields["weapon"].choices = [  # type: ignore[attr-defined]
            *((id, f"{each.name} +{each.damage}") for id, each in own.items()),
            (_("From the table"), stock_choices()),
        ]
        self.initial.update({"weapon": next(iter(own), "fists"), "stands": not self.actor.speaker.is_pc})
        self.chosen_move = self.picked("move") if self.attacks and self.picked("move") in words.MOVES else "strike"
        key = {"strike": self.picked("weapon"), "stake": "stake"}.get(self.chosen_move, "fists")
        self.wielded: Weapon = own.get(key) or stock_weapon(key if key in ARMORY else "fists")
        self.in_melee = self.wielded.way == "firearm" and self.attacks and bool(self.picked("engaged"))
        if self.wielded.way != "firearm" or not self.attacks:
            self.drop("engaged")
        if self.chosen_move != "strike":
            self.drop("weapon")
        self.use_pool(self.preset(), *self.sources)
        if self.in_melee:
            self.drop("cover")
        elif self.under_fire:
            self.suggest(*self.sources, cover="none")

    @property
    def attacks(self) -> bool:
        return (self.picked("stance") or "attack") in ATTACKING

    @property
    def shoots(self) -> bool:
        return self.attacks and self.wielded.way in RANGED and not self.in_melee

    @property
    def under_fire(self) -> bool:
        return self.shoots

    @property
    def opponents(self) -> list[Character]:
        raise NotImplementedError

    def preset(self) -> Pool:
        return GUN_IN_MELEE if self.in_melee else POOLS[self.wielded.way] if self.attacks else DODGE

    def clean_stance(self) -> str:
        return self.cleaned_data["stance"] or self.initial.get("stance", "attack")

    def circumstances(self) -> dict[str, Any]:
        typed = self.cleaned_data
        return super().circumstances() | {
            "stance": typed["stance"] == "all_out_defence" and typed["stance"],
            "move": self.chosen_move != "strike" and self.chosen_move,
            "grappling": all(each.state.get("grappled_by") == str(self.actor.pk) for each in self.opponents),
            "cover": typed.get("cover"),
            "rapid_reflexes": self.profile.sheet.rapid_reflexes,
            "large_gun_in_melee": self.in_melee and self.wielded.large,
            "shooting_out_of_melee": typed.get("engaged") == "other",
        }

    def describe(self, draft: Draft) -> None:
        super().describe(draft)
        typed, weapon = self.cleaned_data, self.wielded.damage if self.attacks else 0
        side = {"stance": typed["stance"], "move": self.chosen_move, "weapon": weapon, "aim": typed.get("aim", 0)}
        draft.detail |= {"side": side, "damage_type": self.wielded.type, "stands": typed["stands"]}
        draft.labels["weapon"] = self.wielded.name


class SplitField(NotationField):
    def parse(self, text: str) -> list[int]:
        if not re.fullmatch(r"[0-9]{1,2}(?:[\s,;/+y]+[0-9]{1,2})*", text):
            raise forms.ValidationError(_("Write the dice for each opponent, in order: 4, 3."))
        return [int(part) for part in re.findall(r"[0-9]+", text)]


class AttackForm(FighterForm):
    targets = SpeakersField(label=_("Against"), help_text=_("Several opponents split the pool."))
    both_exposed = forms.BooleanField(label=_("The opponent has no cover either"), required=False)
    split = SplitField(label=_("Dice for each opponent"), help_text=_("In order: 4, 3. Empty: evenly."))

    field_order = ["reason", "targets", "stance", "move", "weapon", "cover"]

    def prepare(self) -> None:
        self.fields["stance"].choices = [(stance, words.STANCES[stance]) for stance in ATTACKING]  # type: ignore[attr-defined]
        super().prepare()
        others = [each for each in self.table.stage.cast if each.id != self.actor.pk and not each.shown.get("dead")]
        offer(self.fields["targets"], others)
        self.initial.update({"reason": _("Attack"), "targets": [others[0].id] if len(others) == 1 else []})
        if not house_rules(self.table).shared_exposure:
            self.drop("both_exposed")

    @property
    def opponents(self) -> list[Character]:
        return [self.table.character(speaker.id) for speaker in self.cleaned_data["targets"]]

    def circumstances(self) -> dict[str, Any]:
        return super().circumstances() | {"both_exposed": self.cleaned_data.get("both_exposed")}

    def clean(self) -> None:
        if self.errors:
            return
        combatant, surprising = self.table.combatant(self.actor), str(self.actor.pk)
        if combatant and "all_out_defence" in combatant.done and not self.table.reader.is_gm:
            raise forms.ValidationError(_("After an all-out defence there is no other action this turn."))
        if self.cleaned_data["stance"] == "all_out_attack" and any(
            each.state.get("surprised_by") == surprising for each in self.opponents
        ):
            self.add_error("stance", _("An all-out attack cannot come with surprise."))
        elif len(self.opponents) > 1 or self.cleaned_data["split"]:
            self._clean_split(self.counted()["dice"], len(self.opponents))

    def _clean_split(self, dice: int, count: int) -> None:
        parts = self.cleaned_data["split"] or [dice // count + (index < dice % count) for index in range(count)]
        if len(parts) != count or sum(parts) != dice or min(parts) < 1:
            message = _("Share the %(dice)d dice among the %(count)d opponents, at least one each.")
            self.add_error("split", message % {"dice": dice, "count": count})
        else:
            self.cleaned_data["split"] = parts

    def declared(self) -> tuple[str, dict[str, Any]] | None:
        return super().declared() if len(self.opponents) == 1 else None


class DefenceForm(AnsweringForm, FighterForm):
    reason = ReasonField(required=False)

    field_order = ["reason", "stance", "move", "weapon", "cover", "mode"]

    def prepare(self) -> None:
        self.initial["stance"] = "dodge"
        super().prepare()
        if not self.attacks:
            self.drop("move", "weapon", "aim")

    @property
    def under_fire(self) -> bool:
        return self.shoots or self.intent.terms["ranged"]

    @property
    def opponents(self) -> list[Character]:
        return [self.table.character(self.intent.terms["by"])]

    def preset(self) -> Pool:
        return BRAWL if self.intent.terms["gun_in_melee"] and not self.attacks else super().preset()

    def circumstances(self) -> dict[str, Any]:
        combatant = self.table.combatant(self.actor)
        return super().circumstances() | {
            "earlier_defences": min(30, combatant.done.count("defence")) if combatant else 0,
            "both_exposed": self.intent.terms["exposed"] and house_rules(self.table).shared_exposure,
        }
