"""The pool that every Vampire roll is made of, and the pool dialog."""

from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField, NotationField, NumberField
from characters.v5 import names
from characters.v5.pools import Pool, parse_pool
from characters.v5.profile import Profile
from characters.v5.sheet import HouseRules
from games.ledger.draft import Draft
from rolls.cards import modifier_tags
from rolls.forms import MoveForm, RollForm
from rolls.table import Table
from rolls.v5 import words
from rules import actions
from rules.dice import ScriptedDice
from rules.v5.tables import MAX_HUNGER, surge_dice

EXTRAS = ("helpers", "minor_actions", "specialty", "surge", "impaired")


def house_rules(table: Table) -> HouseRules:
    return HouseRules.model_validate(table.narrator.state)


def difficulty_field(**kwargs: Any) -> NumberField:
    return NumberField(
        **{"label": _("Difficulty"), "min_value": 1, "max_value": 30, "help_text": words.LADDER, **kwargs}
    )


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
        self.fields["pool"].disciplines = profile.disciplines  # type: ignore[attr-defined]
        self.initial["hunger"] = profile.hunger
        specialties = [(each.id, f"{each.name} ({names.SKILLS[each.skill]})") for each in profile.sheet.specialties]
        self.fields["specialty"].choices = [("", "—"), *(specialties if profile.has_sheet else [("yes", "+1")])]  # type: ignore[attr-defined]
        if profile.has_sheet and not specialties:
            self.drop("specialty")
        if not (profile.has_sheet and profile.sheet.vampire):
            self.drop("surge")
        if profile.is_down:
            self.notices.append(_("%(name)s is out of action.") % {"name": self.actor})

    def use_pool(self, pool: Pool, *sources: str, fixed: bool = False) -> None:
        """The traits that this roll calls for, which need a sheet to be read from."""
        if not self.profile.has_sheet:
            self.fields["pool"].help_text = _("The number of dice in %(pool)s.") % {"pool": pool.written()}
        elif fixed:
            self.fix(pool=pool.written(), hunger=self.profile.hunger)
        else:
            self.usual_pool = pool
            self.suggest(*sources, pool=pool.written(self.profile.disciplines))

    def clean_pool(self) -> Pool:
        pool = self.cleaned_data["pool"] or self.usual_pool
        if not pool:
            raise forms.ValidationError(_("Write a number of dice, or traits: Strength + Brawl + 1."))
        if pool.traits and not self.profile.has_sheet:
            raise forms.ValidationError(_("This character has no sheet to read traits from. Write the number of dice."))
        return pool

    def clean_hunger(self) -> int:
        return self.profile.hunger if self.cleaned_data["hunger"] is None else self.cleaned_data["hunger"]

    def clean_surge(self) -> bool:
        if self.cleaned_data["surge"] and self.profile.hunger == MAX_HUNGER:
            raise forms.ValidationError(_("Nobody may choose to rouse the blood at Hunger 5."))
        return self.cleaned_data["surge"]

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
        dice = {"pool": self.profile.dice(self.cleaned_data["pool"]), "hunger": self.cleaned_data["hunger"]}
        return dice | {key: value for key, value in self.circumstances().items() if value}

    def counted(self) -> dict[str, Any]:
        """The pool's size and modifiers, with no die drawn."""
        return actions.run("v5.pool", self.pool_input() | {"mode": "passive"}, ScriptedDice([]))

    def declared(self) -> tuple[str, dict[str, Any]] | None:
        return "v5.pool", self.pool_input()

    def describe(self, draft: Draft) -> None:
        typed, pool, profile = self.cleaned_data, self.cleaned_data["pool"], self.profile
        differs = {"pool": not pool.traits or pool.flat > 0, "hunger": typed["hunger"] != profile.hunger}
        draft.detail |= {
            "trait": "+".join(sorted(key[:12] for key in pool.traits)) or f"{pool.flat}d10",
            "pool": {"traits": list(pool.traits), "flat": pool.flat},
            "modifiers": self.modifiers(),
            "typed_over": [field for field, over in differs.items() if over and profile.has_sheet],
        }
        labels = profile.sheet.labels()
        draft.labels |= {id: labels[id] for id in (*pool.traits, typed.get("specialty", "")) if id in labels}

    def hints(self) -> list[str]:
        counted = self.counted()
        added = [{"source": source, "value": value} for source, value in self.modifiers().items()]
        added += [each for each in counted["modifiers"] if each["source"] != "modifier"]
        return [_("Dice: %(dice)d") % counted, *modifier_tags(added, words.MODIFIERS)]


class PoolForm(DiceForm, RollForm):
    sources = ("first", "second")
    folded = (*EXTRAS, "mode", "manoeuvre")

    first = forms.ChoiceField(label=_("From the sheet"), required=False)
    second = forms.ChoiceField(label=_("Plus"), required=False)
    difficulty = difficulty_field()
    mode = forms.ChoiceField(label=_("How"), required=False)
    manoeuvre = forms.BooleanField(
        label=_("It is a manoeuvre"), required=False, help_text=_("The GM may grant dice for your next roll.")
    )

    field_order = ["reason", "first", "second", "pool", "hunger", "difficulty", "modifier"]

    def prepare(self) -> None:
        super().prepare()
        modes = ["roll", "automatic", *(["half"] if self.table.reader.is_gm else [])]
        self.fields["mode"].choices = [(mode, words.MODES[mode]) for mode in modes]  # type: ignore[attr-defined]
        if terms := self.intent.terms:
            self.drop("first", "second", "manoeuvre")
            self._keep_to(terms)
        elif self.profile.has_sheet:
            self._pick_from_sheet()
        else:
            self.drop("first", "second")

    def _keep_to(self, terms: dict[str, Any]) -> None:
        if terms["traits"]:
            self.use_pool(Pool(tuple(terms["traits"]), terms["flat"]), fixed=True)
        elif terms["flat"]:
            self.fix(pool=terms["flat"])
        self.fix(difficulty=terms["difficulty"])
        if "task" in terms:
            self.drop("mode")
        else:
            self.fix(modifier=terms["modifier"])

    def _pick_from_sheet(self) -> None:
        sheet = self.profile.sheet
        keys = list(sheet.pools) or [*names.ATTRIBUTES, *sorted(names.SKILLS, key=lambda key: str(names.SKILLS[key]))]
        options = {key: f"{names.VOCABULARY[key]} {(sheet.pools or sheet.traits).get(key, 0)}" for key in keys}
        options |= {each.id: f"{each.name} {each.dots}" for each in sheet.disciplines}
        for name in self.sources:
            self.fields[name].choices = [("", "—"), *options.items()]  # type: ignore[attr-defined]
        if picked := tuple(self.picked(name) for name in self.sources if self.picked(name) in options):
            self.use_pool(Pool(picked), *self.sources)

    def clean(self) -> None:
        if self.cleaned_data.get("mode") == "automatic" and not self.cleaned_data.get("difficulty"):
            self.add_error("difficulty", _("An automatic win needs a difficulty."))

    def circumstances(self) -> dict[str, Any]:
        mode = self.cleaned_data.get("mode")
        return super().circumstances() | {
            "difficulty": self.cleaned_data["difficulty"],
            "mode": mode != "roll" and mode,
        }

    def hints(self) -> list[str]:
        difficulty = self.cleaned_data["difficulty"]
        sure = difficulty and "mode" in self.fields and self.counted()["dice"] >= 2 * difficulty
        return super().hints() + ([str(_("An automatic win is allowed, under «More options»"))] if sure else [])
