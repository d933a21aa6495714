"""The fields of the pool that every Vampire roll is made of."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField, NotationField, NumberField
from characters.v5 import names
from characters.v5.pools import Pool, parse_pool
from characters.v5.profile import Profile
from games.fields import set_choices
from games.lazy_text import LazyText
from rolls.cards.parts import signed
from rolls.dialogs.chips import Chip
from rolls.dialogs.forms import MoveForm
from rolls.engine.plans import if_struck
from rolls.v5 import words
from rolls.v5.dice import can_read, described
from rules.v5.tables import MAX_HUNGER

EXTRAS = ("helpers", "minor_actions", "specialty", "surge", "impaired")
PICKS = ("first", "second")
POOL_HELP = _("7, or Strength + Brawl + 1")


def difficulty_field(*, required: bool = False, usual: int | None = None) -> NumberField:
    return NumberField(
        label=_("Difficulty"),
        min_value=1,
        max_value=30,
        help_text=words.LADDER,
        required=required,
        initial=usual,
        empty=usual,
    )


def stands_field() -> forms.BooleanField:
    return forms.BooleanField(label=_("Do not ask me about Willpower"), required=False)


def offer_opponents(form: MoveForm, name: str) -> None:
    others = form.table.others(form.actor)
    form.offer_characters(name, others)
    # The list starts on the first who is standing, and the odds need to know that before anything is touched.
    if standing := form.standing(others):
        form.initial[name] = str(standing[0].id)


class PoolField(NotationField):
    disciplines: Mapping[str, str] = {}

    def __init__(self, *, label: LazyText = "", help_text: LazyText = POOL_HELP, required: bool = False) -> None:
        super().__init__(label=label or _("Pool"), help_text=help_text, required=required)

    def parse(self, text: str) -> Pool:
        return parse_pool(text, self.disciplines)


class DiceForm(MoveForm):
    folded: ClassVar[tuple[str, ...]] = EXTRAS
    side_by_side: Sequence[tuple[str, ...]] = [
        ("hunger", "modifier"),
        ("helpers", "minor_actions"),
        ("surge", "impaired"),
    ]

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
    mode = forms.ChoiceField(label=_("How"), required=False)

    def prepare(self) -> None:
        super().prepare()
        self.profile = profile = Profile(self.actor)
        cast(PoolField, self.fields["pool"]).disciplines = profile.disciplines
        self.initial["hunger"] = profile.hunger
        if profile.has_sheet:
            self.from_the_sheet("hunger")
        self._fit_specialties()
        if not profile.is_vampire:
            self.drop("surge")
        if profile.has_sheet and not profile.is_vampire:
            self.drop("hunger")
        self.warn(if_struck(self.table, self.actor))

    def _fit_specialties(self) -> None:
        choices = [(each.id, f"{each.name} ({names.SKILLS[each.skill]})") for each in self.profile.sheet.specialties]
        if not self.profile.has_sheet:
            choices = [("yes", "+1")]
        set_choices(self.fields["specialty"], [("", "—"), *choices])
        if not choices:
            self.drop("specialty")

    def offer_bonuses(self, pool: Pool | None = None, kind: str = "") -> None:
        """A chip for each feature or condition that could be ticked for this pool, or for any if it is not known."""
        chips = []
        for source in self.profile.sources:
            values = [bonus.value for bonus in source.bonuses if bonus.ticked]
            applies = not pool or source.can_be_ticked(described(pool, kind))
            if values and (applies or source.key in self.given.getlist("ticked")):
                chips.append(Chip(source.key, f"{source.name} {signed(values[0])}"))
        self.offer_chips(chips)

    def typed_pool(self) -> Pool | None:
        try:
            return parse_pool(self.picked("pool"), self.profile.disciplines)
        except forms.ValidationError:
            return None

    def pick_from_sheet(self) -> Pool | None:
        """Fill the lists `first` and `second` with the sheet's traits, and the pool with those that are picked."""
        sheet = self.profile.sheet
        keys = list(sheet.pools) or [*names.ATTRIBUTES, *sorted(names.SKILLS, key=lambda key: str(names.SKILLS[key]))]
        options = {key: f"{names.VOCABULARY[key]} {(sheet.pools or sheet.traits).get(key, 0)}" for key in keys}
        options |= {each.id: f"{each.name} {each.dots}" for each in sheet.disciplines}
        for name in PICKS:
            set_choices(self.fields[name], [("", "—"), *options.items()])
        picked = tuple(self.picked(name) for name in PICKS if self.picked(name) in options)
        if not picked:
            return None
        self.use_pool(Pool(picked), *self.sources)
        return Pool(picked)

    def offer_modes(self, modes: list[str]) -> None:
        """The ways of not rolling."""
        set_choices(self.fields["mode"], [(mode, words.MODES[mode]) for mode in ("roll", *modes)])
        if not modes:
            self.drop("mode")

    def use_pool(self, pool: Pool, *sources: str, fixed: bool = False) -> None:
        """Show the traits that this roll calls for."""
        if not can_read(self.profile, pool):
            self.fields["pool"].help_text = _("The number of dice in %(pool)s.") % {"pool": pool.written()}
            return
        self.from_the_sheet("pool")
        if fixed:
            self.fix(pool=pool.written())
            if self.profile.is_vampire:
                self.fix(hunger=self.profile.hunger)
        else:
            self.suggest(*sources, pool=pool.written(self.profile.disciplines))
