"""The pool that every Vampire roll is made of."""

from typing import Any, ClassVar, cast

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from characters.fields import ModifierField, NotationField, NumberField
from characters.rule_errors import explain
from characters.v5 import names
from characters.v5.pools import Pool, parse_pool
from characters.v5.profile import Profile
from characters.v5.sheet import HouseRules
from games.fields import set_choices
from games.ledger.draft import Draft
from rolls.cards.parts import modifier_tags
from rolls.dialogs.forms import MoveForm
from rolls.engine.table import Table
from rolls.engine.turns import done
from rolls.v5 import turns, words
from rules import actions
from rules.dice import ScriptedDice
from rules.errors import RuleError
from rules.v5.tables import MAX_HUNGER, surge_dice

EXTRAS = ("helpers", "minor_actions", "specialty", "surge", "impaired")


def house_rules(table: Table) -> HouseRules:
    return HouseRules.model_validate(table.narrator.state)


def difficulty_field(**kwargs: Any) -> NumberField:
    return NumberField(
        **{"label": _("Difficulty"), "min_value": 1, "max_value": 30, "help_text": words.LADDER, **kwargs}
    )


def count_dice(input: dict[str, Any]) -> dict[str, Any]:
    """A pool's size and modifiers, with no die drawn."""
    return actions.run("v5.pool", input | {"mode": "passive"}, ScriptedDice([]))


def pool_terms(pool: Pool | None) -> dict[str, Any]:
    """A pool that someone else is to roll, as a prompt keeps it."""
    return {"traits": list(pool.traits) if pool else [], "flat": pool.flat if pool else 0}


def pool_in(terms: dict[str, Any]) -> Pool | None:
    return Pool(tuple(terms["traits"]), terms["flat"]) if terms["traits"] or terms["flat"] else None


def written(terms: dict[str, Any]) -> str:
    if not (pool := pool_in(terms)):
        return ""
    return pool.written() if pool.traits else ngettext("%d die", "%d dice", pool.flat) % pool.flat


class PoolField(NotationField):
    disciplines: dict[str, str] = {}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"label": _("Pool"), "help_text": _("7, or Strength + Brawl + 1"), **kwargs})

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | {"class": "wide"}

    def parse(self, text: str) -> Pool:
        return parse_pool(text, self.disciplines)


