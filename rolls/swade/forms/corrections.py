"""The dialogs in which the GM corrects a roll."""

from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField
from characters.swade.fields import DamageField, ToughnessField, without_strength
from characters.swade.notation import toughness_text
from rolls.cards.parts import joined, name_in
from rolls.catalogue.commands import CorrectedDefence
from rolls.dialogs.registry import correction_form
from rolls.moves.mending import CorrectionForm
from rolls.swade import details
from rolls.swade.corrections import TRAIT_ROLLS, damage_to_correct, defences_in
from rolls.swade.forms.dice import difficulty_field
from rules.notation import Damage
from rules.swade import actions
from rules.swade.trait import STANDARD_TARGET


def _modifier_field() -> ModifierField:
    return ModifierField(label=_("Modifier"), help_text=_("Besides what the sheet and the table added."))


@correction_form(*TRAIT_ROLLS)
class TraitCorrection(CorrectionForm):
    modifier = _modifier_field()
    target = difficulty_field()
    side_by_side = [("modifier", "target")]

    def prepare(self) -> None:
        super().prepare()
        self.initial["modifier"] = self.roll.detail.modifiers.get("modifier", 0)
        self.initial["target"] = self.roll.input_of(actions.TRAIT).get("target", STANDARD_TARGET)
        # An opposed roll is against the other's total, and only its modifier can change who wins.
        if details.Resist.is_kind_of(self.roll):
            self.fix(target=self.initial["target"])

    def values(self) -> dict[str, object]:
        return super().values() | {"difficulty": self.cleaned_data["target"]}


@correction_form(details.Attack, details.Throw, details.Damage, details.Blast)
class HarmCorrection(CorrectionForm):
    """The damage, and the defence that each hit met. An attack also has its modifier and difficulties."""

    modifier = _modifier_field()
    damage = DamageField(label=_("Damage dice"))

    def prepare(self) -> None:
        super().prepare()
        roll = self.roll
        is_aimed = details.Aimed.is_kind_of(roll)
        self.initial["modifier"] = roll.detail.modifiers.get("modifier", 0)
        self.initial["damage"] = damage_to_correct(self.intent.chain)
        if not is_aimed:
            self.drop("modifier")
        if not self.initial["damage"]:
            self.drop("damage")
        self.defences = defences_in(roll)
        pairs = [(f"difficulty_{index}", f"toughness_{index}") for index in range(len(self.defences))]
        self.side_by_side = [("modifier", "damage"), *pairs]
        for index, defence in enumerate(self.defences):
            whose = self._whose(index)
            if is_aimed:
                label = f"{_('Difficulty')}{whose}"
                self.fields[f"difficulty_{index}"] = difficulty_field(label, initial=defence["difficulty"])
            if "damage" in roll.input:
                self.fields[f"toughness_{index}"] = ToughnessField(
                    label=f"{_('Toughness')}{whose}",
                    initial=toughness_text(defence["toughness"], defence["armor"]),
                    required=not is_aimed,
                )

    def _whose(self, index: int) -> str:
        if len(self.defences) == 1:
            return ""
        target = details.Harmful.of(self.roll).targets[index]
        return f" ({joined(index + 1, target and name_in(self.roll, target))})"

    def clean_damage(self) -> Damage | None:
        damage = self.cleaned_data["damage"]
        return without_strength(damage) if damage else None

    def values(self) -> dict[str, object]:
        defences = []
        for index in range(len(self.defences)):
            toughness, armor = self.cleaned_data.get(f"toughness_{index}", (None, 0))
            difficulty = self.cleaned_data.get(f"difficulty_{index}")
            defences.append(CorrectedDefence(difficulty=difficulty, toughness=toughness, armor=armor))
        return super().values() | {"defences": defences}
