"""The dice that every Savage Worlds roll begins with."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField, NumberField
from characters.swade import names
from characters.swade.fields import DieField
from characters.swade.notation import die_text
from characters.swade.profile import Profile
from games.ledger.draft import Draft
from rolls.cards.parts import modifier_tags
from rolls.dialogs.forms import MoveForm
from rolls.engine.turns import done
from rolls.swade.turns import ACTIONS
from rolls.swade.words import MODIFIERS
from rules.notation import Die
from rules.swade.attack import RANGES
from rules.swade.cards import is_joker
from rules.swade.trait import STANDARD_TARGET

JOKER_BONUS = 2


def trait_die_field(label: Any) -> DieField:
    return DieField(label=label, template_name="rolls/swade/die_field.html")


def difficulty_field(**kwargs: Any) -> NumberField:
    kwargs = {"label": _("Difficulty"), "initial": STANDARD_TARGET, "empty": STANDARD_TARGET, **kwargs}
    return NumberField(min_value=1, max_value=100, **kwargs)


class DiceForm(MoveForm):
    """A trait's die, the wild die and a modifier. The sheet and the table add the rest, and the card names it."""

    # The trait, where the rule leaves no choice, and any penalty that comes with it.
    imposed_trait: ClassVar[str] = ""
    penalties: ClassVar[Mapping[str, int]] = {}

    die = trait_die_field(_("Trait die"))
    wild = forms.BooleanField(label=_("Wild die"), required=False)
    modifier = ModifierField(label=_("Modifier"), help_text=_("Easy +2, hard −2, very hard −4."))

    def prepare(self) -> None:
        super().prepare()
        self.profile = Profile(self.actor)
        self.initial["wild"] = self.profile.wild_card
        self.is_action = self.is_struck = self.is_out_of_turn = False
        if self.imposed_trait:
            self.impose(self.imposed_trait)

    @property
    def trait_key(self) -> str:
        """The trait's key, or nothing for a die that was typed with no sheet behind it."""
        return self.imposed_trait

    @property
    def sheet_die(self) -> Die | None:
        return self.profile.die(self.trait_key) if self.trait_key and self.profile.knows(self.trait_key) else None

    def impose(self, trait: str) -> None:
        self.fields["die"].label = names.TRAITS[trait]
        if self.profile.has_traits:
            self.fix(die=die_text(self.profile.die(trait)), wild=self.profile.wild_card)

    def warn_if_unfit(self) -> None:
        """For a roll that takes an action. It is allowed all the same, and its card says in what state it was made."""
        state, self.is_action = self.profile.state, True
        if state.incapacitated:
            self.notices.append(_("%(name)s is incapacitated, and has no actions.") % {"name": self.actor})
        elif state.shaken:
            self.notices.append(_("%(name)s is shaken, and has only free actions.") % {"name": self.actor})
        self.is_struck = self.warn_if_struck("swade.blow")

    def warn_if_spent(self) -> None:
        combatant = self.table.combatant(self.actor)
        if done(self.table, self.actor, *ACTIONS):
            self.notices.append(_("%(name)s has already acted this turn.") % {"name": self.actor})
        elif combatant and combatant.on_hold:
            self.notices.append(_("%(name)s is on hold. Acting ends it.") % {"name": self.actor})
        self.is_out_of_turn = self.warn_if_out_of_turn()

    def clean_die(self) -> Die:
        if die := self.cleaned_data["die"] or self.sheet_die:
            return die
        raise forms.ValidationError(_("Pick a die."))

    @property
    def joker(self) -> int:
        combatant = self.table.combatant(self.actor)
        return JOKER_BONUS if combatant and is_joker(combatant.card) else 0

    def modifiers(self) -> dict[str, int]:
        named = {"modifier": self.cleaned_data["modifier"], "fatigue": -self.profile.state.fatigue, "joker": self.joker}
        return {source: value for source, value in {**named, **self.penalties}.items() if value}

    def roller(self) -> dict[str, Any]:
        return {
            "die": str(self.cleaned_data["die"]),
            "wild": self.cleaned_data["wild"],
            "modifier": sum(self.modifiers().values()),
            "wounds": self.profile.state.wounds,
        }

    def typed_over(self) -> list[str]:
        if not self.profile.has_sheet:
            return []
        differs = {
            "die": self.profile.knows(self.trait_key) and self.cleaned_data["die"] != self.sheet_die,
            "wild": self.cleaned_data["wild"] and not self.profile.wild_card,
        }
        return [field for field, typed in differs.items() if typed]

    def describe(self, draft: Draft) -> None:
        """Put in the entry what the card needs beyond the action's own input."""
        state, trait = self.profile.state, self.trait_key
        conditions = {
            "injured": bool(self.profile.injuries_to(trait)),
            "shaken": self.is_action and state.shaken and not state.incapacitated,
            "incapacitated": self.is_action and state.incapacitated,
            "struck": self.is_struck,
            "out_of_turn": self.is_out_of_turn,
        }
        draft.detail |= {
            "trait": trait or str(self.cleaned_data["die"]),
            "modifiers": self.modifiers(),
            "conditions": [condition for condition, holds in conditions.items() if holds],
            "typed_over": self.typed_over(),
        }
        draft.labels |= {skill.id: skill.name for skill in self.profile.sheet.custom_skills if skill.id == trait}

    def rule_modifiers(self) -> dict[str, int]:
        """What the rule itself will add, from the rest of its input."""
        return {"wounds": -self.profile.state.wounds, "range": RANGES[self.cleaned_data.get("range") or "short"]}

    def hints(self) -> list[str]:
        added = {**self.modifiers(), "modifier": 0, **self.rule_modifiers()}
        return modifier_tags([{"source": key, "value": value} for key, value in added.items() if value], MODIFIERS)


def purpose_form(trait: str, action: str, **penalty: int) -> type[DiceForm]:
    """The dialog of a roll whose trait the rule names. With a sheet it needs no answers, so it is one tap."""

    class PurposeForm(DiceForm):
        submit = _("Roll")
        imposed_trait = trait
        penalties = penalty

        def declared(self) -> tuple[str, dict[str, Any]]:
            return action, self.roller()

    return PurposeForm
