"""The fields that every Savage Worlds roll begins with."""

from collections.abc import Sequence

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.bonuses import Source
from characters.fields import ModifierField, NumberField
from characters.swade import names
from characters.swade.fields import DieField
from characters.swade.notation import die_text
from characters.swade.profile import Profile
from games.fields import SpeakerField, set_choices, set_speakers
from games.lazy_text import LazyText
from rolls.cards.parts import with_modifier
from rolls.dialogs.chips import Chip
from rolls.dialogs.forms import MoveForm
from rolls.dialogs.registry import dialog
from rolls.pace import fallbacks, prepared
from rolls.swade import commands
from rolls.swade.aiming import damage_kinds
from rolls.swade.bennies import purse_of
from rolls.swade.circumstances import CIRCUMSTANCES, SEVERAL_ACTIONS, Circumstance
from rolls.swade.dice import cautions_for_an_action
from rolls.swade.recovery import plan_first_aid, require_patients
from rolls.swade.traits import PURPOSES, plan_purpose
from rolls.swade.turns import last_part_of_the_turn
from rules.swade.trait import STANDARD_TARGET


def trait_die_field(label: LazyText) -> DieField:
    return DieField(label=label, template_name="rolls/swade/die_field.html")


def difficulty_field(label: LazyText = "", *, initial: int = STANDARD_TARGET, help_text: LazyText = "") -> NumberField:
    return NumberField(
        label=label or _("Difficulty"),
        min_value=1,
        max_value=100,
        initial=initial,
        empty=STANDARD_TARGET,
        help_text=help_text,
    )


def standard_traits() -> list[tuple[LazyText, list[tuple[str, LazyText]]]]:
    skills = sorted(names.SKILLS.items(), key=lambda skill: str(skill[1]))
    return [(_("Attributes"), list(names.ATTRIBUTES.items())), (_("Skills"), list(skills))]


def on_miss_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("If I miss"),
        required=False,
        choices=[("", _("Ask me")), ("stand", _("I let it stand")), ("reroll", _("I reroll with a benny"))],
    )


def _chips(sources: Sequence[Source], to: set[str]) -> list[Chip]:
    chips = []
    for source in sources:
        group = source.group if isinstance(source, Circumstance) else ""
        if source.can_be_ticked(to):
            chips.append(Chip(source.key, with_modifier(source.name, source.adds(to, [source.key])), group))
        elif source.can_be_ticked(damage_kinds(to), scope=to):
            added = source.adds(damage_kinds(to), [source.key], scope=to)
            label = _("%(bonus)s to damage") % {"bonus": with_modifier(source.name, added)}
            chips.append(Chip(source.key, label, group))
    return chips


class DiceForm(MoveForm):
    submit = _("Roll")
    chips_after = "modifier"

    die = trait_die_field(_("Trait die"))
    wild = forms.BooleanField(label=_("Wild die"), required=False)
    modifier = ModifierField(label=_("Modifier"), help_text=_("Easy +2, hard −2, very hard −4."))
    side_by_side: Sequence[tuple[str, ...]] = [("wild", "modifier")]

    def prepare(self) -> None:
        super().prepare()
        self.profile = Profile(self.actor)
        self.initial["wild"] = self.profile.wild_card
        if self.profile.has_sheet:
            self.from_the_sheet("wild")

    def offer_modifiers(self, *kinds: str, besides: Sequence[Chip] = ()) -> None:
        """The chips for a roll that these keys describe. With no sheet there is only the forum's plain number."""
        if not self.profile.has_sheet:
            return
        # A phone shows the first few, so their own come first, and the rare ones last.
        own = _chips(self.profile.sources, {"traits", *kinds})
        chips = [*own, *besides, *_chips(CIRCUMSTANCES, {"traits", *kinds})]
        self.offer_chips(chips, after=self.chips_after)
        # Several actions are declared once, and each of them pays.
        if chips and not self.setting.changed and "actions" in kinds:
            self.initial["ticked"] = [key for key in self._ticked_earlier_in_the_turn() if key in SEVERAL_ACTIONS]
            if self.initial["ticked"] and self.is_ahead_of_turn:
                ready = prepared.ready_in(self.table.scene).filter(speaker=self.actor.pk)
                self.follows_the_prepared = ready.count() < SEVERAL_ACTIONS[self.initial["ticked"][0]]

    def _ticked_earlier_in_the_turn(self) -> list[str]:
        # A newcomer may have cut in, so a turn can be both begun and still to come.
        if begun := last_part_of_the_turn(self.table, self.actor):
            return list(begun.detail.modifiers)
        if not self.is_ahead_of_turn:
            return []
        first = prepared.ready_in(self.table.scene).filter(speaker=self.actor.pk).first()
        command = prepared.command_of(first) if first else None
        return command.ticked if isinstance(command, commands.DiceRoll) else []

    def start_on_a_lone_foe(self) -> None:
        if not self.is_bound and (foe := fallbacks.lone_foe(self.table, self.actor)):
            self.initial["target"] = str(foe.pk)

    def offer_traits(self, *, blank: bool = True, attributes: bool = True) -> None:
        profile = self.profile
        groups = {_("Attributes"): profile.attributes, _("Skills"): profile.skills, _("Unskilled"): profile.untrained}
        choices: list[tuple[object, object]] = [("", "—")] if blank else []
        for heading, traits in list(groups.items())[0 if attributes else 1 :]:
            if traits:
                choices.append((heading, [(each.key, f"{each.name} {die_text(each.die)}") for each in traits]))
        set_choices(self.fields["trait"], choices)

    def offer_to_decide_ahead(self) -> None:
        """Only a player who is there to see the dice is asked by default."""
        if self.is_ahead_of_turn or not self.actor.speaker.is_pc:
            self.initial["on_miss"] = "stand"
        if not (self.is_ahead_of_turn or purse_of(self.table, self.actor)):
            self.drop("on_miss")

    def impose(self, trait: str, name: LazyText = "") -> None:
        self.fields["die"].label = name or self.profile.trait_name(trait)
        if self.profile.has_traits:
            self.fix(die=die_text(self.profile.die(trait)), wild=self.profile.wild_card)
            # It has no dice to tap now, so it needs no row of its own.
            self.side_by_side = [*self.side_by_side, ("die", "wild")]


@dialog(*PURPOSES, plan=plan_purpose)
class PurposeForm(DiceForm):
    def prepare(self) -> None:
        super().prepare()
        assert issubclass(self.setting.command, commands.DiceRoll)
        purpose = PURPOSES[self.setting.command]
        self.impose(purpose.trait)
        self.offer_modifiers(purpose.trait, *purpose.kinds)


@dialog(commands.FirstAid, plan=plan_first_aid)
class FirstAidForm(DiceForm):
    patient = SpeakerField(label=_("Patient"))
    field_order = ["patient"]

    def prepare(self) -> None:
        super().prepare()
        self.impose("healing")
        self.offer_modifiers("healing", "actions")
        set_speakers(self.fields["patient"], require_patients(self.table, self.actor))
        self.warn(cautions_for_an_action(self.table, self.actor))