class DiceForm(MoveForm):
    """A pool, its Hunger and a modifier. The sheet and the table add the rest, and the card names it."""

    folded: ClassVar[tuple[str, ...]] = EXTRAS

    pool = PoolField()
    hunger = NumberField(label=_("Hunger"), max_value=MAX_HUNGER)
    modifier = ModifierField(label=_("Modifier"))
    helpers = NumberField(label=_("Helpers"), max_value=30, empty=0, help_text=_("+1 each."))
    minor_actions = NumberField(label=_("Minor actions"), max_value=30, empty=0, help_text=_("−1 each."))
    specialty = forms.ChoiceField(label=_("Specialty"), required=False)
    surge = forms.BooleanField(label=_("Blood Surge"), required=False, help_text=_("It costs a rouse check."))
    impaired = forms.BooleanField(
        label=_("Impaired"), required=False, help_text=_("−2. With traits it applies by itself.")
    )

    def prepare(self) -> None:
        super().prepare()
        self.profile = profile = Profile(self.actor)
        self.usual_pool: Pool | None = None
        cast(PoolField, self.fields["pool"]).disciplines = profile.disciplines
        self.initial["hunger"] = profile.hunger
        specialties = [(each.id, f"{each.name} ({names.SKILLS[each.skill]})") for each in profile.sheet.specialties]
        set_choices(self.fields["specialty"], [("", "—"), *(specialties if profile.has_sheet else [("yes", "+1")])])
        if profile.has_sheet and not specialties:
            self.drop("specialty")
        if not profile.is_vampire:
            self.drop("surge")
        if profile.has_sheet and not profile.is_vampire:
            self.drop("hunger")
        self.warn_if_struck("v5.blow")

    def warn_if_spent(self) -> None:
        """For a roll that takes the turn. An answer is given whenever the attack comes."""
        if done(self.table, self.actor, *turns.ACTIONS):
            self.notices.append(_("%(name)s has already acted this turn.") % {"name": self.actor})
        elif not self.intent.prompt:
            self.warn_if_out_of_turn()

    def use_pool(self, pool: Pool, *sources: str, fixed: bool = False) -> None:
        """The traits that this roll calls for, which need a sheet to be read from."""
        if pool.traits and not self.profile.has_traits:
            self.fields["pool"].help_text = _("The number of dice in %(pool)s.") % {"pool": pool.written()}
        elif fixed:
            self.fix(pool=pool.written())
            if self.profile.is_vampire:
                self.fix(hunger=self.profile.hunger)
        else:
            self.usual_pool = pool
            self.suggest(*sources, pool=pool.written(self.profile.disciplines))

    def clean_pool(self) -> Pool:
        pool = self.cleaned_data["pool"] or self.usual_pool
        if not pool:
            raise forms.ValidationError(_("Write a number of dice, or traits: Strength + Brawl + 1."))
        if pool.traits and not self.profile.has_traits:
            raise forms.ValidationError(_("This character has no traits on a sheet. Write the number of dice."))
        if missing := [key for key in pool.traits if key in names.CATEGORIES and key not in self.profile.sheet.pools]:
            raise forms.ValidationError(
                _("This sheet has no «%(pool)s» pool.") % {"pool": names.CATEGORIES[missing[0]]}
            )
        return pool

    @property
    def hunger_dice(self) -> int:
        typed = self.cleaned_data.get("hunger")
        return self.profile.hunger if typed is None else typed

    def clean_surge(self) -> bool:
        if self.cleaned_data["surge"] and self.profile.hunger == MAX_HUNGER:
            raise forms.ValidationError(_("Nobody may choose to rouse the blood at Hunger 5."))
        return self.cleaned_data["surge"]

    def clean(self) -> None:
        if not self.errors:
            try:
                self.check()
            except RuleError as error:
                raise forms.ValidationError(explain(error)) from None

    def check(self) -> None:
        """What only the fields together can tell, once each of them is valid."""
        self.counted()

    def modifiers(self) -> dict[str, int]:
        typed = self.cleaned_data
        named = {
            "modifier": typed["modifier"],
            "specialty": int(bool(typed.get("specialty"))),
            "surge": surge_dice(self.profile.sheet.blood_potency) if typed.get("surge") else 0,
            "manoeuvre": self.profile.state.bonus,
        }
        return {source: value for source, value in named.items() if value}

    def circumstances(self) -> dict[str, Any]:
        """The rules' other inputs. Those that are empty are left out of the record."""
        typed, pool = self.cleaned_data, self.cleaned_data["pool"]
        return {
            "modifier": sum(self.modifiers().values()),
            "helpers": typed["helpers"],
            "minor_actions": typed["minor_actions"],
            "impaired": typed["impaired"] or (bool(pool.traits) and self.profile.is_impaired(pool)),
            "heavy_armor": self.profile.sheet.armor == "tactical" and "dexterity" in pool.traits,
            "bestial_only_on_zero": house_rules(self.table).bestial_only_on_zero,
        }

    def pool_input(self) -> dict[str, Any]:
        dice = {"pool": self.profile.dice(self.cleaned_data["pool"]), "hunger": self.hunger_dice}
        return dice | {key: value for key, value in self.circumstances().items() if value}

    def foreseen_input(self) -> dict[str, Any]:
        """The input, as far as the roller may know it before rolling."""
        return self.pool_input()

    def counted(self) -> dict[str, Any]:
        return count_dice(self.foreseen_input())

    def declared(self) -> tuple[str, dict[str, Any]] | None:
        return "v5.pool", self.foreseen_input()

    def describe(self, draft: Draft) -> None:
        typed, pool, profile = self.cleaned_data, self.cleaned_data["pool"], self.profile
        typed_pool = profile.has_traits and (not pool.traits or pool.flat > 0)
        differs = {"pool": typed_pool, "hunger": self.hunger_dice != profile.hunger}
        draft.detail |= {
            "trait": "+".join(sorted(key[:12] for key in pool.traits)) or f"{pool.flat}d10",
            "pool": {"traits": list(pool.traits), "flat": pool.flat},
            "modifiers": self.modifiers(),
            "typed_over": [field for field, over in differs.items() if over and profile.has_sheet],
        }
        labels = profile.sheet.labels()
        draft.labels |= {id: labels[id] for id in (*pool.traits, typed.get("specialty", "")) if id in labels}

    def added(self) -> list[dict[str, Any]]:
        """Every modifier of the pool, by its source."""
        named = [{"source": source, "value": value} for source, value in self.modifiers().items()]
        return named + [each for each in self.counted()["modifiers"] if each["source"] != "modifier"]

    def hints(self) -> list[str]:
        return [_("Dice: %(dice)d") % self.counted(), *modifier_tags(self.added(), words.MODIFIERS)]


class UnrolledForm(DiceForm):
    """The GM need not roll."""

    modes: ClassVar[tuple[str, ...]] = ("roll", "half")

    mode = forms.ChoiceField(label=_("How"), required=False)

    def prepare(self) -> None:
        super().prepare()
        set_choices(self.fields["mode"], [(mode, words.MODES[mode]) for mode in self.modes])
        if not self.table.reader.is_gm:
            self.drop("mode")

    def circumstances(self) -> dict[str, Any]:
        mode = self.cleaned_data.get("mode")
        return super().circumstances() | {"mode": mode != "roll" and mode}
